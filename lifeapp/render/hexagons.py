"""Hexagons with a corner at the top. A band runs from the middle of one row to that of the next."""

from fractions import Fraction
from typing import Any

import numpy as np

from lifeapp.core.neighbourhood import HEXAGON
from lifeapp.core.rect import Rect
from lifeapp.render.camera import Box, Place, Point
from lifeapp.render.shape import XY, Raster, covering, part_of
from lifeapp.render.zigzag import HALF, ROOT_3, Zigzag

_WIDTH = 2 / ROOT_3
#: A hexagon's corners, clockwise from the top, in columns and bands from the middle.
_CORNERS = [(0, -2 / 3), (1, -1 / 3), (1, 1 / 3), (0, 2 / 3), (-1, 1 / 3), (-1, -1 / 3)]
#: How far a hexagon's top corner reaches into the row above.
_TIP = Fraction(1, 6)


class Hexagons(Zigzag):
    pitch = _WIDTH, Fraction(1)
    shear = HALF
    corner = Fraction(0), HALF
    column_width = _WIDTH / 2
    swing = Fraction(1, 3)
    ruled = False

    def cell_in(self, column: Any, band: Any, lower: int) -> tuple[Any, Any]:
        return (column + (band + lower)) >> 1, band + lower

    def beside(self, x: int, y: int) -> list[XY]:
        return [(x + dx, y + dy) for dx, dy, _ in HEXAGON.offsets]

    def centre(self, x: int, y: int) -> Place:
        return (2 * x - y + 1) * self.column_width, y + HALF

    def outline(self, rect: Rect) -> list[Place]:
        left, right = 2 * rect.x, 2 * rect.right + 1
        top, bottom = rect.y - _TIP, rect.bottom + _TIP
        corners = (left, top), (right, top), (right, bottom), (left, bottom)
        return [((across - y) * self.column_width, y) for across, y in corners]

    def rim(self, rect: Rect) -> list[Point]:
        xs, ys = range(rect.x, rect.right), range(rect.y, rect.bottom)
        sides = (
            ([(x, ys[0]) for x in xs], (5, 0)),
            ([(xs[-1], y) for y in ys], (1, 2)),
            ([(x, ys[-1]) for x in reversed(xs)], (2, 3)),
            ([(xs[0], y) for y in reversed(ys)], (4, 5)),
        )
        return [
            (2 * x - y + 1 + _CORNERS[corner][0], y + _CORNERS[corner][1])
            for cells, corners in sides
            for x, y in cells
            for corner in corners
        ]

    def extent(self, bounds: Rect, raster: Raster | None = None) -> Box:
        """Trims the box using the raster, as the bounds are a parallelogram with empty corners."""
        box = self.box(bounds)
        if raster is None:
            return box
        viewport, pixels = raster
        shift = viewport.shift
        blocks, live = covering(bounds, shift), pixels[part_of(viewport, bounds)] > 0
        rows = np.flatnonzero(live.any(axis=1))
        if not len(rows):
            return box
        firsts, lasts = live.argmax(axis=1)[rows], blocks.width - live[:, ::-1].argmax(axis=1)[rows]
        start = 2 * blocks.x - blocks.y
        left = (start + int((2 * firsts - rows).min()) - 1 << shift) + 1
        right = start + int((2 * lasts - rows).max()) << shift
        return box._replace(
            left=max(box.left, left * self.column_width),
            right=min(box.right, right * self.column_width),
        )
