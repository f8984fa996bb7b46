"""The base class of all rules. The families of rules are in lifeapp.rules."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence

from lifeapp.core.appearance import Appearance
from lifeapp.core.cells import Cell, Cells
from lifeapp.core.diagram import Diagram
from lifeapp.core.edges import Edges
from lifeapp.core.grid import Grid
from lifeapp.core.neighbourhood import MOORE, Neighbourhood
from lifeapp.core.rect import Rect
from lifeapp.core.words import counted


class Rule(ABC):
    """An immutable, hashable value. Its methods are the definition that the kernels must match.

    Empty space always stays empty: a rule that would fill it stores cells as their difference
    from that background.
    """

    @property
    def states(self) -> int:
        return 2

    @property
    def neighbourhood(self) -> Neighbourhood:
        return MOORE

    @property
    def grid(self) -> Grid:
        return self.neighbourhood.grid

    @property
    def distance(self) -> int:
        """How many rows away a cell's farthest neighbours lie: the rule's range."""
        return 1

    @property
    def diagram(self) -> Diagram | None:
        """The rule as a decision diagram, if that is how the kernels are to run it."""
        return None

    @property
    def appearance(self) -> Appearance:
        return Appearance()

    @property
    def unmarked(self) -> Rule:
        """The two-state rule that the odd states follow, if the others are marks. Else itself."""
        return self

    def live(self, cells: Cells) -> Cells:
        """The cells that count as the population: without marks, if the rule has them."""
        if self.unmarked == self:
            return cells
        return Cells({layer: bits for layer, bits in cells.planes.items() if layer.state == 1})

    @property
    def edges(self) -> Edges | None:
        return None

    @property
    def backgrounds(self) -> tuple[int, int]:
        """Empty space's true state in even and odd generations."""
        return 0, 0

    @property
    def unbounded(self) -> Rule:
        """The same rule on an unbounded grid."""
        return self

    def on_same_grid(self, other: Rule) -> Rule:
        """An unbounded rule that differs from this one only in its marks, with this one's edges."""
        return other

    @property
    def area(self) -> Rect | None:
        """Where cells may be, or None for anywhere. A side may lie as far off as ENDLESS."""
        return None

    @property
    def slices(self) -> range | None:
        """The z that cells may have, or None for any."""
        return None if self.grid.dimensions == 3 else range(1)

    def neighbours(self, cell: Cell) -> Sequence[Cell]:
        """The cells whose states decide this one's next."""
        return self.neighbourhood.around(cell)

    def reach(self, cell: Cell) -> Sequence[Cell]:
        """The cells that this one can affect in one generation, and perhaps a few more."""
        return self.neighbours(cell)

    def phase(self, cell: Cell, generation: int) -> int:
        """0 or 1: which of its two forms a rule with a changing background takes for this cell."""
        return generation & 1

    @abstractmethod
    def next_state(self, state: int, neighbours: Sequence[int], phase: int) -> int:
        """A cell's next state, given the states of `neighbours(cell)` in that order."""

    def counts_for_life(self, state: int) -> frozenset[int] | None:
        """The counts of live neighbours that give birth (state 0) or survival (state 1).

        None if the count alone does not decide.
        """
        return None

    def live_background(self, generation: int, bounds: Rect | None) -> range:
        """The rows to draw inverted: all live, but for the cells stored in them."""
        return range(0)

    def admit(self, cells: Cells, previous: Rule | None = None) -> tuple[Cells, str | None]:
        """The cells that fit this rule's states and grid, and a notice if any were cut off.

        `previous` is the rule that the cells come from.
        """
        if not previous or previous == self:
            return self._fitted(cells)
        cells, dropped = self.unbounded.converted(cells, previous.unbounded)
        cells, cut = self._fitted(self.placed(cells, previous))
        return cells, " ".join(filter(None, (dropped, cut))) or None

    def _fitted(self, cells: Cells) -> tuple[Cells, str | None]:
        slices, area = self.slices, self.area
        in_slices = in_states = cells.below_state(self.states)
        if slices is not None and any(z not in slices for z in cells.slices):
            planes = in_states.planes.items()
            in_slices = Cells({key: bits for key, bits in planes if key.z in slices})
        kept = in_slices.cropped(area) if area else in_slices
        if kept.population == cells.population:
            return cells, None
        on_slices = in_states if self.grid.dimensions == 3 else in_slices
        losses = [
            f"{counted(count, 'cell')} {which}"
            for before, after, which in (
                (cells, in_states, f"in states above {self.states - 1}"),
                (in_states, on_slices, "outside the slice z = 0"),
                (on_slices, kept, "outside the grid"),
            )
            if (count := before.population - after.population)
        ]
        return kept, f"Cut off {' and '.join(losses)}."

    def converted(self, cells: Cells, previous: Rule) -> tuple[Cells, str | None]:
        """Cells that arrive from another rule, in this one's states, and a notice of any loss."""
        return previous.without_marks(cells)

    def without_marks(self, cells: Cells) -> tuple[Cells, str | None]:
        """The cells as a rule without marks takes them, and a notice if any marks were dropped."""
        return cells, None

    def placed(self, cells: Cells, previous: Rule) -> Cells:
        """Cells that arrive from another rule, moved to where they belong in this world."""
        return cells

    @abstractmethod
    def __str__(self) -> str:
        """The spelling that Golly writes, which parses back to an equal rule."""

    def __repr__(self) -> str:
        return f"<Rule {self}>"
