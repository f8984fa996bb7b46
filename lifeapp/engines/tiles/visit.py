"""Visiting tiles: their stale rows are laid end to end, stepped together, and put back.

      west  tile  east        a row of the strip
     ....ww CC..CC ee....  →  wwww CC..CC eeee

Each tile's part of the strip has a margin of four cells all round. A generation spoils the
outermost ring of cells, so the tile's own are right for four. The strip is short enough to
stay in the fastest cache, and long enough to be stepped without a mispredicted branch.
"""

from typing import Any

from lifeapp.engines.jit import inline, subroutine
from lifeapp.engines.logic import Program, next_generation
from lifeapp.engines.tiles.pool import (
    ANYWHERE,
    HEIGHT,
    MARGIN,
    NEAR_EAST,
    NEAR_WEST,
    PHASE,
    ROW_MASK,
    STEPS,
    TILE,
    WIDTH,
    TilePool,
)
from lifeapp.engines.vectors import (
    LANES,
    Rows,
    highest_bit,
    load,
    lowest_bit,
    occupied,
    pointer_to,
    prefetch,
    repeated,
    row_of,
    scratch,
    set_byte,
    store,
    straddling,
)

#: The number of tiles in one strip.
BATCH = 16
_STRIP_LENGTH = BATCH * (HEIGHT + 2 * MARGIN) + LANES
#: Where each row of three starts in a tile's links.
_ABOVE, _LEVEL, _BELOW = 0, 3, 6


@subroutine
def visit_two_states(pool: TilePool, program: Program, stride: int, start: int, stop: int) -> None:
    """Advance at most BATCH entries of the queue by `stride` generations, noting the changes."""
    source = row_of(pool.rows, pool.counters[PHASE])
    target = row_of(pool.rows, 1 - pool.counters[PHASE])
    queue, strip = pointer_to(pool.queue), scratch(_STRIP_LENGTH)
    length = 0
    for index in range(start, stop):
        tile, (top, bottom) = queue[2 * index], rows_to_visit(queue[2 * index + 1], stride)
        around = row_of(pool.links, tile)
        length = lay_out(strip, length, source, target, around, top, bottom)
    first, next_tile = pool.counters[STEPS] * stride, queue[2 * stop - 2] + 1
    for done in range(stride):
        # In a pattern too large for the cache, the next batches are likely the next tiles.
        phase = pool.rows[pool.counters[PHASE] ^ done & 1]
        upcoming = row_of(phase, next_tile + BATCH * (done // 2))
        next_generation(program, first + done, strip, 0, length, upcoming)
    position = MARGIN - stride
    for index in range(start, stop):
        tile, (top, bottom) = queue[2 * index], rows_to_visit(queue[2 * index + 1], stride)
        change = row_of(pool.changes, index)
        change[TILE] = tile
        _put_back(strip, position - top, target, top, bottom, stride, change)
        position += bottom - top + 2 * MARGIN


@inline
def rows_to_visit(stale: int, stride: int) -> tuple[int, int]:
    """The range of rows that may change, in whole groups of eight."""
    top, last = max(lowest_bit(stale) - stride, 0), min(highest_bit(stale) + stride, HEIGHT - 1)
    return top & -LANES, (last & -LANES) + LANES


@inline
def lay_out(
    strip: Any, length: int, source: Any, target: Any, around: Any, top: int, bottom: int
) -> int:
    """Append a tile's rows top to bottom, with margins, to the strip. Returns its new length."""
    y, own = top, HEIGHT * around[_LEVEL + 1]
    upper = _widened(source, around, _LEVEL if top else _ABOVE, top - LANES & HEIGHT - 1)
    while y < bottom:
        prefetch(target, own + y)
        lower = _widened(source, around, _LEVEL, y)
        store(strip, length, straddling(upper, lower, MARGIN))
        upper, y, length = lower, y + LANES, length + LANES
    lower = _widened(source, around, _LEVEL if bottom < HEIGHT else _BELOW, bottom & HEIGHT - 1)
    store(strip, length, straddling(upper, lower, MARGIN))
    return length + LANES


@inline
def _widened(source: Any, around: Any, west: int, y: int) -> Rows:
    """Eight rows of the middle one of three tiles side by side, with cells from the other two."""
    return (
        load(source, HEIGHT * around[west] + y) >> WIDTH - MARGIN
        | load(source, HEIGHT * around[west + 1] + y) << MARGIN
        | load(source, HEIGHT * around[west + 2] + y) << WIDTH + MARGIN
    )


@inline
def _put_back(
    strip: Any, row_zero: int, target: Any, top: int, bottom: int, stride: int, change: Any
) -> None:
    tile = change[TILE]
    change[NEAR_WEST] = change[ANYWHERE] = change[NEAR_EAST] = 0
    for group in range(top // LANES, bottom // LANES):
        place = HEIGHT * tile + LANES * group
        rows = load(strip, row_zero + LANES * group) >> MARGIN & repeated(ROW_MASK)
        changed = rows ^ load(target, place)
        store(target, place, rows)
        note_changes(change, group, changed, stride)


@inline
def note_changes(change: Any, group: int, changed: Rows, stride: int) -> None:
    west_edge, east_edge = edges(stride)
    set_byte(change, NEAR_WEST, group, occupied(changed & repeated(west_edge)))
    set_byte(change, ANYWHERE, group, occupied(changed))
    set_byte(change, NEAR_EAST, group, occupied(changed & repeated(east_edge)))


@inline
def edges(stride: int) -> tuple[int, int]:
    """The columns from which a change reaches the tile to the west, and to the east, in a step."""
    columns = (1 << stride) - 1
    return columns, columns << WIDTH - stride
