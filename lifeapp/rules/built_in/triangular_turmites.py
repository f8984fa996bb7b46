"""Turmites on triangles, as Tim Hutton emulates them in Golly: each cell holds two triangles.

A triangle's state is numbered like a cell's on squares, with the side that the turmite came in by
as its heading. A cell's state is that of its upper right triangle, then that of its lower left.
"""

from dataclasses import dataclass
from itertools import product

from lifeapp.core.appearance import Appearance
from lifeapp.core.diagram import Diagram
from lifeapp.rules import icons
from lifeapp.rules.built_in.turmites import NOBODY, Turmite, together

#: The cell, and then its neighbours: two beside the upper triangle, and two beside the lower.
_INPUTS = ((0, 0), (0, -1), (1, 0), (0, 1), (-1, 0))
#: The side of a triangle at which each of those neighbours lies. Side 0 is the diagonal.
_SIDES = (0, 1, 2, 1, 2)

#: For the upper and the lower triangle: the colour that it is left with, and who arrives.
Summary = tuple[tuple[int, int], tuple[int, int]]


@dataclass(frozen=True)
class TriangularTurmite:
    #: The rule for one triangle.
    turmite: Turmite

    @property
    def states(self) -> int:
        return self.turmite.states**2

    def _halves(self) -> list[tuple[int, int]]:
        return [divmod(state, self.turmite.states) for state in range(self.states)]

    def diagram(self) -> Diagram:
        left_behind, leaving = self.turmite.moves()
        halves = self._halves()

        def successors(summary: Summary, index: int) -> list[Summary]:
            (upper, lower), comes = summary, leaving[_SIDES[index]]
            if not index:
                return [((left_behind[a], comes[b]), (left_behind[b], comes[a])) for a, b in halves]
            if index < 3:
                return [((upper[0], together(upper[1], comes[b])), lower) for _, b in halves]
            return [(upper, (lower[0], together(lower[1], comes[a]))) for a, _ in halves]

        def outcome(summary: Summary) -> int:
            upper, lower = (self.turmite.state_with(*half) for half in summary)
            return upper * self.turmite.states + lower

        return Diagram.explored(_INPUTS, ((0, NOBODY), (0, NOBODY)), successors, outcome)

    def appearance(self) -> Appearance:
        colours, names, _ = self.turmite.appearance()
        upper = icons.NAMED["triangles"][1]
        pictures = [icons.coloured(upper, 0, *pair) for pair in product(colours, repeat=2)]
        return Appearance(
            tuple(colours[max(pair)] for pair in self._halves()),
            tuple(f"{a} above {b}" for a, b in product(names, repeat=2)),
            ((), *pictures[1:]),
        )
