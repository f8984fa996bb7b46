"""What the toolbox tells a tool."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QPainter

from lifeapp.core.rect import Rect
from lifeapp.ui.canvas.widget import Canvas, Pointer
from lifeapp.ui.selection import Selection

#: The hovered cell is outlined from this zoom on.
_HOVER_ZOOM = 2


class Tool(QObject):
    """Every `press` is followed by any number of `drag`s, and then by `release` or `cancel`."""

    #: Whether play waits while the button is down.
    holds_play = True
    #: Whether a drag that starts in the selection moves the selection instead.
    moves_selection = False

    def __init__(self, canvas: Canvas, selection: Selection) -> None:
        super().__init__(canvas)
        self.canvas, self.selection = canvas, selection

    @property
    def replaces_selection(self) -> bool:
        """Whether it is painting the area that will be selected next."""
        return False

    def delegate(self) -> "Tool":
        """The tool that a press would go to."""
        return self

    def cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.CrossCursor

    def press(self, pointer: Pointer) -> None:
        """The button went down."""

    def drag(self, pointer: Pointer) -> None:
        """The pointer moved, or the world did under it, with the button down."""

    def release(self, pointer: Pointer) -> None:
        """The button came up."""

    def cancel(self) -> None:
        """Forget the drag, changing nothing."""

    def click_in_selection(self, pointer: Pointer) -> None:
        """Called when a press that could have started a selection drag was only a click."""

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        """Show what a press would do, or what the drag is doing."""


def paint_hovered(painter: QPainter, canvas: Canvas) -> None:
    scene = canvas.scene
    if canvas.pointer and scene.camera.zoom >= _HOVER_ZOOM:
        scene.outline(painter, Rect(*canvas.pointer.cell, 1, 1), scene.palette.accent, fill=0.15)


def paint_selected(painter: QPainter, canvas: Canvas, area: Rect) -> None:
    canvas.scene.outline(painter, area, canvas.scene.palette.accent, fill=0.12)
