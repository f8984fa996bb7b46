"""Dragging the selection, with its cells, to another place."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter

from lifeapp.core.cells import Cells
from lifeapp.core.rect import Rect
from lifeapp.document import edits
from lifeapp.document.edits import Clip
from lifeapp.render.palette import tint
from lifeapp.render.shape import XY
from lifeapp.ui.canvas.ghost import Ghost
from lifeapp.ui.canvas.widget import Canvas, Pointer
from lifeapp.ui.tools.tool import Tool, paint_selected


class _Drag:
    def __init__(self, canvas: Canvas, start: Pointer, area: Rect) -> None:
        self.start, self.area = start, area
        self.offset = 0, 0
        self.has_moved = False
        self._cells = Cells()
        self._left_behind, self._carried = Ghost(canvas), Ghost(canvas)

    def take(self, clip: Clip | None) -> None:
        self._cells = clip.cells if clip else Cells()
        self.move(self.offset)

    def move(self, offset: XY) -> None:
        self.offset = offset
        if self.has_moved:
            self._left_behind.show(self._cells)
            self._carried.show(self._cells, offset)

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        self._left_behind.paint(painter, tint(canvas.scene.palette.background, 0.8))
        self._carried.paint(painter, tint(canvas.scene.palette.accent))


class MoveTool(Tool):
    """It gets the presses inside the selection."""

    #: With the pointer, for a press that did not become a drag.
    clicked = Signal(object)

    _drag: _Drag | None = None

    @property
    def offset(self) -> XY:
        """How far the selection has been dragged."""
        return self._drag.offset if self._drag else (0, 0)

    @property
    def is_pending(self) -> bool:
        """Whether a drag has ended, and the document has yet to make the move."""
        return any(isinstance(preview, _Drag) for preview in self.canvas.pending_previews)

    @property
    def replaces_selection(self) -> bool:
        return self._drag is not None

    def cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.SizeAllCursor

    def press(self, pointer: Pointer) -> None:
        if area := self.selection.area:
            self._drag = _Drag(self.canvas, pointer, area)
            self.canvas.session.read(self.selection.editor.pick_up, self._drag.take)

    def drag(self, pointer: Pointer) -> None:
        if (drag := self._drag) and (drag.has_moved or pointer.has_left(drag.start)):
            (x0, y0), (x1, y1) = drag.start.cell, pointer.cell
            drag.has_moved = drag.has_moved or pointer.cell != drag.start.cell
            drag.move(self.canvas.session.frame.rule.grid.snap(x1 - x0, y1 - y0))

    def release(self, pointer: Pointer) -> None:
        selection, drag, self._drag = self.selection, self._drag, None
        if drag and not drag.has_moved:
            self.clicked.emit(pointer)
        elif drag:
            selection.show(drag.area.moved(*drag.offset))
            move = partial(selection.editor.transform, "Move", edits.move(*drag.offset))
            self.canvas.submit(move, drag, "Move")
            selection.ask()

    def cancel(self) -> None:
        self._drag = None

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        if drag := self._drag:
            drag.paint(painter, canvas)
            paint_selected(painter, canvas, drag.area.moved(*drag.offset))
