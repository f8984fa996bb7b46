"""B0 rules, where empty space comes alive. As in Golly, stored cells differ from the background."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from lifeapp.core.neighbourhood import Neighbourhood
from lifeapp.core.rule import Rule


@dataclass(frozen=True, repr=False)
class BirthOnZero(Rule):
    #: The rule as it is written, acting on true states.
    base: Rule

    @property
    def neighbourhood(self) -> Neighbourhood:
        return self.base.neighbourhood

    @cached_property
    def backgrounds(self) -> tuple[int, int]:
        """If empty space can survive, it starts live."""
        return self.base.next_state(1, [1] * self.neighbourhood.size, 0), 1

    def next_state(self, state: int, neighbours: Sequence[int], phase: int) -> int:
        now, then = self.backgrounds[phase], self.backgrounds[1 - phase]
        return self.base.next_state(state ^ now, [each ^ now for each in neighbours], 0) ^ then

    def __str__(self) -> str:
        return str(self.base)


def is_flashing(rule: Rule) -> bool:
    """Whether empty space is alive in odd generations only, whatever the marks and edges."""
    even, odd = rule.backgrounds
    return even != odd


def has_birth_on_zero(rule: Rule) -> bool:
    return rule.next_state(0, [0] * rule.neighbourhood.size, 0) == 1
