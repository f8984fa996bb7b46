"""How far apart two spaceships are, in lanes and in time."""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd
from typing import NamedTuple

import numpy as np

from lifeapp.analysis.geometry import clusters
from lifeapp.analysis.marks import base_rule
from lifeapp.analysis.objects import LifeObject, as_one_object, is_moving
from lifeapp.analysis.picking import object_at
from lifeapp.core.grid import HEXAGONAL
from lifeapp.core.numbers import readable
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import check_cancelled
from lifeapp.engines.light.board import bitmap_of

#: A glider's cells all touch, and the sparks of the common spaceships are two cells away.
_REACHES = (1, 2)


class Spacing(NamedTuple):
    """Of the second spaceship from the first."""

    #: To the right, as seen in the direction of flight. A glider's lanes are half-diagonals.
    lanes: int
    #: How long the first takes to draw level with where the second is now.
    generations: Fraction

    def __str__(self) -> str:
        side = "right" if self.lanes > 0 else "left"
        lane = f"{_amount(abs(self.lanes), 'lane')} to the {side}" if self.lanes else "same lane"
        if not self.generations:
            return f"{lane}, level"
        order = "ahead" if self.generations > 0 else "behind"
        return f"{lane}, {_amount(abs(self.generations), 'generation')} {order}"


def spaceships_at(pattern: Pattern, ends: Sequence[tuple[int, int]]) -> list[LifeObject | None]:
    """Also those that are so close to other things, or to each other, that they count as one."""
    rule, generation = pattern.rule, pattern.generation
    found = [object_at(pattern.cells, rule, *end, generation) for end in ends]
    places = [each.bounds for each in found if each]

    def spaceship(whole: LifeObject, end: tuple[int, int]) -> LifeObject | None:
        if is_moving(whole) and places.count(whole.bounds) == 1:
            return whole
        for reach in _REACHES:
            for piece in clusters(whole.shape, check_cancelled, reach):
                cells = bitmap_of(piece, whole.x, whole.y)
                if cells.bounds and cells.bounds.holds(*end):
                    ship = as_one_object(cells, base_rule(rule), generation)
                    if ship and is_moving(ship):
                        return ship
        return whole if is_moving(whole) else None

    return [each and spaceship(each, end) for each, end in zip(found, ends, strict=True)]


def spacing(first: LifeObject, second: LifeObject) -> Spacing | None:
    """None unless they are the same spaceship, in any phase, and fly the same way."""
    motion = first.motion
    if not motion or not motion.moves or motion != second.motion:
        return None
    dx, dy = motion.displacement
    skew = Fraction(motion.grid is HEXAGONAL, 2)

    def along(x: int, y: int) -> Fraction:
        return x * dx + y * dy - skew * (x * dy + y * dx)

    for age in range(motion.period):
        later = first.after(age)
        if np.array_equal(later.shape, second.shape):
            x, y = second.x - later.x, second.y - later.y
            lanes = (y * dx - x * dy) // gcd(dx, dy)
            return Spacing(lanes, age + motion.period * along(x, y) / along(dx, dy))
    return None


def _amount(number: Fraction | int, unit: str) -> str:
    if number == 1:
        return f"1 {unit}"
    whole, part = divmod(number, 1)
    return f"{readable(int(whole))}{f' and {part}' if part else ''} {unit}s"
