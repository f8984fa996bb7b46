"""Draws a machine's paths and its present row on the canvas, and names its rows and blocks."""

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from lifeapp.core.numbers import readable
from lifeapp.counter_machine.compiler import ProgramRow
from lifeapp.counter_machine.lanes import to_cell
from lifeapp.counter_machine.program import COUNTERS
from lifeapp.ui.canvas.placement import Obstacles, places_around
from lifeapp.ui.canvas.scene import Scene, translucent
from lifeapp.ui.canvas.widget import Canvas
from lifeapp.ui.features.counter_machine.status import MachineStatus

_NORTH_EAST, _SOUTH_EAST, _NORTH_WEST = (1, -1), (1, 1), (-1, -1)
_PADDING = QSizeF(14, 4)
#: In pixels. Qt draws nothing sensible much further out, as at a close zoom.
_FURTHEST = 10**6
#: In cells a pixel. Closer in, paths would cover the gliders, and further out, each other.
_PATH_SPANS = (1, 32)


class MachineOverlay:
    def __init__(self) -> None:
        self.status: MachineStatus | None = None

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        if not (status := self.status):
            return
        scene, taken = canvas.scene, Obstacles()

        def point(u: int, v: int) -> QPointF:
            x, y = to_cell(u, v)
            return scene.point_of(x + status.offset[0], y + status.offset[1])

        def corners(row: ProgramRow) -> list[QPointF]:
            (left, top), (right, bottom) = row.top_left, row.bottom_right
            return [point(left, top), point(right, top), point(right, bottom), point(left, bottom)]

        if _PATH_SPANS[0] <= scene.camera.span <= _PATH_SPANS[1]:
            painter.setPen(QPen(translucent(scene.palette.text, 0.25), 1))
            painter.drawLines([QLineF(point(*a), point(*b)) for a, b in status.layout.paths])
        band = corners(status.row) if status.row else []
        if band and all(each.manhattanLength() < _FURTHEST for each in band):
            painter.setPen(QPen(translucent(scene.palette.accent, 0.6), 1))
            painter.setBrush(translucent(scene.palette.accent, 0.1))
            painter.drawPolygon(QPolygonF(band))
        for index, value in enumerate(status.counters):
            at = point(*status.layout.block_middle(index, value))
            text = f"{COUNTERS[index]} = {readable(value)}"
            _paint_name(painter, scene, taken, text, at, _NORTH_EAST, scene.palette.accent)
        for row in sorted(status.layout.rows, key=lambda each: each is not status.row):
            _, first, second, _ = corners(row)
            text = row.instruction.label or f"line {row.instruction.line}"
            colour = scene.palette.accent if row is status.row else scene.palette.text
            _paint_name(painter, scene, taken, text, (first + second) / 2, _SOUTH_EAST, colour)


def _paint_name(
    painter: QPainter,
    scene: Scene,
    taken: Obstacles,
    text: str,
    at: QPointF,
    side: tuple[int, int],
    colour: str,
) -> None:
    """Unless it is out of view, or would cover another."""
    if not scene.view.contains(at):
        return
    size = QSizeF(painter.fontMetrics().size(0, text)) + _PADDING
    for plate in places_around(QRectF(at, at), size, [side, _NORTH_WEST], [6]):
        if scene.view.contains(plate):
            if taken.allow(plate):
                taken.add(plate)
                painter.setPen(QPen(translucent(colour, 0.8), 1))
                painter.setBrush(QColor(scene.palette.background))
                painter.drawRoundedRect(plate, 6, 6)
                painter.setPen(QColor(scene.palette.live))
                painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)
            return
