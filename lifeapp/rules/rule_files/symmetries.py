"""The neighbourhoods of rule tables, and the symmetries that each allows."""

from typing import NamedTuple

from lifeapp.core.neighbourhood import HEXAGON, MOORE, VON_NEUMANN, Neighbourhood

_COMPASS = {
    "C": (0, 0),
    "N": (0, -1),
    "NE": (1, -1),
    "E": (1, 0),
    "SE": (1, 1),
    "S": (0, 1),
    "SW": (-1, 1),
    "W": (-1, 0),
    "NW": (-1, -1),
}

PERMUTE = "permute"


def offsets(points: str) -> tuple[tuple[int, int], ...]:
    """The (dx, dy) of each point of the compass in a list such as "C,N,E"."""
    return tuple(_COMPASS[point] for point in points.split(","))


class Layout(NamedTuple):
    neighbourhood: Neighbourhood
    #: The cells in the order in which a transition lists them.
    points: str
    #: For each symmetry, its number of turns, and whether each is also mirrored.
    symmetries: dict[str, tuple[int, bool]]

    @property
    def size(self) -> int:
        return self.points.count(",") + 1

    def orders(self, symmetry: str) -> list[list[int]]:
        """The rearrangements of a transition's inputs that the symmetry stands for."""
        turns, mirrored = self.symmetries[symmetry]
        ring = self.size - 1
        return [
            [0, *(1 + (start + direction * step) % ring for step in range(ring))]
            for direction in ((1, -1) if mirrored else (1,))
            for start in range(0, ring, ring // turns)
        ]


_ANY = {"none": (1, False), PERMUTE: (1, False)}
_SQUARE = _ANY | {
    "rotate4": (4, False),
    "rotate4reflect": (4, True),
    "reflect_horizontal": (1, True),
}
_MOORE = _SQUARE | {"rotate8": (8, False), "rotate8reflect": (8, True)}
_HEXAGONAL = _ANY | {
    "rotate2": (2, False),
    "rotate3": (3, False),
    "rotate6": (6, False),
    "rotate6reflect": (6, True),
}

LAYOUTS = {
    "vonNeumann": Layout(VON_NEUMANN, "C,N,E,S,W", _SQUARE),
    "Moore": Layout(MOORE, "C,N,NE,E,SE,S,SW,W,NW", _MOORE),
    "hexagonal": Layout(HEXAGON, "C,N,E,SE,S,W,NW", _HEXAGONAL),
    # With two neighbours, a reflection is a half turn.
    "oneDimensional": Layout(VON_NEUMANN, "C,W,E", _ANY | {"reflect": (2, False)}),
}
