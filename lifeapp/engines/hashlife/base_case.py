"""The bottom of the recursion: 64×64 cells, advanced up to 16 generations to give one leaf.

That takes about as long as three cache misses, so smaller squares are not worth remembering.
"""

from typing import Any

from lifeapp.engines.assembler import run_circuit
from lifeapp.engines.hashlife.nodes import FIELDS, LEAF_WORDS, NE, NW, SE, SW
from lifeapp.engines.jit import inline
from lifeapp.engines.logic import CONWAY, Program, conway
from lifeapp.engines.vectors import LANES, load, repeated, store, straddling

GENERATIONS = 16
#: Words of working space: the rows, between two groups that are read but do not matter.
SCRATCH_WORDS = LANES + 64 + LANES
_END = LANES + 64

_LOW_HALF = 0xFFFFFFFF


@inline
def unpack(fields: Any, leaves: Any, node: int, rows: Any, top: int) -> None:
    """Write the 64 rows of a node of level 6."""
    first = node * FIELDS
    _unpack_pair(leaves, fields[first + NW], fields[first + NE], rows, top)
    _unpack_pair(leaves, fields[first + SW], fields[first + SE], rows, top + 32)


@inline
def _unpack_pair(leaves: Any, west_leaf: int, east_leaf: int, rows: Any, top: int) -> None:
    low = repeated(_LOW_HALF)
    for y in range(0, LEAF_WORDS, LANES):
        west = load(leaves, y - west_leaf * LEAF_WORDS)
        east = load(leaves, y - east_leaf * LEAF_WORDS)
        store(rows, top + y, west & low | east << 32)
        store(rows, top + y + 16, west >> 32 | east & ~low)


@inline
def evolve(program: Program, rows: Any, generations: int, leaves: Any, at: int) -> None:
    """Advance the unpacked rows, and write their centre as a leaf from leaves[at] on."""
    if program.even == CONWAY:
        top = _by_conway(rows, generations)
    else:
        top = _by_circuit(program, rows, generations)
    low = repeated(_LOW_HALF)
    for y in range(0, LEAF_WORDS, LANES):
        upper, lower = load(rows, top + 16 + y), load(rows, top + 32 + y)
        store(leaves, at + y, upper >> 16 & low | lower << 16 & ~low)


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
