"""What a visit of one generation does to a tile's planes, in a rule that is a circuit."""

from typing import Any

from lifeapp.core.cells import Cells
from lifeapp.core.rule import Rule
from lifeapp.engines.assembler import run_circuit
from lifeapp.engines.circuits import FORMS
from lifeapp.engines.history import HistoryProgram, has_walls, history_program
from lifeapp.engines.jit import inline, kernel, subroutine
from lifeapp.engines.logic import next_generation, program_for
from lifeapp.engines.tiles.bounded import clear_outside, lay_out_plane, run_alone
from lifeapp.engines.tiles.layout import Extent, WorldLayout, layout_of
from lifeapp.engines.tiles.planes import Planes
from lifeapp.engines.tiles.pool import (
    EXAMPLE,
    HEIGHT,
    MARGIN,
    ROW_MASK,
    STEPS,
    TilePool,
)
from lifeapp.engines.tiles.seams import extent_of, is_at_edge
from lifeapp.engines.tiles.step import Job, Stepper
from lifeapp.engines.tiles.visit import note_changes, rows_to_visit
from lifeapp.engines.tiles.writing import get_rows, live_plane_of, put_lives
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


def stepper(rule: Rule, cells: Cells, origin: tuple[int, int]) -> Stepper:
    """Runs jobs on one thread, and one generation to a step."""
    layout, base = layout_of(rule, origin), rule.unmarked
    program = history_program(base) if has_walls(rule, cells) else HistoryProgram(program_for(base))
    return Stepper(
        lambda pool, generation, job: _run(layout, pool, program.starting_at(generation), job),
        cost=program.base.cost + Planes.of(rule).total - 1,
    )


@inline
def _visit(
    pool: TilePool, program: HistoryProgram, world: WorldLayout, tile: int, stale: int, change: Any
) -> None:
    strip, (top, bottom) = scratch(_STRIP_LENGTH), rows_to_visit(stale, 1)
    box = extent_of(pool, tile, top, bottom)
    lay_out_plane(pool, world, live_plane_of(pool), tile, box, strip)
    _add_forms(world, box, strip)
    next_generation(program.base, pool.counters[STEPS], strip, _FIRST, _FIRST + bottom - top, strip)
    if program.touching:
        _apply_walls(pool, program, world, tile, box, words_at(strip, _FIRST))
    at_edge = is_at_edge(world, box)
    columns = clear_outside(world.area, box, words_at(strip, _FIRST)) if at_edge else ROW_MASK
    for y in range(top, bottom, LANES):
        lives = load(strip, _FIRST + y - top) >> MARGIN & repeated(columns)
        changed = put_lives(pool, world.states, HEIGHT * tile + y, lives)
        note_changes(change, y // LANES, changed, world.reach)


@inline
def _add_forms(world: WorldLayout, box: Extent, strip: Any) -> None:
    top = box.top & HEIGHT - 1
    forms = row_of(world.forms, int(box.top - top != world.area.top))
    for y in range(0, box.bottom - box.top, LANES):
        store(strip, FORMS + MARGIN + y, load(forms, top + y))


@subroutine
def _apply_walls(
    pool: TilePool, program: HistoryProgram, world: WorldLayout, tile: int, box: Extent, lives: Any
) -> None:
    """History's state 6 is never born, and kills its live neighbours."""
    touching, fours, height = scratch(_STRIP_LENGTH), scratch(FORMS), box.bottom - box.top
    lay_out_plane(pool, world, 1, tile, box, touching)
    lay_out_plane(pool, world, 2, tile, box, fours)
    for y in range(0, height + 2 * MARGIN, LANES):
        store(touching, y, load(touching, y) & load(fours, y))
    _add_forms(world, box, touching)
    run_circuit(program.touching, touching, _FIRST, _FIRST + height)
    for y in range(0, height, LANES):
        place = HEIGHT * tile + (box.top & HEIGHT - 1) + y
        walls = get_rows(pool, 1, place) & get_rows(pool, 2, place)
        killed = walls << MARGIN | get_rows(pool, 0, place) << MARGIN & load(touching, _FIRST + y)
        store(lives, y, load(lives, y) & ~killed)


@kernel(layout_of(LIFE, (0, 0)), EXAMPLE, HistoryProgram(program_for(LIFE)), Job(0, 0, 0, 0))
def _run(world: WorldLayout, pool: TilePool, program: HistoryProgram, job: Job) -> None:
    run_alone(_visit, world, pool, program, job)
