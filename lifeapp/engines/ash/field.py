"""A large flat field of cells, stepped only where something has changed.

The field is cut into upright strips, with one word for each row. A word holds WIDTH cells between
two margins of STRIDE bits, which are filled from the strips beside it, so a step can take STRIDE
generations. Eight rows of a strip are a block, and 64 blocks are a sector.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.engines.jit import inline, subroutine
from lifeapp.engines.logic import Program, next_generation
from lifeapp.engines.pages import zeros
from lifeapp.engines.vectors import (
    LANES,
    Rows,
    bit_count,
    bit_counts,
    bytes_to_bits,
    load,
    lowest_bit,
    occupied,
    plus,
    pointer_to,
    repeated,
    row_of,
    scratch,
    set_byte,
    store,
    total,
    words_at,
)

#: Blinkers sleep under this stride, and the common spaceships keep their population.
STRIDE = 4
WIDTH = 64 - 2 * STRIDE
#: The generations of one step, with the one that it starts from.
PHASES = STRIDE + 1
_SECTOR_ROWS = 64 * LANES
#: The outermost sectors stay empty. That leaves over 8,000 cells on each side of the origin.
_STRIPS, _BANDS = 297, 35
#: The words from one strip to the next: not a multiple of a page, or strips would share cache sets.
PITCH = _BANDS * _SECTOR_ROWS + 5 * LANES
#: The origin. A 16×16 soup there is in the middle of one sector.
ORIGIN_X, ORIGIN_Y = _STRIPS // 2 * WIDTH + (WIDTH - 16) // 2, _BANDS * _SECTOR_ROWS // 2 - 8

_INNER = (1 << WIDTH) - 1 << STRIDE
_WEST_EDGE = (1 << STRIDE) - 1 << STRIDE
_EAST_EDGE = _WEST_EDGE << WIDTH - STRIDE
_UPPER_ROWS, _LOWER_ROWS = 0x0F, 0xF0
_SCRATCH_ROWS, _CHANGE_WORDS, _PHASE_WORDS = _SECTOR_ROWS + 3 * LANES, 3 * LANES, PHASES * LANES
#: A batch ends after so many rows. Its last sector adds at most twice its own.
_BATCH_ROWS = 1024
_BATCH_WORDS = _BATCH_ROWS + 2 * _SCRATCH_ROWS

#: The places in AshField.counters.
STEP, POPULATION, VISITS, _QUEUED, _TOUCHED, PHASE_POPULATIONS = range(6)
#: The plane after the two that steps alternate between.
MARKS = 2


class AshField(NamedTuple):
    planes: NDArray[np.int64]
    #: For each sector, a bit for each block: to be stepped next, and stepped at some time.
    awake: NDArray[np.int64]
    touched: NDArray[np.int64]
    #: Lists of the sectors that have such bits.
    awake_sectors: NDArray[np.int64]
    touched_sectors: NDArray[np.int64]
    #: The sector and the blocks of each part of the step in progress.
    visits: NDArray[np.int64]
    counters: NDArray[np.int64]


def new_field() -> AshField:
    lists = [zeros(2 * _STRIPS * _BANDS) for _ in range(5)]
    return AshField._make([zeros(3, _STRIPS * PITCH), *lists, zeros(PHASE_POPULATIONS + PHASES)])


@inline
def word_of(x: int, y: int) -> int:
    return x // WIDTH * PITCH + y


@inline
def bit_of(x: int) -> int:
    return x % WIDTH + STRIDE


@inline
def present(field: AshField) -> Any:
    return row_of(field.planes, field.counters[STEP] & 1)


@inline
def previous(field: AshField) -> Any:
    return row_of(field.planes, ~field.counters[STEP] & 1)


@inline
def touched_count(field: AshField) -> int:
    return int(field.counters[_TOUCHED])


@inline
def first_word(sector: int) -> int:
    return sector // _BANDS * PITCH + sector % _BANDS * _SECTOR_ROWS


@inline
def is_asleep(field: AshField) -> bool:
    return not field.counters[_QUEUED]


@inline
def _wake(field: AshField, sector: int, blocks: int) -> None:
    awake, counters = pointer_to(field.awake), pointer_to(field.counters)
    pointer_to(field.awake_sectors)[counters[_QUEUED]] = sector
    counters[_QUEUED] += (awake[sector] == 0) & (blocks != 0)
    awake[sector] |= blocks


@inline
def _wake_around(field: AshField, sector: int, upper: int, lower: int) -> None:
    """Wake what is in reach of the blocks whose upper halves, and lower halves, have changed."""
    _wake(field, sector, upper | lower | upper >> 1 & 2**63 - 1 | lower << 1)
    if upper & 1:
        _wake(field, sector - 1, -(2**63))
    if lower < 0:
        _wake(field, sector + 1, 1)


@subroutine
def restart(field: AshField, points: Any, start: int, stop: int) -> None:
    """Replace the cells by points[start:stop], which are distinct and near the origin."""
    counters, first, second = field.counters, row_of(field.planes, 0), row_of(field.planes, 1)
    for place in range(counters[_TOUCHED]):
        sector = field.touched_sectors[place]
        blocks, field.touched[sector] = field.touched[sector], 0
        while blocks:
            word = first_word(sector) + LANES * lowest_bit(blocks)
            store(first, word, repeated(0))
            store(second, word, repeated(0))
            blocks &= blocks - 1
    for place in range(counters[_QUEUED]):
        field.awake[field.awake_sectors[place]] = 0
    counters[STEP] = counters[_QUEUED] = counters[_TOUCHED] = 0
    counters[POPULATION] = stop - start
    done = -1
    for place in range(start, stop):
        x, y = points[place, 0] + ORIGIN_X, points[place, 1] + ORIGIN_Y
        word = word_of(x, y)
        first[word] |= 1 << bit_of(x)
        if word // LANES != done:
            done, block = word // LANES, 1 << y // LANES % 64
            for strip in range(x // WIDTH - 1, x // WIDTH + 2):
                _wake_around(field, strip * _BANDS + y // _SECTOR_ROWS, block, block)
    touch_awake(field)


@inline
def touch_awake(field: AshField) -> bool:
    """Note the blocks that are about to be stepped. False if any is at the field's edge."""
    counters, touched = pointer_to(field.counters), pointer_to(field.touched)
    for place in range(counters[_QUEUED]):
        sector = pointer_to(field.awake_sectors)[place]
        if not touched[sector]:
            if not (0 < sector // _BANDS < _STRIPS - 1 and 0 < sector % _BANDS < _BANDS - 1):
                return False
            field.touched_sectors[counters[_TOUCHED]] = sector
            counters[_TOUCHED] += 1
        touched[sector] |= pointer_to(field.awake)[sector]
    return True


@inline
def _first_run(blocks: int) -> tuple[int, int, int]:
    """The start and stop of the lowest run of set bits, and the other bits."""
    carried = blocks + (blocks & -blocks)
    start = lowest_bit(blocks)
    return start, start + bit_count(blocks & ~carried), blocks & carried


@inline
def _with_margins(plane: Any, word: int) -> Rows:
    west, east = load(plane, word - PITCH), load(plane, word + PITCH)
    return load(plane, word) | west >> WIDTH | east << WIDTH


@inline
def _write(old: Any, new: Any, block: int, rows: Rows, changes: Any, gains: Rows) -> Rows:
    """Store a block, and note which of its rows changed: anywhere, in the west and in the east."""
    before, rows = load(old, LANES * block), rows & repeated(_INNER)
    store(new, LANES * block, rows)
    changed = before ^ rows
    set_byte(changes, 0, block, occupied(changed))
    set_byte(changes, LANES, block, occupied(changed & repeated(_WEST_EDGE)))
    set_byte(changes, 2 * LANES, block, occupied(changed & repeated(_EAST_EDGE)))
    return plus(gains, plus(bit_counts(rows), bit_counts(~before)))


@inline
def _gather(plane: Any, start: int, stop: int, strip: Any) -> int:
    """Copy a run of blocks and STRIDE rows each side of it. Returns the number of rows."""
    for block in range(stop - start + 1):
        store(strip, LANES * block, _with_margins(plane, LANES * (start + block) - STRIDE))
    return LANES * (stop - start + 1)


@inline
def step(field: AshField, program: Program) -> None:
    """Advance by STRIDE generations. `touch_awake` must have allowed it."""
    counters, visits = pointer_to(field.counters), pointer_to(field.visits)
    count, awake = counters[_QUEUED], pointer_to(field.awake)
    for place in range(count):
        visits[2 * place] = sector = pointer_to(field.awake_sectors)[place]
        visits[2 * place + 1], awake[sector] = awake[sector], 0
    counters[_QUEUED] = first = 0
    rows = scratch(_BATCH_WORDS)
    while first < count:
        # The runs of several sectors are laid end to end, so that the rule is one long loop.
        length, last = 0, first
        while last < count and length < _BATCH_ROWS:
            cells, blocks = (
                words_at(present(field), first_word(visits[2 * last])),
                visits[2 * last + 1],
            )
            while blocks:
                start, stop, blocks = _first_run(blocks)
                length += _gather(cells, start, stop, words_at(rows, length))
            last += 1
        for generation in range(STRIDE):
            next_generation(program, generation, rows, 0, length, rows)
        position = 0
        for place in range(first, last):
            position = _put_back(field, visits[2 * place], visits[2 * place + 1], rows, position)
        first = last
    counters[STEP] += 1


@inline
def _put_back(field: AshField, sector: int, blocks: int, rows: Any, position: int) -> int:
    """Store a sector's runs from rows[position] on, and wake. Returns the position after them."""
    old, new = (
        words_at(present(field), first_word(sector)),
        words_at(previous(field), first_word(sector)),
    )
    changes, gains, stepped = scratch(_CHANGE_WORDS), repeated(0), bit_count(blocks)
    for side in range(3):
        store(changes, side * LANES, repeated(0))
    while blocks:
        block = lowest_bit(blocks)
        gains = _write(old, new, block, load(rows, position), changes, gains)
        blocks &= blocks - 1
        # A block of margins follows the last of a run.
        position += 2 * LANES - LANES * (blocks >> block >> 1 & 1)
    for side, neighbour in enumerate((sector, sector - _BANDS, sector + _BANDS)):
        changed = load(changes, side * LANES)
        upper, lower = bytes_to_bits(changed, _UPPER_ROWS), bytes_to_bits(changed, _LOWER_ROWS)
        _wake_around(field, neighbour, upper, lower)
    # `gains` counted the live cells after, and the dead ones before.
    field.counters[POPULATION] += total(gains) - 64 * LANES * stepped
    field.counters[VISITS] += stepped
    return position


@subroutine
def mark(field: AshField, program: Program, phases: int) -> None:
    """Set in the plane MARKS the cells that live `n` generations from now, for each bit `n`.

    The populations of those generations go into the counters, from PHASE_POPULATIONS on.
    """
    strip, gains = scratch(_SCRATCH_ROWS), scratch(_PHASE_WORDS)
    for phase in range(PHASES):
        store(gains, LANES * phase, repeated(0))
    for place in range(touched_count(field)):
        sector = field.touched_sectors[place]
        cells = words_at(present(field), first_word(sector))
        marks, blocks = (
            words_at(row_of(field.planes, MARKS), first_word(sector)),
            field.touched[sector],
        )
        while blocks:
            start, stop, blocks = _first_run(blocks)
            rows = _gather(cells, start, stop, strip)
            for phase in range(PHASES):
                for block in range(start, stop if phases >> phase & 1 else start):
                    live = load(strip, LANES * (block - start) + STRIDE - phase) & repeated(_INNER)
                    store(marks, LANES * block, load(marks, LANES * block) | live)
                    store(gains, LANES * phase, plus(load(gains, LANES * phase), bit_counts(live)))
                if phases >> phase + 1:
                    next_generation(program, phase, strip, 0, rows, strip)
    for phase in range(PHASES):
        field.counters[PHASE_POPULATIONS + phase] = total(load(gains, LANES * phase))
