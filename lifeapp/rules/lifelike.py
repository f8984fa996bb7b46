"""Rules that count live neighbours: B3/S23 and the like, on squares, hexagons and triangles."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lifeapp.core.neighbourhood import MOORE, Neighbourhood
from lifeapp.core.rule import Rule
from lifeapp.rules.errors import BadRule

#: The character for each count of neighbours. Only triangles need x, y and z (10 to 12).
DIGITS = "0123456789xyz"


@dataclass(frozen=True, repr=False)
class Totalistic(Rule):
    birth: frozenset[int]
    survival: frozenset[int]
    neighbourhood: Neighbourhood = MOORE

    def __post_init__(self) -> None:
        most, size = max(self.birth | self.survival, default=0), self.neighbourhood.size
        if most > size:
            count = f"the digit {most}" if most < 10 else f"the count {most}"
            raise BadRule(f"has {count}, but a cell has {size} neighbours")

    def next_state(self, state: int, neighbours: Sequence[int], phase: int) -> int:
        return int(sum(neighbours) in self.counts_for_life(state))

    def counts_for_life(self, state: int) -> frozenset[int]:
        return self.survival if state else self.birth

    @property
    def sides(self) -> tuple[str, str]:
        """The birth and survival parts of the rule's spelling."""
        birth, survival = (
            "".join(DIGITS[count] for count in sorted(side)) for side in (self.birth, self.survival)
        )
        return birth, survival

    def __str__(self) -> str:
        return "B{}/S{}".format(*self.sides) + self.neighbourhood.suffix


class LifeLike(Totalistic):
    """A totalistic rule over the eight neighbours of a square."""


def counting(
    birth: Iterable[int], survival: Iterable[int], neighbourhood: Neighbourhood = MOORE
) -> Totalistic:
    family = LifeLike if neighbourhood == MOORE else Totalistic
    return family(frozenset(birth), frozenset(survival), neighbourhood)


LIFE = LifeLike(frozenset({3}), frozenset({2, 3}))
