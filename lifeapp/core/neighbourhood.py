"""Neighbourhoods: the nearby cells that decide a cell's next state, on each grid."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product

from lifeapp.core.cells import Cell
from lifeapp.core.grid import CUBIC, HEXAGONAL, LINE, SQUARE, TRIANGULAR, Grid


@dataclass(frozen=True)
class Neighbourhood:
    name: str
    #: The letters that select it at the end of a rule's spelling, like the H of B2/S34H.
    suffix: str
    grid: Grid = field(repr=False)
    #: (dx, dy, dz), in reading order. For triangles, those of one that points down.
    offsets: Sequence[Cell] = field(compare=False, repr=False)
    #: Whether it is one of Larger than Life's own, which the kernels of range 1 cannot count.
    is_extended: bool = field(default=False, repr=False)

    @property
    def size(self) -> int:
        return len(self.offsets)

    def around(self, cell: Cell) -> list[Cell]:
        x, y, z = cell
        if self.grid is TRIANGULAR and (x + y) % 2:
            return [(x + dx, y - dy, z) for dx, dy, _ in self.offsets]
        return [(x + dx, y + dy, z + dz) for dx, dy, dz in self.offsets]

    def having(self, cell: Cell) -> list[Cell]:
        """The cells that have this one as a neighbour: `around`, unless the shape is asymmetric."""
        x, y, z = cell
        if self.grid is TRIANGULAR:
            return [
                (x - dx, y + dy if (x + y + dx + dy) % 2 else y - dy, z)
                for dx, dy, _ in self.offsets
            ]
        return [(x - dx, y - dy, z - dz) for dx, dy, dz in self.offsets]


def _flat(name: str, suffix: str, grid: Grid, picture: str) -> Neighbourhood:
    rows = picture.split()
    offsets = [
        (x - len(row) // 2, y - 1, 0)
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
        if mark == "O"
    ]
    return Neighbourhood(name, suffix, grid, tuple(offsets))


MOORE = _flat("Moore", "", SQUARE, "OOO O.O OOO")
VON_NEUMANN = _flat("von Neumann", "V", SQUARE, ".O. O.O .O.")
HEXAGON = _flat("Hexagonal", "H", HEXAGONAL, "OO. O.O .OO")
ROW_ABOVE = _flat("Row above", "", LINE, "OOO ... ...")

OF_TRIANGLES = (
    _flat("Edges and vertices", "L", TRIANGULAR, "OOOOO OO.OO .OOO."),
    _flat("Edges", "LE", TRIANGULAR, "..O.. .O.O. ....."),
    _flat("Vertices", "LV", TRIANGULAR, "OO.OO O...O .OOO."),
    _flat("Inner", "LI", TRIANGULAR, "O.O.O .O.O. ..O.."),
    _flat("Outer", "LO", TRIANGULAR, ".O.O. O...O .O.O."),
    _flat("Biohazard", "LB", TRIANGULAR, ".OOO. OO.OO .O.O."),
    _flat("Radiation", "LR", TRIANGULAR, "O...O ..... ..O.."),
)

_CUBE = [(dx, dy, dz) for dz, dy, dx in product((-1, 0, 1), repeat=3) if dx or dy or dz]

OF_CUBES = tuple(
    Neighbourhood(name, suffix, CUBIC, tuple(offsets))
    for name, suffix, offsets in (
        ("Moore", "", _CUBE),
        ("Faces", "F", [step for step in _CUBE if step.count(0) == 2]),
        ("Corners", "C", [step for step in _CUBE if step.count(0) == 0]),
        ("Edges", "E", [step for step in _CUBE if step.count(0) == 1]),
        ("Hexahedral", "H", [step for step in _CUBE if step.count(0) == 2 or not sum(step)]),
    )
)
