"""The least and the greatest isotropic rule in which an object goes through the same phases."""

from typing import NamedTuple

from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.core.rule import Rule
from lifeapp.rules.isotropic import Arrangement, Isotropic, arrangements, from_sides

#: The most live cells that are looked at, over all the phases.
_MOST_CELLS = 100_000
_CELLS_PER_REPORT = 1000


class RuleRange(NamedTuple):
    least: Rule
    greatest: Rule

    @property
    def titled(self) -> tuple[tuple[str, str], ...]:
        return ("Least rule", str(self.least)), ("Greatest rule", str(self.greatest))


def rule_range(pattern: Pattern, period: int, progress: Progress) -> RuleRange | None:
    """None if the rule has no letters, or the object is too large."""
    rule, plain = pattern.rule, pattern.rule.unbounded
    if not isinstance(plain, Isotropic) or not (
        met := _arrangements_met(pattern, period, progress)
    ):
        return None
    every = frozenset(arrangements(rule.neighbourhood).values())

    def rule_with(birth: frozenset[Arrangement], survival: frozenset[Arrangement]) -> Rule:
        sides = Isotropic(birth, survival, rule.neighbourhood).sides
        return rule.on_same_grid(from_sides(*sides, rule.neighbourhood))

    by_dead, by_live = met
    return RuleRange(
        rule_with(plain.birth & by_dead, plain.survival & by_live),
        rule_with(plain.birth | (every - by_dead), plain.survival | (every - by_live)),
    )


def _arrangements_met(
    pattern: Pattern, period: int, progress: Progress
) -> tuple[set[Arrangement], set[Arrangement]] | None:
    """Those around dead cells, and those around live ones, in one period."""
    rule, area = pattern.rule, pattern.rule.area
    if pattern.cells.population > _MOST_CELLS:
        return None
    table = arrangements(rule.neighbourhood)
    met: tuple[set[Arrangement], set[Arrangement]] = {(0, "")}, set()
    live, looked_at = {cell for cell, _ in pattern.cells.states()}, 0
    for _ in range(period):
        if (looked_at := looked_at + len(live)) > _MOST_CELLS:
            return None
        following = set()
        for index, cell in enumerate(live.union(*map(rule.reach, live))):
            if not index % _CELLS_PER_REPORT:
                progress(looked_at / _MOST_CELLS)
            if area and not area.holds(*cell[:2]):
                continue
            state = int(cell in live)
            around = tuple([int(each in live) for each in rule.neighbours(cell)])
            met[state].add(table[around])
            if rule.next_state(state, around, 0):
                following.add(cell)
        live = following
    return met
