"""A bitboard: a small pattern in one Python int, laid out as logic.py describes."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.arrays import from_points
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.rect import Rect
from lifeapp.engines.bits import as_bits, as_flags

#: A row (x, y) for each cell.
Points = NDArray[np.int64]

#: Below this many cells, plain Python builds a Bitmap faster than numpy.
_FEW = 200
#: An offset beyond this is added to the Bitmap, as it could overflow an int64.
_FAR = 2**36


class Board(NamedTuple):
    bits: int
    stride: int
    #: The cell that bit 0 stands for.
    x: int
    y: int

    @classmethod
    def of(cls, points: Points, margin: int) -> Board:
        corner = points.min(axis=0) - margin
        xs, ys = (points - corner).T
        stride = int(xs.max()) + 1 + margin
        live = np.zeros((int(ys.max()) + 1) * stride, bool)
        live[ys * stride + xs] = True
        return cls(as_bits(live), stride, int(corner[0]), int(corner[1]))

    @property
    def points(self) -> Points:
        """The live cells, in reading order."""
        places = np.flatnonzero(as_flags(self.bits, self.bits.bit_length()).view(bool))
        ys, xs = np.divmod(places, self.stride)
        return np.stack([xs + self.x, ys + self.y], axis=1)

    @property
    def bounds(self) -> Rect:
        """The bounds of the live cells. The board must not be empty."""
        columns, stride = self.bits, self.stride
        top = lowest_bit(columns) // stride
        bottom = rows = (columns.bit_length() - 1) // stride + 1
        while rows > 1:
            rows = (rows + 1) // 2
            columns = columns >> rows * stride | columns & (1 << rows * stride) - 1
        left = lowest_bit(columns)
        return Rect(self.x + left, self.y + top, columns.bit_length() - left, bottom - top)

    def at(self, x: int, y: int) -> Board:
        """The same cells, on a board whose bit 0 is at (x, y)."""
        shift = (self.y - y) * self.stride + self.x - x
        return Board(shifted_bits(self.bits, shift), self.stride, x, y)


def shifted_bits(bits: int, shift: int) -> int:
    """`bits << shift`, for a shift of either sign."""
    return bits << shift if shift > 0 else bits >> -shift


def shifted(points: Points, dx: int, dy: int) -> Points:
    moved: Points = points + np.array([dx, dy])
    return moved


def bitmap_of(points: Points, x: int, y: int) -> Bitmap:
    """A Bitmap of the points, each moved by (x, y)."""
    if len(points) < _FEW:
        return Bitmap.of((x + across, y + down) for across, down in points.tolist())
    if max(abs(x), abs(y)) > _FAR:
        return from_points(*points.T).moved(x, y)
    return from_points(*shifted(points, x, y).T)


def shape_key(points: Points) -> bytes:
    """Equal for sets of cells that differ only in position."""
    return bytes((points - points.min(axis=0))[np.lexsort(points.T)])


def lowest_bit(bits: int) -> int:
    return (bits ^ bits - 1).bit_length() - 1


@lru_cache(maxsize=256)
def rim(stride: int, rows: int, depth: int = 1) -> int:
    """A mask of a board's outermost cells. A board that holds one needs more room to step."""
    top, left = (1 << depth * stride) - 1, int(f"{'1' * depth:0>{stride}}" * rows, 2)
    return top | top << stride * (rows - depth) | left | left << stride - depth
