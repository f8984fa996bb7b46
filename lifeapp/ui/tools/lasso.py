"""Selecting what a loop that is drawn by hand encloses."""

from functools import reduce

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from lifeapp.core.rect import Rect
from lifeapp.core.region import enclosed
from lifeapp.document.document import Document
from lifeapp.render.shape import XY
from lifeapp.ui.canvas.scene import translucent
from lifeapp.ui.canvas.widget import Canvas, Pointer
from lifeapp.ui.selection import Selection
from lifeapp.ui.tools.tool import Tool


class LassoTool(Tool):
    """A click without a drag selects the object that is there, or else nothing."""

    moves_selection = True

    def __init__(self, canvas: Canvas, selection: Selection) -> None:
        super().__init__(canvas, selection)
        self._start: Pointer | None = None
        self._loop: list[XY] = []

    @property
    def replaces_selection(self) -> bool:
        return len(self._loop) > 1

    def press(self, pointer: Pointer) -> None:
        self._start, self._loop = pointer, [pointer.cell]

    def drag(self, pointer: Pointer) -> None:
        is_drag = self._start and (self.replaces_selection or pointer.has_left(self._start))
        if is_drag and pointer.cell != self._loop[-1]:
            self._loop.append(pointer.cell)

    def release(self, pointer: Pointer) -> None:
        loop = self._loop

        def select(document: Document) -> None:
            document.selection = enclosed(loop)

        if self.replaces_selection:
            # The keys that follow must find a selection, however busy the document is.
            self.selection.show(reduce(Rect.union, (Rect(*cell, 1, 1) for cell in loop)))
            self.selection.submit(select, "Lasso")
        else:
            self.selection.pick(*pointer.cell)
        self.cancel()

    def click_in_selection(self, pointer: Pointer) -> None:
        self.selection.pick(*pointer.cell)

    def cancel(self) -> None:
        self._start, self._loop = None, []

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        if self.replaces_selection:
            scene = canvas.scene
            painter.setPen(QPen(QColor(scene.palette.accent), 1.5))
            painter.setBrush(translucent(scene.palette.accent, 0.12))
            corners = QPolygonF([scene.point_of(*cell) for cell in self._loop])
            painter.drawPolygon(corners, Qt.FillRule.WindingFill)
