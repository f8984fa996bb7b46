"""The loop of steps, each one generation long, and what a visit does to a tile's planes."""

from typing import Any

from lifeapp.core.rule import Rule
from lifeapp.engines.circuits import FORMS
from lifeapp.engines.jit import inline, kernel
from lifeapp.engines.logic import Program, next_generation, program_for
from lifeapp.engines.tiles.fading import fade, put_rows
from lifeapp.engines.tiles.layout import Extent, WorldLayout, layout_of
from lifeapp.engines.tiles.planes import Planes
from lifeapp.engines.tiles.pool import (
    ANYWHERE,
    EXAMPLE,
    FULL,
    HEIGHT,
    MARGIN,
    NEAR_EAST,
    NEAR_WEST,
    PHASE,
    ROW_MASK,
    STEPS,
    TILE,
    WIDTH,
    TilePool,
)
from lifeapp.engines.tiles.seams import extent_of, fill_halo, is_at_edge, mark_across_edges
from lifeapp.engines.tiles.step import Job, Stepper, finish_step
from lifeapp.engines.tiles.visit import lay_out, note_changes, rows_to_visit
from lifeapp.engines.tiles.waking import mark_stale, queue_stale
from lifeapp.engines.vectors import LANES, load, pointer_to, repeated, row_of, scratch, store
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
    columns = _clear_outside(world.area, box, strip) if at_edge else ROW_MASK

    change[TILE], change[NEAR_WEST], change[ANYWHERE], change[NEAR_EAST] = tile, 0, 0, 0
    for y in range(top, bottom, LANES):
        lives = load(strip, _FIRST + y - top) >> MARGIN & repeated(columns)
        if world.states == 2:
            changed = put_rows(pool, 0, HEIGHT * tile + y, lives)
        else:
            changed = fade(pool, world.states, HEIGHT * tile + y, lives)
        note_changes(change, y // LANES, changed, world.reach)


@inline
def _clear_outside(area: Extent, box: Extent, strip: Any) -> int:
    """Empty the rows that are outside the area, and return the columns that are inside."""
    height = box.bottom - box.top
    for y in range(min(area.top - box.top, height)):
        strip[_FIRST + y] = 0
    for y in range(max(area.bottom - box.top, 0), height):
        strip[_FIRST + y] = 0
    left, right = area.left - box.left, area.right - box.left
    return -1 << max(0, min(left, WIDTH)) & ~(-1 << max(0, min(right, WIDTH)))


@kernel(layout_of(LIFE, (0, 0)), EXAMPLE, program_for(LIFE), Job(0, 0, 0, 0))
def _run(world: WorldLayout, pool: TilePool, program: Program, job: Job) -> None:
    """Run a job. It stops early when all tiles sleep, or the pool is FULL."""
    queue = pointer_to(pool.queue)
    visits = pool.counters[FULL] = 0
    while True:
        mark_stale(pool, world.reach)
        if len(world.seams):
            mark_across_edges(pool, world)
        queued = queue_stale(pool, not len(world.seams))
        if pool.counters[FULL]:
            return
        for index in range(queued):
            change = row_of(pool.changes, index)
            _visit(pool, program, world, queue[2 * index], queue[2 * index + 1], change)
        visits += queued
        if finish_step(pool, job, queued, visits):
            return
