"""The arrays in which one block is counted, and moving cells between them and the tiles.

Bits lie in strips: one word wide and the block's height, so that eight rows move at once.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.engines.jit import inline
from lifeapp.engines.pages import zeros
from lifeapp.engines.tiles.layout import Extent
from lifeapp.engines.tiles.pool import (
    CHANGE_COUNT,
    HEIGHT,
    PHASE,
    TILE,
    WIDTH,
    TilePool,
    existing_tile,
    tile_at,
)
from lifeapp.engines.tiles.ranges.blocks import (
    COLUMNS,
    ROWS,
    BlockWorld,
    covering,
    overlap,
    part_in_copy,
    torus_copies,
)
from lifeapp.engines.tiles.ranges.counter import Counter
from lifeapp.engines.tiles.ranges.lanes import CHUNK, chosen_rows, merged_rows
from lifeapp.engines.tiles.writing import get_rows, live_plane_of, put_lives
from lifeapp.engines.vectors import LANES, Rows, load, occupied, repeated, row_of, store


class BlockBuffers(NamedTuple):
    #: [layer, strip, y]: the cells that are counted. See `start_of` for where a box begins.
    cells: NDArray[np.int64]
    #: [state, strip, y]: where a cell in state 0 or 1 would be live next.
    next_live: NDArray[np.int64]
    #: The running sums: the same memory, in each size of sum.
    bytes: NDArray[np.uint8]
    shorts: NDArray[np.uint16]
    longs: NDArray[np.uint32]


def buffers_for(counter: Counter) -> BlockBuffers:
    height = counter.margins.top + HEIGHT * counter.rows + counter.margins.bottom
    strips, length = counter.pitch // CHUNK + 2, (height // LANES + 4 | 1) * LANES
    sums = zeros((height + 2) * counter.pitch * counter.sum_size, dtype=np.uint8)
    cells, next_live = zeros(max(len(counter.values), 1), strips, length), zeros(2, strips, length)
    return BlockBuffers(cells, next_live, sums, sums.view(np.uint16), sums.view(np.uint32))


@inline
def start_of(strips: NDArray[np.int64], box: Extent) -> int:
    """The index of a box's first word, with room to overrun, and in step with the tiles' rows."""
    return int(strips.shape[2]) + LANES + box.top % LANES


@inline
def gather(
    pool: TilePool, counter: Counter, world: BlockWorld, box: Extent, buffers: BlockBuffers
) -> None:
    """Copy the cells in a box from the tiles. Some from just outside it come too."""
    length, start = buffers.cells.shape[2], start_of(buffers.cells, box)
    for layer in range(len(counter.values)):
        for x in range(0, box.right - box.left, CHUNK):
            first = start + x // CHUNK * length
            for y in range(first - box.top % LANES, first + box.bottom - box.top, LANES):
                store(row_of(buffers.cells, layer), y, repeated(0))
    copies = torus_copies(world, box)
    for down in range(copies.top, copies.bottom):
        for across in range(copies.left, copies.right):
            part, dx, dy = part_in_copy(world.area, box, across, down)
            tiles = covering(part, WIDTH, HEIGHT)
            for row in range(tiles.top, tiles.bottom):
                for column in range(tiles.left, tiles.right):
                    tile = existing_tile(pool, column, row)
                    if tile:
                        x, y = WIDTH * column + dx - box.left, HEIGHT * row + dy - box.top
                        rows = _in_tile(part, column, row)
                        first = start + x // CHUNK * length + y
                        _gather_tile(pool, counter, tile, rows, buffers, first, x % CHUNK)


@inline
def _in_tile(box: Extent, column: int, row: int) -> Extent:
    x, y = WIDTH * column, HEIGHT * row
    return overlap(box, Extent(x, y, x + WIDTH, y + HEIGHT), x, y)


@inline
def _gather_tile(
    pool: TilePool,
    counter: Counter,
    tile: int,
    box: Extent,
    buffers: BlockBuffers,
    first: int,
    shift: int,
) -> None:
    length, live_plane = buffers.cells.shape[2], live_plane_of(pool)
    for y in range(box.top & -LANES, box.bottom, LANES):
        place = HEIGHT * tile + y
        if not len(counter.layers):
            live = get_rows(pool, live_plane, place)
            _paste(row_of(buffers.cells, 0), first + y, length, live, shift)
        for state in range(len(counter.layers)):
            if counter.layers[state] >= 0:
                found = repeated(-1)
                for plane in range(1, live_plane):
                    found &= get_rows(pool, plane, place) ^ repeated((state >> plane - 1 & 1) - 1)
                _paste(
                    row_of(buffers.cells, counter.layers[state]), first + y, length, found, shift
                )


@inline
def _paste(strips: Any, index: int, length: int, rows: Rows, shift: int) -> None:
    store(strips, index, load(strips, index) | rows << shift)
    store(strips, index + length, load(strips, index + length) | rows >> 1 >> CHUNK - 1 - shift)


@inline
def _cut(strips: Any, index: int, length: int, shift: int) -> Rows:
    return load(strips, index) >> shift | load(strips, index + length) << 1 << CHUNK - 1 - shift


@inline
def scatter(pool: TilePool, states: int, box: Extent, next_live: NDArray[np.int64]) -> None:
    """Write a box's next generation to the tiles, adding any that it needs, and list changes."""
    length, start = next_live.shape[2], start_of(next_live, box)
    tiles, live_plane = covering(box, WIDTH, HEIGHT), live_plane_of(pool)
    older = row_of(pool.rows, 2 * live_plane + 1 - pool.counters[PHASE])
    for row in range(tiles.top, tiles.bottom):
        for column in range(tiles.left, tiles.right):
            tile, part = existing_tile(pool, column, row), _in_tile(box, column, row)
            strip, shift = divmod(WIDTH * column - box.left, CHUNK)
            first = start + strip * length + HEIGHT * row - box.top
            columns, rows = _bits(part.left, part.right), _bits(part.top, part.bottom)
            changed_rows, changed = 0, repeated(0)
            for y in range(part.top & -LANES, part.bottom, LANES):
                live = get_rows(pool, live_plane, HEIGHT * tile + y)
                born = _cut(row_of(next_live, 0), first + y, length, shift) & ~live
                lives = born | _cut(row_of(next_live, 1), first + y, length, shift) & live
                # Cells outside the box sleep, so the older phase already has their result.
                inside = chosen_rows(repeated(columns), rows >> y)
                lives = lives & inside | load(older, HEIGHT * tile + y) & ~inside
                if not tile and occupied(lives):
                    tile = tile_at(pool, column, row)
                if not tile:
                    continue
                difference = put_lives(pool, states, HEIGHT * tile + y, lives)
                changed_rows |= occupied(difference) << y
                changed |= difference
            if changed_rows:
                change = row_of(pool.changes, pool.counters[CHANGE_COUNT])
                change[TILE], change[ROWS] = tile, changed_rows
                change[COLUMNS] = merged_rows(changed)
                pool.counters[CHANGE_COUNT] += 1


@inline
def _bits(start: int, stop: int) -> int:
    return -1 << start & ~(-2 << stop - 1)
