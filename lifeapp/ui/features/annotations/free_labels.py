"""The looks of arrows, and of text that stays on its own cell."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from lifeapp.core.labels import Label, Labels
from lifeapp.ui.canvas.placement import Obstacles
from lifeapp.ui.canvas.scene import Scene, arrowhead
from lifeapp.ui.features.annotations.drawing import plate_size
from lifeapp.ui.features.annotations.layout import Placed

#: In pixels.
_HEAD_LENGTH, _GRIP_RADIUS = 12, 4
#: How far outside the view the middle of a text that shows may be, in pixels.
_REACH = 600


class PlacedArrow(NamedTuple):
    label: Label
    #: From the tail to the head.
    line: QLineF

    def distance_to(self, point: QPointF) -> float:
        line, start = self.line, point - self.line.p1()
        along = (start.x() * line.dx() + start.y() * line.dy()) / max(line.length() ** 2, 1)
        return QLineF(point, line.pointAt(min(max(along, 0), 1))).length()


def placed_texts(labels: Labels, scene: Scene, font: QFont, generation: int) -> list[Placed]:
    """Once cells are too small to draw on, a text that would cover an earlier one is left out."""
    placed, taken = [], Obstacles()
    near = scene.view.adjusted(-_REACH, -_REACH, _REACH, _REACH)
    for label in labels:
        area = None if label.side or label.tail else label.area_at(generation)
        if area and near.contains(middle := scene.point_of(area.x, area.y)):
            plate = QRectF(QPointF(), plate_size(label, font))
            plate.moveCenter(middle)
            plate.moveTopLeft(plate.topLeft().toPoint())
            if plate.intersects(scene.view) and (scene.camera.zoom > 1 or taken.allow(plate)):
                taken.add(plate)
                placed.append(Placed(label, plate, plate))
    return placed


def placed_arrows(labels: Labels, scene: Scene, generation: int) -> list[PlacedArrow]:
    placed = []
    for label in labels:
        if label.tail and (head := label.area_at(generation)):
            tail = head.moved(*label.tail)
            line = QLineF(scene.point_of(tail.x, tail.y), scene.point_of(head.x, head.y))
            box = QRectF(line.p1(), line.p2()).normalized().adjusted(-9, -9, 9, 9)
            if box.intersects(scene.view):
                placed.append(PlacedArrow(label, line))
    return placed


def paint_arrow(painter: QPainter, scene: Scene, line: QLineF, hovered: bool) -> None:
    """It has a rim of the background's colour, so that it shows over live cells too."""
    head = arrowhead(line, min(_HEAD_LENGTH, line.length()), 23)
    for colour, width in (scene.palette.background, 5), (scene.palette.accent, 2):
        pen = QPen(QColor(colour), width)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        painter.setBrush(QColor(colour))
        painter.drawLine(line)
        painter.drawPolygon(head)
    if hovered:
        painter.setBrush(QColor(scene.palette.background))
        for end in line.p1(), line.p2():
            painter.drawEllipse(end, _GRIP_RADIUS, _GRIP_RADIUS)
