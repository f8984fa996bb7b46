"""Where objects are at any generation, if nothing disturbs them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from lifeapp.analysis.objects import LifeObject
from lifeapp.analysis.pieces import Piece
from lifeapp.core.motion import AT_REST, Motion
from lifeapp.core.rect import Rect
from lifeapp.render.camera import Camera, Place
from lifeapp.render.shape import XY, CellShape

#: Distances are capped at this before they become floats.
_FAR = Fraction(2**60)


@dataclass(frozen=True, eq=False)
class Spots:
    """The boxes of objects or groups that move alike. Each holds every phase, so it is steady."""

    generation: int
    motion: Motion
    origin: XY
    #: A row of (left, top, right, bottom) for each object or group, in cells from the origin.
    boxes: NDArray[np.float64]

    def bounds(self, generation: int) -> Rect:
        age = generation - self.generation
        dx, dy = (age * step // self.motion.period for step in self.motion.displacement)
        low, high = self.boxes[:, :2].min(axis=0), self.boxes[:, 2:].max(axis=0)
        area = Rect.spanning(*map(math.floor, low), *map(math.ceil, high))
        return area.moved(self.origin[0] + dx, self.origin[1] + dy)

    def on_screen(self, camera: Camera, shape: CellShape, generation: int) -> NDArray[np.float64]:
        """A row of (middle x, middle y, half width, half height) for each, in pixels."""
        start = shape.centre(*self.origin)
        travel = travelled(shape, self.motion, generation - self.generation)
        offset = [
            float(min(max(Fraction(place + way - seen), -_FAR), _FAR))
            for place, way, seen in zip(start, travel, (camera.x, camera.y), strict=True)
        ]
        steps = (Motion(1, step) for step in ((1, 0), (0, 1)))
        axes = np.array([travelled(shape, step, 1) for step in steps], float)
        low, high, scale = self.boxes[:, :2], self.boxes[:, 2:], 2**camera.zoom
        middles = ((low + high) / 2 @ axes + offset) * scale + (camera.width / 2, camera.height / 2)
        return np.hstack([middles, (high - low + 1) / 2 * np.diag(axes) * scale])

    def identities(self) -> list[tuple[int, int]]:
        """For each box, a key that is the same at whatever generation its object is found."""
        period, (dx, dy), _ = self.motion
        x = 2 * (self.origin[0] * period - dx * self.generation)
        y = 2 * (self.origin[1] * period - dy * self.generation)
        sums = ((self.boxes[:, :2] + self.boxes[:, 2:]) * period).tolist()
        return [(x + round(across), y + round(down)) for across, down in sums]


def travelled(shape: CellShape, motion: Motion, generations: int) -> Place:
    """How far an even motion goes across the drawn plane in that many generations."""
    (x0, y0), (x1, y1) = shape.centre(0, 0), shape.centre(*motion.displacement)
    periods = Fraction(generations, motion.period)
    return (x1 - x0) * periods, (y1 - y0) * periods


def spots_of(things: Iterable[Sequence[LifeObject]], generation: int) -> tuple[Spots, ...]:
    """The Spots for each motion. Each of `things` is one object that repeats, or a group."""
    alike = defaultdict(list)
    for thing in things:
        motion = thing[0].motion
        assert motion
        alike[motion if motion.moves else AT_REST].append(thing)
    spots = []
    for motion, found in alike.items():
        origin = found[0][0].x, found[0][0].y
        boxes = np.array([_box(thing, *origin) for thing in found], float)
        spots.append(Spots(generation, motion, origin, boxes))
    return tuple(spots)


def _box(thing: Sequence[LifeObject], x: int, y: int) -> tuple[float, ...]:
    pieces = (Piece(each.x - x, each.y - y, each.shape, each.orbit) for each in thing)
    lefts, tops, rights, bottoms = zip(*(piece.box for piece in pieces), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
