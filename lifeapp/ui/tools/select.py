"""Selecting a rectangle of cells."""

from PySide6.QtGui import QPainter

from lifeapp.core.numbers import readable
from lifeapp.core.rect import Rect
from lifeapp.ui.canvas.caption import Slot
from lifeapp.ui.canvas.widget import Canvas, Pointer
from lifeapp.ui.tools.tool import Tool, paint_selected


class SelectTool(Tool):
    """A click without a drag selects the object that is there, or else nothing."""

    moves_selection = True
    _start: Pointer | None = None
    _area: Rect | None = None

    @property
    def replaces_selection(self) -> bool:
        return self._area is not None

    def press(self, pointer: Pointer) -> None:
        self._start = pointer

    def drag(self, pointer: Pointer) -> None:
        if self._start and (self._area or pointer.has_left(self._start)):
            self._area = Rect.spanning(*self._start.cell, *pointer.cell)

    def release(self, pointer: Pointer) -> None:
        if self._area:
            self.selection.set(self._area)
        else:
            self.selection.pick(*pointer.cell)
        self.cancel()

    def click_in_selection(self, pointer: Pointer) -> None:
        self.selection.pick(*pointer.cell)

    def cancel(self) -> None:
        self._start = self._area = None

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        if area := self._area:
            paint_selected(painter, canvas, area)
            canvas.captions[Slot.TOP] = f"{readable(area.width)} × {readable(area.height)}"
