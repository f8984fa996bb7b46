"""The definition of a Larger than Life rule."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import mul

from lifeapp.core.cells import Cell
from lifeapp.core.grid import Grid
from lifeapp.core.neighbourhood import Neighbourhood
from lifeapp.core.rule import Rule
from lifeapp.rules.birth_on_zero import BirthOnZero
from lifeapp.rules.larger_than_life.shapes import WEIGHTED, Shape

#: Runs of counts, in rising order, with a gap between each and the next.
Spans = tuple[range, ...]


@dataclass(frozen=True, repr=False)
class LargerThanLife(Rule):
    """A cell's count decides birth and survival. One that fails to survive fades as in Generations.

    The count is the sum, over the cell and its neighbours, of the weight of the place times the
    weight of the state.
    """

    shape: Shape
    birth: Spans
    survival: Spans
    states: int = 2
    #: The M of the spelling, which is 1 if a cell counts itself. None in the notation with lists.
    middle: int | None = None

    @property
    def neighbourhood(self) -> Neighbourhood:
        return self.shape.neighbourhood

    @property
    def grid(self) -> Grid:
        return self.shape.grid

    @property
    def distance(self) -> int:
        return self.shape.range

    @cached_property
    def middle_weight(self) -> int:
        """As in Golly, M adds to the middle of a Gaussian shape, but not to a listed weight."""
        shape = self.shape
        own = shape.middle_weight if shape.is_weighted else 0
        return own if shape.letter == WEIGHTED else own + (self.middle or 0)

    @cached_property
    def state_weights(self) -> tuple[int, ...]:
        listed = tuple(int(digit, 16) for digit in self.shape.state_digits)
        return listed or (0, 1, *[0] * (self.states - 2))

    def reach(self, cell: Cell) -> Sequence[Cell]:
        return self.neighbourhood.having(cell)

    def count(self, state: int, neighbours: Sequence[int]) -> int:
        if self.shape.is_weighted:
            values = map(self.state_weights.__getitem__, neighbours)
            around: int = sum(map(mul, self.shape.neighbour_weights, values))
        else:
            around = neighbours.count(1)
        return around + self.middle_weight * self.state_weights[state]

    def next_state(self, state: int, neighbours: Sequence[int], phase: int) -> int:
        if state < 2:
            spans, count = self.survival if state else self.birth, self.count(state, neighbours)
            index = bisect_right(spans, count, key=lambda span: span.start)
            if index and count in spans[index - 1]:
                return 1
        return (state + 1) % self.states if state else 0

    def __str__(self) -> str:
        opening = f"R{self.distance},C{self.states if self.states > 2 else 0}"
        if self.middle is None:
            shape = "" if self.shape.letter == "M" else f",{self.shape}"
            return f"{opening},S{_listed(self.survival)},B{_listed(self.birth)}{shape}"
        survival, birth = (f"{span[0]}..{span[-1]}" for (span,) in (self.survival, self.birth))
        return f"{opening},M{self.middle},S{survival},B{birth},{self.shape}"


@dataclass(frozen=True, repr=False)
class LargerBirthOnZero(BirthOnZero):
    """The emulation of B0, at the range of the rule that it wraps."""

    @property
    def distance(self) -> int:
        return self.base.distance

    def reach(self, cell: Cell) -> Sequence[Cell]:
        return self.base.reach(cell)


def as_written(rule: Rule) -> LargerThanLife | None:
    """The rule without its edges or the emulation of B0, if it is of this family."""
    plain = rule.unbounded
    written = plain.base if isinstance(plain, BirthOnZero) else plain
    return written if isinstance(written, LargerThanLife) else None


def _listed(spans: Spans) -> str:
    return ",".join(f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans)
