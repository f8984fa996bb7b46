"""Making, joining, turning and comparing objects."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import hypot

import numpy as np
from numpy.typing import NDArray

from lifeapp.analysis import geometry
from lifeapp.analysis.objects import LifeObject
from lifeapp.analysis.orbit import orbit_of
from lifeapp.engines.evolution import untimed
from lifeapp.engines.light.board import Points, shifted
from lifeapp.engines.light.logic import Logic


def object_of(points: Points, x: int, y: int) -> LifeObject:
    """The points, moved by (x, y), as an object of which nothing more is known."""
    corner = points.min(axis=0)
    left, top = corner.tolist()
    return LifeObject(x + left, y + top, (points - corner)[np.lexsort(points.T)], None)


def joined(objects: Sequence[LifeObject]) -> LifeObject:
    x, y = objects[0].x, objects[0].y
    return object_of(np.concatenate([shifted(o.shape, o.x - x, o.y - y) for o in objects]), x, y)


def groups(objects: Sequence[LifeObject], gap: int) -> Iterator[list[LifeObject]]:
    """The objects, grouped with those whose bounds are no further away than `gap`."""
    if not objects:
        return
    x, y = objects[0].x, objects[0].y
    boxes = geometry.boxes_around(*(each.bounds.moved(-x, -y) for each in objects))
    pairs = geometry.near_pairs(boxes, untimed, gap)
    order, spans = geometry.connected(len(objects), *pairs, untimed)
    for start, end in spans:
        yield [objects[place] for place in order[start:end].tolist()]


def turned(found: LifeObject, turn: NDArray[np.int64]) -> LifeObject:
    """About the origin, which it must be near."""
    assert found.orbit
    return repeating(shifted(found.shape, found.x, found.y) @ turn, found.orbit.logic)


def repeating(points: Points, logic: Logic) -> LifeObject:
    """The points as an object, with its orbit if it has one."""
    cells = object_of(points, 0, 0)
    return replace(cells, orbit=orbit_of(cells.shape, logic, 0))


def middle(found: LifeObject) -> tuple[int, int]:
    x, y, width, height = found.bounds
    return x + width // 2, y + height // 2


def apart(first: LifeObject, second: LifeObject) -> float:
    (x, y), (other_x, other_y) = middle(first), middle(second)
    return hypot(x - other_x, y - other_y)


def is_same(first: LifeObject, second: LifeObject) -> bool:
    return first.bounds == second.bounds and first.shape.tobytes() == second.shape.tobytes()
