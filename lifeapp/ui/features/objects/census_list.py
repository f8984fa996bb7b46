"""The rows of a census, each with a picture and a count."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelectionModel, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QListWidget

from lifeapp.analysis.census_rows import Row
from lifeapp.ui.style.pictured_list import Line, PicturedList
from lifeapp.ui.style.theme import Theme
from lifeapp.ui.style.widgets import PICKING_KEYS, Index


class CensusList(PicturedList):
    """A row stays chosen while the census changes, and a second click lets it go."""

    picked = Signal()
    #: With a row, and the place on the screen where it was right-clicked.
    menu_requested = Signal(object, QPoint)

    def __init__(self, theme: Theme) -> None:
        super().__init__("Census", theme)
        self.rows: Sequence[Row] = ()
        self._key: str | None = None
        self.setAutoScroll(False)
        # Qt would select a row again as the click that lets it go ends.
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.pressed.connect(self._toggle)

    @property
    def chosen(self) -> Row | None:
        return next((row for row in self.rows if row.key == self._key), None)

    def show_rows(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        self.show_lines([_line(row) for row in rows])
        self._mark()

    def choose(self, key: str | None) -> None:
        self._key = key
        self._mark()
        self.picked.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.RightButton:
            super().mousePressEvent(event)
        elif (index := self.indexAt(event.position().toPoint())).isValid():
            self.menu_requested.emit(self.rows[index.row()], event.globalPosition().toPoint())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentRow()
        if event.key() in PICKING_KEYS and before >= 0:
            self._toggle(self.currentIndex())
            return
        super().keyPressEvent(event)
        if self.currentRow() != before:
            self.scrollToItem(self.currentItem())
            self.choose(self.rows[self.currentRow()].key)

    def _toggle(self, index: Index) -> None:
        key = self.rows[index.row()].key
        self.choose(None if key == self._key else key)

    def _mark(self) -> None:
        self.clearSelection()
        if self.chosen:
            self.setCurrentRow(
                self.rows.index(self.chosen), QItemSelectionModel.SelectionFlag.Select
            )


def _line(row: Row) -> Line:
    return Line(row.name, row.about, (row.key, row.rule), row.specimen, f"{len(row.things):,}")
