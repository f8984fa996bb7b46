"""Bitmaps to and from numpy arrays, for kernels and for work on many cells at once."""

from array import array
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.core import tile
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.errors import LimitError
from lifeapp.core.limits import MAX_LISTED_CELLS, MAX_LISTED_TILES
from lifeapp.core.numbers import readable
from lifeapp.core.progress import check_cancelled, checked
from lifeapp.core.rect import Rect

#: The widest pattern that is listed. It leaves room in an int64 for sums of coordinates.
_MAX_SPAN = 2**61
_TILES_AT_ONCE = 128
_POINTS_AT_ONCE = 2**16

#: The x and the y of some cells.
PointArrays = tuple[NDArray[np.int64], NDArray[np.int64]]


class TileArrays(NamedTuple):
    """Tile i stands at `origin` + `places[i]`, as (column, row); bit x of rows[i, y] is a cell."""

    origin: tuple[int, int]
    places: NDArray[np.int64]
    rows: NDArray[np.uint64]


def to_tile_arrays(bitmap: Bitmap) -> TileArrays:
    """The origin is the top-left tile of the bounds, so no place is negative."""
    bounds = bitmap.bounds or Rect(0, 0, 0, 0)
    _check_tile_count(bitmap.tile_count)
    if max(bounds.width, bounds.height) > _MAX_SPAN:
        raise LimitError("This pattern is too wide to list: its cells lie more than 2^61 apart.")
    left, top = bounds.x >> tile.LEVEL, bounds.y >> tile.LEVEL
    places, packed = array("q"), bytearray()
    for column, row, bits in checked(bitmap.tiles()):
        places.extend((column - left, row - top))
        packed += bits.to_bytes(tile.BYTES, "little")
    return TileArrays(
        (left, top),
        np.array(places, np.int64).reshape(-1, 2),
        np.frombuffer(packed, np.uint64).reshape(-1, tile.SIDE),
    )


def from_tile_arrays(arrays: TileArrays) -> Bitmap:
    """Places must be distinct. Empty tiles are allowed."""
    return Bitmap.from_tiles(dict(_placed_tiles(arrays)))


def _placed_tiles(arrays: TileArrays) -> Iterator[tuple[tuple[int, int], int]]:
    (left, top), places, rows = arrays
    for first in range(0, len(places), _TILES_AT_ONCE):
        check_cancelled()
        batch = slice(first, first + _TILES_AT_ONCE)
        packed = rows[batch].tobytes()
        starts = range(0, len(packed), tile.BYTES)
        for (column, row), start in zip(places[batch].tolist(), starts, strict=True):
            bits = int.from_bytes(packed[start : start + tile.BYTES], "little")
            yield (left + column, top + row), bits


def from_array(live: NDArray[Any], x: int = 0, y: int = 0) -> Bitmap:
    """The cells that are not zero in an array indexed [y, x], with its corner at (x, y)."""
    (left, dx), (top, dy) = divmod(x, tile.SIDE), divmod(y, tile.SIDE)
    height, width = live.shape
    down, across = -(-(dy + height) // tile.SIDE), -(-(dx + width) // tile.SIDE)
    tiles: dict[tuple[int, int], int] = {}
    bands = max(_TILES_AT_ONCE // max(across, 1), 1)
    for first in range(0, down, bands):
        check_cancelled()
        start = first * tile.SIDE - dy
        part = live[max(start, 0) : start + bands * tile.SIDE] != 0
        above = max(-start, 0)
        padding = ((above, -(above + len(part)) % tile.SIDE), (dx, -(dx + width) % tile.SIDE))
        words = np.ascontiguousarray(np.packbits(np.pad(part, padding), axis=1, bitorder="little"))
        rows = words.view(np.uint64).reshape(len(words) // tile.SIDE, tile.SIDE, across)
        places = np.argwhere(rows.any(axis=1))
        used = rows[places[:, 0], :, places[:, 1]]
        tiles.update(_placed_tiles(TileArrays((left, top + first), places[:, ::-1], used)))
    return Bitmap.from_tiles(tiles)


def from_points(xs: NDArray[np.int64], ys: NDArray[np.int64]) -> Bitmap:
    return from_point_batches([(xs, ys)])


def from_point_batches(batches: Iterable[PointArrays]) -> Bitmap:
    tiles: dict[tuple[int, int], int] = {}
    for xs, ys in batches:
        for first in range(0, len(xs), _POINTS_AT_ONCE):
            part = slice(first, first + _POINTS_AT_ONCE)
            for place, bits in _placed_tiles(_tiles_holding(xs[part], ys[part])):
                tiles[place] = tiles.get(place, 0) | bits
            _check_tile_count(len(tiles))
    return Bitmap.from_tiles(tiles)


def _tiles_holding(xs: NDArray[np.int64], ys: NDArray[np.int64]) -> TileArrays:
    columns, column_of = np.unique(xs >> tile.LEVEL, return_inverse=True)
    tile_rows, row_of = np.unique(ys >> tile.LEVEL, return_inverse=True)
    keys, tile_of = np.unique(row_of * len(columns) + column_of, return_inverse=True)
    rows = np.zeros((len(keys), tile.SIDE), np.uint64)
    bits = np.uint64(1) << (xs % tile.SIDE).astype(np.uint64)
    np.bitwise_or.at(rows.reshape(-1), tile_of * tile.SIDE + ys % tile.SIDE, bits)
    places = np.stack([columns[keys % len(columns)], tile_rows[keys // len(columns)]], axis=1)
    return TileArrays((0, 0), places, rows)


def to_points(bitmap: Bitmap) -> PointArrays:
    """x and y of every cell, counted from the corner of the bounds, in no useful order."""
    _check_cell_count(bitmap.population)
    points, end = np.empty((2, bitmap.population), np.int64), 0
    for xs, ys in to_point_batches(bitmap):
        start, end = end, end + len(xs)
        points[0, start:end], points[1, start:end] = xs, ys
    return points[0], points[1]


def to_point_batches(bitmap: Bitmap) -> Iterator[PointArrays]:
    """The same points as `to_points`, a few tiles at a time."""
    _check_cell_count(bitmap.population)
    _, places, rows = to_tile_arrays(bitmap)
    bounds = bitmap.bounds or Rect(0, 0, 0, 0)
    corners = places * tile.SIDE - (bounds.x % tile.SIDE, bounds.y % tile.SIDE)
    for first in range(0, len(rows), _TILES_AT_ONCE):
        check_cancelled()
        packed = rows[first : first + _TILES_AT_ONCE].view(np.uint8)
        index = np.flatnonzero(np.unpackbits(packed, bitorder="little").view(bool))
        corner = corners[first + (index >> 2 * tile.LEVEL)]
        yield corner[:, 0] + index % tile.SIDE, corner[:, 1] + (index >> tile.LEVEL) % tile.SIDE


def _check_cell_count(count: int) -> None:
    if count > MAX_LISTED_CELLS:
        raise LimitError(
            f"This pattern has {readable(count)} cells; "
            f"at most {MAX_LISTED_CELLS:,} can be listed one by one."
        )


def _check_tile_count(count: int) -> None:
    if count > MAX_LISTED_TILES:
        raise LimitError(
            f"This pattern is spread over {readable(count)} squares of 64×64 cells; "
            f"at most {MAX_LISTED_TILES:,} can be listed one by one."
        )
