"""Selections that are not rectangles."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from math import ceil

import numpy as np
from numpy.typing import NDArray

from lifeapp.core import tile
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.progress import check_cancelled
from lifeapp.core.quadtree import Node, join
from lifeapp.core.rect import Rect

#: A loop that is more than 2 to this power across is filled in square blocks of cells.
_FINEST_BITS = 10


class Region(Rect):
    """The places in a mask. As a Rect it is their bounds, so it goes wherever a selection does."""

    mask: Bitmap

    @classmethod
    def of(cls, mask: Bitmap) -> Region:
        assert mask.bounds
        region = cls(*mask.bounds)
        region.mask = mask
        return region

    def holds(self, x: int, y: int) -> bool:
        return (x, y) in self.mask

    def moved(self, dx: int, dy: int) -> Region:
        return Region.of(self.mask.moved(dx, dy))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Region) and self.mask == other.mask

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(tuple(self))


def mask_of(area: Rect) -> Bitmap:
    return area.mask if isinstance(area, Region) else Bitmap.filled(area)


def within(cells: Cells, area: Rect) -> Cells:
    """The cells in a rectangle or a region, in every slice."""
    if isinstance(area, Region):
        return cells.mapped(lambda bits: bits & area.mask)
    return cells.cropped(area)


def enclosed(loop: Sequence[tuple[int, int]]) -> Region:
    """The corners of a polygon and the places inside it. It may cross itself."""
    xs, ys = zip(*loop, strict=True)
    shift = max(max(max(xs) - min(xs), max(ys) - min(ys)).bit_length() - _FINEST_BITS, 0)
    left, top = min(xs) >> shift, min(ys) >> shift
    corners = [((x >> shift) - left, (y >> shift) - top) for x, y in loop]
    bits = max(max(map(max, corners)).bit_length(), tile.LEVEL)
    blocks = np.zeros((1 << bits, 1 << bits), bool)
    for y, first, last in _runs(corners):
        blocks[y, first : last + 1] = True
    return Region.of(_magnified(blocks, bits + shift).moved(left << shift, top << shift))


def _magnified(blocks: NDArray[np.bool_], level: int) -> Bitmap:
    """A square array, stretched from the origin to a side of 2 to the power `level`."""
    full: list[Node] = [tile.filled(0, 0, tile.SIDE, tile.SIDE)]
    for _ in range(level - tile.LEVEL):
        full.append(join(full[-1], full[-1], full[-1], full[-1]))

    def node(part: NDArray[np.bool_], height: int) -> Node:
        check_cancelled()
        if not part.any():
            return 0
        if part.all():
            return full[height]
        if not height:
            scale = tile.SIDE // len(part)
            packed = np.packbits(part.repeat(scale, 0).repeat(scale, 1), bitorder="little")
            return int.from_bytes(packed.tobytes(), "little")
        halves = slice(len(part) // 2), slice(len(part) // 2, None)
        return join(
            *(node(part[rows, columns], height - 1) for rows in halves for columns in halves)
        )

    return Bitmap(join(0, 0, 0, node(blocks, level - tile.LEVEL)), level + 1)


def _runs(loop: list[tuple[int, int]]) -> list[tuple[int, int, int]]:
    """Each as its row, first column and last column. A part that is circled twice is inside."""
    runs = []
    crossings = defaultdict(list)
    for (x0, y0), (x1, y1) in zip(loop, [*loop[1:], loop[0]], strict=True):
        runs.append((y0, min(x0, x1), max(x0, x1)) if y0 == y1 else (y0, x0, x0))
        for y in range(min(y0, y1), max(y0, y1)):
            crossings[y].append((x0 + (x1 - x0) * (y - y0) / (y1 - y0), 1 if y1 > y0 else -1))
    for y, row in crossings.items():
        winding, start = 0, 0.0
        for x, sense in sorted(row):
            start = start if winding else x
            winding += sense
            if not winding and (first := ceil(start)) <= int(x):
                runs.append((y, first, int(x)))
    return runs
