"""Flood fill: a click gives the pen's state to a whole region."""

from PySide6.QtGui import QPainter

from lifeapp.document.document import Document
from lifeapp.ui.canvas.widget import Canvas, Pointer
from lifeapp.ui.tools.tool import Tool, paint_hovered


class FillTool(Tool):
    def release(self, pointer: Pointer) -> None:
        canvas = self.canvas
        start, state = (*pointer.cell, canvas.z), canvas.pen_state
        # With two states there is no empty one to choose, so filling live cells erases them.
        can_erase = canvas.session.frame.rule.states == 2

        def fill(document: Document) -> str | None:
            from lifeapp.document.flood import flooded  # The start need not wait for it.

            cells = document.cells
            erases = cells.state_at(*start) == state
            if erases and not can_erase:
                return None
            region = flooded(cells, document.rule, start, document.selection)
            return document.edit("Fill", cells.painted(region, 0 if erases else state, start[2]))

        if canvas.camera.shift:
            canvas.flash("Zoom in to fill")
        else:
            self.selection.submit(fill, "Fill")

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        paint_hovered(painter, canvas)
