"""Where the names of objects go in a scene, on the canvas or in an exported picture."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen

from lifeapp.analysis.spots import Spots, travelled
from lifeapp.ui.canvas.placement import Obstacles, places_around
from lifeapp.ui.canvas.scene import Scene
from lifeapp.ui.features.objects.marks import GAP, paint_arrow, plate

_MOST_LABELS, _MOST_TRIED = 120, 250


class ObjectLabel(NamedTuple):
    text: str
    spots: Spots
    place: int
    #: The same for the same object from one search to the next.
    identity: object
    is_below: bool = False


class LabelLayout(NamedTuple):
    scene: Scene
    font: QFont
    generation: int

    def arrange(self, found: list[ObjectLabel], before: list[ObjectLabel]) -> list[ObjectLabel]:
        """Labels that had room keep it. A new one must cover no other label and no object."""
        held = {label.identity: label.is_below for label in before}
        seen = [each for each in self._boxed(found) if self.scene.view.intersects(each[1])]
        objects = Obstacles(box for _, box in seen)
        seen.sort(key=lambda each: each[0].identity not in held)
        taken, shown = Obstacles(), []
        for label, box in seen[:_MOST_TRIED]:
            # Behind a spaceship by choice, to keep clear of its arrow.
            usual = held.get(label.identity, label.spots.motion.displacement[1] < 0)
            for is_below in (usual, not usual):
                placed = label._replace(is_below=is_below)
                room = self._room(placed, box)
                is_held = held.get(label.identity) == is_below
                if taken.allow(room) and (is_held or objects.allow(room)):
                    taken.add(room)
                    shown.append(placed)
                    break
            if len(shown) == _MOST_LABELS:
                break
        return shown

    def paint(self, painter: QPainter, shown: list[ObjectLabel]) -> None:
        painter.setPen(QPen(QColor(self.scene.palette.accent), 2, c=Qt.PenCapStyle.RoundCap))
        for label, box in self._boxed(shown):
            if label.spots.motion.moves:
                dx, dy = map(float, travelled(self.scene.shape, label.spots.motion, 1))
                paint_arrow(painter, box, math.atan2(dy, dx))
            painter.drawImage(self._room(label, box).topLeft().toPoint(), self._plate(label))

    def _boxed(self, labels: list[ObjectLabel]) -> Iterator[tuple[ObjectLabel, QRectF]]:
        """Those near the view, each with the box of its object on the screen."""
        camera = self.scene.camera
        boxes = {
            spots: spots.on_screen(camera, self.scene.shape, self.generation).tolist()
            for spots in {label.spots for label in labels}
        }
        for label in labels:
            x, y, across, down = boxes[label.spots][label.place]
            if max(abs(x) - across, abs(y) - down) < 2 * (camera.width + camera.height):
                yield label, QRectF(x - across, y - down, 2 * across, 2 * down)

    def _plate(self, label: ObjectLabel) -> QImage:
        return plate(label.text, self.font.toString(), self.scene.palette, self.scene.camera.ratio)

    def _room(self, label: ObjectLabel, box: QRectF) -> QRectF:
        side = 0, 1 if label.is_below else -1
        return next(places_around(box, self._plate(label).deviceIndependentSize(), [side], [GAP]))
