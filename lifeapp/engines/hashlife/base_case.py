"""The bottom of the recursion in two states: 64×64 cells, up to 16 generations on, as a leaf.

That takes about as long as three cache misses, so smaller squares are not worth remembering.
"""

from typing import Any

from lifeapp.core.rule import Rule
from lifeapp.engines.assembler import run_circuit
from lifeapp.engines.hashlife.leaves import LARGE_LEVEL, LARGE_WORDS, TWO_STATES
from lifeapp.engines.hashlife.nodes import FIELDS, NE, NW, SE, SW
from lifeapp.engines.hashlife.step import (
    NodeStepper,
    Step,
    begin,
    carry_on,
    new_keys,
    replace_by_leaves,
)
from lifeapp.engines.hashlife.table import Table, new_table
from lifeapp.engines.jit import inline, kernel, subroutine
from lifeapp.engines.logic import CONWAY, Program, conway, program_for
from lifeapp.engines.vectors import LANES, Rows, load, repeated, scratch, store, straddling
from lifeapp.rules.lifelike import LIFE

#: The nodes that one call of the kernel does in B3/S23: about three milliseconds of work.
NODES_PER_CALL = 12_000
#: Words of working space: the rows, between two groups that are read but do not matter.
_SCRATCH_WORDS = LANES + 64 + LANES
_END = LANES + 64

_LOW_HALF = 0xFFFFFFFF


def stepper(rule: Rule) -> NodeStepper:
    program, keys = program_for(rule), new_keys(TWO_STATES)
    work = int(NODES_PER_CALL / program.cost)

    def run(step: Step, nodes: Table, leaves: Table, generation: int) -> int:
        return _run(step, nodes, leaves, program.starting_at(generation), keys, work)

    return NodeStepper(TWO_STATES, run, program.alternates)


@inline
def unpack(fields: Any, plane: Any, width: int, node: int, rows: Any, top: int) -> None:
    """Write the 64 rows of one plane of a node of level 6. Leaves are `width` words apart."""
    first = node * FIELDS
    _unpack_pair(plane, -fields[first + NW] * width, -fields[first + NE] * width, rows, top)
    _unpack_pair(plane, -fields[first + SW] * width, -fields[first + SE] * width, rows, top + 32)


@inline
def _unpack_pair(plane: Any, west_leaf: int, east_leaf: int, rows: Any, top: int) -> None:
    low = repeated(_LOW_HALF)
    for y in range(0, LARGE_WORDS, LANES):
        west, east = load(plane, west_leaf + y), load(plane, east_leaf + y)
        store(rows, top + y, west & low | east << 32)
        store(rows, top + y + 16, west >> 32 | east & ~low)


@inline
def middles(upper: Rows, lower: Rows) -> Rows:
    """Eight words of a leaf, from the middle of rows of 64 cells that lie sixteen apart."""
    low = repeated(_LOW_HALF)
    return upper >> 16 & low | lower << 16 & ~low


@inline
def _evolve(
    program: Program, fields: Any, leaves: Any, node: int, generations: int, leaf: Any
) -> None:
    rows = scratch(_SCRATCH_WORDS)
    unpack(fields, leaves, LARGE_WORDS, node, rows, LANES)
    if program.even == CONWAY:
        top = _by_conway(rows, generations)
    else:
        top = _by_circuit(program, rows, generations)
    for y in range(0, LARGE_WORDS, LANES):
        store(leaf, y, middles(load(rows, top + 16 + y), load(rows, top + 32 + y)))


@inline
def _by_conway(rows: Any, generations: int) -> int:
    """Step B3/S23, and return where row 0 now is. Each generation moves the rows down by one.

    Reading only whole groups, as they were written, never waits for the writes to be finished.
    """
    store(rows, 0, repeated(0))
    for generation in range(1, generations + 1):
        first = LANES + (2 * generation & -LANES)
        earlier = load(rows, first - LANES)
        for y in range(first, _END, LANES):
            group = load(rows, y)
            above, centre = straddling(earlier, group, 6), straddling(earlier, group, 7)
            store(rows, y, conway(above, centre, group))
            earlier = group
    return LANES + generations


@inline
def _by_circuit(program: Program, rows: Any, generations: int) -> int:
    """Step a circuit, and return where row 0 now is. Each generation moves the rows up by one."""
    for generation in range(1, generations + 1):
        circuit = program.even if generation & 1 else program.odd
        run_circuit(circuit, rows, LANES, _END - 2 * generation)
    return LANES - generations


@subroutine
def _base_case(
    fields: Any, leaves: Table, program: Any, keys: Any, stack: Any, count: int, span: int
) -> None:
    replace_by_leaves(_evolve, LARGE_WORDS, fields, leaves, program, keys, stack, count, span)


@kernel(
    begin(0, 8, 1, TWO_STATES),
    new_table(1),
    new_table(1),
    program_for(LIFE),
    new_keys(TWO_STATES),
    0,
)
def _run(step: Step, nodes: Table, leaves: Table, program: Program, keys: Any, work: int) -> int:
    return carry_on(_base_case, LARGE_LEVEL, step, nodes, leaves, program, keys, work)
