"""Bitmaps to and from numpy arrays, for kernels and for work on many cells at once."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.core import tile
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.errors import LimitError
from lifeapp.core.limits import MAX_LISTED_CELLS, MAX_LISTED_TILES
from lifeapp.core.numbers import readable
from lifeapp.core.rect import Rect

#: The widest pattern that is listed. It leaves room in an int64 for sums of coordinates.
_MAX_SPAN = 2**61
_TILES_AT_ONCE = 4096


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
    places, packed = [], bytearray()
    for column, row, bits in bitmap.tiles():
        places.append((column - left, row - top))
        packed += bits.to_bytes(tile.BYTES, "little")
    return TileArrays(
        (left, top),
        np.array(places, np.int64).reshape(-1, 2),
        np.frombuffer(packed, np.uint64).reshape(-1, tile.SIDE),
    )


def from_tile_arrays(arrays: TileArrays) -> Bitmap:
    """Places must be distinct. Empty tiles are allowed."""
    (left, top), packed = (
        arrays.origin,
        np.ascontiguousarray(arrays.rows).reshape(-1).view("B").data,
    )
    starts = range(0, len(packed), tile.BYTES)
    return Bitmap.from_tiles(
        {
            (left + column, top + row): int.from_bytes(packed[start : start + tile.BYTES], "little")
            for (column, row), start in zip(arrays.places.tolist(), starts, strict=True)
        }
    )


def from_array(live: NDArray[Any], x: int = 0, y: int = 0) -> Bitmap:
    """The cells that are not zero in an array indexed [y, x], with its corner at (x, y)."""
    (left, dx), (top, dy) = divmod(x, tile.SIDE), divmod(y, tile.SIDE)
    height, width = live.shape
    padding = ((dy, -(dy + height) % tile.SIDE), (dx, -(dx + width) % tile.SIDE))
    words = np.packbits(np.pad(live != 0, padding), axis=1, bitorder="little")
    down, across = words.shape[0] // tile.SIDE, words.shape[1] // 8
    rows = np.ascontiguousarray(words).view(np.uint64).reshape(down, tile.SIDE, across)
    places = np.argwhere(rows.any(axis=1))
    tiles = rows[places[:, 0], :, places[:, 1]]
    return from_tile_arrays(TileArrays((left, top), places[:, ::-1], tiles))


def from_points(xs: NDArray[np.int64], ys: NDArray[np.int64]) -> Bitmap:
    columns, column_of = np.unique(xs >> tile.LEVEL, return_inverse=True)
    tile_rows, row_of = np.unique(ys >> tile.LEVEL, return_inverse=True)
    keys, tile_of = np.unique(row_of * len(columns) + column_of, return_inverse=True)
    _check_tile_count(len(keys))
    rows = np.zeros((len(keys), tile.SIDE), np.uint64)
    bits = np.uint64(1) << (xs % tile.SIDE).astype(np.uint64)
    np.bitwise_or.at(rows.reshape(-1), tile_of * tile.SIDE + ys % tile.SIDE, bits)
    places = np.stack([columns[keys % len(columns)], tile_rows[keys // len(columns)]], axis=1)
    return from_tile_arrays(TileArrays((0, 0), places, rows))


def to_points(bitmap: Bitmap) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """x and y of every cell, counted from the corner of the bounds, in no useful order."""
    if bitmap.population > MAX_LISTED_CELLS:
        raise LimitError(
            f"This pattern has {readable(bitmap.population)} cells; "
            f"at most {MAX_LISTED_CELLS:,} can be listed one by one."
        )
    _, places, rows = to_tile_arrays(bitmap)
    bounds = bitmap.bounds or Rect(0, 0, 0, 0)
    corners = places * tile.SIDE - (bounds.x % tile.SIDE, bounds.y % tile.SIDE)
    xs, ys = np.empty((2, bitmap.population), np.int64)
    end = 0
    for first in range(0, len(rows), _TILES_AT_ONCE):
        packed = rows[first : first + _TILES_AT_ONCE].view(np.uint8)
        index = np.flatnonzero(np.unpackbits(packed, bitorder="little").view(bool))
        corner = corners[first + (index >> 2 * tile.LEVEL)]
        start, end = end, end + len(index)
        xs[start:end] = corner[:, 0] + index % tile.SIDE
        ys[start:end] = corner[:, 1] + (index >> tile.LEVEL) % tile.SIDE
    return xs, ys


def _check_tile_count(count: int) -> None:
    if count > MAX_LISTED_TILES:
        raise LimitError(
            f"This pattern is spread over {readable(count)} squares of 64×64 cells; "
            f"at most {MAX_LISTED_TILES:,} can be listed one by one."
        )
