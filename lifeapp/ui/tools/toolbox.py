"""The tools of one canvas: which is chosen, and which of them gets the mouse."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QMouseEvent, QPainter, QWheelEvent

from lifeapp.core.cells import Cells
from lifeapp.core.region import Region
from lifeapp.render.palette import tint
from lifeapp.ui.canvas.ghost import Ghost
from lifeapp.ui.canvas.widget import Canvas, OverlayLayer, Pointer
from lifeapp.ui.selection import Selection
from lifeapp.ui.tools.draw import DrawTool
from lifeapp.ui.tools.dropper import DropperTool
from lifeapp.ui.tools.figures import EllipseTool, LineTool, RectangleTool
from lifeapp.ui.tools.fill import FillTool
from lifeapp.ui.tools.lasso import LassoTool
from lifeapp.ui.tools.move import MoveTool
from lifeapp.ui.tools.pan import PanTool
from lifeapp.ui.tools.ruler import RulerTool
from lifeapp.ui.tools.select import SelectTool
from lifeapp.ui.tools.stamp import StampTool
from lifeapp.ui.tools.tool import Tool, paint_selected
from lifeapp.ui.tools.zoom import PointerZoom

TOOLS: dict[str, type[Tool]] = {
    "draw": DrawTool,
    "line": LineTool,
    "rectangle": RectangleTool,
    "ellipse": EllipseTool,
    "fill": FillTool,
    "select": SelectTool,
    "lasso": LassoTool,
    "ruler": RulerTool,
    "pan": PanTool,
}


class Toolbox(QObject):
    """The left button works the chosen tool, or selects with Shift. The others drag to pan."""

    #: `name` has changed.
    tool_changed = Signal()
    dragging_changed = Signal()
    #: With the pointer, after a click of the right button.
    menu_requested = Signal(object)

    def __init__(self, canvas: Canvas, selection: Selection) -> None:
        super().__init__(canvas)
        self._canvas, self.selection = canvas, selection
        self._tools = {name: kind(canvas, selection) for name, kind in TOOLS.items()}
        self._tools["dropper"] = dropper = DropperTool(canvas, selection)
        self.stamp, self.mover = StampTool(canvas, selection), MoveTool(canvas, selection)
        #: `name` is the chosen tool's, or "stamp" while one floats.
        self.chosen = self.name = "draw"
        #: The tool to which the dropper hands over.
        self._drawing_tool = "draw"
        #: Each may offer a tool for a place, which then comes before the chosen one.
        self.hotspots: list[Callable[[Pointer], Tool | None]] = []
        self._dragging: Tool | None = None
        self._button = Qt.MouseButton.NoButton
        #: Where the button went down, until the pointer leaves that place.
        self._click_start: Pointer | None = None
        self._zoom = PointerZoom(canvas)
        dropper.picked.connect(self._leave_dropper)
        canvas.session.frame_changed.connect(self._follow_rule)
        self.stamp.changed.connect(self._follow_choice)
        self.mover.clicked.connect(lambda at: self._tools[self.chosen].click_in_selection(at))
        selection.changed.connect(self.refresh)
        selection.aim_changed.connect(canvas.update)
        canvas.view_changed.connect(self.refresh)
        canvas.session.loaded.connect(self.cancel_drag)
        canvas.add_overlay(_SelectionOverlay(self, canvas), OverlayLayer.SELECTION)
        canvas.add_overlay(self, OverlayLayer.TOOL)
        canvas.grabGesture(Qt.GestureType.PinchGesture)
        canvas.installEventFilter(self)

    @property
    def active(self) -> Tool:
        """The tool that is dragging, or else the one that a left click would go to."""
        tool, pointer = self._tools[self.chosen], self._canvas.pointer
        if self._dragging or self.stamp.floating or not pointer:
            return self._dragging or (self.stamp if self.stamp.floating else tool)
        if pointer.modifiers & Qt.KeyboardModifier.ShiftModifier:
            return self._tools["select"]
        if offered := next(filter(None, (offer(pointer) for offer in self.hotspots)), None):
            return offered
        moves = tool.moves_selection and self.selection.holds(*pointer.cell)
        return self.mover if moves else tool.delegate()

    def choose(self, name: str) -> None:
        self.chosen = name
        if isinstance(self._tools[name], DrawTool | FillTool):
            self._drawing_tool = name
        self.stamp.dismiss()
        self._follow_choice()

    def press(self, position: QPointF, keys: Qt.KeyboardModifier, button: Qt.MouseButton) -> None:
        if self._dragging:
            return
        self._canvas.navigator.halt()
        pointer, self._button = self.move(position, keys), button
        self._click_start = pointer
        if button == Qt.MouseButton.LeftButton:
            self._dragging = self.active
        elif button in (Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton):
            self._dragging = self._tools["pan"]
        if self._dragging:
            self._dragging.press(pointer)
            self._announce_dragging()

    def move(self, position: QPointF, keys: Qt.KeyboardModifier) -> Pointer:
        canvas, before = self._canvas, self._canvas.pointer
        cell = canvas.shape.cell_at(canvas.navigator.shown.place_at(position.x(), position.y()))
        canvas.pointer = pointer = Pointer(position, cell, keys)
        if self._click_start and pointer.has_left(self._click_start):
            self._click_start = None
        if self._dragging and pointer != before and not self._is_right_click():
            self._dragging.drag(pointer)
        canvas.setCursor(self.active.cursor())
        if not before or before[1:] != pointer[1:]:
            canvas.pointer_moved.emit()
            canvas.update()
        return pointer

    def release(self) -> None:
        """End the drag where it is."""
        tool, self._dragging = self._dragging, None
        if tool and self._canvas.pointer:
            tool.release(self._canvas.pointer)
            self._announce_dragging()

    def cancel_drag(self) -> bool:
        """Give up the drag, and say whether there was one."""
        tool, self._dragging = self._dragging, None
        if tool:
            tool.cancel()
            self._announce_dragging()
        return tool is not None

    def refresh(self) -> None:
        """The pointer is where it was, but the view or the tool has changed."""
        if pointer := self._canvas.pointer:
            self.move(pointer.position, pointer.modifiers)
        self._canvas.update()

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        # The stamp stays in sight while the other buttons pan.
        (self.stamp if self.stamp.floating else self.active).paint(painter, canvas)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind, kinds = event.type(), QEvent.Type
        popup = isinstance(event, QFocusEvent) and event.reason() == Qt.FocusReason.PopupFocusReason
        if isinstance(event, QMouseEvent):
            self._follow_mouse(event)
            return True
        if isinstance(event, QWheelEvent):
            self._zoom.wheel(event)
            return True
        if kind in (kinds.Gesture, kinds.NativeGesture):
            return self._zoom.pinch(event, self.cancel_drag)
        if kind == kinds.WindowDeactivate or popup:
            self.release()  # The button's release will go to another window.
        elif kind == kinds.Hide or (kind == kinds.Leave and not self._dragging):
            self.release()
            self._canvas.pointer = None
            self._canvas.pointer_moved.emit()
            self._canvas.update()
        return False

    def _leave_dropper(self) -> None:
        self.choose(self._drawing_tool)

    def _follow_rule(self) -> None:
        if self.chosen == "dropper" and self._canvas.session.frame.rule.states == 2:
            self._leave_dropper()

    def _is_right_click(self) -> bool:
        """Whether the right button is down and has hardly moved. A pan would end following."""
        return self._button == Qt.MouseButton.RightButton and self._click_start is not None

    def _follow_mouse(self, event: QMouseEvent) -> None:
        if event.isBeginEvent() or event.type() == QEvent.Type.MouseButtonDblClick:
            self.press(event.position(), event.modifiers(), event.button())
        elif event.type() == QEvent.Type.MouseMove:
            self.move(event.position(), event.modifiers())
        elif self._dragging and event.button() == self._button:
            pointer = self.move(event.position(), event.modifiers())
            self.release()
            if self._button == Qt.MouseButton.RightButton and self._click_start:
                self.menu_requested.emit(pointer)

    def _follow_choice(self) -> None:
        self._canvas.update()
        if self.name != (name := "stamp" if self.stamp.floating else self.chosen):
            self.name = name
            self.cancel_drag()
            self.refresh()
            self.tool_changed.emit()

    def _announce_dragging(self) -> None:
        self._canvas.dragging = self._dragging is not None
        self._canvas.session.hold(bool(self._dragging and self._dragging.holds_play))
        self.dragging_changed.emit()
        self.refresh()


class _SelectionOverlay:
    def __init__(self, tools: Toolbox, canvas: Canvas) -> None:
        self._tools, self._region = tools, Ghost(canvas)
        self._canvas = canvas
        self._shown: tuple[Region | None, int] = None, 0
        tools.selection.changed.connect(self._show_region)
        canvas.view_changed.connect(self._show_region)

    def _show_region(self) -> None:
        area, z = self._tools.selection.area, self._canvas.z
        region = area if isinstance(area, Region) else None
        if self._shown != (region, z):
            self._shown = region, z
            self._region.show(Cells.flat(region.mask).lifted(z) if region else Cells())

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        area, aim = self._tools.selection.area, self._tools.selection.aim
        if not area or self._tools.active.replaces_selection:
            return
        if isinstance(area, Region):
            self._region.paint(painter, tint(canvas.scene.palette.accent, 0.28))
        elif aim and aim.is_a_shot and aim.rest.generation != canvas.session.frame.generation:
            # The spaceship has left, and its collision should not be watched through a tint.
            canvas.scene.outline(painter, area, canvas.scene.palette.accent, width=0.5)
        else:
            paint_selected(painter, canvas, area)
