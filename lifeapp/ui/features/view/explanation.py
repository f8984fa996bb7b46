"""Marks on the cells that are about to change, and the reason for the one under the pointer."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from lifeapp.core.rect import Rect
from lifeapp.render.background import on_background
from lifeapp.rules.reasons import reason
from lifeapp.ui.canvas.caption import Slot
from lifeapp.ui.canvas.widget import Canvas

#: Pixels to a cell, below which a mark would hide it.
_SMALLEST_CELL = 6
#: Marks that can be drawn within a few frames.
_MOST_MARKS = 4000


class Explanation:
    """A dot for a birth and a cross for a death: they differ in shape as well as in colour."""

    def __init__(self, canvas: Canvas) -> None:
        self.shown = False
        canvas.add_overlay(self)

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        if not self.shown:
            return
        frame, scene = canvas.session.frame, canvas.scene
        if not (frame.next_step and frame.picture and self._paint_marks(painter, canvas)):
            text = "Zoom in to see what each cell will do."
        elif canvas.pointer is None:
            text = "● will be born     ✕ will die     Point at a cell for the reason."
        else:
            cell = (*canvas.pointer.cell, canvas.z)
            for x, y, z in frame.rule.neighbours(cell):
                if z == canvas.z:
                    scene.outline(painter, Rect(x, y, 1, 1), scene.palette.accent, width=1)
            text = reason(frame.next_step.cells, frame.rule, frame.generation, cell)
        canvas.captions[Slot.TOP] = text

    def _paint_marks(self, painter: QPainter, canvas: Canvas) -> bool:
        """Say whether there was room for them."""
        frame, scene = canvas.session.frame, canvas.scene
        assert frame.picture and frame.next_step
        viewport, then = frame.picture.viewport, frame.next_step.next_pixels
        now = on_background(*frame.picture, frame.rule, frame.generation, frame.bounds)
        changing = np.argwhere((now == 1) != (then == 1)).tolist()
        if scene.camera.span * _SMALLEST_CELL > 1 or len(changing) > _MOST_MARKS:
            return False
        size = float(1 / scene.camera.span)
        births, crosses = QPolygonF(), []
        for y, x in changing:
            middle = scene.point_of(viewport.x + x, viewport.y + y)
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
