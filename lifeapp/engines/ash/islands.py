"""The islands of a field, and the proof from what is known of them that it has settled.

An island is a set of cells that touches no other during the next step. What an island does alone
is worked out in Python, once for each shape. Islands that do not touch can affect each other only
by preventing a birth, so they are independent if their populations add up in every generation.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.engines.ash.field import (
    MARKS,
    ORIGIN_X,
    ORIGIN_Y,
    PHASE_POPULATIONS,
    PHASES,
    PITCH,
    STRIDE,
    WIDTH,
    AshField,
    bit_of,
    first_word,
    mark,
    present,
    previous,
    touched_count,
    word_of,
)
from lifeapp.engines.jit import inline, subroutine
from lifeapp.engines.logic import Program
from lifeapp.engines.pages import zeros
from lifeapp.engines.vectors import LANES, load, lowest_bit, occupied, row_of

#: Cells further apart than this have no neighbour in common.
REACH = 2
#: Added to REACH, so that rounding cannot hide a meeting.
_SLACK = 0.01

#: The columns of Islands.table. An island's cells are points[START:STOP], and (X, Y) their corner.
KEY, SHAPE, X, Y, START, STOP, HAS_CHANGED = range(7)
#: The columns of Shapes.motions, as in ShapeMotion.
_LEFT, _TOP, _RIGHT, _BOTTOM, _SPEED_X, _SPEED_Y, _PERIOD, _POPULATIONS = range(8)
UNKNOWN = -1

#: What an attempt at a proof finds. DEPENDENT islands do not repeat alone, or affect each other.
#: NEW means an unknown shape, and NEW_AND_CHANGED one that differs from a step before.
SETTLED, COLLIDING, DEPENDENT, NEW_AND_CHANGED, NEW = range(5)


class Islands(NamedTuple):
    table: NDArray[np.int64]
    points: NDArray[np.int64]
    #: The marked cells that the island in hand has reached, as y << 32 | x.
    stack: NDArray[np.int64]


class Shapes(NamedTuple):
    """A hash table, at most half full, from an island's key to its row of `motions`."""

    keys: NDArray[np.int64]
    rows: NDArray[np.int64]
    motions: NDArray[np.float64]


def new_islands(cells: int) -> Islands:
    """Room for a field with that many cells, each of which can mark a 9×9 square."""
    marks = (2 * STRIDE + 1) ** 2 * cells
    return Islands(zeros(cells, 7), zeros(marks, 2), zeros(marks))


def new_shapes(count: int) -> Shapes:
    """Room for `count` shapes, a power of two."""
    slots = 2 * count
    motions = np.zeros((count, _POPULATIONS + PHASES))
    return Shapes(np.zeros(slots, np.int64), np.full(slots, UNKNOWN), motions)


@inline
def slot_of(shapes: Shapes, key: int) -> int:
    last = len(shapes.keys) - 1
    slot = key >> 20 & last
    while shapes.rows[slot] != UNKNOWN and shapes.keys[slot] != key:
        slot = slot + 1 & last
    return slot


@inline
def _flood(marks: Any, stack: Any, x: int, y: int, reach: int) -> int:
    """Move the marks joined to (x, y) by steps of `reach` onto the stack. Returns their number."""
    stack[0], count, done = y << 32 | x, 1, 0
    marks[word_of(x, y)] ^= 1 << bit_of(x)
    while done < count:
        x, y = stack[done] & 0xFFFFFFFF, stack[done] >> 32
        done += 1
        for strip in range((x - reach) // WIDTH, (x + reach) // WIDTH + 1):
            left, word = strip * WIDTH - STRIDE, strip * PITCH + y - reach
            near = (1 << 2 * reach + 1) - 1 << x - reach - left
            # The rows' cells side by side, so that one loop takes them all.
            found = 0
            for row in range(2 * reach + 1):
                found |= (marks[word + row] & near) >> x - reach - left << 8 * row
                marks[word + row] &= ~near
            while found:
                bit = lowest_bit(found)
                stack[count] = y - reach + (bit >> 3) << 32 | x - reach + (bit & 7)
                count += 1
                found &= found - 1
    return count


@inline
def _key(points: Any, start: int, stop: int, left: int, top: int) -> int:
    """A 64-bit hash of a shape, whatever the order of its cells."""
    key = 0
    for place in range(start, stop):
        mixed = (points[place, 1] - top << 20 | points[place, 0] - left) + 1
        for factor in -0x61C8864680B583EB, -0x40A7B892E31B1A47, -0x6B2FB644ECCEEE15:
            mixed *= factor
            mixed ^= mixed >> 31 & 2**33 - 1
        key += mixed
    return key


@inline
def _record(
    field: AshField, islands: Islands, marked: int, start: int, row: Any, only_live: Any
) -> int:
    """Keep the stack's cells, or only those that live now, as an island. Returns its STOP."""
    now, before, points = present(field), previous(field), islands.points
    stop, left, top, changed = start, 2**31, 2**31, 0
    for place in range(marked):
        x, y = islands.stack[place] & 0xFFFFFFFF, islands.stack[place] >> 32
        word, bit = word_of(x, y), bit_of(x)
        changed |= (now[word] ^ before[word]) >> bit & 1
        is_kept = now[word] >> bit & 1 | (not only_live)
        points[stop, 0], points[stop, 1] = x - ORIGIN_X, y - ORIGIN_Y
        left = min(left, x - ORIGIN_X if is_kept else left)
        top = min(top, y - ORIGIN_Y if is_kept else top)
        stop += is_kept
    row[KEY], row[X], row[Y] = _key(points, start, stop, left, top), left, top
    row[START], row[STOP], row[HAS_CHANGED] = start, stop, changed
    return stop


@subroutine
def find_islands(
    field: AshField, program: Program, islands: Islands, phases: int, reach: int
) -> tuple[int, int]:
    """The numbers of islands and of their cells. Cells within `reach`, 1 or 2, count as touching.

    Given a single phase, it only lists the cells of that generation, and fills one row.
    """
    mark(field, program, phases)
    marks, is_proof = row_of(field.planes, MARKS), phases & phases - 1 != 0
    count = cells = 0
    for place in range(touched_count(field)):
        sector = field.touched_sectors[place]
        blocks = field.touched[sector]
        while blocks:
            first = first_word(sector) + LANES * lowest_bit(blocks)
            blocks &= blocks - 1
            while occupied(load(marks, first)) != 0:
                word = first + lowest_bit(occupied(load(marks, first)))
                x = word // PITCH * WIDTH + lowest_bit(marks[word]) - STRIDE
                marked = _flood(marks, islands.stack, x, word % PITCH, reach)
                row = row_of(islands.table, count)
                cells = _record(field, islands, marked, cells, row, is_proof)
                count += is_proof
    return count, cells


@inline
def _will_meet(first: Any, second: Any, dx: int, dy: int) -> bool:
    """Whether two moving boxes ever come within REACH. The second's origin is at (dx, dy)."""
    earliest, latest = 0.0, np.inf
    for axis, offset in enumerate((dx, dy)):
        low = second[_LEFT + axis] + offset - first[_RIGHT + axis] - REACH - _SLACK
        high = second[_RIGHT + axis] + offset - first[_LEFT + axis] + REACH + _SLACK
        speed = first[_SPEED_X + axis] - second[_SPEED_X + axis]
        if speed != 0:
            earliest = max(earliest, min(low / speed, high / speed))
            latest = min(latest, max(low / speed, high / speed))
        elif low > 0 or high < 0:
            return False
    return earliest <= latest


@inline
def _fits_stride(motion: Any) -> bool:
    return STRIDE % int(motion[_PERIOD]) == 0


@subroutine
def judge(field: AshField, islands: Islands, count: int, shapes: Shapes) -> int:
    """Look each island up, and say whether all repeat for ever without meeting."""
    table, verdict = islands.table, int(SETTLED)
    for island in range(count):
        table[island, SHAPE] = shape = shapes.rows[slot_of(shapes, table[island, KEY])]
        if shape == UNKNOWN:
            verdict = verdict or NEW
            verdict = min(verdict, NEW_AND_CHANGED if table[island, HAS_CHANGED] else NEW)
        elif not shapes.motions[shape, _PERIOD]:
            return DEPENDENT
    if verdict:
        return verdict
    for phase in range(1, PHASES):
        population = 0.0
        for island in range(count):
            population += shapes.motions[table[island, SHAPE], _POPULATIONS + phase]
        if population != field.counters[PHASE_POPULATIONS + phase]:
            return DEPENDENT
    for island in range(count):
        mine = row_of(shapes.motions, table[island, SHAPE])
        if _fits_stride(mine) and not mine[_SPEED_X] and not mine[_SPEED_Y]:
            continue
        for other in range(count):
            theirs = row_of(shapes.motions, table[other, SHAPE])
            moves_alike = mine[_SPEED_X] == theirs[_SPEED_X] and mine[_SPEED_Y] == theirs[_SPEED_Y]
            # Islands are independent for one step, and so for ever if they then repeat.
            if other == island or (moves_alike and _fits_stride(mine) and _fits_stride(theirs)):
                continue
            dx, dy = table[other, X] - table[island, X], table[other, Y] - table[island, Y]
            if _will_meet(mine, theirs, dx, dy):
                if not moves_alike:
                    return COLLIDING
                verdict = DEPENDENT
    return verdict
