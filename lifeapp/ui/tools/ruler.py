"""Measuring from one cell to another, and from one spaceship to another."""

from functools import partial

from PySide6.QtGui import QColor, QPainter, QPen

from lifeapp.core.numbers import signed
from lifeapp.core.rect import Rect
from lifeapp.document.document import Document
from lifeapp.render.shape import XY
from lifeapp.ui.canvas.caption import Slot
from lifeapp.ui.canvas.widget import Canvas, Pointer
from lifeapp.ui.tools.tool import Tool, paint_hovered

_HINT = "Drag from cell to cell, or from one spaceship to another"
_END_RADIUS = 3.0

#: A sentence on the spaceships at the two ends, and their bounds.
_Ships = tuple[str, tuple[Rect, ...]]
_NO_SHIPS: _Ships = "", ()


class RulerTool(Tool):
    """The measure stays until the next press."""

    _ends: tuple[XY, XY] | None = None
    _ships = _NO_SHIPS

    def press(self, pointer: Pointer) -> None:
        self._ends, self._ships = (pointer.cell, pointer.cell), _NO_SHIPS

    def drag(self, pointer: Pointer) -> None:
        if self._ends:
            self._ends = self._ends[0], pointer.cell

    def release(self, pointer: Pointer) -> None:
        ends = self._ends

        def show(ships: _Ships) -> None:
            if self._ends is ends:
                self._ships = ships
                self.canvas.update()

        if ends and ends[0] != ends[1]:
            self.canvas.session.submit(partial(_ships_at, ends), show, label="Measuring")
        else:
            self.cancel()

    def cancel(self) -> None:
        self._ends, self._ships = None, _NO_SHIPS

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        paint_hovered(painter, canvas)
        if not self._ends:
            canvas.captions[Slot.TOP] = _HINT
            return
        scene, ((x0, y0), (x1, y1)), (sentence, boxes) = canvas.scene, self._ends, self._ships
        for box in boxes:
            scene.outline(painter, box, scene.palette.accent, width=1, fill=0.12)
        start, end = (scene.point_of(*cell) for cell in self._ends)
        painter.setPen(QPen(QColor(scene.palette.accent), 1.5))
        painter.setBrush(QColor(scene.palette.accent))
        painter.drawLine(start, end)
        for point in start, end:
            painter.drawEllipse(point, _END_RADIUS, _END_RADIUS)
        offset = f"Δx {signed(x1 - x0)},  Δy {signed(y1 - y0)}"
        canvas.captions[Slot.TOP] = f"{offset}\n{sentence}".strip()


def _ships_at(ends: tuple[XY, XY], document: Document) -> _Ships:
    from lifeapp.analysis.spacing import spaceships_at, spacing  # The start need not wait for it.

    first, second = spaceships_at(document.pattern, ends)
    if not (first and second):
        lone = first or second
        return (
            ("Lane and time need a spaceship at both ends", (lone.bounds,)) if lone else _NO_SHIPS
        )
    if first.bounds == second.bounds:
        return _NO_SHIPS
    apart = spacing(first, second)
    unlike = "These spaceships differ in kind or direction, so they have no lanes in common"
    sentence = f"Second {second.label}: {apart}" if apart else unlike
    return sentence, (first.bounds, second.bounds)
