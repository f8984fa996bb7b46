"""Drawing by hand. A stroke shows at once, and reaches the document as one step of undo."""

from dataclasses import dataclass, field

from PySide6.QtGui import QPainter

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.raster import rasterise
from lifeapp.document.document import Document
from lifeapp.document.frame import Picture
from lifeapp.render.palette import hexadecimal, tint
from lifeapp.render.shape import XY, covering
from lifeapp.render.state_colours import cell_colours
from lifeapp.ui.canvas.widget import Canvas, Pointer
from lifeapp.ui.selection import Selection
from lifeapp.ui.tools.pan import PanTool
from lifeapp.ui.tools.tool import Tool, paint_hovered


@dataclass(eq=False)
class Stroke:
    name: str
    start: XY
    z: int
    pen: int
    #: Whether it began on a cell in the pen's state. None if no picture showed that cell yet.
    erases: bool | None
    cells: Bitmap = field(default_factory=Bitmap)

    def apply(self, document: Document) -> str | None:
        erases = self.erases
        if erases is None:
            erases = document.cells.state_at(*self.start, self.z) == self.pen
        painted = document.cells.painted(self.cells, 0 if erases else self.pen, self.z)
        return document.edit("Erase" if erases or not self.pen else self.name, painted)

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        scene, area = canvas.scene, canvas.session.frame.rule.area
        cells = self.cells.cropped(area) if area else self.cells
        bounds = cells.bounds
        if seen := bounds and bounds.intersection(scene.shape.cells_in(scene.camera.box)):
            viewport = covering(seen, scene.camera.shift)
            by_state = cell_colours(scene.palette, canvas.session.frame.rule)
            colour = hexadecimal(by_state[0 if self.erases else self.pen])
            picture = Picture(viewport, rasterise(Cells.flat(cells), viewport))
            scene.overlay(painter, picture, tint(colour))


class DrawTool(Tool):
    name = "Draw"
    moves_selection = True

    def __init__(self, canvas: Canvas, selection: Selection) -> None:
        super().__init__(canvas, selection)
        self._stroke: Stroke | None = None
        self._last: XY = (0, 0)
        self._too_far = _TooFarToDraw(canvas, selection)

    def delegate(self) -> Tool:
        return self._too_far if self.canvas.camera.shift else self

    def click_in_selection(self, pointer: Pointer) -> None:
        if not self.canvas.camera.shift:
            self.press(pointer)
            self.release(pointer)

    def press(self, pointer: Pointer) -> None:
        canvas, self._last = self.canvas, pointer.cell
        erases = self.erases(pointer.cell)
        self._stroke = Stroke(self.name, pointer.cell, canvas.z, canvas.pen_state, erases)
        self.drag(pointer)

    def drag(self, pointer: Pointer) -> None:
        if self._stroke and not self.canvas.camera.shift:
            self._stroke.cells = self.extended(self._stroke, pointer)

    def release(self, pointer: Pointer) -> None:
        if self._stroke:
            self.canvas.submit(self._stroke.apply, self._stroke)
        self._stroke = None

    def cancel(self) -> None:
        self._stroke = None

    def erases(self, start: XY) -> bool | None:
        brush = self.canvas.z, self.canvas.pen_state
        for earlier in reversed(self.canvas.pending_previews):
            if not isinstance(earlier, Stroke) or (earlier.z, earlier.pen) != brush:
                return None
            if start in earlier.cells:
                return None if earlier.erases is None else not earlier.erases
        state = self.canvas.state_at(*start)
        return None if state is None else state == self.canvas.pen_state

    def extended(self, stroke: Stroke, pointer: Pointer) -> Bitmap:
        """The stroke's cells, now that the pointer has got there."""
        last, self._last = self._last, pointer.cell
        view = self.canvas.visible_cells()
        # After a leap of the camera, the cell before may be any distance away.
        joined = view.grown(max(view.width, view.height)).holds(*last)
        line = self.canvas.shape.line(last if joined else pointer.cell, pointer.cell)
        return stroke.cells | Bitmap.of(line)

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        if self._stroke:
            self._stroke.paint(painter, canvas)
        paint_hovered(painter, canvas)


class _TooFarToDraw(PanTool):
    """Where cells are smaller than pixels, a stray click would spoil a pattern unseen."""

    def press(self, pointer: Pointer) -> None:
        super().press(pointer)
        self._start = pointer

    def release(self, pointer: Pointer) -> None:
        super().release(pointer)
        if not pointer.has_left(self._start):
            self.canvas.flash("Zoom in to draw")
