"""A sentence on a plate, beside the cells that it is about."""

from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from lifeapp.ui.canvas.caption import paint_plate
from lifeapp.ui.canvas.placement import Obstacles, places_around
from lifeapp.ui.canvas.scene import Scene

_PADDING = QMarginsF(14, 9, 14, 9)
_EDGE = QMarginsF(6, 6, 6, 6)
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
_GAPS = (12, 48, 96)
_LAYOUT = Qt.AlignmentFlag.AlignLeft | Qt.TextFlag.TextWordWrap
_LEAST_POINTS = 13
_LETTERS_WIDE = 34


def paint_sentence(
    painter: QPainter, scene: Scene, text: str, subject: QRectF, obstacles: Obstacles
) -> QRectF:
    """It covers obstacles only if it must. Returns its place."""
    font = painter.font()
    font.setPointSizeF(max(font.pointSizeF(), _LEAST_POINTS))
    painter.setFont(font)
    view = scene.view - _EDGE
    width = min(_LETTERS_WIDE * painter.fontMetrics().averageCharWidth(), (view - _PADDING).width())
    size = (painter.boundingRect(QRectF(0, 0, width, 0), _LAYOUT, text) + _PADDING).size()
    places = [each for each in places_around(subject, size, _SIDES, _GAPS) if view.contains(each)]
    place = next(filter(obstacles.allow, places), places[0] if places else None)
    if place is None:
        place = QRectF(view.topLeft(), size)
        if subject.center().y() < view.center().y():
            place.moveBottom(view.bottom())
    paint_plate(painter, scene, place, QColor(scene.palette.accent))
    painter.setPen(QColor(scene.palette.live))
    painter.drawText((place - _PADDING).adjusted(0, 0, 1, 0), _LAYOUT, text)
    return place
