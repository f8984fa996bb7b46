"""A two-state rule as bitwise logic on Python ints, which step a small pattern in microseconds.

Cell (x, y) is bit `stride`·y + x. The outermost columns and the first row must be empty: as many
of each as the rule's range.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import cast

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.grid import HEXAGONAL, SQUARE, Symmetry
from lifeapp.core.rule import Rule
from lifeapp.engines.bits import as_bits
from lifeapp.engines.circuits import circuits
from lifeapp.engines.light.sums import RowSums, next_states
from lifeapp.engines.synthesis import Wire
from lifeapp.rules.birth_on_zero import is_flashing
from lifeapp.rules.larger_than_life import as_written
from lifeapp.rules.larger_than_life.totals import totals_of
from lifeapp.rules.tables import tables

#: Given the bits and the stride, the bits of the next generation.
_Step = Callable[[int, int], int]
_CENTRE = 16
#: Beyond this range, or this many changes of weight along the rows, a board steps too slowly.
_MAX_RANGE, _MAX_CHANGES = 20, 100


class Logic(ABC):
    """A rule's step on bitboards. `generation` matters only if the background flashes."""

    def __init__(self, rule: Rule, flashes: bool) -> None:
        self.rule, self.distance = rule, rule.distance
        #: Cells further apart than this have no neighbour in common.
        self.reach = 2 * rule.distance
        #: 2 if the background flashes, and otherwise 1. Every period is a multiple of this.
        self.background_period = 2 if flashes else 1

    @abstractmethod
    def step(self, bits: int, stride: int, generation: int) -> int:
        """The next generation."""

    @abstractmethod
    def spread(self, bits: int, stride: int) -> int:
        """The cells together with all their neighbours, and all whose neighbours they are."""

    @cached_property
    def symmetries(self) -> list[NDArray[np.int64]]:
        """The turns and reflections that leave the rule as it is, as matrices for rows (x, y)."""
        kept = filter(self._is_unchanged_by, self.rule.grid.symmetries)
        return [np.reshape(symmetry, (2, 2)) for symmetry in kept]

    @abstractmethod
    def _is_unchanged_by(self, symmetry: Symmetry) -> bool:
        """Whether the rule treats turned cells as it does the originals."""


class _Gates(Logic):
    """A rule of the 3×3 block."""

    def __init__(self, rule: Rule, pair: tuple[bytes, bytes]) -> None:
        super().__init__(rule, pair[0] != pair[1])
        self._tables = pair
        self._offsets = [(dx, dy) for dx, dy, _ in rule.neighbourhood.offsets]

    def step(self, bits: int, stride: int, generation: int) -> int:
        return self._steps[generation % self.background_period](bits, stride)

    @cached_property
    def _steps(self) -> list[_Step]:
        return [_as_function(output) for output in circuits(self.rule)]

    def spread(self, bits: int, stride: int) -> int:
        raised, reached = bits << stride + 1, bits
        for dx, dy in self._offsets:
            reached |= raised >> (dy + 1) * stride + dx + 1
        return reached

    def _is_unchanged_by(self, symmetry: Symmetry) -> bool:
        blocks = np.arange(512)
        turned = blocks & _CENTRE
        for dx, dy in self._offsets:
            x, y = symmetry.apply(dx, dy)
            turned |= (blocks >> 4 - 3 * dy - dx & 1) << 4 - 3 * y - x
        return all(np.frombuffer(each, "B")[turned].tobytes() == each for each in self._tables)


class _Sums(Logic):
    """A rule of Larger than Life."""

    def __init__(self, rule: Rule, weights: NDArray[np.int16]) -> None:
        super().__init__(rule, is_flashing(rule))
        totals, counted = totals_of(rule), weights != 0
        self._weights, self._least = weights, totals.possible.start
        self._tables = [next_states(totals, phase) for phase in (0, 1)]
        self._sums, self._near = RowSums.of(weights), RowSums.of(counted | counted[::-1, ::-1])

    def step(self, bits: int, stride: int, generation: int) -> int:
        cells, totals = self._sums.around(bits, stride)
        return as_bits(self._tables[generation & 1].take(2 * (totals - self._least) + cells))

    def spread(self, bits: int, stride: int) -> int:
        return bits and bits | as_bits(self._near.around(bits, stride)[1] > 0)

    def _is_unchanged_by(self, symmetry: Symmetry) -> bool:
        places = np.argwhere(self._weights).tolist()
        at = {(x - self.distance, y - self.distance): self._weights[y, x] for y, x in places}
        return at == {symmetry.apply(*place): weight for place, weight in at.items()}


@lru_cache(maxsize=64)
def logic_of(rule: Rule) -> Logic | None:
    """None unless the rule has two states, on squares or hexagons, at a modest range.

    Its edges are ignored.
    """
    if rule.edges:
        return logic_of(rule.unbounded)
    if rule.states != 2 or rule.grid not in (SQUARE, HEXAGONAL):
        return None
    if pair := tables(rule):
        return _Gates(rule, pair)
    if not (written := as_written(rule)) or rule.distance > _MAX_RANGE:
        return None
    weights = written.shape.weights
    return _Sums(rule, weights) if len(RowSums.of(weights).changes) <= _MAX_CHANGES else None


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
