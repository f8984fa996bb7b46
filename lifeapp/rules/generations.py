"""Generations rules: a cell that fails to survive fades through further states, then is gone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from lifeapp.core.cells import MAX_STATES
from lifeapp.core.diagram import Diagram
from lifeapp.core.grid import HEXAGONAL, SQUARE
from lifeapp.core.neighbourhood import Neighbourhood
from lifeapp.core.rule import Rule
from lifeapp.rules.birth_on_zero import BirthOnZero, has_birth_on_zero
from lifeapp.rules.errors import BadRule
from lifeapp.rules.isotropic import Isotropic
from lifeapp.rules.lifelike import Totalistic
from lifeapp.rules.maps import Map

TwoState = Totalistic | Isotropic | Map


@dataclass(frozen=True, repr=False)
class Generations(Rule):
    #: The rule that decides birth and survival. It counts only state 1 as live.
    base: TwoState
    states: int = 3

    @property
    def neighbourhood(self) -> Neighbourhood:
        return self.base.neighbourhood

    @cached_property
    def diagram(self) -> Diagram:
        """A node's number has a bit for each neighbour so far, and the cell itself is read last."""
        inputs = [*((dx, dy) for dx, dy, _ in self.neighbourhood.offsets), (0, 0)]
        blocks = product((0, 1), repeat=self.neighbourhood.size)
        older = [*range(3, self.states), 0]
        last = [
            [*(self.next_state(state, block, 0) for state in (0, 1)), *older] for block in blocks
        ]
        is_live = np.arange(self.states) == 1
        levels = [2 * np.arange(2**read)[:, None] + is_live for read in range(len(inputs) - 1)]
        return Diagram.reduced(inputs, [*levels, np.array(last)])

    def next_state(self, state: int, neighbours: Sequence[int], phase: int) -> int:
        if state < 2 and self.base.next_state(state, [int(n == 1) for n in neighbours], phase):
            return 1
        return (state + 1) % self.states if state else 0

    def counts_for_life(self, state: int) -> frozenset[int] | None:
        return self.base.counts_for_life(state)

    def __str__(self) -> str:
        if isinstance(self.base, Map):
            return f"{self.base.spelt(self.states)}/{self.states}"
        birth, survival = self.base.sides
        return f"{survival}/{birth}/{self.states}{self.neighbourhood.suffix}"


def runnable(base: TwoState, states: int = 2) -> Rule:
    """The rule that runs `base` with that many states, and keeps empty space empty."""
    if not 2 <= states <= MAX_STATES:
        raise BadRule(f"needs from 2 to {MAX_STATES} states")
    if base.grid not in (SQUARE, HEXAGONAL) and (states > 2 or has_birth_on_zero(base)):
        feature = "more than two states" if states > 2 else "birth on 0"
        raise BadRule(f"has {feature}, which lifeapp runs only on squares and hexagons")
    if states == 2:
        return BirthOnZero(base) if has_birth_on_zero(base) else base
    if has_birth_on_zero(base):
        raise BadRule("has birth on 0, which a Generations rule cannot have")
    return Generations(base, states)
