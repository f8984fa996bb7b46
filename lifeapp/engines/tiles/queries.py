"""Reading the present generation without unpacking it: population, bounds and pictures.

Cells are counted from an origin, whose coordinates are multiples of 64. As a tile is seven
bytes wide, a block of up to 8×8 cells never lies in two tiles.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.raster import Pixels, Viewport
from lifeapp.core.rect import Rect
from lifeapp.engines.diagrams import states_of
from lifeapp.engines.jit import inline, kernel
from lifeapp.engines.pages import zeros
from lifeapp.engines.tiles.pool import EXAMPLE, HEIGHT, WIDTH
from lifeapp.engines.vectors import (
    LANES,
    bit_count,
    bytes_at,
    highest_bit,
    load,
    lowest_bit,
    occupied,
    pixel_value,
    row_of,
    scratch,
    store,
)

#: A coordinate beyond every cell, to which a cell's coordinate can still be added.
_FAR = 2**62
_BYTE_SHIFT = 3


class Tiles(NamedTuple):
    """Some planes of a pool. A cell counts if it is in any of them."""

    places: NDArray[np.int64]
    #: Those of the first plane. Each further one lies `spacing` words after the one before.
    rows: NDArray[np.int64]
    planes: int
    spacing: int


_TILES = Tiles(EXAMPLE.places, EXAMPLE.rows[0], 1, 0)


@inline
def _corner(tiles: Tiles, tile: int) -> tuple[int, int]:
    place = row_of(tiles.places, tile)
    return WIDTH * place[0], HEIGHT * place[1]


@inline
def _merged(tiles: Tiles, tile: int, merged: Any) -> Any:
    """A tile's rows, with the planes laid over one another in `merged` if there are several."""
    rows = row_of(tiles.rows, tile)
    if tiles.planes == 1:
        return rows
    for y in range(0, HEIGHT, LANES):
        group = load(rows, y)
        for plane in range(1, tiles.planes):
            group |= load(rows, plane * tiles.spacing + y)
        store(merged, y, group)
    return merged


@kernel(_TILES)
def population(tiles: Tiles) -> int:
    total = 0
    for tile in range(len(tiles.places)):
        rows = _merged(tiles, tile, scratch(HEIGHT))
        for y in range(HEIGHT):
            total += bit_count(rows[y])
    return total


def bounds(tiles: Tiles, origin: tuple[int, int]) -> Rect | None:
    left, top, right, bottom = _extremes(tiles)
    return Rect.spanning(left, top, right, bottom).moved(*origin) if left <= right else None


@kernel(_TILES)
def _extremes(tiles: Tiles) -> tuple[int, int, int, int]:
    left, top, right, bottom = _FAR, _FAR, -_FAR, -_FAR
    for tile in range(len(tiles.places)):
        x, y = _corner(tiles, tile)
        if left <= x and x + WIDTH <= right and top <= y and y + HEIGHT <= bottom:
            continue
        cells, columns, rows = _merged(tiles, tile, scratch(HEIGHT)), 0, 0
        for down in range(HEIGHT):
            columns |= cells[down]
            rows |= (cells[down] != 0) << down
        if rows:
            left, right = min(left, x + lowest_bit(columns)), max(right, x + highest_bit(columns))
            top, bottom = min(top, y + lowest_bit(rows)), max(bottom, y + highest_bit(rows))
    return left, top, right, bottom


class _Axis(NamedTuple):
    """A cell falls in pixel `pixel + (cell + offset >> shift)`, if that is below `length`."""

    pixel: int
    offset: int
    shift: int
    length: int


def _axis(origin: int, first_pixel: int, length: int, shift: int) -> _Axis:
    """Numbers of any size are cut to 64 bits, without moving any cell into or out of view."""
    nearest = origin + (1 << shift >> 1) >> shift
    pixel, offset = (
        max(-_FAR, min(number, _FAR))
        for number in (nearest - first_pixel, origin - (nearest << shift))
    )
    return _Axis(pixel, offset, min(shift, 63), length)


def raster(tiles: Tiles, origin: tuple[int, int], viewport: Viewport) -> Pixels:
    x, y, width, height, shift, z = viewport
    pixels = np.zeros((height, width), np.uint8)
    across, down = _axis(origin[0], x, width, shift), _axis(origin[1], y, height, shift)
    if z == 0 and shift == 0:
        _draw_states(tiles, across, down, pixels)
    elif z == 0 and shift < _BYTE_SHIFT:
        _draw_near(tiles, across, down, pixels)
    elif z == 0:
        _draw_far(tiles, across, down, pixels, zeros(height, width))
    return pixels


@inline
def _pixel(axis: _Axis, cell: int) -> int:
    return axis.pixel + (cell + axis.offset >> axis.shift)


@inline
def _span(axis: _Axis, cell: int, length: int) -> tuple[int, int]:
    """The range of visible pixels that `length` cells from `cell` touch."""
    return max(_pixel(axis, cell), 0), min(_pixel(axis, cell + length - 1) + 1, axis.length)


@inline
def _counts_in_fields(row: int, shift: int) -> int:
    """Each field of 2^shift bits, up to a byte, becomes the number of its bits that are set."""
    if shift >= 1:
        row -= row >> 1 & 0x5555555555555555
    if shift >= 2:
        row = (row & 0x3333333333333333) + (row >> 2 & 0x3333333333333333)
    if shift >= 3:
        row = row + (row >> 4) & 0x0F0F0F0F0F0F0F0F
    return row


_AXIS, _PIXELS = _Axis(0, 0, 0, 0), np.zeros((2, 2), np.uint8)


@kernel(_TILES, _AXIS, _AXIS, _PIXELS)
def _draw_states(tiles: Tiles, across: _Axis, down: _Axis, pixels: Pixels) -> None:
    """Draw a pixel for each cell, with a bit from each plane."""
    states = scratch(LANES)
    for tile in range(len(tiles.places)):
        x, y = _corner(tiles, tile)
        left, right = _span(across, x, WIDTH)
        top, bottom = _span(down, y, HEIGHT)
        cells, start = row_of(tiles.rows, tile), _pixel(across, x)
        for row in range(top, bottom if left < right else top):
            store(states, 0, states_of(tiles.planes, cells, row - _pixel(down, y), tiles.spacing))
            line = row_of(pixels, row)
            for column in range(left, right if occupied(load(states, 0)) else left):
                line[column] = bytes_at(states, 0)[column - start]


@kernel(_TILES, _AXIS, _AXIS, _PIXELS)
def _draw_near(tiles: Tiles, across: _Axis, down: _Axis, pixels: Pixels) -> None:
    """Draw pixels of 2×2 or 4×4 cells. A block is counted in halves, so that counts fit."""
    shift = across.shift
    side = 1 << shift
    field = (1 << side) - 1
    for tile in range(len(tiles.places)):
        x, y = _corner(tiles, tile)
        left, right = _span(across, x, WIDTH)
        top, bottom = _span(down, y, HEIGHT)
        if left >= right or top >= bottom:
            continue
        cells = _merged(tiles, tile, scratch(HEIGHT))
        for row in range(top, bottom):
            first = row - _pixel(down, y) << shift
            upper = lower = 0
            for offset in range(side):
                counts = _counts_in_fields(cells[first + offset], shift)
                upper, lower = lower, upper + counts
            if upper | lower:
                line, start = row_of(pixels, row), _pixel(across, x)
                for column in range(left, right):
                    bit = column - start << shift
                    count = (upper >> bit & field) + (lower >> bit & field)
                    line[column] = pixel_value(count, shift)


@kernel(_TILES, _AXIS, _AXIS, _PIXELS, EXAMPLE.places)
def _draw_far(
    tiles: Tiles, across: _Axis, down: _Axis, pixels: Pixels, counts: NDArray[np.int64]
) -> None:
    """Draw pixels of 8×8 cells or more, which several tiles may add to."""
    shift = across.shift
    for tile in range(len(tiles.places)):
        x, y = _corner(tiles, tile)
        left, right = _span(across, x, WIDTH)
        top, bottom = _span(down, y, HEIGHT)
        if left >= right or top >= bottom:
            continue
        cells = _merged(tiles, tile, scratch(HEIGHT))
        for first in range(0, HEIGHT, 8):
            blocks = 0
            for offset in range(8):
                blocks += _counts_in_fields(cells[first + offset], _BYTE_SHIFT)
            row = _pixel(down, y + first)
            if not blocks or not top <= row < bottom:
                continue
            line, totals = row_of(pixels, row), row_of(counts, row)
            for bit in range(0, WIDTH, 8):
                column = _pixel(across, x + bit)
                if left <= column < right:
                    count = blocks >> bit & 0xFF
                    if shift > _BYTE_SHIFT:
                        count = totals[column] = totals[column] + count
                    line[column] = pixel_value(count, shift)
