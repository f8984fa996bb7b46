"""What is about to change in a scene, and why: on the canvas or in an exported picture."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from lifeapp.core.cells import Cell
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.document.frame import Picture
from lifeapp.document.next_step import NextStep
from lifeapp.render.background import on_background
from lifeapp.rules.reasons import reason
from lifeapp.ui.canvas.placement import Obstacles
from lifeapp.ui.canvas.scene import Scene
from lifeapp.ui.features.view.sentence import paint_sentence

#: Pixels to a cell, below which a mark would hide it.
_SMALLEST_CELL = 6
#: Marks that can be drawn within a few frames.
_MOST_MARKS = 4000
#: Among more live cells than these, the sentence does not look for a gap.
_MOST_AVOIDED = 400
#: A neighbour that is more cells away lies across the edge of a bounded grid.
_NEAR = 3


class Changes(NamedTuple):
    scene: Scene
    rule: Rule
    generation: int
    bounds: Rect | None
    picture: Picture
    step: NextStep

    def paint_marks(self, painter: QPainter, counted: bool) -> bool:
        """Say whether there was room for them. They leave the middle of a cell to its count.

        A birth has a dot and a death a cross, which differ in shape as well as in colour.
        """
        scene, viewport, then = self.scene, self.picture.viewport, self.step.next_pixels
        now = on_background(*self.picture, self.rule, self.generation, self.bounds)
        changing = np.argwhere((now == 1) != (then == 1)).tolist()
        if scene.camera.span * _SMALLEST_CELL > 1 or len(changing) > _MOST_MARKS:
            return False
        size = float(1 / scene.camera.span)
        aside, size = (QPointF(0.31, -0.31) * size, size / 2) if counted else (QPointF(), size)
        births, crosses = QPolygonF(), []
        for y, x in changing:
            middle = scene.point_of(viewport.x + x, viewport.y + y) + aside
            if then[y, x] == 1:
                births.append(middle)
            else:
                arms = (QPointF(1, 1) * size / 5, QPointF(1, -1) * size / 5)
                crosses += [QLineF(middle - arm, middle + arm) for arm in arms]
        painter.setPen(_round_pen(scene.palette.accent, size * 0.42))
        painter.drawPoints(births)
        painter.setPen(_round_pen(scene.palette.warning, size * 0.13))
        painter.drawLines(crosses)
        return True

    def paint_reason(self, painter: QPainter, cell: Cell) -> tuple[str, QRectF] | None:
        """Outline the cell's neighbours. Returns the sentence and its place, if it is in view."""
        scene, cells, (x, y, z) = self.scene, self.step.cells, cell
        view = scene.shape.cells_in(scene.camera.box)
        if not view.holds(x, y):
            return None

        def box(x: int, y: int) -> QRectF:
            return scene.polygon(Rect(x, y, 1, 1)).boundingRect()

        subject = box(x, y)
        for other_x, other_y, other_z in self.rule.neighbours(cell):
            if other_z == z:
                scene.outline(painter, Rect(other_x, other_y, 1, 1), scene.palette.accent, width=1)
                if abs(other_x - x) + abs(other_y - y) <= _NEAR:
                    subject |= box(other_x, other_y)
        scene.outline(painter, Rect(x, y, 1, 1), scene.palette.accent, width=3)
        seen = cells.cropped(view)
        avoided = seen.states() if seen.population <= _MOST_AVOIDED else ()
        obstacles = Obstacles(box(*each[:2]) for each, _ in avoided)
        text = reason(cells, self.rule, self.generation, cell)
        return text, paint_sentence(painter, scene, text, subject, obstacles)


def _round_pen(colour: str, width: float) -> QPen:
    return QPen(QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)
