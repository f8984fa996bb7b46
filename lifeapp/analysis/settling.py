"""Showing that a pattern has become objects that never meet again, and since when."""

from collections import defaultdict

import numpy as np

from lifeapp.analysis.objects import LifeObject, objects_of
from lifeapp.analysis.orbit import USUAL_PERIOD, Orbit
from lifeapp.analysis.pieces import Piece, on_collision_course, points_of
from lifeapp.analysis.run import Run
from lifeapp.analysis.separation import Separator
from lifeapp.engines.evolution import Tick
from lifeapp.engines.light.board import Points, bitmap_of
from lifeapp.engines.light.logic import Logic

#: How far apart the parts of one machine, such as the corners of a glider loop, may stand.
_MACHINE_REACHES = (31, 63, 127, 511, 2047)
_EFFORT = 2000


def lasting_objects(run: Run, logic: Logic, age: int, period: int) -> list[LifeObject] | None:
    """The objects at that age, if each repeats for ever. `period` is that of the population."""
    live = run.cells(age).occupied()
    assert live.bounds
    origin = live.bounds[:2]
    pieces = lasting_pieces(points_of(live, origin), logic, run.start + age, period, run.tick)
    return None if pieces is None else objects_of(pieces, origin, run.tick)


def lasting_pieces(
    points: Points, logic: Logic, generation: int, period: int, tick: Tick
) -> list[Piece] | None:
    separator = Separator(logic, generation, tick, _EFFORT, max(USUAL_PERIOD, 4 * period))
    pieces = separator.separate(points)
    # A population period up to 4 suggests only free spaceships, so no large machine is sought.
    reaches = list(_MACHINE_REACHES) if period > 4 else []
    while True:
        active = {place for place, piece in enumerate(pieces) if not piece.orbit}
        unsettled = active or on_collision_course(pieces, tick)
        if not unsettled:
            return pieces
        if not reaches:
            return None
        pieces = separator.completed(pieces, unsettled, reaches.pop(0))


def settling_age(run: Run, objects: list[LifeObject], age: int) -> int:
    """The age since which the pattern has been just these objects, run backwards."""
    if not objects:
        return run.first_age(lambda earlier: not run.cells(earlier), age)
    x, y = objects[0].x, objects[0].y
    places: dict[Orbit, list[tuple[int, int]]] = defaultdict(list)
    for each in objects:
        assert each.orbit
        places[each.orbit].append((each.x - x, each.y - y))
    corners = {orbit: np.array(found)[:, None] for orbit, found in places.items()}

    def has_settled(earlier: int) -> bool:
        phases = [(orbit.points(earlier - age), found) for orbit, found in corners.items()]
        cells = run.cells(earlier)
        if cells.population != sum(len(shape) * len(found) for shape, found in phases):
            return False
        points = np.concatenate([(shape + found).reshape(-1, 2) for shape, found in phases])
        return bitmap_of(points, x, y) == cells.occupied()

    return run.first_age(has_settled, age)
