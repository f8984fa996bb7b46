"""Lines, rectangles and ellipses, dragged from one end or corner to the other."""

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.rect import Rect
from lifeapp.document import edits
from lifeapp.render.shape import XY
from lifeapp.ui.canvas.widget import Pointer
from lifeapp.ui.tools.draw import DrawTool, Stroke

#: Several screens of the smallest cells that can be drawn. Only a leap of the camera gets there.
_LONGEST = 20_000


class _FigureTool(DrawTool):
    """Figures often start on one another, so they never erase, and they ignore the selection."""

    moves_selection = False

    def figure(self, start: XY, end: XY) -> Bitmap:
        raise NotImplementedError

    def erases(self, start: XY) -> bool:
        return False

    def extended(self, stroke: Stroke, pointer: Pointer) -> Bitmap:
        area = Rect.spanning(*stroke.start, *pointer.cell)
        if max(area.width, area.height) > _LONGEST:
            return stroke.cells
        return self.figure(stroke.start, pointer.cell)


class LineTool(_FigureTool):
    name = "Line"

    def figure(self, start: XY, end: XY) -> Bitmap:
        return Bitmap.of(self.canvas.shape.line(start, end))


class RectangleTool(_FigureTool):
    name = "Rectangle"

    def figure(self, start: XY, end: XY) -> Bitmap:
        return edits.rectangle(Rect.spanning(*start, *end))


class EllipseTool(_FigureTool):
    name = "Ellipse"

    def figure(self, start: XY, end: XY) -> Bitmap:
        return edits.ellipse(Rect.spanning(*start, *end))
