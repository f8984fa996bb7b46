"""The loop over a batch of patterns. It returns to Python whenever it needs help, and resumes."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.engines.ash.field import (
    PHASES,
    POPULATION,
    STEP,
    STRIDE,
    VISITS,
    AshField,
    is_asleep,
    new_field,
    restart,
    step,
    touch_awake,
)
from lifeapp.engines.ash.islands import (
    COLLIDING,
    DEPENDENT,
    NEW,
    NEW_AND_CHANGED,
    REACH,
    SETTLED,
    SHAPE,
    Islands,
    Shapes,
    X,
    Y,
    find_islands,
    judge,
    new_islands,
    new_shapes,
    slot_of,
)
from lifeapp.engines.ash_limits import AshLimits
from lifeapp.engines.jit import inline, kernel, subroutine
from lifeapp.engines.logic import Program, program_for
from lifeapp.engines.vectors import pointer_to
from lifeapp.rules.lifelike import LIFE

#: Why the loop has returned. For the last three, Islands holds the pattern's present cells.
FINISHED, PAUSED, NEEDS_ROOM, NEEDS_SHAPES, NEEDS_PROOF, GAVE_UP = range(6)
#: The places in Batch.state. Python sets IS_RUNNING to 0 to end the pattern in hand.
PATTERN, IS_RUNNING, FOUND, ISLANDS, CELLS, _FAILURES, _NEXT_TRY = range(7)
#: In place of an age.
UNSETTLED, EXPLODED = -1, -2

MOST_CELLS = AshLimits().cells
_ALL_PHASES = (1 << PHASES) - 1
#: About 15 ms of work, in blocks.
_VISITS_PER_CALL = 600_000
#: A proof is tried when the population has repeated for this many steps, and for a whole cycle.
_CALM_STEPS = 8
#: Longer cycles than one step are sought this seldom.
_LONGEST_CYCLE, _STEPS_BETWEEN_SEARCHES = 128, 32
#: The steps to wait after a failed proof, doubled each time. Stepping a few gliders is far cheaper.
_FIRST_WAIT = 16
#: An island that is changing is most likely no object, so Python is asked only after some failures.
_FAILURES_BEFORE_SHAPES, _FAILURES_BEFORE_PROOF = 2, 5


class Batch(NamedTuple):
    #: Pattern i is points[starts[i]:starts[i + 1]].
    points: NDArray[np.int64]
    starts: NDArray[np.int64]
    limits: AshLimits
    #: The population of the pattern in hand at each step.
    populations: NDArray[np.int64]
    #: For each pattern, the generation at which it was proved to have settled.
    ages: NDArray[np.int64]
    #: A row of (pattern, shape, x, y) for each island that a pattern ends with.
    found: NDArray[np.int64]
    state: NDArray[np.int64]


def new_batch(points: NDArray[np.int64], starts: NDArray[np.int64], limits: AshLimits) -> Batch:
    assert limits.cells <= MOST_CELLS
    count = len(starts) - 1
    return Batch(
        np.array(points, np.int64, order="C"),
        np.array(starts, np.int64),
        limits,
        np.zeros(limits.generations // STRIDE + 1, np.int64),
        np.full(count, UNSETTLED),
        np.zeros((32 * count, 4), np.int64),
        np.zeros(7, np.int64),
    )


@subroutine
def _steady_gain(populations: Any, now: int) -> int:
    """What the population has lately gained in each of its cycles, or -1 if it has none."""
    for cycle in range(1, min(_LONGEST_CYCLE, (now - _CALM_STEPS) // 2) + 1):
        gain, back = populations[now] - populations[now - cycle], 1
        while populations[now - back] - populations[now - back - cycle] == gain:
            back += 1
            if back == cycle + _CALM_STEPS:
                return int(gain)
    return -1


@inline
def _run_until_calm(field: AshField, program: Program, batch: Batch, visits: int) -> int:
    """Returns FINISHED when a proof is worth trying, or the pattern has exploded."""
    counters, populations = pointer_to(field.counters), pointer_to(batch.populations)
    calm = 0
    while True:
        now, population = counters[STEP], counters[POPULATION]
        populations[now] = population
        if population > batch.limits.cells:
            return FINISHED
        if not touch_awake(field) or now == len(batch.populations) - 1:
            return GAVE_UP
        calm = calm + 1 if now and population == populations[now - 1] else 0
        if now >= batch.state[_NEXT_TRY]:
            if calm >= _CALM_STEPS or is_asleep(field):
                return FINISHED
            if (now - batch.state[_NEXT_TRY]) % _STEPS_BETWEEN_SEARCHES == 0:
                gain = _steady_gain(populations, now)
                if gain == 0:
                    return FINISHED
                if gain > 0 and batch.limits.ends_at_growth:
                    return GAVE_UP
                batch.state[_FAILURES] = 0
        if counters[VISITS] > visits:
            return PAUSED
        step(field, program)


@inline
def _try_proof(
    field: AshField, program: Program, islands: Islands, shapes: Shapes, state: Any
) -> int:
    """The smallest islands come first, as there are few shapes of those to learn."""
    for reach in range(1, REACH + 1):
        state[ISLANDS], state[CELLS] = find_islands(
            field, program, islands, int(_ALL_PHASES), reach
        )
        verdict = judge(field, islands, state[ISLANDS], shapes)
        if verdict != DEPENDENT:
            break
    return verdict


@inline
def _keep(islands: Islands, batch: Batch) -> None:
    state = batch.state
    for island in range(state[ISLANDS]):
        row = state[FOUND] + island
        batch.found[row, 0], batch.found[row, 1] = state[PATTERN], islands.table[island, SHAPE]
        batch.found[row, 2], batch.found[row, 3] = (
            islands.table[island, X],
            islands.table[island, Y],
        )
    state[FOUND] += state[ISLANDS]


_EXAMPLES = new_field(), program_for(LIFE), new_islands(1)
_NO_POINTS = np.zeros((0, 2), np.int64)


@kernel(*_EXAMPLES, new_shapes(1), new_batch(_NO_POINTS, np.zeros(1, np.int64), AshLimits()))
def settle(
    field: AshField, program: Program, islands: Islands, shapes: Shapes, batch: Batch
) -> int:
    state, visits = batch.state, field.counters[VISITS] + _VISITS_PER_CALL
    while state[PATTERN] < len(batch.ages):
        pattern = state[PATTERN]
        if not state[IS_RUNNING]:
            restart(field, batch.points, batch.starts[pattern], batch.starts[pattern + 1])
            state[IS_RUNNING], state[_FAILURES], state[_NEXT_TRY] = 1, 0, 0
        status = _run_until_calm(field, program, batch, visits)
        if status == PAUSED:
            return PAUSED
        now = field.counters[STEP]
        has_exploded = field.counters[POPULATION] > batch.limits.cells
        if has_exploded or (status == GAVE_UP and not batch.limits.explains_the_rest):
            batch.ages[pattern] = EXPLODED if has_exploded else UNSETTLED
            state[PATTERN], state[IS_RUNNING] = pattern + 1, 0
            continue
        verdict, failures = _try_proof(field, program, islands, shapes, state), state[_FAILURES]
        if status == GAVE_UP:
            return GAVE_UP
        if verdict == NEW or (verdict == NEW_AND_CHANGED and failures >= _FAILURES_BEFORE_SHAPES):
            return NEEDS_SHAPES
        if verdict != SETTLED:
            # An odd wait reaches other phases, in which a large oscillator may be one island.
            state[_FAILURES], state[_NEXT_TRY] = failures + 1, now + (_FIRST_WAIT << failures) + 1
            if verdict != COLLIDING and failures + 1 >= _FAILURES_BEFORE_PROOF:
                return NEEDS_PROOF
        elif state[FOUND] + state[ISLANDS] > len(batch.found):
            return NEEDS_ROOM
        else:
            _keep(islands, batch)
            batch.ages[pattern] = now * STRIDE
            state[PATTERN], state[IS_RUNNING] = pattern + 1, 0
    return FINISHED


@kernel(new_shapes(1), 0, 0)
def add_shape(shapes: Shapes, key: int, row: int) -> None:
    slot = slot_of(shapes, key)
    shapes.keys[slot], shapes.rows[slot] = key, row


@kernel(*_EXAMPLES, _NO_POINTS, 0)
def replay(
    field: AshField, program: Program, islands: Islands, points: NDArray[np.int64], age: int
) -> int:
    """List the cells at an age that the pattern is known to reach. Returns their number."""
    restart(field, points, 0, len(points))
    for _ in range(age // STRIDE):
        step(field, program)
        touch_awake(field)
    return find_islands(field, program, islands, 1 << age % STRIDE, int(REACH))[1]
