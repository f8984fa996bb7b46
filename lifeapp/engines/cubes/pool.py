"""The bricks in use: where each stands, its neighbours, and two generations of its cells.

A brick is 64 × 16 × 16 cells; cell (x, y, z) is bit x of rows[phase, brick, z, y]. Brick 0 stands
for all empty space. In a wrapping cube, places count from its corner, and the last brick along
each axis is cut short.

The 27 directions, one of which is no move, are numbered 9(dz + 1) + 3(dy + 1) + (dx + 1).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.engines.jit import inline, kernel, subroutine
from lifeapp.engines.pages import aligned_zeros

Words = NDArray[np.int64]

WIDTH, HEIGHT, DEPTH = SHAPE = 64, 16, 16
WORDS = HEIGHT * DEPTH
DIRECTIONS, HERE = 27, 13
#: A brick's two generations and links, and two more copies while the pool is rebuilt.
BYTES_PER_BRICK = 4 * 8 * WORDS + 256

#: Counters. CURSOR is the next brick of a step that is under way, or else 0. FRESH is all ones
#: until the first step ends, as there is no earlier generation to compare with.
COUNT, PHASE, CURSOR, FRESH = range(4)


class BrickPool(NamedTuple):
    rows: Words
    places: Words
    #: The brick in each direction.
    links: NDArray[np.int32]
    #: A bit for each direction in which a brick differed, last step, from two steps before.
    changes: NDArray[np.int32]
    awake: NDArray[np.bool_]
    #: Bricks by place, with linear probing.
    table: NDArray[np.int32]
    counters: Words
    #: The cells along each axis, or 0 where space is endless.
    sides: Words


def new_pool(capacity: int, sides: tuple[int, int, int]) -> BrickPool:
    return BrickPool(
        aligned_zeros(2, capacity, DEPTH, HEIGHT),
        np.zeros((capacity, 3), np.int64),
        np.zeros((capacity, DIRECTIONS), np.int32),
        np.zeros(capacity, np.int32),
        np.zeros(capacity, np.bool_),
        np.zeros(2 << capacity.bit_length(), np.int32),
        np.array([1, 0, 0, -1], np.int64),
        np.array(sides, np.int64),
    )


EXAMPLE = new_pool(1, (0, 0, 0))


@inline
def _along(pool: BrickPool, brick: int, axis: int, move: int) -> int:
    """One coordinate of the place that lies -1, 0 or 1 from a brick's."""
    place: int = pool.places[brick, axis] + move
    side, size = pool.sides[axis], SHAPE[axis]
    if side and place < 0:
        return int((side - 1) // size)
    return 0 if side and place * size >= side else place


@inline
def length(pool: BrickPool, brick: int, axis: int, move: int) -> int:
    """The cells along an axis, in the brick that lies -1, 0 or 1 from this one."""
    side, size = pool.sides[axis], SHAPE[axis]
    return int(min(size, side - size * _along(pool, brick, axis, move))) if side else size


@inline
def _toward(pool: BrickPool, brick: int, direction: int) -> tuple[int, int, int]:
    return (
        _along(pool, brick, 0, direction % 3 - 1),
        _along(pool, brick, 1, direction // 3 % 3 - 1),
        _along(pool, brick, 2, direction // 9 - 1),
    )


@inline
def _slot(pool: BrickPool, x: int, y: int, z: int) -> int:
    """The slot of the hash table that has that place, or would have it."""
    slot = (x * 0x1E3779B97F4A7C15 + y * 0x42B2AE3D27D4EB4F + z * 0x165667B19E3779F9) >> 32
    while True:
        slot &= len(pool.table) - 1
        brick = pool.table[slot]
        if brick == 0 or (
            pool.places[brick, 0] == x and pool.places[brick, 1] == y and pool.places[brick, 2] == z
        ):
            return slot
        slot += 1


@subroutine
def _add(pool: BrickPool, x: int, y: int, z: int) -> int:
    """Add an empty brick at a free place, and return it. The pool must have room."""
    brick: int = pool.counters[COUNT]
    pool.counters[COUNT] += 1
    pool.table[_slot(pool, x, y, z)] = brick
    pool.places[brick, 0], pool.places[brick, 1], pool.places[brick, 2] = x, y, z
    for direction in range(DIRECTIONS):
        x, y, z = _toward(pool, brick, direction)
        other = pool.table[_slot(pool, x, y, z)]
        if other:
            pool.links[brick, direction] = other
            pool.links[other, DIRECTIONS - 1 - direction] = brick
    return brick


@inline
def directions_touched(pool: BrickPool, brick: int, xs: int, ys: int, zs: int) -> int:
    """A bit for each direction that a change reaches, given a bit for each changed x, y and z."""
    if xs == 0:
        return 0
    row = (xs & 1) | 2 | (xs >> length(pool, brick, 0, 0) - 1 & 1) << 2
    plane = row * ((ys & 1) | 8 | (ys >> length(pool, brick, 1, 0) - 1 & 1) << 6)
    return plane * ((zs & 1) | 512 | (zs >> length(pool, brick, 2, 0) - 1 & 1) << 18)


@inline
def wake(pool: BrickPool) -> bool:
    """Wake, or add, the bricks that the next step must visit. False if there is no room."""
    for brick in range(1, pool.counters[COUNT]):
        changed = pool.changes[brick]
        for direction in range(DIRECTIONS if changed else 0):
            if changed >> direction & 1:
                if pool.links[brick, direction] == 0:
                    if pool.counters[COUNT] == len(pool.places):
                        return False
                    x, y, z = _toward(pool, brick, direction)
                    _add(pool, x, y, z)
                pool.awake[pool.links[brick, direction]] = True
    return True


@kernel(EXAMPLE, EXAMPLE.places, EXAMPLE.rows[0])
def fill(pool: BrickPool, places: Words, rows: Words) -> None:
    """Put bricks, each in a place of its own, into a new pool."""
    for index in range(len(places)):
        brick = _add(pool, places[index, 0], places[index, 1], places[index, 2])
        xs = ys = zs = 0
        for z in range(DEPTH):
            for y in range(HEIGHT):
                word = rows[index, z, y]
                if word:
                    pool.rows[0, brick, z, y] = word
                    xs, ys, zs = xs | word, ys | 1 << y, zs | 1 << z
        pool.changes[brick] = directions_touched(pool, brick, xs, ys, zs)
