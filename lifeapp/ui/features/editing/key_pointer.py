"""Keys that do the work of the mouse: on the canvas with any tool, and to reach the controls."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from lifeapp.core.rect import Rect
from lifeapp.ui.canvas.caption import key_list
from lifeapp.ui.canvas.widget import Canvas
from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import DIRECTIONS, Action
from lifeapp.ui.tab import Tab

_PLAIN = Qt.KeyboardModifier.NoModifier
_DRAG_KEYS = ("[point-left] [point-right] drag", "[drag] lets go", "[let-go] cancels")


def install(context: Context) -> list[Action]:
    pointers = context.tabs.each(partial(_KeyPointer, context))
    row = partial(Action, menu="Edit/Without a Mouse", group=20)
    return [
        *(
            row(
                f"point-{way.lower()}",
                f"Move the Pointer {way}",
                pointers.call(_KeyPointer.move, *step),
                keys=(f"Shift+{way}",),
                repeats=True,
            )
            for way, step in DIRECTIONS.items()
        ),
        row("click", "Click", pointers.call(_KeyPointer.click), keys=("Shift+Space",)),
        row("drag", "Begin or End a Drag", pointers.call(_KeyPointer.toggle_drag), keys=("G",)),
        row(
            "next-control",
            "Focus the Controls",
            context.window.focusNextChild,
            group=90,
            keys=("F6", "Ctrl+J"),
        ),
    ]


class _KeyPointer:
    """It moves the canvas's own pointer, and outlines its cell until the mouse takes over."""

    def __init__(self, context: Context, tab: Tab) -> None:
        self._canvas, self._tools, self._hints = tab.canvas, tab.tools, context.actions.hints
        self._position: QPointF | None = None
        tab.canvas.add_overlay(self)

    def move(self, dx: int, dy: int) -> None:
        """By a cell, or from far out by a pixel. The view follows."""
        canvas = self._canvas
        canvas.navigator.halt()
        (x, y), shift = canvas.aimed_cell(), canvas.camera.shift
        cell = x + (dx << shift), y + (dy << shift)
        if not QRectF(canvas.rect()).contains(canvas.scene.point_of(*cell)):
            # Or a drag would take in whatever cell the move of the view brings under it.
            canvas.pointer = None
            canvas.navigator.steer(canvas.camera.centred(canvas.shape.centre(*cell)))
        self._position = canvas.scene.point_of(*cell)
        self._tools.move(self._position, _PLAIN)

    def click(self) -> None:
        self._press()
        self._tools.release()

    def toggle_drag(self) -> None:
        if self._canvas.dragging:
            self._tools.release()
        else:
            self._press()
            self._canvas.flash(key_list(self._hints(_DRAG_KEYS)))

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        if canvas.pointer and canvas.pointer.position == self._position:
            cell = Rect(*canvas.pointer.cell, 1, 1)
            canvas.scene.outline(painter, cell, canvas.scene.palette.warning, width=3)

    def _press(self) -> None:
        self.move(0, 0)
        assert self._position is not None
        self._tools.press(self._position, _PLAIN, Qt.MouseButton.LeftButton)
