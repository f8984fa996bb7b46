"""The object under a click, found without looking at the rest of the pattern."""

from dataclasses import replace

import numpy as np

from lifeapp.analysis.marks import base_rule, live_cells
from lifeapp.analysis.objects import LifeObject, as_one_object, find_objects, hindered, is_moving
from lifeapp.core.cells import Cells
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.engines.evolution import untimed
from lifeapp.engines.light.board import shifted

#: The distances from a click that are searched in turn, and the most cells among which to search.
_RADII = (20, 56, 160)
_MAX_CELLS = 1500
_EFFORT = 12
_MACHINE_RADIUS = 100
#: An object is taken to be whole if it is this far inside the part that was looked at.
_CLEARANCE = 12


def object_at(cells: Cells, rule: Rule, x: int, y: int, generation: int = 0) -> LifeObject | None:
    """The object with a cell at or next to (x, y), or else one whose bounds hold that place."""
    live, found = live_cells(cells, rule).occupied(), None
    clearance = _CLEARANCE + 2 * (rule.distance - 1)
    for radius in _RADII:
        window = Rect(x, y, 1, 1).grown(radius)
        near = live.cropped(window)
        if found and near.population > _MAX_CELLS:
            break
        objects = find_objects(near, base_rule(rule), generation, untimed, _EFFORT)
        around = [each for each in objects if each.bounds.grown(1).holds(x, y)]
        if not around:
            return None
        found = min(around, key=lambda each: _distance(each, x, y))
        surroundings = found.bounds.grown(clearance)
        if live.cropped(surroundings) - near:
            # The object may only seem to repeat, because the window cut off cells near it.
            found = replace(found, orbit=None)
            continue
        # Active neighbours that the window cuts short may be part of the object, so look further.
        partners = [each.bounds for each in objects if not each.orbit]
        touching = [each for each in partners if each.intersection(surroundings)]
        if not any(live.cropped(each.grown(clearance)) - near for each in touching):
            break
    return found and hindered([found], cells.cropped(window.grown(clearance)), rule)[0]


def whole_at(cells: Cells, rule: Rule, x: int, y: int, generation: int = 0) -> LifeObject | None:
    """Like `object_at`, but all of a gun or of one of the library's parts."""
    found = object_at(cells, rule, x, y, generation)
    if not found or is_moving(found):
        return found
    near = live_cells(cells, rule).occupied().cropped(Rect(x, y, 1, 1).grown(_MACHINE_RADIUS))
    if near.population > _MAX_CELLS:
        return found
    from lifeapp.analysis.circuits.parts import machine_at

    objects = find_objects(near, base_rule(rule), generation, untimed, _EFFORT)
    return machine_at(found, objects, base_rule(rule), generation) or found


def held_object(cells: Cells, rule: Rule, generation: int) -> LifeObject | None:
    """The live ones of some picked cells as one object, if they repeat as a whole or are a gun."""
    live, rule = live_cells(cells, rule).occupied(), base_rule(rule)
    if not live:
        return None
    if found := as_one_object(live, rule, generation):
        return found
    from lifeapp.analysis.circuits.guns import as_gun

    return as_gun(live, rule, generation)


def _distance(found: LifeObject, x: int, y: int) -> int:
    return int(np.abs(shifted(found.shape, found.x - x, found.y - y)).sum(axis=1).min())
