"""Where to point the off-screen markers: the directions in which live cells lie out of view."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.raster import Viewport
from lifeapp.core.rect import Rect
from lifeapp.render.shape import XY, Raster, covering, part_of

_SECTORS = 12
_VAGUE_BLOCKS = 3
#: From this many blocks away, all of a coarse raster lies in one direction.
_DISTANT = 2**20


def cells_beyond(view: Raster, surroundings: Sequence[Raster], bounds: Rect | None) -> list[XY]:
    """For each direction with live cells out of view, a cell close to the nearest of them.

    `surroundings` are coarse rasters, the finest first.
    """
    seen = known = view[0].cells
    if bounds is None or seen.covers(bounds):
        return []
    middle = seen.x + seen.width // 2, seen.y + seen.height // 2
    nearest: dict[int, XY] = {}
    for viewport, pixels in surroundings:
        unseen = pixels > 0
        # A huge block next to the view gives a vague direction, so it is only a last resort.
        vague = known.grown(_VAGUE_BLOCKS << viewport.shift) if nearest else known
        if overlap := vague.intersection(viewport.cells):
            rows, columns = part_of(viewport, overlap)
            unseen[rows, columns] = False
            if known is seen:
                unseen[rows, columns] = (pixels[rows, columns] > 0) & ~_shown(view, viewport)
        nearest = _nearest_by_sector(viewport, np.argwhere(unseen), middle) | nearest
        known = known.union(viewport.cells)
    if nearest:
        return list(nearest.values())
    # The hidden cells share their blocks with visible ones, so the bounds give the direction.
    x, y = middle
    x = bounds.x if bounds.x < seen.x else bounds.right if bounds.right > seen.right else x
    y = bounds.y if bounds.y < seen.y else bounds.bottom if bounds.bottom > seen.bottom else y
    return [(x, y)]


def _shown(view: Raster, coarse: Viewport) -> NDArray[np.bool_]:
    """For the coarse blocks that overlap the view: whether the view accounts for their cells.

    Only those on the rim can reach out of it.
    """
    fine, pixels = view
    overlap = fine.cells.intersection(coarse.cells) or fine.cells
    blocks = covering(overlap, coarse.shift)
    shown = np.ones((blocks.height, blocks.width), bool)
    rim = shown.copy()
    rim[1:-1, 1:-1] = False
    for row, column in np.argwhere(rim).tolist():
        block = Viewport(blocks.x + column, blocks.y + row, 1, 1, coarse.shift).cells
        if (part := block.intersection(fine.cells)) and part != block:
            shown[row, column] = pixels[part_of(fine, part)].any()
    return shown


def _nearest_by_sector(viewport: Viewport, blocks: NDArray[np.intp], middle: XY) -> dict[int, XY]:
    side = 1 << viewport.shift
    dx, dy = viewport.x - Fraction(middle[0], side), viewport.y - Fraction(middle[1], side)
    shrink = max(Fraction(1), max(abs(dx), abs(dy)) / _DISTANT)
    xs, ys = blocks[:, 1] + 0.5 + float(dx / shrink), blocks[:, 0] + 0.5 + float(dy / shrink)
    # Gliders and spaceships fly at multiples of 45°, which must not be where sectors meet.
    sectors = np.floor(np.arctan2(ys, xs) / math.tau * _SECTORS + 0.25).astype(int) % _SECTORS
    by_distance = np.argsort(np.hypot(xs, ys))
    found, firsts = np.unique(sectors[by_distance], return_index=True)
    return {
        sector: ((viewport.x + column) * side + side // 2, (viewport.y + row) * side + side // 2)
        for sector, (row, column) in zip(
            found.tolist(), blocks[by_distance[firsts]].tolist(), strict=True
        )
    }
