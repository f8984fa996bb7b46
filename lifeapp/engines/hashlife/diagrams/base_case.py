"""8×8 cells, a byte each, are advanced up to two generations to give a leaf of 4×4.

Walking the diagram takes so long that remembering squares as small as these pays.
"""

from typing import Any

from lifeapp.core.rule import Rule
from lifeapp.engines.diagrams import (
    EXAMPLE_PROGRAM,
    DiagramProgram,
    diagram_program,
    step_cells,
)
from lifeapp.engines.hashlife.leaves import SMALL_LEVEL, SMALL_WORDS, LeafForm
from lifeapp.engines.hashlife.nodes import FIELDS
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
from lifeapp.engines.vectors import (
    bytes_at,
    bytes_to_bits,
    load,
    repeated,
    scratch,
    store,
)

_SIDE = 8
_FORM = LeafForm(SMALL_LEVEL, 8, SMALL_WORDS)
_NODES_PER_CALL = 5000
#: A bit for each of the middle 4×4 cells, and for the middle 6×6.
_MIDDLES = 0x00003C3C3C3C0000, 0x007E7E7E7E7E7E00
_ANY_BIT, _LOW_HALF = 0xFF, 0xFFFFFFFF


def stepper(rule: Rule) -> NodeStepper:
    assert rule.diagram
    program, keys = diagram_program(rule.diagram, _SIDE), new_keys(_FORM)

    def run(step: Step, nodes: Table, leaves: Table, generation: int) -> int:
        return _run(step, nodes, leaves, program, keys, _NODES_PER_CALL)

    return NodeStepper(_FORM._replace(planes=program.planes), run)


@inline
def _evolve(
    program: DiagramProgram, fields: Any, leaves: Any, node: int, generations: int, leaf: Any
) -> None:
    before, after = scratch(_SIDE), scratch(_SIDE)
    for y in range(0, _SIDE, 2):
        quarter, word = node * FIELDS + (y >> 2 << 1), y >> 1 & 1
        west = leaves[word - fields[quarter] * SMALL_WORDS]
        east = leaves[word - fields[quarter + 1] * SMALL_WORDS]
        after[y], after[y + 1] = (
            west & _LOW_HALF | east << 32,
            west >> 32 & _LOW_HALF | east & ~_LOW_HALF,
        )

    # Only cells beside a change are stepped. At first, every occupied cell counts as a change.
    earlier = repeated(0)
    for later in range(generations - 1, -1, -1):
        cells = load(after, 0)
        changed = bytes_to_bits(cells ^ earlier, _ANY_BIT)
        upright = changed << _SIDE | changed >> _SIDE
        level = changed | upright & program.diagonals
        chosen = (upright | level << 1 | level | level >> 1) & _MIDDLES[later]
        store(before, 0, earlier := cells)
        step_cells(program, chosen, bytes_at(before, 0), bytes_at(after, 0))

    for word in range(SMALL_WORDS):
        upper, lower = after[2 + 2 * word], after[3 + 2 * word]
        leaf[word] = upper >> 16 & _LOW_HALF | lower >> 16 << 32


@subroutine
def _base_case(
    fields: Any, leaves: Table, program: Any, keys: Any, stack: Any, count: int, span: int
) -> None:
    replace_by_leaves(_evolve, SMALL_WORDS, fields, leaves, program, keys, stack, count, span)


@kernel(begin(0, 8, 1, _FORM), new_table(1), new_table(1), EXAMPLE_PROGRAM, new_keys(_FORM), 0)
def _run(step: Step, nodes: Table, leaves: Table, program: Any, keys: Any, work: int) -> int:
    return carry_on(_base_case, SMALL_LEVEL, step, nodes, leaves, program, keys, work)
