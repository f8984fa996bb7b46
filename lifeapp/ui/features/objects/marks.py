"""How a name and an arrow are drawn beside an object."""

import math
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter

from lifeapp.render.palette import Palette
from lifeapp.ui.canvas.scene import arrowhead, translucent

#: In pixels: from an object to its marks, and the length of an arrow.
GAP, _ARROW = 3, 20


@lru_cache(maxsize=256)
def plate(text: str, font_name: str, palette: Palette, ratio: float) -> QImage:
    font = QFont()
    font.fromString(font_name)
    font.setPointSizeF(0.88 * font.pointSizeF())
    metrics = QFontMetrics(font)
    room = QRectF(0, 0, metrics.horizontalAdvance(text) + 10, metrics.height() + 2)
    made = QImage((room.size() * ratio).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    made.setDevicePixelRatio(ratio)
    made.fill(Qt.GlobalColor.transparent)
    with QPainter(made) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(translucent(palette.background, 0.85))
        painter.drawRoundedRect(room, 5, 5)
        painter.setFont(font)
        painter.setPen(QColor(palette.accent))
        painter.drawText(room, Qt.AlignmentFlag.AlignCenter, text)
    return made


def paint_arrow(painter: QPainter, box: QRectF, angle: float) -> None:
    way = QPointF(math.cos(angle), math.sin(angle))
    reach = min(box.width() / max(abs(way.x()), 1e-6), box.height() / max(abs(way.y()), 1e-6)) / 2
    tail = box.center() + way * (reach + GAP)
    shaft = QLineF(tail, tail + way * _ARROW)
    painter.drawLine(shaft)
    painter.drawPolyline(arrowhead(shaft, _ARROW / 3, 30))
