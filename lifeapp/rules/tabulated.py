"""A rule of any number of states that is defined by a decision diagram, and known by a name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from lifeapp.core.appearance import Appearance
from lifeapp.core.diagram import Diagram
from lifeapp.core.neighbourhood import MOORE, Neighbourhood
from lifeapp.core.rule import Rule

_AS_THE_THEME = Appearance()

#: Gives the number and text of the line of a table that matches the states at each (dx, dy).
LineFinder = Callable[[Mapping[tuple[int, int], int]], tuple[int, str] | None]


@dataclass(frozen=True, repr=False)
class Tabulated(Rule):
    name: str
    #: The text of its .rule file, from which it can be made again. Empty if it is built in.
    text: str
    _diagram: Diagram = field(compare=False)
    #: It must hold every input of the diagram but the cell itself.
    neighbourhood: Neighbourhood = field(compare=False, default=MOORE)
    appearance: Appearance = field(compare=False, default=_AS_THE_THEME)
    #: The file that `text` was read from, if it was a file of its own.
    path: Path | None = field(compare=False, default=None)
    _line_for: LineFinder | None = field(compare=False, default=None)

    @property
    def diagram(self) -> Diagram:
        return self._diagram

    @property
    def states(self) -> int:
        return self.diagram.states

    def next_state(self, state: int, neighbours: Sequence[int], phase: int) -> int:
        cells = (*neighbours, state)
        return self.diagram.outcome([cells[index] for index in self._order])

    def transition(self, state: int, neighbours: Sequence[int]) -> tuple[int, str] | None:
        """The number and text of the line that decides a cell's next state.

        None if no line matches, so that the cell stays as it is, or if the rule is not a table.
        """
        cells = dict(zip(self._places, (*neighbours, state), strict=True))
        return self._line_for(cells) if self._line_for else None

    @property
    def _places(self) -> list[tuple[int, int]]:
        return [(dx, dy) for dx, dy, _ in self.neighbourhood.offsets] + [(0, 0)]

    @cached_property
    def _order(self) -> list[int]:
        return [self._places.index(place) for place in self.diagram.inputs]

    def __str__(self) -> str:
        return self.name
