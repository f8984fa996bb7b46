"""The tiles in use: their cells, their places, and the links between neighbours.

A tile is 64 rows of 56 cells, each row in the low bits of a word. The eight spare bits let a
row be stepped together with four cells from either side, which is enough for four generations.
Tile 0 is always empty, and stands for every tile that does not exist.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.engines.jit import inline, kernel, subroutine
from lifeapp.engines.pages import zeros
from lifeapp.engines.vectors import LANES, load, occupied, pointer_to, repeated, row_of, store

WIDTH, HEIGHT = 56, 64
#: The cells taken from each side, which is the most generations that one visit can do.
MARGIN = 4
ROW_MASK = (1 << WIDTH) - 1

#: Indices into `TilePool.counters`: the tiles in use, the present phase, the entries in `changes`,
#: the steps that must yet visit every tile, the steps and visits so far, and whether room ran out.
COUNT, PHASE, CHANGE_COUNT, FULL_SWEEPS, STEPS, VISITS, FULL = range(7)

#: The fields of a change: its tile, and a bit for each row that changed in that part of it.
TILE, NEAR_WEST, ANYWHERE, NEAR_EAST = range(4)


class TilePool(NamedTuple):
    #: [2·plane + phase, tile, y]. `counters[PHASE]` is the present, the other one step earlier.
    rows: NDArray[np.int64]
    #: [tile] = (column, row).
    places: NDArray[np.int64]
    #: [tile] = the 3×3 tiles around it, in reading order, with itself in the middle.
    links: NDArray[np.uint32]
    #: Tiles by place: a hash table with linear probing.
    slots: NDArray[np.uint32]
    #: What the last step changed, one entry for each tile that it visited.
    changes: NDArray[np.int64]
    #: [tile] = a bit for each row that has a change beside it. All zero between steps.
    stale: NDArray[np.int64]
    #: The visits of this step, as (tile, its stale rows).
    queue: NDArray[np.int64]
    counters: NDArray[np.int64]


def bytes_per_tile(planes: int) -> int:
    """The size of one tile's entries in every array of a TilePool, and in those that tidy it."""
    return 2 * planes * 8 * HEIGHT + 16 + 36 + 16 + 32 + 8 + 16 + 48


def new_pool(capacity: int, planes: int = 1) -> TilePool:
    pool = TilePool(
        rows=zeros(2 * planes, capacity, HEIGHT),
        places=zeros(capacity, 2),
        links=zeros(capacity, 9, dtype=np.uint32),
        slots=zeros(1 << (capacity * 3 // 2).bit_length(), dtype=np.uint32),
        changes=zeros(capacity, 4),
        stale=zeros(capacity + HEIGHT),  # It is read in blocks of that length.
        queue=zeros(capacity, 2),
        counters=np.zeros(FULL + 1, np.int64),
    )
    pool.counters[COUNT] = 1
    return pool


def resized(pool: TilePool, capacity: int) -> TilePool:
    new, count = new_pool(capacity, len(pool.rows) // 2), pool.counters[COUNT]
    new.rows[:, :count] = pool.rows[:, :count]
    new.places[:count] = pool.places[:count]
    new.links[:count] = pool.links[:count]
    new.changes[:count] = pool.changes[:count]
    new.counters[:] = pool.counters
    _renumber(new, np.arange(count))  # Fills the hash table.
    return new


def awake_count(pool: TilePool) -> int:
    """About how many tiles the next step will visit. Zero only when all sleep."""
    return int(pool.counters[COUNT if pool.counters[FULL_SWEEPS] else CHANGE_COUNT])


EXAMPLE = new_pool(2)


@inline
def rows_holding(rows: Any, tile: int, columns: int) -> int:
    """Bit y is set if the tile has a cell in row y and one of those columns."""
    found = 0
    for y in range(0, HEIGHT, LANES):
        found |= occupied(load(rows, HEIGHT * tile + y) & repeated(columns)) << y
    return found


@inline
def _slot(slots: Any, slot_count: int, places: Any, column: int, row: int) -> int:
    """The slot of the hash table where that place's tile is listed, or would be."""
    slot = (column * 0x2545F4914F6CDD1D + row) * 0x5851F42D4C957F2D >> 32
    while True:
        slot &= slot_count - 1
        tile = slots[slot]
        if not tile or (places[2 * tile] == column and places[2 * tile + 1] == row):
            return slot
        slot += 1


@inline
def existing_tile(pool: TilePool, column: int, row: int) -> int:
    slots = pointer_to(pool.slots)
    return int(slots[_slot(slots, len(pool.slots), pointer_to(pool.places), column, row)])


@subroutine
def tile_at(pool: TilePool, column: int, row: int) -> int:
    """The tile at a place, added if need be. Returns 0, and sets FULL, if there is no room."""
    slots, places, links = (pointer_to(pool.slots), pointer_to(pool.places), pointer_to(pool.links))
    slot = _slot(slots, len(pool.slots), places, column, row)
    if slots[slot]:
        return int(slots[slot])
    tile: int = pool.counters[COUNT]
    if tile == len(pool.places):
        pool.counters[FULL] = True
        return 0
    pool.counters[COUNT] += 1
    slots[slot], places[2 * tile], places[2 * tile + 1] = tile, column, row
    for side in range(9):
        x, y = column + side % 3 - 1, row + side // 3 - 1
        neighbour = links[9 * tile + side] = slots[_slot(slots, len(pool.slots), places, x, y)]
        if neighbour:
            links[9 * neighbour + 8 - side] = tile
    return tile


def drop_empty_tiles(pool: TilePool) -> None:
    """Keep the tiles that hold cells in either phase, or whose last cells have just died.

    The last of them move into the holes that the others leave.
    """
    changes = pool.changes[: pool.counters[CHANGE_COUNT]]
    kept = np.zeros(pool.counters[COUNT], bool)
    _find_occupied(pool, kept)
    kept[changes[changes[:, ANYWHERE] != 0, TILE]] = kept[0] = True
    count = np.count_nonzero(kept)
    numbers = np.arange(len(kept)) * kept
    numbers[count:][kept[count:]] = np.flatnonzero(~kept[:count])
    _renumber(pool, numbers)


@kernel(EXAMPLE, np.zeros(1, bool))
def _find_occupied(pool: TilePool, is_occupied: NDArray[np.bool_]) -> None:
    """Most tiles show a cell in their first plane, so the others are seldom read."""
    for tile in range(len(is_occupied)):
        sheet = 0
        while sheet < len(pool.rows) and not rows_holding(row_of(pool.rows, sheet), tile, -1):
            sheet += 1
        is_occupied[tile] = sheet < len(pool.rows)


@kernel(EXAMPLE, EXAMPLE.stale)
def _renumber(pool: TilePool, numbers: NDArray[np.int64]) -> None:
    """Give each tile its new number: its own, that of a dropped tile, or 0 to drop it.

    As one kernel, this cannot be left half done by Ctrl+C.
    """
    slots, places, number_of = pointer_to(pool.slots), pointer_to(pool.places), pointer_to(numbers)
    for slot in range(len(pool.slots)):
        slots[slot] = 0
    count = 1
    for old in range(1, len(numbers)):
        new = number_of[old]
        if not new:
            continue
        count += 1
        column, row = places[2 * new], places[2 * new + 1] = places[2 * old], places[2 * old + 1]
        slots[_slot(slots, len(pool.slots), places, column, row)] = new
        for side in range(9):
            row_of(pool.links, new)[side] = number_of[row_of(pool.links, old)[side]]
        for sheet in range(len(pool.rows) if new != old else 0):
            rows = row_of(pool.rows, sheet)
            for y in range(0, HEIGHT, LANES):
                store(rows, HEIGHT * new + y, load(rows, HEIGHT * old + y))
                store(rows, HEIGHT * old + y, repeated(0))
    listed = 0
    for index in range(pool.counters[CHANGE_COUNT]):
        change, kept = row_of(pool.changes, index), row_of(pool.changes, listed)
        kept[TILE], kept[ANYWHERE] = number_of[change[TILE]], change[ANYWHERE]
        kept[NEAR_WEST], kept[NEAR_EAST] = change[NEAR_WEST], change[NEAR_EAST]
        listed += kept[ANYWHERE] != 0
    pool.counters[COUNT], pool.counters[CHANGE_COUNT] = count, listed


@kernel(EXAMPLE, 0, EXAMPLE.places, EXAMPLE.rows[0], 0)
def paste(
    pool: TilePool,
    width: int,
    places: NDArray[np.int64],
    rows: NDArray[np.int64],
    source_width: int,
) -> None:
    """Cut tiles of one width into the tiles of a new pool, which have another."""
    source, target = pointer_to(rows), pointer_to(pool.rows)
    for index in range(len(places)):
        start = 0
        while start < source_width:
            column, offset = divmod(places[index, 0] * source_width + start, width)
            length = min(width - offset, source_width - start)
            mask = (1 << length) - 1
            if rows_holding(source, index, mask << start):
                tile = tile_at(pool, column, places[index, 1])
                for y in range(0, HEIGHT if tile else 0, LANES):
                    piece = load(source, HEIGHT * index + y) >> start & repeated(mask)
                    store(
                        target, HEIGHT * tile + y, load(target, HEIGHT * tile + y) | piece << offset
                    )
            start += length
