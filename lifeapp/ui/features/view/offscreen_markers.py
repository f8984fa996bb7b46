"""Arrowheads at the edge of the view that point to live cells beyond it."""

import math
import time

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QTransform

from lifeapp.document.frame import Frame
from lifeapp.render.offscreen_markers import cells_beyond
from lifeapp.render.shape import XY
from lifeapp.ui.canvas.widget import Canvas

_INSET = 13
_ARROWHEAD = QPolygonF([QPointF(8, 0), QPointF(-6, 7), QPointF(-3, 0), QPointF(-6, -7)])
#: Marks closer together than this many pixels are shown as one.
_SPACING = 48
#: During play, marks that move with every frame would only jitter.
_STEADY_SECONDS = 0.2


class OffscreenMarkers:
    def __init__(self) -> None:
        self._frame: Frame | None = None
        self._cells: list[XY] = []
        self._found_at = 0.0

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        frame, scene = canvas.session.frame, canvas.scene
        steady = canvas.session.playing and time.perf_counter() < self._found_at + _STEADY_SECONDS
        if frame is not self._frame and frame.picture and not steady:
            self._frame, self._found_at = frame, time.perf_counter()
            self._cells = cells_beyond(frame.picture, frame.surroundings, frame.bounds)
        camera = scene.camera
        half_width, half_height = camera.width / 2 - _INSET, camera.height / 2 - _INSET
        painter.setPen(QPen(QColor(scene.palette.background), 1.5))
        painter.setBrush(QColor(scene.palette.warning))
        placed: list[tuple[float, float]] = []
        for cell in self._cells:
            x, y = scene.shape.centre(*cell)
            longest = max(abs(x - camera.x), abs(y - camera.y))
            if not longest:
                continue
            dx, dy = float((x - camera.x) / longest), float((y - camera.y) / longest)
            reach = 1 / max(abs(dx) / max(half_width, 1), abs(dy) / max(half_height, 1))
            point = camera.width / 2 + dx * reach, camera.height / 2 + dy * reach
            if all(math.dist(point, other) > _SPACING for other in placed):
                placed.append(point)
                turned = QTransform().translate(*point).rotateRadians(math.atan2(dy, dx))
                painter.drawPolygon(turned.map(_ARROWHEAD))
