"""The region that a flood fill covers: the joined cells that share one state."""

from bisect import bisect_right

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.arrays import from_array
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cell, Cells
from lifeapp.core.errors import LifeError, LimitError
from lifeapp.core.grid import HEXAGONAL, TRIANGULAR, Grid
from lifeapp.core.progress import check_cancelled
from lifeapp.core.raster import Viewport, rasterise
from lifeapp.core.rect import Rect
from lifeapp.core.region import Region
from lifeapp.core.rule import Rule

#: How far from the first cell the search looks, in one try after another.
_REACHES = (128, 512, 2048)

Mask = NDArray[np.bool_]


def flooded(cells: Cells, rule: Rule, start: Cell, selection: Rect | None = None) -> Bitmap:
    """It stops at the edges of a bounded grid, and of a selection that holds the start.

    Empty cells join along their sides. Other squares join at corners too, as a wire does.
    """
    x, y, z = start
    limit = selection if selection and selection.holds(x, y) else None
    if rule.area and not rule.area.holds(x, y):
        return Bitmap()
    limit = limit.intersection(rule.area or limit) if limit else rule.area
    state, enclosure = cells.state_at(*start), cells.occupied(z).bounds
    for reach in _REACHES:
        window = Rect(x, y, 1, 1).grown(reach)
        seen = window.intersection(limit or window) or window
        alike = rasterise(cells, Viewport(*seen, z=z)) == state
        if isinstance(selection, Region) and selection.holds(x, y):
            alike &= rasterise(Cells.flat(selection.mask), Viewport(*seen)) > 0
        joined = _joined(alike, x - seen.x, y - seen.y, rule.grid, state > 0, (seen.x + seen.y) % 2)
        region = from_array(joined, seen.x, seen.y)
        extent = region.bounds or seen
        if not limit and not (enclosure and enclosure.covers(extent)):
            raise LifeError("This area is open. Close it, or select the part to fill.")
        rim = extent.grown(1)
        rim = rim.intersection(limit or rim) or rim
        if window.covers(rim):
            return region
    raise LimitError(
        f"A fill may spread at most {_REACHES[-1] - 1:,} cells from where it starts. "
        "Select the part to fill."
    )


def _joined(alike: Mask, x: int, y: int, grid: Grid, at_corners: bool, parity: int) -> Mask:
    """Searches through runs of cells in a row. `parity` is that of the corner's x + y."""
    changes = np.diff(alike, axis=1, prepend=False, append=False)
    runs: dict[int, tuple[list[int], list[int]]] = {}

    def runs_in(row: int) -> tuple[list[int], list[int]]:
        if row not in runs:
            ends = np.flatnonzero(changes[row]).tolist()
            runs[row] = ends[::2], ends[1::2]
        return runs[row]

    # How far a run reaches past its left and right ends, in the rows above and below.
    corner = int(at_corners and grid is not TRIANGULAR)
    reaches = (
        {-1: (1, 0), 1: (0, 1)} if grid is HEXAGONAL else dict.fromkeys((-1, 1), (corner,) * 2)
    )
    joined, first = np.zeros_like(alike), bisect_right(runs_in(y)[1], x)
    waiting, met = [(y, first)], {(y, first)}
    while waiting:
        check_cancelled()
        row, index = waiting.pop()
        left, right = runs[row][0][index], runs[row][1][index]
        joined[row, left:right] = True
        for step, (before, after) in reaches.items():
            if not 0 <= row + step < len(alike):
                continue
            starts, ends = runs_in(row + step)
            for other in range(bisect_right(ends, left - before), len(starts)):
                if starts[other] >= right + after:
                    break
                if grid is TRIANGULAR:
                    # Only a triangle that points up has a side on the row below.
                    shared = range(max(left, starts[other]), min(right, ends[other]))
                    if len(shared) == 1 and (shared[0] + row + parity) % 2 != (step > 0):
                        continue
                if (row + step, other) not in met:
                    met.add((row + step, other))
                    waiting.append((row + step, other))
    return joined
