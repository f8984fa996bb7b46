"""Which cells a step must count: in each block of tiles, the box around those near a change.

As in `waking.py`, cells whose surroundings equal those of two steps before sleep. While a step is
under way, the first tile of each such block is in the pool's queue, with the box as its `stale`.
"""

from typing import NamedTuple

from lifeapp.engines.jit import inline
from lifeapp.engines.tiles.layout import Extent
from lifeapp.engines.tiles.pool import (
    ANYWHERE,
    CHANGE_COUNT,
    COUNT,
    FULL_SWEEPS,
    HEIGHT,
    NEAR_WEST,
    TILE,
    WIDTH,
    TilePool,
    tile_at,
)
from lifeapp.engines.tiles.ranges.counter import Counter
from lifeapp.engines.vectors import highest_bit, lowest_bit, pointer_to, row_of

#: Here a change has a bit for each of its tile's rows that changed, and for each of its columns.
ROWS, COLUMNS = ANYWHERE, NEAR_WEST


class BlockWorld(NamedTuple):
    """Larger than Life has only planes and plain tori, so it needs no seams."""

    area: Extent
    is_torus: bool


@inline
def torus_copies(world: BlockWorld, box: Extent) -> Extent:
    """The copies of a torus that the box lies in, numbered from -1 to 1. Else only (0, 0)."""
    area, wraps = world.area, int(world.is_torus)
    return Extent(
        -wraps * (box.left < area.left),
        -wraps * (box.top < area.top),
        1 + wraps * (box.right > area.right),
        1 + wraps * (box.bottom > area.bottom),
    )


@inline
def part_in_copy(area: Extent, box: Extent, across: int, down: int) -> tuple[Extent, int, int]:
    """The part of the box in one copy of the area, moved into the area; and where that copy is."""
    dx, dy = across * (area.right - area.left), down * (area.bottom - area.top)
    moved = Extent(box.left - dx, box.top - dy, box.right - dx, box.bottom - dy)
    return overlap(area, moved, 0, 0), dx, dy


@inline
def overlap(one: Extent, other: Extent, x: int, y: int) -> Extent:
    """What two boxes share, counted from (x, y)."""
    return Extent(
        max(one.left, other.left) - x,
        max(one.top, other.top) - y,
        min(one.right, other.right) - x,
        min(one.bottom, other.bottom) - y,
    )


@inline
def covering(box: Extent, width: int, height: int) -> Extent:
    """The columns and rows of the tiles or blocks of that size that hold a box."""
    right, bottom = (box.right - 1) // width + 1, (box.bottom - 1) // height + 1
    return Extent(box.left // width, box.top // height, right, bottom)


@inline
def queue_blocks(pool: TilePool, counter: Counter, world: BlockWorld) -> int:
    """Queue the blocks that the changes reach, and return the count."""
    if pool.counters[FULL_SWEEPS]:
        _list_all_as_changed(pool)
    queued = 0
    for index in range(pool.counters[CHANGE_COUNT]):
        change = row_of(pool.changes, index)
        place = row_of(pool.places, change[TILE])
        x, y = WIDTH * place[0], HEIGHT * place[1]
        reached = Extent(
            x + lowest_bit(change[COLUMNS]) - counter.range_x,
            y + lowest_bit(change[ROWS]) - counter.range_y,
            x + highest_bit(change[COLUMNS]) + counter.range_x + 1,
            y + highest_bit(change[ROWS]) + counter.range_y + 1,
        )
        copies = torus_copies(world, reached)
        for down in range(copies.top, copies.bottom):
            for across in range(copies.left, copies.right):
                part = part_in_copy(world.area, reached, across, down)[0]
                queued = _add(pool, counter, part, queued)
    return queued


@inline
def take_box(pool: TilePool, index: int) -> Extent:
    """The cells to count in that block of the queue, which is then no longer stale."""
    tile, stale = pointer_to(pool.queue)[index], pointer_to(pool.stale)
    box, place = _unpacked(stale[tile]), row_of(pool.places, tile)
    stale[tile], x, y = 0, WIDTH * place[0], HEIGHT * place[1]
    return Extent(x + box.left, y + box.top, x + box.right, y + box.bottom)


@inline
def _list_all_as_changed(pool: TilePool) -> None:
    """Cells of the older phase count too, as they must be overwritten."""
    listed = 0
    for tile in range(1, pool.counters[COUNT]):
        change = row_of(pool.changes, listed)
        rows = columns = 0
        for y in range(HEIGHT):
            cells = 0
            for sheet in range(len(pool.rows)):
                cells |= row_of(pool.rows, sheet)[HEIGHT * tile + y]
            rows, columns = rows | (cells != 0) << y, columns | cells
        change[TILE], change[ROWS], change[COLUMNS] = tile, rows, columns
        listed += rows != 0
    pool.counters[CHANGE_COUNT] = listed


@inline
def _add(pool: TilePool, counter: Counter, box: Extent, queued: int) -> int:
    stale, width, height = pointer_to(pool.stale), WIDTH * counter.columns, HEIGHT * counter.rows
    blocks = covering(box, width, height)
    for row in range(blocks.top, blocks.bottom):
        for column in range(blocks.left, blocks.right):
            tile = tile_at(pool, column * counter.columns, row * counter.rows)
            if not tile:
                return queued
            x, y = column * width, row * height
            part = overlap(box, Extent(x, y, x + width, y + height), x, y)
            if stale[tile]:
                stale[tile] = _packed_union(part, _unpacked(stale[tile]))
            else:
                stale[tile], pointer_to(pool.queue)[queued] = _packed_union(part, part), tile
                queued += 1
    return queued


@inline
def _packed_union(one: Extent, other: Extent) -> int:
    """The box around two, as one word."""
    corner = min(one.left, other.left) | min(one.top, other.top) << 16
    return corner | max(one.right, other.right) << 32 | max(one.bottom, other.bottom) << 48


@inline
def _unpacked(word: int) -> Extent:
    return Extent(word & 0xFFFF, word >> 16 & 0xFFFF, word >> 32 & 0xFFFF, word >> 48)
