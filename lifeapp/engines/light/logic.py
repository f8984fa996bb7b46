"""A two-state rule as bitwise logic on Python ints, which step a small pattern in microseconds.

Cell (x, y) is bit `stride`·y + x. The outermost columns and the first row must be empty.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import cast

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.grid import HEXAGONAL, SQUARE
from lifeapp.core.rule import Rule
from lifeapp.engines.circuits import circuits
from lifeapp.engines.synthesis import Wire
from lifeapp.rules.tables import tables

#: Given the bits and the stride, the bits of the next generation.
_Step = Callable[[int, int], int]
_CENTRE = 16


class Logic:
    """A rule's step on bitboards. `generation` matters only if the background flashes."""

    def __init__(self, rule: Rule, pair: tuple[bytes, bytes]) -> None:
        self.rule, self._tables = rule, pair
        #: 2 if the background flashes, and otherwise 1. Every period is a multiple of this.
        self.background_period = 1 if pair[0] == pair[1] else 2
        self._offsets = [(dx, dy) for dx, dy, _ in rule.neighbourhood.offsets]

    def step(self, bits: int, stride: int, generation: int) -> int:
        return self._steps[generation % self.background_period](bits, stride)

    @cached_property
    def _steps(self) -> list[_Step]:
        return [_as_function(output) for output in circuits(self.rule)]

    def spread(self, bits: int, stride: int) -> int:
        """The cells together with all their neighbours."""
        raised, reached = bits << stride + 1, bits
        for dx, dy in self._offsets:
            reached |= raised >> (dy + 1) * stride + dx + 1
        return reached

    @cached_property
    def symmetries(self) -> list[NDArray[np.int64]]:
        """The turns and reflections that leave the rule as it is, as matrices for rows (x, y)."""
        blocks, found = np.arange(512), []
        for symmetry in self.rule.grid.symmetries:
            turned = blocks & _CENTRE
            for dx, dy in self._offsets:
                x, y = symmetry.apply(dx, dy)
                turned |= (blocks >> 4 - 3 * dy - dx & 1) << 4 - 3 * y - x
            if all(np.frombuffer(each, "B")[turned].tobytes() == each for each in self._tables):
                found.append(np.reshape(symmetry, (2, 2)))
        return found


@lru_cache(maxsize=64)
def logic_of(rule: Rule) -> Logic | None:
    """None unless the rule has two states, on squares or hexagons. Its edges are ignored."""
    if rule.edges:
        return logic_of(rule.unbounded)
    pair = tables(rule) if rule.states == 2 and rule.grid in (SQUARE, HEXAGONAL) else None
    return Logic(rule, pair) if pair else None


def _as_function(output: Wire) -> _Step:
    """A circuit as Python source, with a line for each gate.

    `~` would make an int negative and slow, so a wire that is 1 in empty space is held inverted.
    """
    lines, held = ["def step(bits, stride):"], dict[Wire, tuple[str, bool]]()
    for wire in output.in_order(set()):
        operands = [held[operand] for operand in wire.operands]
        if wire.operation == "not_":
            held[wire] = operands[0][0], not operands[0][1]
            continue
        expression, is_inverted = _gate_source(wire, operands)
        held[wire] = f"w{len(lines)}", is_inverted
        lines.append(f"w{len(lines)} = {expression}")
    scope: dict[str, object] = {}
    exec("\n    ".join([*lines, f"return {held[output][0]}"]), scope)
    return cast(_Step, scope["step"])


def _gate_source(wire: Wire, operands: list[tuple[str, bool]]) -> tuple[str, bool]:
    """Each operand, like the result, is Python source and whether that holds the wire inverted."""
    if wire.operation == "load":
        return ("bits << stride", "bits", "bits >> stride")[wire.amount], False
    (a, not_a), (b, not_b) = operands[0], operands[-1]
    if wire.amount:
        return f"{a} {'<<' if wire.operation == 'shl' else '>>'} {wire.amount}", not_a
    if wire.operation == "xor":
        return f"{a} ^ {b}", not_a != not_b
    is_or = wire.operation == "or_"
    if not_a == not_b:
        return f"{a} {'|' if is_or != not_a else '&'} {b}", not_a
    return f"{a if not_a == is_or else b} ^ {a} & {b}", is_or
