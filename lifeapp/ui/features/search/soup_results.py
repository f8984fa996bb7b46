"""A soup search's objects and longest-lived soups, as a list whose rows open samples."""

import re
from collections import Counter
from functools import partial

from PySide6.QtCore import QItemSelectionModel, QModelIndex, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QWidget

from lifeapp.core.cells import Cells
from lifeapp.core.errors import LifeError
from lifeapp.core.pattern import Pattern
from lifeapp.core.words import counted
from lifeapp.formats.apgcode import decode
from lifeapp.search.soups.kept import KeptSearch
from lifeapp.search.soups.search import SoupSearch
from lifeapp.search.soups.tally import LongLivedSoup, SoupObject
from lifeapp.ui.context import Context
from lifeapp.ui.features.search.soup_samples import SampleOpener
from lifeapp.ui.style.layouts import column, row
from lifeapp.ui.style.pictured_list import Line, PicturedList
from lifeapp.ui.style.widgets import PICKING_KEYS, button, plain_tooltip

_LONGEST_TIP = 200
_LABELS = {"s": "{}-cell still life", "p": "p{} oscillator", "q": "p{} spaceship"}


class SoupResults(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._opener = SampleOpener(context)
        self._kept: KeptSearch | None = None
        self._list = _PickedList("Soup tally", context.theme)
        self._rows: tuple[SoupObject | LongLivedSoup, ...] = ()
        #: The key of the line that was picked last, and how often each has been.
        self._picked: object = None
        self._picks = Counter[object]()
        self._orders = QButtonGroup(self)
        for place, (text, tip) in enumerate(
            [
                ("Common", "Objects, the commonest first"),
                ("Rare", "Objects, the rarest first"),
                ("Long-lived", "The soups that took longest to settle"),
            ]
        ):
            self._orders.addButton(button(text, "tab", tip, checkable=True), place)
        self._orders.button(0).setChecked(True)
        column(row(*self._orders.buttons(), spacing=2), (self._list, 1), on=self, spacing=6)
        self._orders.idClicked.connect(self._reorder)
        self._list.clicked.connect(self._open)
        self._list.entered_by_key.connect(self._open)

    def show_search(self, kept: KeptSearch | None) -> None:
        self._kept = kept
        self.setVisible(bool(kept and kept.soups))
        if not kept:
            return
        self._rows = (kept.commonest, kept.rarest, kept.longest)[self._orders.checkedId()]
        lines = [_line(kept, each) for each in self._rows]
        self._list.show_lines(lines)
        for place, found in enumerate(self._rows):
            code = found.apgcode if isinstance(found, SoupObject) else ""
            self._list.item(place).setToolTip(plain_tooltip(code[:_LONGEST_TIP]))
        self._list.clearSelection()
        # Rows change places as the search goes on.
        if self._picked in (keys := [line.key for line in lines]):
            index = self._list.model().index(keys.index(self._picked), 0)
            self._list.selectionModel().select(index, QItemSelectionModel.SelectionFlag.Select)

    def _reorder(self) -> None:
        self.show_search(self._kept)
        self._list.scrollToTop()

    def _open(self, index: QModelIndex) -> None:
        """Each further click on an object opens its next sample."""
        assert self._kept
        chosen, search = self._rows[index.row()], self._kept.search
        self._picked = key = self._list.lines[index.row()].key
        if isinstance(chosen, LongLivedSoup):
            note = f"Settles at generation {chosen.lifespan:,}"
            self._opener.open_soup(search.soup(chosen.seed), note)
        else:
            seed = chosen.samples[self._picks[key] % len(chosen.samples)]
            self._picks[key] += 1
            self._opener.open_object(search, seed, chosen.apgcode, _name(chosen))


class _PickedList(PicturedList):
    entered_by_key = Signal(QModelIndex)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in PICKING_KEYS and self.currentIndex().isValid():
            self.entered_by_key.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)


def _line(kept: KeptSearch, found: SoupObject | LongLivedSoup) -> Line:
    search = kept.search
    if isinstance(found, LongLivedSoup):
        about, key = counted(found.lifespan, "generation"), (found.seed, search)
        return Line(found.seed, about, key, partial(search.soup, found.seed))
    key, specimen = (found.apgcode, search), partial(_specimen, search, found)
    return Line(
        _name(found), _frequency(found.count, kept.soups), key, specimen, f"{found.count:,}"
    )


def _name(found: SoupObject) -> str:
    kind = re.match(r"(?:x|ov_)([spq])(\d+)", found.apgcode)
    return found.name or (_LABELS[kind[1]].format(kind[2]) if kind else found.apgcode)


def _frequency(count: int, soups: int) -> str:
    if 10 * count > soups:
        return f"{count / soups:,.{1 if count > soups else 2}f} per soup"
    return f"1 in {round(soups / count):,} soups"


def _specimen(search: SoupSearch, found: SoupObject) -> Pattern:
    """What never settles has no cells in its code, so its soup is shown."""
    try:
        return Pattern(Cells.flat(decode(found.apgcode)), search.rule)
    except LifeError:
        return search.soup(found.samples[0])
