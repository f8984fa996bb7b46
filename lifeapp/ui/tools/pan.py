"""Dragging the world about."""

from PySide6.QtCore import QPointF, Qt

from lifeapp.ui.canvas.widget import Pointer
from lifeapp.ui.tools.tool import Tool


class PanTool(Tool):
    holds_play = False
    _grip: QPointF | None = None

    def cursor(self) -> Qt.CursorShape:
        held = self._grip is not None
        return Qt.CursorShape.ClosedHandCursor if held else Qt.CursorShape.OpenHandCursor

    def press(self, pointer: Pointer) -> None:
        self._grip = pointer.position

    def drag(self, pointer: Pointer) -> None:
        if self._grip is not None and self._grip != pointer.position:
            move, self._grip = self._grip - pointer.position, pointer.position
            self.canvas.navigator.steer(self.canvas.camera.panned(move.x(), move.y()))

    def release(self, pointer: Pointer) -> None:
        self._grip = None

    def cancel(self) -> None:
        self._grip = None
