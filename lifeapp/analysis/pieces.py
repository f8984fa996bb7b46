"""Pieces of a generation: the working form of objects, in small coordinates from an origin."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from lifeapp.analysis import geometry
from lifeapp.analysis.geometry import Boxes, Vector
from lifeapp.analysis.orbit import FloatBox, Orbit
from lifeapp.core.arrays import to_points
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.errors import LimitError
from lifeapp.core.grid import SQUARE
from lifeapp.engines.evolution import Tick
from lifeapp.engines.light.board import Points, shape_key, shifted

MAX_CELLS = 300_000


class Piece(NamedTuple):
    x: int
    y: int
    #: The cells, measured from (x, y), the corner of their bounds, in reading order.
    shape: Points
    orbit: Orbit | None

    @classmethod
    def of(cls, points: Points) -> "Piece":
        """A piece of these cells, with no orbit yet."""
        corner = points.min(axis=0)
        return cls(int(corner[0]), int(corner[1]), points - corner, None)

    @property
    def points(self) -> Points:
        return shifted(self.shape, self.x, self.y)

    @property
    def velocity(self) -> Vector:
        return self.orbit.velocity if self.orbit else (0.0, 0.0)

    @property
    def box(self) -> FloatBox:
        left, top, right, bottom = self.orbit.box if self.orbit else (0, 0, *self.shape.max(0))
        return self.x + left, self.y + top, self.x + right, self.y + bottom

    def parts(self, tick: Tick) -> list["Piece"]:
        if self.orbit is None:
            return [self]
        parts = self.orbit.parts(tick)
        return [Piece(self.x + x, self.y + y, each.points(), each) for x, y, each in parts]


def fits(live: Bitmap) -> bool:
    """Whether the cells are few and close enough to be separated into pieces."""
    bounds = live.bounds
    return not bounds or (live.population <= MAX_CELLS and max(bounds[2:]) <= geometry.MAX_SPAN)


def points_of(live: Bitmap, origin: tuple[int, int]) -> Points:
    if not fits(live):
        raise LimitError(
            f"Objects are told apart among at most {MAX_CELLS:,} cells, within 2^36 of each other."
        )
    x, y = live.bounds[:2] if live.bounds else origin
    return shifted(np.stack(to_points(live), axis=1), x - origin[0], y - origin[1])


def canonical_form(live: Bitmap) -> bytes:
    """A key that is equal for square cells that differ only in place, turn or reflection."""
    xs, ys = to_points(live)
    return min(shape_key(np.stack(each.apply(xs, ys), axis=1)) for each in SQUARE.symmetries)


def boxes_of(pieces: Iterable[Piece]) -> Boxes:
    return np.array([piece.box for piece in pieces], float).reshape(-1, 4)


def on_collision_course(pieces: Sequence[Piece], tick: Tick) -> set[int]:
    """The indices of pieces whose boxes will touch one that moves differently."""
    boxes, threatened, by_velocity = boxes_of(pieces), set(), defaultdict(list)
    reach = next((piece.orbit.logic.reach for piece in pieces if piece.orbit), geometry.REACH)
    for index, piece in enumerate(pieces):
        by_velocity[piece.velocity].append(index)
    for first, second in combinations(by_velocity.items(), 2):
        for (velocity, movers), (other, targets) in ((first, second), (second, first)):
            move = geometry.minus(velocity, other)
            hits = geometry.reached(boxes[movers], boxes[targets], [move], tick, reach)
            if not len(hits):
                break
            threatened |= {targets[hit] for hit in hits}
    return threatened


def points_in(pieces: Iterable[Piece]) -> Points:
    """The cells of all the pieces, in reading order."""
    points = np.concatenate([np.empty((0, 2), np.int64), *(each.points for each in pieces)])
    return points[np.lexsort(points.T)]
