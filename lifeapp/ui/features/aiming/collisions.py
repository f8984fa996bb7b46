"""Glider collisions by result: every one of two gliders, then syntheses that take more."""

from dataclasses import replace
from functools import partial, reduce
from itertools import groupby

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel, QWidget

from lifeapp.analysis.collisions import Collision, catalogue
from lifeapp.analysis.objects import LifeObject, is_moving
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.core.rect import Rect
from lifeapp.core.words import counted
from lifeapp.rules import LIFE
from lifeapp.search.syntheses.lookup import objects_made
from lifeapp.ui.common.synthesis import show_synthesis
from lifeapp.ui.common.tab_choice import open_in_tab
from lifeapp.ui.context import Context
from lifeapp.ui.jobs import Task
from lifeapp.ui.style.layouts import column
from lifeapp.ui.style.pictured_list import Line, PicturedList
from lifeapp.ui.style.widgets import label
from lifeapp.ui.tab import Tab

#: Rows in the list of ways. The half row shows that there are more.
_WAYS_SHOWN = 3.5
_HOW = "Choose a result, or right-click any spaceship to aim it."


class CollisionsPanel(QWidget):
    """The catalogue is worked out when the panel is first shown."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._task: Task | None = None
        #: The collisions that give each result.
        self._groups: list[list[Collision]] = []
        self._chosen: list[Collision] = []
        #: The eras of the collision as it was opened.
        self._opened: object = None
        context.tabs.follow(lambda tab: tab.session.frame_changed, self._unmark_if_changed)
        self._note = _text("Colliding gliders…", "muted")
        self._results = PicturedList("Results", context.theme)
        self._ways = PicturedList("Ways", context.theme)
        self._ways_heading = label(role="heading")
        self._ways_heading.setObjectName("divider")
        top = _text("What gliders make", "title"), self._note, (self._results, 1)
        column(*top, self._ways_heading, self._ways, on=self, margins=(8, 12, 8, 8))
        self._ways_heading.hide()
        self._ways.hide()
        for signal in (self._results.clicked, self._results.activated):
            signal.connect(self._choose_result)
        for signal in (self._ways.clicked, self._ways.activated):
            signal.connect(self._open)

    def showEvent(self, event: QShowEvent) -> None:
        if self._task is None:
            self._task = self._context.tasks.start(None, _results, self._fill, self._note.setText)

    def _unmark_if_changed(self) -> None:
        if self._opened and self._opened != self._context.frame.timeline.eras:
            self._opened = None
            self._results.clearSelection()
            self._ways.clearSelection()

    def _fill(self, results: tuple[list[Collision], list[tuple[LifeObject, int]]]) -> None:
        collisions, made = results
        self._groups = [list(ways) for _, ways in groupby(collisions, lambda each: each.result)]
        lines = [_synthesis_line(*each) for each in made]
        self._results.show_lines([*map(_result_line, self._groups), *lines])
        self._note.setText(_HOW)

    def _choose_result(self) -> None:
        if (place := self._results.currentRow()) >= len(self._groups):
            self._opened = None
            self._ways_heading.hide()
            self._ways.hide()
            show_synthesis(self._context, self._results.lines[place].specimen(), preview=True)
            return
        ways = self._chosen = self._groups[place]
        self._ways.show_lines([_way_line(way) for way in ways])
        self._ways.setCurrentRow(0)
        rows = min(len(ways), _WAYS_SHOWN)
        self._ways.setFixedHeight(
            round(rows * self._ways.sizeHintForRow(0)) + 2 * self._ways.frameWidth()
        )
        self._ways_heading.setText(f"{counted(len(ways), 'way')} to make it")
        self._ways_heading.show()
        self._ways.show()
        self._results.scrollToItem(self._results.currentItem())
        self._open()

    def _open(self) -> None:
        """With one glider in hand, so that the outcome shows and the keys can vary it."""
        collision, self._opened = self._chosen[self._ways.currentRow()], None

        # The name must stay true when the glider is aimed otherwise.
        pattern = replace(collision.pattern, name="Two gliders")

        def hold_glider(tab: Tab) -> None:
            self._opened = tab.session.frame.timeline.eras
            tab.tools.stamp.dismiss()
            tab.canvas.navigator.fit(tab.canvas.shape.box(_scene_of(collision)), glide=False)
            glider = Cells.flat(collision.gliders[0].bitmap)
            tab.selection.submit(partial(tab.selection.aimer.hold, glider))

        open_in_tab(self._context, lambda doc: doc.load(pattern), hold_glider, preview=True)


def _results(progress: Progress) -> tuple[list[Collision], list[tuple[LifeObject, int]]]:
    return catalogue(progress), [(made, cost) for made, cost in objects_made() if cost > 2]


def _synthesis_line(made: LifeObject, cost: int) -> Line:
    specimen = Pattern(Cells.flat(made.bitmap), LIFE)
    return Line(made.label, f"{cost} gliders", made.apgcode, lambda: specimen)


def _scene_of(collision: Collision) -> Rect:
    """The gliders, and what they leave behind."""
    lasting = (each for each in collision.verdict.objects if not is_moving(each))
    return reduce(Rect.union, (each.bounds for each in (*collision.gliders, *lasting)))


def _result_line(ways: list[Collision]) -> Line:
    first = ways[0]
    return Line(
        first.result, f"2 gliders, {counted(len(ways), 'way')}", first, lambda: first.ending
    )


def _way_line(way: Collision) -> Line:
    ends = "settles" if way.verdict.census else "gone"
    return Line(way.angle, f"{ends} at generation {way.verdict.lifespan}", way, lambda: way.pattern)


def _text(words: str, role: str) -> QLabel:
    text = label(words, role, wrap=True)
    text.setContentsMargins(6, 0, 6, 0)
    return text
