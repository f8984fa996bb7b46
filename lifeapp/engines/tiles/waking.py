"""Which rows a step must visit.

A step overwrites the phase of two steps before. Rows whose surroundings equal those of two steps
before would get what they already hold, so they sleep. That takes two steps of history, so after
a load or a change of stride two steps visit everything, counted down in FULL_SWEEPS.
"""

from typing import Any

from lifeapp.engines.jit import inline, subroutine
from lifeapp.engines.tiles.pool import (
    ANYWHERE,
    CHANGE_COUNT,
    COUNT,
    FULL_SWEEPS,
    HEIGHT,
    NEAR_EAST,
    NEAR_WEST,
    PHASE,
    ROW_MASK,
    TILE,
    TilePool,
    rows_holding,
    tile_at,
)
from lifeapp.engines.tiles.visit import edges
from lifeapp.engines.vectors import lowest_bit, pointer_to, row_of

_TOP_ROW, _BOTTOM_ROW, _ALL_ROWS = 1, -1 << HEIGHT - 1, -1
#: With more tiles than this for each change, following links beats looking at every tile.
_MOSTLY_ASLEEP = 100


@inline
def mark_stale(pool: TilePool, stride: int) -> None:
    """Mark the rows that the changes reach, adding tiles for them."""
    counters, stale = pointer_to(pool.counters), pointer_to(pool.stale)
    if counters[FULL_SWEEPS]:
        west_edge, east_edge = edges(stride)
        for tile in range(1, counters[COUNT]):
            change = row_of(pool.changes, tile - 1)
            change[TILE], stale[tile] = tile, _ALL_ROWS
            change[NEAR_WEST] = change[ANYWHERE] = change[NEAR_EAST] = 0
            for sheet in range(counters[PHASE], len(pool.rows), 2):
                present = row_of(pool.rows, sheet)
                change[NEAR_WEST] |= rows_holding(present, tile, west_edge)
                change[ANYWHERE] |= rows_holding(present, tile, ROW_MASK)
                change[NEAR_EAST] |= rows_holding(present, tile, east_edge)
        counters[CHANGE_COUNT] = counters[COUNT] - 1
    # Most changes of a sparse pattern touch no edge. The queue is free to list those that do.
    at_edges, count = pointer_to(pool.queue), 0
    for index in range(counters[CHANGE_COUNT]):
        change = row_of(pool.changes, index)
        rows = change[ANYWHERE]
        stale[change[TILE]] |= rows
        ends = _spread(rows, 0, stride) | _spread(rows, 2, stride)
        at_edges[count] = index
        count += (ends | change[NEAR_WEST] | change[NEAR_EAST]) != 0
    for index in range(count):
        _mark_neighbours(pool, row_of(pool.changes, at_edges[index]), stride)


@inline
def queue_stale(pool: TilePool, all_are_linked: bool) -> int:
    """Queue the stale rows, and return the count. If `all_are_linked`, links lead to them all."""
    count = pool.counters[COUNT]
    if all_are_linked and count > _MOSTLY_ASLEEP * pool.counters[CHANGE_COUNT]:
        return _queue_by_links(pool)
    return _queue_in_order(pointer_to(pool.stale), count, pointer_to(pool.queue))


@inline
def _spread(changed: int, row: int, stride: int) -> int:
    """The rows that changed rows make stale in the tile above (0), level (1) or below (2)."""
    if row == 0:
        return _BOTTOM_ROW if changed << HEIGHT - stride else 0
    if row == 2:
        return _TOP_ROW if changed >> HEIGHT - stride else 0
    return changed


@inline
def _mark_neighbours(pool: TilePool, change: Any, stride: int) -> None:
    around, stale = row_of(pool.links, change[TILE]), pointer_to(pool.stale)
    changed = change[NEAR_WEST], change[ANYWHERE], change[NEAR_EAST]
    for column in range(3):
        for row in range(3):
            stale[around[3 * row + column]] |= _spread(changed[column], row, stride)
    if stale[0]:
        _add_neighbours(pool, change, stride)


@subroutine
def _add_neighbours(pool: TilePool, change: Any, stride: int) -> None:
    place, stale = row_of(pool.places, change[TILE]), pointer_to(pool.stale)
    for side in range(9):
        row, column = side // 3, side % 3
        rows = _spread(change[NEAR_WEST + column], row, stride)
        if rows:
            stale[tile_at(pool, place[0] + column - 1, place[1] + row - 1)] |= rows
    stale[0] = 0


@inline
def _queue_in_order(stale: Any, count: int, queue: Any) -> int:
    """Queue stale tiles by scanning all, 64 at a time, as if their words were one tile's rows."""
    length = 0
    for block in range((count + HEIGHT - 1) // HEIGHT):
        awake = rows_holding(stale, block, _ALL_ROWS)
        while awake:
            length = _take(stale, HEIGHT * block + lowest_bit(awake), queue, length)
            awake &= awake - 1
    return length


@inline
def _queue_by_links(pool: TilePool) -> int:
    length = 0
    for index in range(pool.counters[CHANGE_COUNT]):
        around = row_of(pool.links, row_of(pool.changes, index)[TILE])
        for side in range(9):
            length = _take(
                pointer_to(pool.stale), int(around[side]), pointer_to(pool.queue), length
            )
    return length


@inline
def _take(stale: Any, tile: int, queue: Any, length: int) -> int:
    """Move a tile's stale rows to the queue, if it has any, without a branch."""
    rows: int = stale[tile]
    queue[2 * length], queue[2 * length + 1], stale[tile] = tile, rows, 0
    return length + (rows != 0)
