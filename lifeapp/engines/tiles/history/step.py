"""Visits as in two states, but each generation has its own strip, from which the marks follow."""

from typing import Any, NamedTuple

from lifeapp.core.cells import Cells
from lifeapp.core.rule import Rule
from lifeapp.engines import history
from lifeapp.engines.history import HistoryProgram, history_program
from lifeapp.engines.jit import inline, kernel, subroutine
from lifeapp.engines.tiles.pool import (
    ANYWHERE,
    EXAMPLE,
    HEIGHT,
    MARGIN,
    NEAR_EAST,
    NEAR_WEST,
    PHASE,
    ROW_MASK,
    STEPS,
    TILE,
    TilePool,
)
from lifeapp.engines.tiles.step import LEADER, Job, Stepper, new_shared_state, run_shared
from lifeapp.engines.tiles.thread_tuner import ThreadTuner
from lifeapp.engines.tiles.visit import lay_out, note_changes, rows_to_visit
from lifeapp.engines.vectors import (
    LANES,
    load,
    pointer_to,
    prefetch,
    repeated,
    row_of,
    scratch,
    store,
    words_at,
)
from lifeapp.rules.lifelike import LIFE

#: A strip is stepped once it has this many rows, so that all strips stay in the fastest cache.
_ENOUGH_ROWS = 200
_SPACING = _ENOUGH_ROWS + HEIGHT + 2 * MARGIN + 2 * LANES
_STRIPS_LENGTH, _WALLS_LENGTH = (MARGIN + 1) * _SPACING, 2 * _SPACING


class _Task(NamedTuple):
    program: HistoryProgram
    #: Whether any cell is in state 6, and whether any is above state 2. Neither can change.
    has_walls: bool
    has_marks: bool


def stepper(rule: Rule, cells: Cells, origin: tuple[int, int]) -> Stepper:
    program, tuner = history_program(rule.unmarked), ThreadTuner(_run)
    kinds = history.has_walls(rule, cells), bool(cells.plane(4) or cells.in_state(3))

    def run(pool: TilePool, generation: int, job: Job) -> None:
        tuner.run(pool, _Task(program.starting_at(generation), *kinds), job)

    return Stepper(run, program.base.cost + 1, longest_stride=MARGIN)


@subroutine
def _visit(pool: TilePool, task: _Task, stride: int, start: int, stop: int) -> None:
    (program, has_walls, has_marks), phase, queue = (
        task,
        pool.counters[PHASE],
        pointer_to(pool.queue),
    )
    strips, walls = scratch(_STRIPS_LENGTH), scratch(_WALLS_LENGTH)
    source, target = row_of(pool.rows, phase), row_of(pool.rows, 1 - phase)
    while start < stop:
        end, length = start, 0
        while end < stop and length < _ENOUGH_ROWS:
            tile, (top, bottom) = queue[2 * end], rows_to_visit(queue[2 * end + 1], stride)
            around = row_of(pool.links, tile)
            _prefetch(pool, 2 + has_marks, HEIGHT * tile + top, HEIGHT * tile + bottom)
            if has_walls:
                _lay_out_walls(pool, walls, length, around, top, bottom)
            end, length = end + 1, lay_out(strips, length, source, target, around, top, bottom)
        if has_walls:
            history.find_touching(program, walls, _SPACING, length)
        for done in range(stride):
            generation, strip = (
                pool.counters[STEPS] * stride + done,
                words_at(strips, done * _SPACING),
            )
            history.next_strip(program.base, generation, strip, _SPACING, length)
            if has_walls:
                history.apply_walls(strips, done, walls, _SPACING, length)
        position = MARGIN
        for index in range(start, end):
            tile, (top, bottom) = queue[2 * index], rows_to_visit(queue[2 * index + 1], stride)
            change = row_of(pool.changes, index)
            change[TILE] = tile
            rows = words_at(strips, position - top)
            _put_back(pool, has_marks, rows, top, bottom, stride, change)
            position += bottom - top + 2 * MARGIN
        start = end


@inline
def _prefetch(pool: TilePool, planes: int, start: int, stop: int) -> None:
    """Fetch both phases of the planes above the lowest."""
    for place in range(start, stop, LANES):
        for sheet in range(2, 2 * planes):
            prefetch(row_of(pool.rows, sheet), place)


@inline
def _lay_out_walls(
    pool: TilePool, walls: Any, start: int, around: Any, top: int, bottom: int
) -> None:
    """Lay out the cells in state 6, which are those in both higher planes."""
    phase = pool.counters[PHASE]
    twos, fours = row_of(pool.rows, 2 + phase), row_of(pool.rows, 4 + phase)
    lay_out(walls, _SPACING + start, twos, twos, around, top, bottom)
    for y in range(start, lay_out(walls, start, fours, fours, around, top, bottom), LANES):
        store(walls, y, load(walls, y) & load(walls, _SPACING + y))


@inline
def _put_back(
    pool: TilePool, has_marks: bool, strips: Any, top: int, bottom: int, stride: int, change: Any
) -> None:
    phase, spacing, own = pool.counters[PHASE], 2 * pool.rows[0].size, repeated(ROW_MASK)
    source, target = row_of(pool.rows, phase), row_of(pool.rows, 1 - phase)
    change[NEAR_WEST] = change[ANYWHERE] = change[NEAR_EAST] = 0
    for y in range(top, bottom, LANES):
        ones = HEIGHT * change[TILE] + y
        twos, fours = ones + spacing, ones + 2 * spacing
        first, last, ever, always = history.live_cells(strips, _SPACING, y, stride)
        first, last, ever = first >> MARGIN, last >> MARGIN & own, ever >> MARGIN & own
        old_fours = load(source, fours) if has_marks else repeated(0)
        new_twos, new_fours = history.marks_after(
            first, last, ever, always >> MARGIN, load(source, twos), old_fours
        )
        changed = last ^ load(target, ones) | new_twos ^ load(target, twos)
        store(target, ones, last)
        store(target, twos, new_twos)
        if has_marks:
            changed |= new_fours ^ load(target, fours)
            store(target, fours, new_fours)
        note_changes(change, y // LANES, changed, stride)


@kernel(
    EXAMPLE,
    _Task(history_program(LIFE), False, False),
    Job(0, 0, 0, 0),
    new_shared_state(2),
    LEADER,
)
def _run(pool: TilePool, task: _Task, job: Job, shared: Any, thread: int) -> None:
    run_shared(_visit, pool, task, job, shared, thread)
