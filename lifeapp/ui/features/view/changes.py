"""What is about to change in a scene, and why: on the canvas or in an exported picture."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from lifeapp.core.cells import MAX_STATES, Cell
from lifeapp.core.grid import TRIANGULAR
from lifeapp.core.raster import Viewport
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.document.frame import Picture
from lifeapp.document.next_step import NextStep
from lifeapp.render.background import on_background
from lifeapp.render.palette import hexadecimal, tint
from lifeapp.render.state_colours import cell_colours
from lifeapp.rules.larger_than_life import LargerThanLife, as_written
from lifeapp.rules.marked import base_of
from lifeapp.rules.reasons import reason
from lifeapp.rules.state_kinds import StateKind, state_kind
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

        A birth has a dot and a death a cross, which differ in shape as well as in colour. Where
        states are distinct, a dot has the colour of the next one.
        """
        scene, viewport, then = self.scene, self.picture.viewport, self.step.next_pixels
        if then is None:
            return scene.camera.span * _SMALLEST_CELL <= 1
        now = on_background(*self.picture, self.rule, self.generation, self.bounds)
        kind = state_kind(self.rule)
        if kind is not StateKind.DISTINCT:
            states = np.arange(MAX_STATES)
            is_live = (states & 1 if kind is StateKind.MARKED else states == 1).astype(np.uint8)
            now, then = is_live[now], is_live[then]
        changing = np.argwhere(now != then).tolist()
        if scene.camera.span * _SMALLEST_CELL > 1 or len(changing) > _MOST_MARKS:
            return False
        size = float(1 / scene.camera.span)
        aside, size = (QPointF(0.31, -0.31) * size, size / 2) if counted else (QPointF(), size)
        dots, crosses = defaultdict[int, QPolygonF](QPolygonF), []
        for y, x in changing:
            middle = scene.point_of(viewport.x + x, viewport.y + y) + aside
            if then[y, x]:
                dots[int(then[y, x])].append(middle)
            else:
                arms = (QPointF(1, 1) * size / 5, QPointF(1, -1) * size / 5)
                crosses += [QLineF(middle - arm, middle + arm) for arm in arms]
        for state, points in dots.items():
            colour = scene.palette.accent
            if kind is StateKind.DISTINCT:  # A rim sets it off from the cell's present colour.
                colour = hexadecimal(cell_colours(scene.palette, self.rule)[state])
                painter.setPen(_round_pen(scene.palette.background, size * 0.58))
                painter.drawPoints(points)
            painter.setPen(_round_pen(colour, size * 0.42))
            painter.drawPoints(points)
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
        is_wide = self.rule.distance > 1
        if is_wide and (larger := as_written(base_of(self.rule))):
            subject |= _tint_neighbours(painter, scene, larger, x, y)
        for other_x, other_y, other_z in () if is_wide else self.rule.neighbours(cell):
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


def _tint_neighbours(
    painter: QPainter, scene: Scene, rule: LargerThanLife, x: int, y: int
) -> QRectF:
    """There are too many to outline. Returns their box."""
    weights = rule.shape.weights
    if rule.grid is TRIANGULAR and (x + y) % 2:
        weights = weights[::-1]
    height, width = weights.shape
    viewport = Viewport(x - width // 2, y - height // 2, width, height)
    picture = Picture(viewport, (weights != 0).astype(np.uint8))
    scene.overlay(painter, picture, tint(scene.palette.accent, 0.25))
    return scene.polygon(viewport.cells).boundingRect()


def _round_pen(colour: str, width: float) -> QPen:
    return QPen(QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)
