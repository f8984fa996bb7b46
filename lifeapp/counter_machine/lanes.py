"""The plan's coordinates, in which gliders fly straight up, down, left and right.

The cell (x, y) is the point (x + y, x - y), so right is south-east and up is north-east.
Only points whose coordinates have an even sum are cells.
"""

from collections.abc import Iterable
from typing import NamedTuple

from lifeapp.core.bitmap import Bitmap

Point = tuple[int, int]

RIGHT, UP, LEFT, DOWN = (1, 0), (0, 1), (-1, 0), (0, -1)


class Lane(NamedTuple):
    heading: Point
    #: The middle of a glider's path is half a step beyond this u, or this v if it is level.
    at: int

    @property
    def is_level(self) -> bool:
        return self.heading[1] == 0

    def point(self, along: int) -> Point:
        return (along, self.at) if self.is_level else (self.at, along)

    def shifted(self, steps: int) -> "Lane":
        return Lane(self.heading, self.at + steps)

    def moved(self, du: int, dv: int) -> "Lane":
        return self.shifted(dv if self.is_level else du)


def to_points(cells: Iterable[Point]) -> frozenset[Point]:
    return frozenset((x + y, x - y) for x, y in cells)


def to_cell(u: int, v: int) -> Point:
    return (u + v) // 2, (u - v) // 2


def to_bitmap(points: Iterable[Point]) -> Bitmap:
    return Bitmap.of(to_cell(u, v) for u, v in points)
