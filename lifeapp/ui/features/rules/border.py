"""The edge of a bounded grid: shade outside, and arrows that show which edges are one."""

import math
from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from lifeapp.render.seams import Seam, seams
from lifeapp.ui.canvas.scene import Scene, translucent
from lifeapp.ui.canvas.widget import Canvas

_ARROWHEAD = QPolygonF([QPointF(8, 0), QPointF(-7, 8), QPointF(-7, -8)])
#: A grid with fewer pixels than this across would be hidden by its arrows.
_SMALLEST_MARKED = 60


def paint_border(painter: QPainter, canvas: Canvas) -> None:
    rule, scene = canvas.session.frame.rule, canvas.scene
    if not rule.area:
        return
    seen = scene.shape.cells_in(scene.camera.box)
    if rule.area.covers(seen):
        return
    inside, outside = scene.polygon(rule.area), QPainterPath()
    outside.addRect(QRectF(canvas.rect()))
    outside.addPolygon(inside)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.fillPath(outside, translucent(scene.palette.major_grid, 0.6))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    middle = scene.shape.cell_at((scene.camera.x, scene.camera.y))
    joined = seams(rule.edges, middle) if rule.edges else []
    colour = QColor(scene.palette.accent if joined else scene.palette.text)
    painter.setPen(QPen(colour, 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPolygon(inside)
    if max(rule.area.width, rule.area.height) >= _SMALLEST_MARKED * scene.camera.span:
        painter.setPen(QPen(QColor(scene.palette.background), 1))
        painter.setBrush(colour)
        for seam in joined:
            for arrowhead in _arrowheads(scene, seam):
                painter.drawPolygon(arrowhead)


def _arrowheads(scene: Scene, seam: Seam) -> Iterator[QPolygonF]:
    point = (scene.point_of(*seam.inner) + scene.point_of(*seam.outer)) / 2
    # Two cells on, as neighbouring triangles are not level with each other.
    (x0, y0), (x1, y1) = scene.shape.centre(0, 0), scene.shape.centre(*(2 * d for d in seam.along))
    heading = math.atan2(y1 - y0, x1 - x0)
    for index in range(seam.pair):
        placed = QTransform().translate(point.x(), point.y()).rotateRadians(heading)
        yield placed.translate(14 * (index - (seam.pair - 1) / 2), 0).map(_ARROWHEAD)
