"""16×16 cells, a byte each, are advanced up to four generations to give a leaf of 8×8.

They lie in four bands of four rows, so that a word has a bit for each cell of a band. After
the first generation, only the cells beside a change are stepped.
"""

from typing import Any

import numpy as np

from lifeapp.core.rule import Rule
from lifeapp.engines.diagrams import (
    EXAMPLE_PROGRAM,
    DiagramProgram,
    diagram_program,
    states_of,
    step_cells,
)
from lifeapp.engines.hashlife.leaves import SMALL_LEVEL, LeafForm
from lifeapp.engines.hashlife.nodes import FIELDS
from lifeapp.engines.hashlife.step import (
    Step,
    Stepper,
    begin,
    carry_on,
    new_keys,
    replace_by_leaves,
)
from lifeapp.engines.hashlife.table import Table, new_table
from lifeapp.engines.jit import inline, kernel, subroutine
from lifeapp.engines.vectors import (
    LANES,
    bytes_at,
    bytes_to_bits,
    load,
    repeated,
    scratch,
    shuffle,
    store,
)

_SIDE, _BANDS = 16, 4
#: A record has room for all eight planes, and fills a cache line.
_WIDTH = LANES
_FORM = LeafForm(SMALL_LEVEL, 8, _WIDTH)
_GRID = _BANDS * LANES
#: A word for each band, between two that stay empty.
_CHANGES = _BANDS + 2
_NODES_PER_CALL = 2000
_ANY_BIT = 0xFF

_upper_halves, _lower_halves = (
    shuffle(0, 8, 1, 9, 2, 10, 3, 11),
    shuffle(4, 12, 5, 13, 6, 14, 7, 15),
)
_west_halves, _east_halves = shuffle(*range(0, 16, 2)), shuffle(*range(1, 16, 2))


def _inside(margin: int) -> tuple[int, ...]:
    """For each band, the bits of the cells that lie at least `margin` from the edges."""
    inner = range(margin, _SIDE - margin)
    cells = sum(1 << _SIDE * y + x for y in inner for x in inner)
    return tuple(cells >> 64 * band & 2**64 - 1 for band in range(_BANDS))


#: [generations still to come, band]: the cells that the centre then depends on.
_NEEDED = np.array([_inside(4 - later) for later in range(4)], np.uint64).view(np.int64)


def stepper(rule: Rule) -> Stepper:
    assert rule.diagram
    program, keys = diagram_program(rule.diagram, _SIDE), new_keys(_FORM)

    def run(step: Step, nodes: Table, leaves: Table, generation: int) -> int:
        return _run(step, nodes, leaves, program, keys, _NODES_PER_CALL)

    return Stepper(_FORM._replace(planes=program.planes), run)


@inline
def _evolve(
    program: DiagramProgram, fields: Any, leaves: Any, node: int, generations: int, leaf: Any
) -> None:
    before, after, changes = scratch(_GRID), scratch(_GRID), scratch(_CHANGES)
    for half in range(2):
        west = states_of(program.planes, leaves, -fields[node * FIELDS + 2 * half] * _WIDTH, 1)
        east = states_of(program.planes, leaves, -fields[node * FIELDS + 2 * half + 1] * _WIDTH, 1)
        store(after, 2 * half * LANES, _upper_halves(west, east))
        store(after, (2 * half + 1) * LANES, _lower_halves(west, east))
    for band in range(_BANDS):
        store(before, band * LANES, repeated(0))  # Empty space stays so: all else is a change.
    changes[0] = changes[_BANDS + 1] = 0

    for later in range(generations - 1, -1, -1):
        for band in range(_BANDS):
            cells = load(after, band * LANES)
            changes[band + 1] = bytes_to_bits(cells ^ load(before, band * LANES), _ANY_BIT)
            store(before, band * LANES, cells)
        for band in range(_BANDS):
            chosen = _beside(changes[band], changes[band + 1], changes[band + 2], program.diagonals)
            source, target = bytes_at(before, band * LANES), bytes_at(after, band * LANES)
            step_cells(program, chosen & _NEEDED[later, band], source, target)

    upper, lower = load(after, LANES), load(after, 2 * LANES)
    centre = _west_halves(upper, lower) >> 32 | _east_halves(upper, lower) << 32
    for plane in range(_WIDTH):
        leaf[plane] = bytes_to_bits(centre, 1 << plane)


@inline
def _beside(above: int, band: int, below: int, diagonals: int) -> int:
    """The cells of a band at or beside a set bit. Those at the left and right edges are wrong."""
    from_above = band << _SIDE | above >> 64 - _SIDE & 0xFFFF
    from_below = band >> _SIDE & 0xFFFFFFFFFFFF | below << 64 - _SIDE
    level = band | (from_above | from_below) & diagonals
    return from_above | from_below | level << 1 | level | level >> 1


@subroutine
def _base_case(
    fields: Any, leaves: Table, program: Any, keys: Any, stack: Any, count: int, span: int
) -> None:
    replace_by_leaves(_evolve, _WIDTH, fields, leaves, program, keys, stack, count, span)


@kernel(begin(0, 8, 1, _FORM), new_table(1), new_table(1), EXAMPLE_PROGRAM, new_keys(_FORM), 0)
def _run(step: Step, nodes: Table, leaves: Table, program: Any, keys: Any, work: int) -> int:
    return carry_on(_base_case, SMALL_LEVEL, step, nodes, leaves, program, keys, work)
