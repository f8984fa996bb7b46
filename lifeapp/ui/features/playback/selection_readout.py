"""The selection's size, position and population, in the status bar."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from lifeapp.core.numbers import readable, signed
from lifeapp.core.rect import Rect
from lifeapp.core.words import counted
from lifeapp.document.document import Document
from lifeapp.ui.common.excerpt import excerpt
from lifeapp.ui.common.query import Query, Question
from lifeapp.ui.context import Context
from lifeapp.ui.features.playback.readout import Readout
from lifeapp.ui.tab import Tab

#: Seconds between counts during play.
_INTERVAL = 0.2


class SelectionCount(QObject):
    changed = Signal()

    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        #: None until the cells of the present selection have been counted.
        self.population: int | None = None
        self._tab = tab
        query = Query(tab, self._question, _INTERVAL, eager=True)
        query.outdated.connect(partial(self._show, None))
        query.answered.connect(self._show)
        tab.selection.changed.connect(query.forget)
        tab.selection.changed.connect(self.changed)

    def _question(self) -> Question | None:
        if not (area := self._tab.selection.area):
            return None
        return Question(area, self._tab.session.frame.revision, partial(_population, area))

    def _show(self, population: int | None) -> None:
        self.population = population
        self.changed.emit()


def show_selection(context: Context, readout: Readout, displaced: Sequence[Readout]) -> None:
    """While there is a selection, the readout takes the room of the `displaced` ones."""

    def show() -> None:
        area, count = context.tab.selection.area, counts.current.population
        if area:
            text = f"{readable(area.width)} × {readable(area.height)}"
            text += f" at {signed(area.x)}, {signed(area.y)}"
            cells = "… cells" if count is None else counted(count, "cell")
            readout.show_value(f"{text}  ·  {cells}")
        for each in displaced:
            each.setVisible(not area)
        readout.setVisible(bool(area))

    counts = context.tabs.each(SelectionCount)
    context.tabs.follow(lambda tab: counts[tab].changed, show)


def _population(area: Rect, document: Document) -> int:
    return document.rule.live(excerpt(area, document).cells).population
