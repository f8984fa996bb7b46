"""Copying cells, and marking changes, across the edges of a bounded grid."""

from typing import Any

from lifeapp.engines.jit import inline, subroutine
from lifeapp.engines.tiles.layout import INSIDE, LENGTH, OUTSIDE, Extent, WorldLayout
from lifeapp.engines.tiles.pool import (
    ANYWHERE,
    CHANGE_COUNT,
    HEIGHT,
    MARGIN,
    TILE,
    WIDTH,
    TilePool,
    existing_tile,
    tile_at,
)
from lifeapp.engines.vectors import highest_bit, lowest_bit, pointer_to, row_of


@inline
def extent_of(pool: TilePool, tile: int, top: int, bottom: int) -> Extent:
    """The cells that rows top to bottom of a tile cover."""
    place = row_of(pool.places, tile)
    x, y = WIDTH * place[0], HEIGHT * place[1]
    return Extent(x, y + top, x + WIDTH, y + bottom)


@inline
def is_at_edge(world: WorldLayout, box: Extent) -> bool:
    area = world.area
    across = min(box.left - area.left, area.right - box.right)
    return across < world.reach or box.top <= area.top or box.bottom >= area.bottom


@inline
def _cell(seam: Any, run: int, index: int) -> tuple[int, int]:
    return seam[run] + index * seam[run + 2], seam[run + 1] + index * seam[run + 3]


@inline
def _between(start: int, step: int, low: int, high: int, length: int) -> tuple[int, int]:
    if step:
        return (low - start, high - start) if step > 0 else (start - high + 1, start - low + 1)
    return 0, length if low <= start < high else 0


@inline
def _within(seam: Any, run: int, box: Extent) -> tuple[int, int]:
    """The range of a run's cells that lie in the box."""
    across = _between(seam[run], seam[run + 2], box.left, box.right, seam[LENGTH])
    down = _between(seam[run + 1], seam[run + 3], box.top, box.bottom, seam[LENGTH])
    return max(across[0], down[0], 0), min(across[1], down[1], seam[LENGTH])


@subroutine
def fill_halo(pool: TilePool, world: WorldLayout, live: Any, box: Extent, strip: Any) -> None:
    """Add to a strip, in which the box is laid out, the live cells that it sees across edges."""
    seen = Extent(box.left - world.reach, box.top - 1, box.right + world.reach, box.bottom + 1)
    for index in range(len(world.seams)):
        seam = row_of(world.seams, index)
        first, last = _within(seam, OUTSIDE, seen)
        while first < last:
            x, y = _cell(seam, INSIDE, first)
            left, top = x - x % WIDTH, y - y % HEIGHT
            stop = min(
                _within(seam, INSIDE, Extent(left, top, left + WIDTH, top + HEIGHT))[1], last
            )
            row, bit = HEIGHT * existing_tile(pool, x // WIDTH, y // HEIGHT) + y - top, x - left
            x, y = _cell(seam, OUTSIDE, first)
            _copy(seam, stop - first, live, row, bit, strip, y - box.top, x - box.left)
            first = stop


@inline
def _copy(seam: Any, count: int, live: Any, row: int, bit: int, strip: Any, y: int, x: int) -> None:
    next_bit, next_row = seam[INSIDE + 2], seam[INSIDE + 3]
    x, y = x + MARGIN, y + MARGIN
    if seam[OUTSIDE + 3]:
        for cell in range(count):
            strip[y + cell] |= (live[row + cell * next_row] >> bit + cell * next_bit & 1) << x
    elif next_bit == 1:
        strip[y] |= (live[row] >> bit & (1 << count) - 1) << x
    else:
        for cell in range(count):
            strip[y] |= (live[row + cell * next_row] >> bit + cell * next_bit & 1) << x + cell


@subroutine
def mark_across_edges(pool: TilePool, world: WorldLayout) -> None:
    """Make stale the rows that see a change across an edge."""
    for index in range(pool.counters[CHANGE_COUNT]):
        change = row_of(pool.changes, index)
        rows = change[ANYWHERE]
        if not rows:
            continue
        changed = extent_of(pool, change[TILE], lowest_bit(rows), highest_bit(rows) + 1)
        for each in range(len(world.seams) if is_at_edge(world, changed) else 0):
            seam = row_of(world.seams, each)
            first, stop = _within(seam, INSIDE, changed)
            if first < stop:
                _mark_around(
                    pool, world, _cell(seam, OUTSIDE, first), _cell(seam, OUTSIDE, stop - 1)
                )
    pointer_to(pool.stale)[0] = 0


@inline
def _mark_around(
    pool: TilePool, world: WorldLayout, first: tuple[int, int], last: tuple[int, int]
) -> None:
    area, stale = world.area, pointer_to(pool.stale)
    left, right = max(first[0] - world.reach, area.left), min(last[0] + world.reach, area.right - 1)
    top, bottom = max(first[1] - 1, area.top), min(last[1] + 1, area.bottom - 1)
    for row in range(top // HEIGHT, bottom // HEIGHT + 1):
        # A visit takes in every row between the first stale one and the last.
        ends = 1 << max(top - HEIGHT * row, 0) | 1 << min(bottom - HEIGHT * row, HEIGHT - 1)
        for column in range(left // WIDTH, right // WIDTH + 1):
            stale[tile_at(pool, column, row)] |= ends
