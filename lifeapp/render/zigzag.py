"""What hexagons and triangles share.

Either tiling is a stack of bands, cut into upright columns. In each column of a band one
slanting edge parts an upper cell from a lower one, and the slant alternates: a zigzag. So a
picture is two pictures of stripes, and a mask that picks between them.
"""

import math
from abc import abstractmethod
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from lifeapp.core.raster import Pixels, Viewport
from lifeapp.core.rect import Rect
from lifeapp.render.axis import Axis
from lifeapp.render.camera import Box, Camera, Place, Point
from lifeapp.render.palette import Colours
from lifeapp.render.shape import XY, CellShape, GridLines, Painting

#: √3 to within a millionth. The plane is stretched by that much, so that places stay exact.
ROOT_3 = Fraction(1351, 780)
HALF = Fraction(1, 2)

#: Below this zoom a cell has too few pixels to show its corners.
_SHAPED_ZOOM = 2
#: A slanting line is smoothed in this many shades, which fade over that many pixels.
_SHADES, _LINE_PIXELS = 8, 1.15
#: Offsets are clamped to this, which is further than any raster reaches, to fit in an int32.
_BEYOND = 2**29
#: Rows of pixels that are worked on together, and fit in the processor's cache.
_ROWS_AT_ONCE = 48
#: How much nearer its end each step of a line must get: above rounding, below the best step.
_LEAST_GAIN = 0.01


class Zigzag(CellShape):
    #: The distance from cell to cell along a row, and from row to row. Neither is under 1, so
    #: that zooming out loses no cell.
    pitch: tuple[Fraction, Fraction]
    #: How many cells further left each row lies than the one above.
    shear = Fraction(0)
    #: The corner of column 0 and band 0, and the width of a column.
    corner: Place
    column_width: Fraction
    #: The share of a band's height that the zigzag takes.
    swing: Fraction
    #: Whether cells end at the top of a band.
    ruled: bool

    @abstractmethod
    def cell_in(self, column: Any, band: Any, lower: int) -> tuple[Any, Any]:
        """The cell above (0) or below (1) the zigzag. It takes ints or arrays."""

    @abstractmethod
    def beside(self, x: int, y: int) -> list[XY]:
        """The cells that share an edge with this one."""

    @abstractmethod
    def rim(self, rect: Rect) -> list[Point]:
        """The vertices of the exact outline of cells near the origin, in columns and bands."""

    def cell_at(self, place: Place) -> XY:
        column, across = divmod((place[0] - self.corner[0]) / self.column_width, 1)
        band, down = divmod((place[1] - self.corner[1]) / self.pitch[1], 1)
        slant = HALF - across if (column + band) % 2 else across - HALF
        return self.cell_in(column, band, int(down >= HALF + slant * self.swing))

    def line(self, start: XY, end: XY) -> list[XY]:
        """Steps each time to the neighbour that is nearer the end and closest to the true line."""
        width, height, shear = map(float, (*self.pitch, self.shear))
        sag = float(self.centre(1, 0)[1] - self.centre(0, 0)[1])

        def from_end(cell: XY) -> complex:
            dx, dy = cell[0] - end[0], cell[1] - end[1]
            return complex((dx - shear * dy) * width, dy * height + sag * (sum(cell) % 2 - odd))

        odd, cells = sum(end) % 2, [start]
        across = from_end(start).conjugate()
        while cells[-1] != end:
            steps = {cell: from_end(cell) for cell in self.beside(*cells[-1])}
            left = abs(from_end(cells[-1]))
            gaining = (cell for cell, place in steps.items() if abs(place) < left - _LEAST_GAIN)
            cells.append(min(gaining, key=lambda cell: abs((steps[cell] * across).imag)))
        return cells

    def cells_in(self, box: Box) -> Rect:
        return super().cells_in(box).grown(1)

    def trace(self, camera: Camera, rect: Rect) -> list[Point]:
        if camera.zoom < _SHAPED_ZOOM:
            return super().trace(camera, rect)
        (x, y), corner = self._origin_near(rect.x, rect.y)
        left, top = camera.point_of(corner)
        width, height = float(self.column_width / camera.span), float(self.pitch[1] / camera.span)
        return [(left + i * width, top + j * height) for i, j in self.rim(rect.moved(-x, -y))]

    def paint(
        self,
        camera: Camera,
        area: Rect,
        viewport: Viewport,
        pixels: Pixels,
        colours: Colours,
        lines: GridLines | None = None,
    ) -> Painting:
        pixel = camera.span / Fraction(camera.ratio)
        left, top = camera.place_at(0, 0)
        start = left + area.x * pixel, top + area.y * pixel
        if viewport.shift or camera.zoom < _SHAPED_ZOOM:
            return Painting(self._sheared(start, pixel, area, viewport, pixels), colours)
        if lines is None:
            return Painting(self._shaped(start, pixel, area, viewport, pixels, 1), colours)
        indices = self._shaped(start, pixel, area, viewport, pixels, _SHADES)
        return Painting(indices, lines.with_shades(colours[: int(pixels.max()) + 1], _SHADES))

    def _sheared(
        self, start: Place, pixel: Fraction, area: Rect, viewport: Viewport, pixels: Pixels
    ) -> Pixels:
        """Draws small cells without their shape. Each row of pixels is cut from a row of blocks."""
        width, height = self.pitch
        slides = np.rint((np.arange(area.height) + 0.5) * float(self.shear * width / height))
        first = start[0] / width + self.shear * (start[1] / height - HALF)
        across = Axis(first, pixel / width, area.width + int(slides[-1]))
        down = Axis(start[1] / height, pixel / height, area.height)
        columns = across.indices(viewport.x, viewport.width, viewport.shift)
        rows = down.indices(viewport.y, viewport.height, viewport.shift)
        used, rows = np.unique(rows, return_inverse=True)
        strips = np.pad(pixels, 1)[used].take(columns, axis=1)
        return sliding_window_view(strips, area.width, axis=1)[rows, slides.astype(np.intp)]

    def _shaped(
        self,
        start: Place,
        pixel: Fraction,
        area: Rect,
        viewport: Viewport,
        pixels: Pixels,
        shades: int,
    ) -> NDArray[np.unsignedinteger]:
        """Each pixel as its cell's value × `shades` + how clear of the nearest line it is."""
        (x, y), corner = self._origin_near(*self.cell_at(start))
        columns, across = _run(start[0] - corner[0], pixel, self.column_width, area.width)
        bands, down = _run(start[1] - corner[1], pixel, self.pitch[1], area.height)
        left, top = (
            max(-_BEYOND, min(far, _BEYOND)) - 1 for far in (viewport.x - x, viewport.y - y)
        )
        padded, clear = np.pad(pixels, 1), shades - 1
        kind = np.min_scalar_type(int(pixels.max()) * shades + clear)
        all_columns = np.arange(columns[0], columns[-1] + 1, dtype=np.int32)
        all_bands = np.arange(bands[0], bands[-1] + 1, dtype=np.int32)[:, None]
        rows = bands[1:] - bands[0]

        def stripes(lower: int) -> NDArray[np.unsignedinteger]:
            xs, ys = self.cell_in(all_columns, all_bands, lower)
            places = np.clip(xs - left, 0, viewport.width + 1)
            places += np.clip(ys - top, 0, viewport.height + 1) * padded.shape[1]
            values = padded.take(places).astype(kind) * kind.type(shades) + kind.type(clear)
            strips: NDArray[np.unsignedinteger] = values.take(columns[1:] - columns[0], axis=1)
            if not self.ruled:
                for parity in 0, 1:
                    walls = np.diff(self.cell_in(columns, bands[0] + parity, lower)[0]) != 0
                    strips[parity::2] &= ~(walls * kind.type(clear))
            return strips

        # Distances from the zigzag are measured at right angles to it, in units of one shade.
        slope = float(self.swing * self.pitch[1] / self.column_width)
        scale = float(self.pitch[1] / pixel) / math.hypot(1, slope) * _SHADES / _LINE_PIXELS
        slant = (across[1:] - 0.5) * (1 - 2 * (columns[1:] % 2)) * float(self.swing) * scale
        zigzags = np.rint([-slant, slant]).astype(np.int16)
        depths = np.rint((down[1:, None] - 0.5) * scale).astype(np.int16)
        upper, farthest = stripes(0), np.full(area.width, clear, np.int16)
        change = upper ^ stripes(1)
        picture: NDArray[np.unsignedinteger] = upper[rows]
        for first in range(0, area.height, _ROWS_AT_ONCE):
            part = slice(first, first + _ROWS_AT_ONCE)
            below = zigzags[bands[1:][part] % 2] + depths[part]
            picture[part] ^= change[rows[part]] * (below >= 0).view(np.uint8)
            if clear:
                near = np.minimum(np.abs(below), farthest)
                picture[part] &= near.astype(kind) | ~kind.type(clear)
        if self.ruled:
            picture[np.diff(bands) != 0] &= ~kind.type(clear)
        return picture

    def _origin_near(self, x: int, y: int) -> tuple[XY, Place]:
        """A cell from which the tiling looks as it does from (0, 0), and its `corner`."""
        x, y = x - x % 2, y - y % 2
        left, top = self.corner
        return (x, y), (left + (x - self.shear * y) * self.pitch[0], top + y * self.pitch[1])


def _run(
    start: Fraction, pixel: Fraction, unit: Fraction, count: int
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Which unit each pixel is in, and how far through it, beginning one pixel early."""
    places = float(start / unit) + (np.arange(-1, count) + 0.5) * float(pixel / unit)
    whole = np.floor(places)
    return whole.astype(np.intp), places - whole
