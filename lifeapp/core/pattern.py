"""A pattern: cells together with everything that a file says about them."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from lifeapp.core.cells import Cells
from lifeapp.core.labels import Labels
from lifeapp.core.numbers import readable
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule


@dataclass(frozen=True, repr=False)
class Pattern:
    """An immutable set of live cells, as (x, y) or (x, y, z), with its rule and description.

    Marks, such as those of LifeHistory, are in `cells` and `bounds`, but are not live.
    """

    cells: Cells
    rule: Rule
    generation: int = 0
    name: str = ""
    author: str = ""
    description: str = ""
    labels: Labels = ()

    @property
    def population(self) -> int:
        """The number of live cells. Unlike len(), it may be of any size."""
        return self.rule.live(self.cells).population

    @property
    def bounds(self) -> Rect | None:
        return self.cells.bounds

    def states(self) -> dict[tuple[int, ...], int]:
        """The state of every cell that is not in state 0, marks included."""
        coordinates = self._coordinates
        return {cell[:coordinates]: state for cell, state in self.cells.states()}

    @property
    def _coordinates(self) -> int:
        return max(2, self.rule.grid.dimensions)

    def __len__(self) -> int:
        if self.population > sys.maxsize:
            raise OverflowError("This pattern has too many cells for len(); use its population.")
        return self.population

    def __bool__(self) -> bool:
        return bool(self.rule.live(self.cells))

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        coordinates = self._coordinates
        return (cell[:coordinates] for cell, _ in self.rule.live(self.cells).states())

    def __contains__(self, cell: Any) -> bool:
        try:
            whole = [int(coordinate) for coordinate in cell]
        except (TypeError, ValueError, OverflowError):
            return False
        is_cell = len(whole) == self._coordinates and whole == list(cell)
        return is_cell and self.rule.live(self.cells).state_at(*whole) != 0

    def __repr__(self) -> str:
        return f"<Pattern {self.name!r}: {readable(self.population)} cells in {self.rule}>"
