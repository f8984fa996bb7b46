"""Which soups a search runs."""

import secrets
import string
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lifeapp.analysis.marks import base_rule
from lifeapp.analysis.objects import has_objects
from lifeapp.core.arrays import from_points
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LifeError, LimitError, RuleError
from lifeapp.core.grid import SQUARE
from lifeapp.core.pattern import Pattern
from lifeapp.core.rule import Rule
from lifeapp.rules import LIFE
from lifeapp.search.soups.seeds import SOUP_SYMMETRIES, soup_area, soup_points

MAX_SEED_LENGTH = 200
_RANDOM_LETTERS = 8


@dataclass(frozen=True)
class SoupSearch:
    """Its soups' seeds are `seed` followed by 0, 1, 2 and so on."""

    seed: str
    rule: Rule
    symmetry: str

    @classmethod
    def of(
        cls, seed: str | None = None, rule: Rule | None = None, symmetry: str | None = None
    ) -> "SoupSearch":
        """Checks what a user gave. The defaults are a random seed, Life and C1."""
        seed = _random_seed() if seed is None else _printable(seed)
        if len(seed) > MAX_SEED_LENGTH:
            raise LimitError(f"A search’s seed may have at most {MAX_SEED_LENGTH} characters.")
        symmetry = "C1" if symmetry is None else symmetry
        if symmetry not in SOUP_SYMMETRIES:
            choices = ", ".join(SOUP_SYMMETRIES)
            raise LifeError(f"There is no symmetry “{symmetry[:20]}”: choose from {choices}.")
        rule, area = _searched_rule(rule or LIFE), soup_area(seed, symmetry)
        if rule.area and (area.width > rule.area.width or area.height > rule.area.height):
            raise RuleError(f"These soups need a grid of at least {area.width} × {area.height}.")
        return cls(seed, rule, symmetry)

    def seed_of(self, number: int) -> str:
        return f"{self.seed}{number}"

    def points(self, seeds: Sequence[str]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """As `soup_points` gives them, but in the middle of a bounded grid."""
        points, starts = soup_points(seeds, self.symmetry)
        if self.rule.edges:
            x, y, width, height = soup_area(seeds[0], self.symmetry)
            points -= x + width // 2, y + height // 2
        return points, starts

    def soup(self, seed: str) -> Pattern:
        """The soup of a whole seed, in this search's rule and symmetry."""
        points, _ = self.points([_printable(seed)])
        name = f"Soup {seed}" + f" ({self.symmetry})" * (self.symmetry != "C1")
        return Pattern(Cells.flat(from_points(*points.T)), self.rule, name=name)

    def __str__(self) -> str:
        return f"seed {self.seed}, rule {self.rule}, symmetry {self.symmetry}"


def _searched_rule(rule: Rule) -> Rule:
    """The rule without its marks. Raises RuleError if soups cannot be searched in it."""
    if rule.grid is not SQUARE or base_rule(rule).states != 2:
        raise RuleError("Soups are searched only in rules with two states, on squares.")
    if not has_objects(rule):
        raise RuleError("This rule’s neighbourhood is too large for its objects to be told apart.")
    return base_rule(rule)


def _printable(seed: str) -> str:
    if not seed.isprintable():
        raise LifeError("A seed may have only printable characters.")
    return seed


def _random_seed() -> str:
    """The seed ends in a letter, so that a soup's number can be told from it."""
    return "k_" + "".join(secrets.choice(string.ascii_letters) for _ in range(_RANDOM_LETTERS))
