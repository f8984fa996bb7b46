"""What a visit of one generation does to a tile's planes, in a rule that is a circuit."""

from typing import Any

from lifeapp.core.rule import Rule
from lifeapp.engines.circuits import FORMS
from lifeapp.engines.jit import inline, kernel
from lifeapp.engines.logic import Program, next_generation, program_for
from lifeapp.engines.tiles.bounded import clear_outside, run_alone
from lifeapp.engines.tiles.fading import fade, put_rows
from lifeapp.engines.tiles.layout import WorldLayout, layout_of
from lifeapp.engines.tiles.planes import Planes
from lifeapp.engines.tiles.pool import (
    EXAMPLE,
    HEIGHT,
    MARGIN,
    PHASE,
    ROW_MASK,
    STEPS,
    TilePool,
)
from lifeapp.engines.tiles.seams import extent_of, fill_halo, is_at_edge
from lifeapp.engines.tiles.step import Job, Stepper
from lifeapp.engines.tiles.visit import lay_out, note_changes, rows_to_visit
from lifeapp.engines.vectors import (
    LANES,
    load,
    repeated,
    row_of,
    scratch,
    store,
    words_at,
)
from lifeapp.rules.lifelike import LIFE

#: The index in a strip of the row above the first. The first row's next generation goes there.
_FIRST = MARGIN - 1
_STRIP_LENGTH = 2 * FORMS


def stepper(rule: Rule, origin: tuple[int, int]) -> Stepper:
    """Runs jobs on one thread, and one generation to a step."""
    layout, program = layout_of(rule, origin), program_for(rule)
    return Stepper(
        lambda pool, generation, job: _run(layout, pool, program.starting_at(generation), job),
        cost=program.cost + Planes.of(rule).total - 1,
    )


@inline
def _visit(
    pool: TilePool, program: Program, world: WorldLayout, tile: int, stale: int, change: Any
) -> None:
    strip, phase = scratch(_STRIP_LENGTH), pool.counters[PHASE]
    live = row_of(pool.rows, len(pool.rows) - 2 + phase)
    top, bottom = rows_to_visit(stale, 1)
    box = extent_of(pool, tile, top, bottom)
    lay_out(strip, 0, live, row_of(pool.rows, 1 - phase), row_of(pool.links, tile), top, bottom)
    forms = row_of(world.forms, int(box.top - top != world.area.top))
    for y in range(top, bottom, LANES):
        store(strip, FORMS + MARGIN + y - top, load(forms, y))

    at_edge = is_at_edge(world, box)
    if at_edge:
        fill_halo(pool, world, live, box, strip)
    next_generation(program, pool.counters[STEPS], strip, _FIRST, _FIRST + bottom - top, strip)
    columns = clear_outside(world.area, box, words_at(strip, _FIRST)) if at_edge else ROW_MASK

    for y in range(top, bottom, LANES):
        lives = load(strip, _FIRST + y - top) >> MARGIN & repeated(columns)
        if world.states == 2:
            changed = put_rows(pool, 0, HEIGHT * tile + y, lives)
        else:
            changed = fade(pool, world.states, HEIGHT * tile + y, lives)
        note_changes(change, y // LANES, changed, world.reach)


@kernel(layout_of(LIFE, (0, 0)), EXAMPLE, program_for(LIFE), Job(0, 0, 0, 0))
def _run(world: WorldLayout, pool: TilePool, program: Program, job: Job) -> None:
    run_alone(_visit, world, pool, program, job)
