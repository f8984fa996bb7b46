"""Any 3D rule as data, and the arithmetic that applies it to 512 cells at once.

The neighbours are added up bit by bit, each through a mask that says whether it counts. The sum
is then looked up in groups of four counts; a group that gives no life is not in the program.
"""

from typing import Any

import numpy as np

from lifeapp.core.rule import Rule
from lifeapp.engines.cubes.pool import DIRECTIONS, HEIGHT, HERE, Words
from lifeapp.engines.jit import inline
from lifeapp.engines.vectors import Rows, load, repeated
from lifeapp.rules.tables import counts

#: The surroundings of a brick are three copies of its rows with a rim: as they are, and shifted
#: so that each cell's place holds its west or east neighbour. These are the strides in words.
PLANE = HEIGHT + 8
COPY = 19 * PLANE

#: A program is a mask for each direction, and then for each group: three masks for the high bits
#: of its counts, and for each count those for birth and for survival differing from birth.
_GROUP = 11


def program_for(rule: Rule) -> Words:
    phases = counts(rule)
    assert phases
    birth, survival = phases[0]
    counted = {HERE + 9 * dz + 3 * dy + dx for dx, dy, dz in rule.neighbourhood.offsets}
    flags = [direction in counted for direction in range(DIRECTIONS)]
    for group in sorted({count // 4 for count in birth | survival}):
        flags += [not group & bit for bit in (1, 2, 4)]
        for count in range(4 * group, 4 * group + 4):
            flags += [count in birth, (count in birth) != (count in survival)]
    return -np.array(flags, np.int64)


@inline
def _added(a: Rows, b: Rows, c: Rows) -> tuple[Rows, Rows]:
    """The low and the high bit of the sum."""
    return a ^ b ^ c, (a & b) | (c & (a ^ b))


@inline
def _row_sum(around: Any, at: int, program: Any, first: int) -> tuple[Rows, Rows]:
    return _added(
        load(around, at - COPY) & repeated(program[first]),
        load(around, at) & repeated(program[first + 1]),
        load(around, at + COPY) & repeated(program[first + 2]),
    )


@inline
def _plane_sum(around: Any, at: int, program: Any, first: int) -> tuple[Rows, Rows, Rows, Rows]:
    """The sum of a plane's nine masked neighbours, as bits that are worth 1, 2, 2 and 4."""
    a1, a2 = _row_sum(around, at - 1, program, first)
    b1, b2 = _row_sum(around, at, program, first + 3)
    c1, c2 = _row_sum(around, at + 1, program, first + 6)
    return _added(a1, b1, c1) + _added(a2, b2, c2)


@inline
def _outcome(live: Rows, program: Any, entry: int) -> Rows:
    return repeated(program[entry]) ^ (live & repeated(program[entry + 1]))


@inline
def _either(choice: Rows, unset: Rows, set_: Rows) -> Rows:
    return unset ^ (choice & (unset ^ set_))


@inline
def next_rows(around: Any, at: int, program: Any, program_length: int) -> Rows:
    """The next generation of the eight rows from `at`, in the middle copy of the surroundings."""
    a1, a2, a2_more, a4 = _plane_sum(around, at - PLANE, program, 0)
    b1, b2, b2_more, b4 = _plane_sum(around, at, program, 9)
    c1, c2, c2_more, c4 = _plane_sum(around, at + PLANE, program, 18)
    ones, d2 = _added(a1, b1, c1)
    e2, e4 = _added(a2, b2, c2)
    f2, f4 = _added(a2_more, b2_more, c2_more)
    twos, d4 = _added(d2, e2, f2)
    g4, g8 = _added(a4, b4, c4)
    h4, h8 = _added(d4, e4, f4)
    fours = g4 ^ h4
    eights, sixteens = _added(g8, h8, g4 & h4)

    live, result = load(around, at), repeated(0)
    group = DIRECTIONS
    while group < program_length:
        in_group = (
            (fours ^ repeated(program[group]))
            & (eights ^ repeated(program[group + 1]))
            & (sixteens ^ repeated(program[group + 2]))
        )
        low = _either(ones, _outcome(live, program, group + 3), _outcome(live, program, group + 5))
        high = _either(ones, _outcome(live, program, group + 7), _outcome(live, program, group + 9))
        result = result | (in_group & _either(twos, low, high))
        group += _GROUP
    return result
