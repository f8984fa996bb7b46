"""Which objects keep clear of obstacles, and so run just as the base rule says."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce

import numpy as np

from lifeapp.analysis import geometry
from lifeapp.analysis.orbit import Orbit
from lifeapp.analysis.pieces import fits, points_of
from lifeapp.core.cells import Cells
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.engines.evolution import Tick
from lifeapp.rules.marked import Investigator


def clearance(obstacles: Cells, rule: Rule) -> int:
    """Live cells that are further than this from the obstacles are not affected by them.

    An obstacle that only kills acts on its neighbours. Others also affect births between.
    """
    only_kill = not isinstance(rule.unbounded, Investigator) or all(
        layer.state == Investigator.FROM_HISTORY[-1] for layer in obstacles.layers
    )
    return rule.distance * (1 if only_kill else 2)


def is_near(obstacles: Cells, distance: int, x: int, y: int, orbit: Orbit) -> bool:
    """Whether the bounds of any phase of one period come within that distance of an obstacle."""
    box = reduce(Rect.union, (board.bounds for board in orbit.boards))
    return bool(obstacles.cropped(box.moved(x, y).grown(distance)))


def ever_near(
    obstacles: Cells, distance: int, orbits: Sequence[tuple[int, int, Orbit]], tick: Tick
) -> bool:
    """Whether any (x, y, orbit) may ever come within that distance. True if that is unknown."""
    places = obstacles.occupied()
    assert places.bounds
    left, top, _, _ = places.bounds
    if not fits(places) or any(
        max(abs(x - left), abs(y - top)) > geometry.MAX_SPAN for x, y, _ in orbits
    ):
        return True
    targets = np.tile(points_of(places, (left, top)), 2).astype(np.float64)
    by_velocity = defaultdict(list)
    for x, y, orbit in orbits:
        by_velocity[orbit.velocity].append(np.add(orbit.box, (x - left, y - top) * 2))
    margin = distance - geometry.REACH
    return any(
        len(geometry.reached(geometry.grown(np.array(boxes), margin), targets, [velocity], tick))
        for velocity, boxes in by_velocity.items()
    )
