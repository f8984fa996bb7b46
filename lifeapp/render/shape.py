"""How the cells of a grid lie in the plane. All geometry on the screen goes through this."""

import math
from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.raster import Pixels, Viewport
from lifeapp.core.rect import Rect
from lifeapp.render.camera import Box, Camera, Place, Point
from lifeapp.render.palette import Colours, Palette, blend, packed

XY = tuple[int, int]
Raster = tuple[Viewport, Pixels]

#: Between these zooms the grid fades in.
_GRID_BEGINS, _GRID_COMPLETE = math.log2(4), math.log2(12)
#: A coarse viewport is about 2^6 blocks across.
_COARSE_BITS = 6
_ALPHA = np.uint32(0xFF000000)


class GridLines(NamedTuple):
    palette: Palette
    #: The lines' opacity, from 0 to 1.
    strength: float

    def with_crossings(self, colours: Colours) -> Colours:
        """The colours thrice: plain, under a minor line and under a major line. Alpha is kept."""
        lines = self.palette.grid, self.palette.major_grid
        return np.concatenate([colours, *(self._under(line, colours, 1) for line in lines)])

    def with_shades(self, colours: Colours, shades: int) -> Colours:
        """Each colour `shades` times, from fully covered by a line to not covered at all."""
        cover = np.tile(np.linspace(1, 0, shades), len(colours))
        return self._under(self.palette.major_grid, colours.repeat(shades), cover)

    def _under(self, line: str, colours: Colours, cover: float | NDArray[np.float64]) -> Colours:
        return blend(colours, packed(line) & ~_ALPHA | colours & _ALPHA, self.strength * cover)


class Painting(NamedTuple):
    """An image [y, x] of indices into a colour table, which Qt draws much faster than RGB."""

    indices: NDArray[np.unsignedinteger]
    colours: Colours


def grid_lines(camera: Camera, palette: Palette) -> GridLines | None:
    """The grid as it looks at the camera's zoom, if it shows at all."""
    strength = (camera.zoom - _GRID_BEGINS) / (_GRID_COMPLETE - _GRID_BEGINS)
    return GridLines(palette, min(strength, 1)) if strength > 0 else None


class CellShape(ABC):
    """Neighbouring cells are about one unit of the plane apart."""

    @abstractmethod
    def cell_at(self, place: Place) -> XY: ...

    @abstractmethod
    def centre(self, x: int, y: int) -> Place: ...

    @abstractmethod
    def outline(self, rect: Rect) -> list[Place]:
        """The corners of a polygon around those cells."""

    @abstractmethod
    def line(self, start: XY, end: XY) -> list[XY]:
        """The cells along a straight line, both ends included, each touching the next."""

    @abstractmethod
    def paint(
        self,
        camera: Camera,
        area: Rect,
        viewport: Viewport,
        pixels: Pixels,
        colours: Colours,
        lines: GridLines | None = None,
    ) -> Painting:
        """An area of the screen, in device pixels, showing a raster.

        The raster may have been made for any other camera. All beyond it counts as empty.
        """

    def box(self, rect: Rect) -> Box:
        xs, ys = zip(*self.outline(rect), strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    def trace(self, camera: Camera, rect: Rect) -> list[Point]:
        """The cells' exact outline in screen points. `rect` must not reach far off screen."""
        return [camera.point_of(corner) for corner in self.outline(rect)]

    def extent(self, bounds: Rect, raster: Raster | None = None) -> Box:
        """What a view of a whole pattern must show. A raster of all of it may narrow that."""
        return self.box(bounds)

    def cells_in(self, box: Box) -> Rect:
        """A rectangle of cells that covers the box."""
        corners = [(x, y) for x in (box.left, box.right) for y in (box.top, box.bottom)]
        xs, ys = zip(*map(self.cell_at, corners), strict=True)
        return Rect.spanning(min(xs), min(ys), max(xs), max(ys))

    def viewport(self, camera: Camera, z: int = 0) -> Viewport:
        """The raster that the camera needs."""
        return covering(self.cells_in(camera.box), camera.shift, z)


def covering(cells: Rect, shift: int, z: int = 0) -> Viewport:
    corners = (cells.x, cells.y, cells.right - 1, cells.bottom - 1)
    return Viewport(*Rect.spanning(*(edge >> shift for edge in corners)), shift, z)


def coarse_viewport(cells: Rect, z: int = 0) -> Viewport:
    """A low-resolution viewport over the cells, to see roughly where the live ones are."""
    return covering(cells, max(0, max(cells.width, cells.height).bit_length() - _COARSE_BITS), z)


def part_of(viewport: Viewport, cells: Rect) -> tuple[slice, slice]:
    """The rows and columns of a raster that show those cells, which must lie within it."""
    blocks = Rect(*covering(cells, viewport.shift)[:4]).moved(-viewport.x, -viewport.y)
    return slice(blocks.y, blocks.bottom), slice(blocks.x, blocks.right)
