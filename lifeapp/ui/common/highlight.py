"""Points out the objects of one row of a census."""

from functools import reduce

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from lifeapp.analysis.census_rows import Row
from lifeapp.core.cells import Cells
from lifeapp.core.rect import Rect
from lifeapp.render.palette import tint
from lifeapp.ui.canvas.ghost import Ghost
from lifeapp.ui.canvas.scene import translucent
from lifeapp.ui.canvas.widget import Canvas

_MOST_RINGS = 400
#: Pixels between an object and its ring, which so stays visible at any zoom.
_GAP = 4
#: Cells of context around what is brought into view.
_SURROUNDINGS = 6


class Highlight:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self._ghost = canvas, Ghost(canvas)
        self._row: Row | None = None
        self._is_final = False

    @property
    def is_in_future(self) -> bool:
        """Whether the objects are yet to come."""
        present = self._canvas.session.frame.generation
        return bool(self._row and self._is_final and present < self._row.generation)

    def show(self, row: Row | None, *, final: bool = False) -> None:
        self._row, self._is_final = row, final
        self._ghost.show(row.ghosts if row and final else Cells())
        self._canvas.update()

    def bring_into_view(self) -> None:
        if self._row:
            areas = (spots.bounds(self._generation(self._row)) for spots in self._row.spots)
            box = self._canvas.shape.box(reduce(Rect.union, areas).grown(_SURROUNDINGS))
            navigator = self._canvas.navigator
            navigator.set_keep_fitting(False)
            navigator.fit(box, glide=True)

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        if not self._row:
            return
        scene, generation = canvas.scene, self._generation(self._row)
        colour, camera = scene.palette.warning, scene.camera
        if self.is_in_future:
            self._ghost.paint(painter, tint(colour, 0.6))
        style = Qt.PenStyle.DashLine if self.is_in_future else Qt.PenStyle.SolidLine
        painter.setPen(QPen(QColor(colour), 1.5, style))
        painter.setBrush(translucent(colour, 0.14))
        boxes = np.vstack([s.on_screen(camera, scene.shape, generation) for s in self._row.spots])
        boxes[:, 2:] += _GAP
        half = np.array([camera.width, camera.height]) / 2
        seen = boxes[(np.abs(boxes[:, :2] - half) < half + boxes[:, 2:]).all(axis=1)]
        for x, y, across, down in seen[:: len(seen) // _MOST_RINGS + 1].tolist():
            painter.drawRoundedRect(QRectF(x - across, y - down, 2 * across, 2 * down), 5, 5)

    def _generation(self, row: Row) -> int:
        return row.generation if self.is_in_future else self._canvas.session.frame.generation
