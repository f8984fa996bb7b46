"""Square cells. Columns and rows are independent, so a picture is two table look-ups."""

import math
from fractions import Fraction

import numpy as np

from lifeapp.core.raster import Pixels, Viewport
from lifeapp.core.rect import Rect
from lifeapp.render.axis import Axis
from lifeapp.render.camera import Box, Camera, Place
from lifeapp.render.palette import Colours
from lifeapp.render.shape import XY, CellShape, GridLines, Painting, Raster

#: The rows that a first view of a one-dimensional world leaves for future generations.
_ROWS_AHEAD = 60


class Squares(CellShape):
    def cell_at(self, place: Place) -> XY:
        return math.floor(place[0]), math.floor(place[1])

    def centre(self, x: int, y: int) -> Place:
        return Fraction(2 * x + 1, 2), Fraction(2 * y + 1, 2)

    def outline(self, rect: Rect) -> list[Place]:
        left, top, right, bottom = map(Fraction, (rect.x, rect.y, rect.right, rect.bottom))
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def line(self, start: XY, end: XY) -> list[XY]:
        (x, y), (dx, dy) = start, (end[0] - start[0], end[1] - start[1])
        halves = 2 * max(abs(dx), abs(dy), 1)
        return [
            (x + (dx * step + halves // 2) // halves, y + (dy * step + halves // 2) // halves)
            for step in range(0, halves + 1, 2)
        ]

    def paint(
        self,
        camera: Camera,
        area: Rect,
        viewport: Viewport,
        pixels: Pixels,
        colours: Colours,
        lines: GridLines | None = None,
    ) -> Painting:
        pitch = camera.span / Fraction(camera.ratio)
        left, top = camera.place_at(0, 0)
        across = Axis(left + area.x * pitch, pitch, area.width)
        down = Axis(top + area.y * pitch, pitch, area.height)
        columns = across.indices(viewport.x, viewport.width, viewport.shift)
        rows = down.indices(viewport.y, viewport.height, viewport.shift)
        # Each row of cells is widened once, and then copied down the screen.
        used, rows = np.unique(rows, return_inverse=True)
        strips = np.pad(pixels, 1)[used].take(columns, axis=1)
        if lines is None:
            return Painting(strips[rows], colours)
        count = int(pixels.max()) + 1
        kind = np.min_scalar_type(3 * count - 1)
        upright = across.lines()
        variants = [strips + (count * np.maximum(upright, line)).astype(kind) for line in range(3)]
        indices = np.stack(variants)[down.lines(), rows]
        return Painting(indices, lines.with_crossings(colours[:count]))


class Rows(Squares):
    """Squares in which each generation adds a row at the bottom."""

    def extent(self, bounds: Rect, raster: Raster | None = None) -> Box:
        return self.box(bounds._replace(height=max(bounds.height, _ROWS_AHEAD, bounds.width // 2)))
