"""The 256 elementary rules of one dimension. Each generation is a new row, below the last.

An odd rule turns empty space live. Its time starts at row 0, on a dead background, and each
later row stores its difference from what that background has become.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from lifeapp.core.cells import Cell, Cells
from lifeapp.core.edges import ENDLESS
from lifeapp.core.neighbourhood import ROW_ABOVE, Neighbourhood
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.rules.errors import BadRule

_FROM_ROW_ZERO = Rect(-ENDLESS, 0, 2 * ENDLESS, ENDLESS)


@dataclass(frozen=True, repr=False)
class Wolfram(Rule):
    number: int

    def __post_init__(self) -> None:
        if not 0 <= self.number <= 255:
            raise BadRule("is not one of Wolfram’s, which go from W0 to W255")

    @property
    def neighbourhood(self) -> Neighbourhood:
        return ROW_ABOVE

    @property
    def area(self) -> Rect | None:
        return _FROM_ROW_ZERO if self.number % 2 else None

    def background(self, y: int) -> int:
        """The true state of the cells that are not stored in a row."""
        if y <= 0 or self.number % 2 == 0:
            return 0
        return 1 if self._outcome(0b111) else y % 2

    def reach(self, cell: Cell) -> Sequence[Cell]:
        x, y, z = cell
        return [(x + dx, y + 1, z) for dx in (-1, 0, 1)]

    def phase(self, cell: Cell, generation: int) -> int:
        return self.background(cell[1] - 1)

    def next_state(self, state: int, neighbours: Sequence[int], phase: int) -> int:
        left, above, right = neighbours
        empty = 0b111 * phase if self.number % 2 else 0
        return state or self._outcome(4 * left + 2 * above + right ^ empty) ^ self._outcome(empty)

    def live_background(self, generation: int, bounds: Rect | None) -> range:
        if not self.background(1):
            return range(0)
        rows_written = max(generation + 1, bounds.bottom if bounds else 0)
        return range(1, rows_written, 1 if self.background(2) else 2)

    def placed(self, cells: Cells, previous: Rule) -> Cells:
        """Under an odd rule the top row becomes row 0, where a stored cell is a live one."""
        was_odd = isinstance(previous.unbounded, Wolfram) and previous.unbounded.number % 2
        if self.number % 2 and not was_odd and cells.bounds:
            return cells.moved(0, -cells.bounds.y)
        return cells

    def _outcome(self, above: int) -> int:
        return self.number >> above & 1

    def __str__(self) -> str:
        return f"W{self.number}"


def parse(text: str) -> Wolfram | None:
    """The rule, or None if the text is not in this family's notation."""
    parts = re.fullmatch(r"(?:w|rule)([0-9]+)", text.lower())
    return Wolfram(int(parts[1])) if parts else None
