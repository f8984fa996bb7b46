"""A visit that walks the diagram only for the cells beside a change.

The last plane has the cells that differ from two generations before. A cell with none of them
around it would get the state that the older phase already holds.
"""

from typing import Any

from lifeapp.core.cells import Cells
from lifeapp.core.rule import Rule
from lifeapp.engines.diagrams import (
    EXAMPLE_PROGRAM,
    DiagramProgram,
    diagram_program,
    states_of,
    step_cells,
)
from lifeapp.engines.jit import inline, kernel
from lifeapp.engines.tiles.bounded import clear_outside, lay_out_plane, run_alone
from lifeapp.engines.tiles.layout import Extent, WorldLayout, layout_of
from lifeapp.engines.tiles.pool import (
    EXAMPLE,
    FULL_SWEEPS,
    HEIGHT,
    MARGIN,
    PHASE,
    ROW_MASK,
    TilePool,
)
from lifeapp.engines.tiles.seams import extent_of, is_at_edge
from lifeapp.engines.tiles.step import Job, Stepper
from lifeapp.engines.tiles.visit import note_changes, rows_to_visit
from lifeapp.engines.tiles.writing import put_rows
from lifeapp.engines.vectors import (
    LANES,
    bytes_at,
    bytes_to_bits,
    load,
    lowest_bit,
    occupied,
    repeated,
    row_of,
    scratch,
    store,
    words_at,
)
from lifeapp.rules.lifelike import LIFE

#: The words of one plane's strip, and of eight planes' strips.
_STRIP = HEIGHT + 2 * MARGIN + LANES
_STRIPS = 8 * _STRIP
#: The words of a tile's rows as bytes, and of those with a row above and below.
_GRID, _FRAMED_GRID = LANES * HEIGHT, LANES * (HEIGHT + 2)
#: A visit in which every cell is stepped takes about this many times longer than one of B3/S23.
_COST = 20.0


def stepper(rule: Rule, cells: Cells, origin: tuple[int, int]) -> Stepper:
    assert rule.diagram
    layout, program = layout_of(rule, origin), diagram_program(rule.diagram, 8 * LANES)
    return Stepper(lambda pool, generation, job: _run(layout, pool, program, job), _COST)


@inline
def _visit(
    pool: TilePool, program: DiagramProgram, world: WorldLayout, tile: int, stale: int, change: Any
) -> None:
    strips, chosen, planes = scratch(_STRIPS), scratch(HEIGHT), program.planes
    top, bottom = rows_to_visit(stale, 1)
    box = extent_of(pool, tile, top, bottom)
    lay_out_plane(pool, world, planes, tile, box, strips)
    rows = _choose_cells(pool, program, world, box, strips, chosen)
    if rows:
        for plane in range(planes):
            lay_out_plane(pool, world, plane, tile, box, words_at(strips, plane * _STRIP))
        _step_rows(program, strips, chosen, rows)

    for y in range(0, bottom - top, LANES):
        place, changed, mask = HEIGHT * tile + top + y, repeated(0), load(chosen, y) >> MARGIN
        for plane in range(planes if rows >> y & 0xFF else 0):
            older = load(row_of(pool.rows, 2 * plane + 1 - pool.counters[PHASE]), place)
            stepped = load(strips, plane * _STRIP + y) >> MARGIN
            changed |= put_rows(pool, plane, place, older & ~mask | stepped & mask)
        # Rows stay awake until both phases of the last plane are right.
        changed |= put_rows(pool, planes, place, changed)
        note_changes(change, (top + y) // LANES, changed, 1)


@inline
def _choose_cells(
    pool: TilePool,
    program: DiagramProgram,
    world: WorldLayout,
    box: Extent,
    changes: Any,
    chosen: Any,
) -> int:
    """Set the bits of the cells to step, and return a bit for each row that has any."""
    everything, diagonals = repeated(-(pool.counters[FULL_SWEEPS] > 0)), repeated(program.diagonals)
    for y in range(0, box.bottom - box.top, LANES):
        upright = load(changes, MARGIN + y - 1) | load(changes, MARGIN + y + 1)
        level = load(changes, MARGIN + y) | upright & diagonals
        store(chosen, y, upright | level << 1 | level | level >> 1 | everything)
    columns = clear_outside(world.area, box, chosen) if is_at_edge(world, box) else ROW_MASK
    rows = 0
    for y in range(0, box.bottom - box.top, LANES):
        inside = load(chosen, y) & repeated(columns << MARGIN)
        store(chosen, y, inside)
        rows |= occupied(inside) << y
    return rows


@inline
def _step_rows(program: DiagramProgram, strips: Any, chosen: Any, rows: int) -> None:
    """Write the chosen cells' next states at the start of the strips. The other bits are spoilt."""
    before, after = words_at(scratch(_FRAMED_GRID), LANES), scratch(_GRID)
    left, unpacked = rows, -1
    while left:
        y, left = lowest_bit(left), left & left - 1
        for row in range(max(unpacked, y - 1), y + 2):
            store(before, LANES * row, states_of(program.planes, strips, MARGIN + row, _STRIP))
        unpacked = y + 2
    left = rows
    while left:
        y, left = lowest_bit(left), left & left - 1
        step_cells(program, chosen[y], bytes_at(before, LANES * y), bytes_at(after, LANES * y))
    while rows:
        y, rows = lowest_bit(rows), rows & rows - 1
        for plane in range(program.planes):
            strips[plane * _STRIP + y] = bytes_to_bits(load(after, LANES * y), 1 << plane)


@kernel(layout_of(LIFE, (0, 0)), EXAMPLE, EXAMPLE_PROGRAM, Job(0, 0, 0, 0))
def _run(world: WorldLayout, pool: TilePool, program: DiagramProgram, job: Job) -> None:
    run_alone(_visit, world, pool, program, job)
