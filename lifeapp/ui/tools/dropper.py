"""The dropper: a click takes a cell's state for drawing."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QPainter

from lifeapp.rules.state_kinds import state_title
from lifeapp.ui.canvas.caption import Slot
from lifeapp.ui.canvas.widget import Canvas, Pointer
from lifeapp.ui.tools.tool import Tool, paint_hovered


class DropperTool(Tool):
    picked = Signal()

    def release(self, pointer: Pointer) -> None:
        if (state := self.canvas.state_at(*pointer.cell)) is not None:
            self.canvas.set_pen_state(state)
            self.picked.emit()

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        paint_hovered(painter, canvas)
        state = canvas.state_at(*canvas.pointer.cell) if canvas.pointer else None
        if state is not None:
            canvas.captions[Slot.TOP] = state_title(canvas.session.frame.rule, state)
        else:
            advice = "Zoom in" if canvas.camera.shift else "Click a cell"
            canvas.captions[Slot.TOP] = f"{advice} to pick a state"
