"""Marks on the cells that are about to change, and the reason for the one under the pointer."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from lifeapp.core.rect import Rect
from lifeapp.render.background import on_background
from lifeapp.rules.reasons import reason
from lifeapp.ui.canvas.caption import Slot
from lifeapp.ui.canvas.placement import Obstacles
from lifeapp.ui.canvas.widget import Canvas
from lifeapp.ui.features.view.neighbour_counts import SMALLEST_COUNTED, NeighbourCounts
from lifeapp.ui.features.view.sentence import paint_sentence

#: Pixels to a cell, below which a mark would hide it.
_SMALLEST_CELL = 6
#: Marks that can be drawn within a few frames.
_MOST_MARKS = 4000
#: Among more live cells than these, the sentence does not look for a gap.
_MOST_AVOIDED = 400
#: A neighbour that is more cells away lies across the edge of a bounded grid.
_NEAR = 3
_LEGEND = "● will be born     ✕ will die     Point at a cell for the reason."


class Explanation:
    """A dot for a birth and a cross for a death: they differ in shape as well as in colour."""

    def __init__(self, canvas: Canvas) -> None:
        self.shown = self.counts_shown = False
        #: The sentence last painted, and its place.
        self.said: tuple[str, QRectF] | None = None
        self._counts = NeighbourCounts()
        canvas.add_overlay(self)

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        self.said = None
        if not self.shown:
            return
        frame, scene = canvas.session.frame, canvas.scene
        counted = self.counts_shown and scene.camera.span * SMALLEST_COUNTED <= 1
        if not (frame.next_step and frame.picture and self._paint_marks(painter, canvas, counted)):
            canvas.captions[Slot.TOP] = "Zoom in to see what each cell will do."
            return
        if counted:
            self._counts.paint(painter, scene, frame.next_step.cells, frame.rule, canvas.z)
        if canvas.pointer and not canvas.dragging:
            self._paint_reason(painter, canvas)
        if self.counts_shown and not counted:
            canvas.captions[Slot.TOP] = "Zoom in to see the counts."
        elif canvas.pointer is None:
            canvas.captions[Slot.TOP] = _LEGEND

    def _paint_reason(self, painter: QPainter, canvas: Canvas) -> None:
        frame, scene = canvas.session.frame, canvas.scene
        assert canvas.pointer and frame.next_step

        def box(x: int, y: int) -> QRectF:
            return scene.polygon(Rect(x, y, 1, 1)).boundingRect()

        (x, y), cells = canvas.pointer.cell, frame.next_step.cells
        cell, subject = (x, y, canvas.z), box(x, y)
        for other_x, other_y, z in frame.rule.neighbours(cell):
            if z == canvas.z:
                scene.outline(painter, Rect(other_x, other_y, 1, 1), scene.palette.accent, width=1)
                if abs(other_x - x) + abs(other_y - y) <= _NEAR:
                    subject |= box(other_x, other_y)
        scene.outline(painter, Rect(x, y, 1, 1), scene.palette.accent, width=3)
        seen = cells.cropped(canvas.visible_cells())
        avoided = seen.states() if seen.population <= _MOST_AVOIDED else ()
        obstacles = Obstacles(box(*each[:2]) for each, _ in avoided)
        text = reason(cells, frame.rule, frame.generation, cell)
        self.said = text, paint_sentence(painter, scene, text, subject, obstacles)

    def _paint_marks(self, painter: QPainter, canvas: Canvas, counted: bool) -> bool:
        """Say whether there was room for them. They leave the middle of a cell to its count."""
        frame, scene = canvas.session.frame, canvas.scene
        assert frame.picture and frame.next_step
        viewport, then = frame.picture.viewport, frame.next_step.next_pixels
        now = on_background(*frame.picture, frame.rule, frame.generation, frame.bounds)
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


def _round_pen(colour: str, width: float) -> QPen:
    return QPen(QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)
