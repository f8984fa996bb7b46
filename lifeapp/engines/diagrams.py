"""Running a decision diagram on a grid with a byte for each cell."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.diagram import Diagram
from lifeapp.engines.jit import inline
from lifeapp.engines.vectors import Rows, bits_to_bytes, lowest_bit, pointer_to, repeated

#: The numbers of inputs for which the kernels have unrolled code.
_FEW_INPUTS, _ALL_INPUTS = 5, 9


class DiagramProgram(NamedTuple):
    #: All nodes end to end, the root first. An entry is where a node starts, or an outcome.
    branches: NDArray[np.uint32]
    #: How far from the cell each input lies in the grid.
    offsets: NDArray[np.int64]
    #: The bits in a state.
    planes: int
    #: All ones if a cell reads any diagonal neighbour, and otherwise 0.
    diagonals: int


def diagram_program(diagram: Diagram, row_length: int) -> DiagramProgram:
    inputs, states = diagram.inputs, diagram.states
    padding = (_FEW_INPUTS if len(inputs) <= _FEW_INPUTS else _ALL_INPUTS) - len(inputs)
    levels = [np.zeros((1, states), np.int32)] * padding + list(diagram.levels)
    ends = np.cumsum([level.size for level in levels])
    linked = [level * states + end for level, end in zip(levels[:-1], ends, strict=False)]
    return DiagramProgram(
        np.concatenate([*linked, levels[-1]], axis=None, dtype=np.uint32, casting="unsafe"),
        np.array([0] * padding + [dx + dy * row_length for dx, dy in inputs], np.int64),
        (states - 1).bit_length(),
        -any(dx and dy for dx, dy in inputs),
    )


EXAMPLE_PROGRAM = diagram_program(Diagram(((0, 0),), (np.zeros((1, 2), np.int32),)), 1)


@inline
def step_cells(program: DiagramProgram, chosen: int, source: Any, target: Any) -> None:
    """For each bit i that is set in `chosen`, write the next state of source[i] to target[i]."""
    branches, offsets = pointer_to(program.branches), pointer_to(program.offsets)
    a, b, c, d, e = offsets[0], offsets[1], offsets[2], offsets[3], offsets[4]
    has_more = len(program.offsets) > _FEW_INPUTS
    while chosen:
        at = lowest_bit(chosen)
        chosen &= chosen - 1
        node = branches[source[at + a]]
        node = branches[node + source[at + b]]
        node = branches[node + source[at + c]]
        node = branches[node + source[at + d]]
        node = branches[node + source[at + e]]
        if has_more:
            for index in range(_FEW_INPUTS, _ALL_INPUTS):
                node = branches[node + source[at + offsets[index]]]
        target[at] = node


@inline
def states_of(planes: int, words: Any, first: int, spacing: int) -> Rows:
    """The states of 64 cells as bytes, from a word for each of their bit planes."""
    states = repeated(0)
    for plane in range(planes):
        states |= bits_to_bytes(words[first + plane * spacing], 1 << plane)
    return states
