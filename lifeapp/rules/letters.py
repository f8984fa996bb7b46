"""A rule as the arrangements of neighbours that give birth and survival, for the rule picker."""

from typing import NamedTuple

from lifeapp.core.edges import Edges
from lifeapp.core.neighbourhood import Neighbourhood
from lifeapp.core.rule import Rule
from lifeapp.rules.birth_on_zero import BirthOnZero
from lifeapp.rules.bounded import bounded
from lifeapp.rules.generations import Generations, runnable
from lifeapp.rules.isotropic import LETTERED, Arrangement, Isotropic, arrangements, from_sides
from lifeapp.rules.lifelike import Totalistic


class LetterChoices(NamedTuple):
    birth: frozenset[Arrangement]
    survival: frozenset[Arrangement]
    neighbourhood: Neighbourhood
    states: int = 2
    edges: Edges | None = None

    def rule(self) -> Rule:
        """It has no letters if it needs none. Raises RuleError if it cannot be run."""
        sides = Isotropic(self.birth, self.survival, self.neighbourhood).sides
        return bounded(runnable(from_sides(*sides, self.neighbourhood), self.states), self.edges)


def letters_of(rule: Rule) -> LetterChoices | None:
    """None if the rule cannot be written with letters."""
    plain = rule.unbounded
    written = plain.base if isinstance(plain, BirthOnZero | Generations) else plain
    if not isinstance(written, Isotropic | Totalistic) or rule.neighbourhood not in LETTERED:
        return None
    pairs = examples(rule.neighbourhood).items()
    birth, survival = (
        frozenset(each for each, around in pairs if written.next_state(state, around, 0))
        for state in (0, 1)
    )
    return LetterChoices(birth, survival, rule.neighbourhood, rule.states, rule.edges)


def examples(neighbourhood: Neighbourhood) -> dict[Arrangement, tuple[int, ...]]:
    """For each arrangement, in order, states of `neighbourhood.offsets` that form it."""
    found = {each: states for states, each in reversed(arrangements(neighbourhood).items())}
    return dict(sorted(found.items()))
