"""The kinds of grid that the rule picker offers, and rules built from the choices in its form."""

from typing import NamedTuple

from lifeapp.core import grid
from lifeapp.core.cells import MAX_STATES
from lifeapp.core.edges import Edges
from lifeapp.core.neighbourhood import (
    HEXAGON,
    MOORE,
    OF_CUBES,
    OF_TRIANGLES,
    VON_NEUMANN,
    Neighbourhood,
)
from lifeapp.core.rule import Rule
from lifeapp.rules.birth_on_zero import BirthOnZero
from lifeapp.rules.bounded import bounded
from lifeapp.rules.cubic import Cubic
from lifeapp.rules.generations import runnable
from lifeapp.rules.lifelike import counting
from lifeapp.rules.named import NAMED_RULES, NamedRule


class World(NamedTuple):
    title: str
    description: str
    grid: grid.Grid
    #: The neighbourhoods to choose from. If there are none, a rule is picked by its number.
    neighbourhoods: tuple[Neighbourhood, ...] = ()
    max_states: int = 2
    #: The least count that may give birth.
    least_birth: int = 1
    #: The width and height that a bounded grid is first offered with.
    first_size: tuple[int, int] = (100, 100)

    @property
    def named_rules(self) -> list[NamedRule]:
        return [named for named in NAMED_RULES if named.rule.grid is self.grid]

    @property
    def default(self) -> Rule:
        return self.named_rules[0].rule


WORLDS = (
    World(
        "Squares",
        "The grid of Conway's Life: a cell has eight neighbours, or four.",
        grid.SQUARE,
        (MOORE, VON_NEUMANN),
        MAX_STATES,
        least_birth=0,
    ),
    World(
        "Hexagons",
        "A honeycomb: a cell has six neighbours, all alike.",
        grid.HEXAGONAL,
        (HEXAGON,),
        MAX_STATES,
        least_birth=0,
    ),
    World(
        "Triangles",
        "A triangle touches twelve others: three along its edges, nine at its vertices.",
        grid.TRIANGULAR,
        OF_TRIANGLES,
    ),
    World(
        "1D",
        "One row of cells; each generation is drawn below the last.",
        grid.LINE,
        first_size=(100, 0),
    ),
    World(
        "3D",
        "Cubes in space: each touches 26 others, six by a face.",
        grid.CUBIC,
        OF_CUBES,
        first_size=(32, 32),
    ),
)


def world_of(rule: Rule) -> World:
    return next(world for world in WORLDS if world.grid is rule.grid)


class RuleChoices(NamedTuple):
    """A rule that counts neighbours, as the choices in a form."""

    birth: frozenset[int]
    survival: frozenset[int]
    neighbourhood: Neighbourhood = MOORE
    states: int = 2
    edges: Edges | None = None

    def rule(self) -> Rule:
        """Raises RuleError for choices that do not go together."""
        family = Cubic if self.neighbourhood in OF_CUBES else counting
        base = family(frozenset(self.birth), frozenset(self.survival), self.neighbourhood)
        return bounded(runnable(base, self.states), self.edges)


def choices_of(rule: Rule) -> RuleChoices | None:
    """The choices that build the rule, or None if it is not written with counts."""
    written = rule.unbounded.base if isinstance(rule.unbounded, BirthOnZero) else rule
    birth, survival = written.counts_for_life(0), written.counts_for_life(1)
    if birth is None or survival is None:
        return None
    return RuleChoices(birth, survival, rule.neighbourhood, rule.states, rule.edges)
