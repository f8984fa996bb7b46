"""The loop over generations and bricks.

A step overwrites the generation before the present one, so the present stays whole while a step
is under way. A brick whose surroundings are as they were two steps ago is not visited: what it
would write is there already.
"""

from typing import Any

import numpy as np

from lifeapp.engines.cubes.logic import COPY, PLANE, next_rows
from lifeapp.engines.cubes.pool import (
    COUNT,
    CURSOR,
    EXAMPLE,
    FRESH,
    HEIGHT,
    HERE,
    PHASE,
    WORDS,
    BrickPool,
    Words,
    directions_touched,
    length,
    wake,
)
from lifeapp.engines.jit import inline, kernel
from lifeapp.engines.pages import aligned_zeros
from lifeapp.engines.vectors import LANES, load, occupied, pointer_to, repeated, store

#: Where the brick's own first row is, in the middle copy of its surroundings.
_FIRST = COPY + PLANE + LANES
#: After the three copies: a mask that keeps the first n rows starts n words before _KEPT.
_KEPT = 3 * COPY + HEIGHT
_SPARE = _KEPT + HEIGHT
#: Checking this many sleeping bricks takes as long as visiting one.
_CHECKS_PER_VISIT = 512


def new_scratch() -> Words:
    scratch = aligned_zeros(_SPARE + LANES)
    scratch[_KEPT - HEIGHT : _KEPT] = -1
    return scratch


@inline
def _sources(pool: BrickPool, brick: int, direction: int, offset: int) -> tuple[int, int, int]:
    """The same word in the brick in a direction, and in those to the west and east of it."""
    links = pool.links
    return (
        links[brick, direction - 1] * WORDS + offset,
        links[brick, direction] * WORDS + offset,
        links[brick, direction + 1] * WORDS + offset,
    )


@inline
def _gather(pool: BrickPool, brick: int, present: Any, around: Any) -> int:
    """Fill in the surroundings. Bit z + 1 of the result says whether plane z has any cells."""
    last_x, west_x = length(pool, brick, 0, 0) - 1, length(pool, brick, 0, -1) - 1
    height, north_y = length(pool, brick, 1, 0), length(pool, brick, 1, -1) - 1
    depth, front_z = length(pool, brick, 2, 0), length(pool, brick, 2, -1) - 1
    planes = 0
    for z in range(-1, depth + 1):
        direction, offset = HERE, z * HEIGHT
        if z < 0:
            direction, offset = HERE - 9, front_z * HEIGHT
        elif z == depth:
            direction, offset = HERE + 9, 0
        at, seen = _FIRST + z * PLANE, repeated(0)
        west, middle, east = _sources(pool, brick, direction, offset)
        for y in range(0, HEIGHT, LANES):
            rows = load(present, middle + y)
            western = rows << 1 | load(present, west + y) >> west_x
            eastern = rows >> 1 | (load(present, east + y) & repeated(1)) << last_x
            store(around, at + y - COPY, western)
            store(around, at + y, rows)
            store(around, at + y + COPY, eastern)
            seen = seen | western | rows | eastern
        found = occupied(seen)
        for rim in range(2):
            y, move, source_y = (height, 3, 0) if rim else (-1, -3, north_y)
            west, middle, east = _sources(pool, brick, direction + move, offset + source_y)
            word = present[middle]
            western_word = word << 1 | (present[west] >> west_x & 1)
            eastern_word = (word >> 1 & 0x7FFF_FFFF_FFFF_FFFF) | (present[east] & 1) << last_x
            around[at + y - COPY], around[at + y + COPY] = western_word, eastern_word
            around[at + y] = word
            found |= western_word | word | eastern_word
        planes |= int(found != 0) << z + 1
    return planes


@inline
def _visit(pool: BrickPool, brick: int, program: Words, around: Any) -> int:
    """Step one brick, and return the directions that its changes reach."""
    phase = pool.counters[PHASE]
    planes = _gather(pool, brick, pointer_to(pool.rows[phase]), around)
    target, masks = pointer_to(pool.rows[1 - phase, brick]), pointer_to(program)
    height, depth = length(pool, brick, 1, 0), length(pool, brick, 2, 0)
    columns = repeated(-1) >> 64 - length(pool, brick, 0, 0)
    fresh, changed = repeated(pool.counters[FRESH]), repeated(0)
    ys = zs = 0
    for y in range(0, height, LANES):
        inside = columns & load(around, _KEPT - height + y)
        for z in range(depth):
            at, rows = _FIRST + z * PLANE + y, repeated(0)
            if planes >> z & 7:
                rows = next_rows(around, at, masks, len(program)) & inside
            change = (rows ^ load(target, z * HEIGHT + y)) | (load(around, at) & fresh)
            store(target, z * HEIGHT + y, rows)
            changed, changed_rows = changed | change, occupied(change)
            ys, zs = ys | changed_rows << y, zs | int(changed_rows != 0) << z
    store(around, _SPARE, changed)
    xs = 0
    for lane in range(LANES):
        xs |= around[_SPARE + lane]
    return directions_touched(pool, brick, xs, ys, zs)


@kernel(EXAMPLE, np.zeros(1, np.int64), new_scratch(), 0, 0)
def run(
    pool: BrickPool, program: Words, scratch: Words, steps: int, visits: int
) -> tuple[int, bool]:
    """Run at most `steps` and `visits`. Returns the steps done, and whether the pool is full."""
    counters, around = pool.counters, pointer_to(scratch)
    done = 0
    while done < steps and visits > 0:
        if counters[CURSOR] == 0 and not wake(pool):
            return done, True
        for brick in range(counters[CURSOR], counters[COUNT]):
            if pool.awake[brick]:
                if visits == 0:
                    counters[CURSOR] = brick
                    return done, False
                pool.changes[brick] = _visit(pool, brick, program, around)
                pool.awake[brick] = False
                visits -= 1
        counters[PHASE], counters[CURSOR], counters[FRESH] = 1 - counters[PHASE], 0, 0
        done += 1
        visits -= 1 + counters[COUNT] // _CHECKS_PER_VISIT
    return done, False
