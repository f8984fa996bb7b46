"""When and where the parts of a pattern stop evolving as each would alone."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from math import ceil, floor, lcm
from typing import NamedTuple

import numpy as np

from lifeapp.analysis.geometry import SLACK
from lifeapp.analysis.objects import (
    LifeObject,
    bitmap_after,
    is_moving,
    points_after,
)
from lifeapp.analysis.orbit import Orbit
from lifeapp.analysis.pieces import points_of
from lifeapp.analysis.run import Run
from lifeapp.analysis.settling import lasting_objects
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.rect import Rect
from lifeapp.engines.evolution import Tick, untimed
from lifeapp.engines.light.board import Board, Points, bitmap_of

#: The age at which surroundings that were still changing are first looked at again.
_SECOND_LOOK = 64


class Contact(NamedTuple):
    #: The first generation that differs from what the parts would give alone.
    generation: int
    #: The bounds of the cells that differ.
    place: Rect
    #: All the live cells, one generation earlier.
    before: Bitmap


class NoContact(Enum):
    #: Proved from periods and velocities.
    NEVER = auto()
    #: The surroundings were still changing at the horizon.
    NOT_YET = auto()


def first_contact(held: LifeObject, rest: Run, horizon: int) -> Contact | NoContact:
    """When `held` first meets the rest, which is run until it is objects that repeat for ever."""
    age, next_look, reach = 0, 0, _orbit(held).logic.reach
    while age <= horizon:
        rest.tick()
        live, now, generation = rest.cells(age).occupied(), held.after(age), rest.start + age
        if not live:
            return NoContact.NEVER
        if age >= next_look:
            next_look = max(2 * age, _SECOND_LOOK)
            if others := lasting_objects(rest, _orbit(held).logic, age, 1):
                return contact_with(now, others, generation, rest.tick) or NoContact.NEVER
        gap = _clearance(now.bounds, live, reach, reach * horizon)
        if gap < reach:
            near = points_of(live.cropped(now.bounds.grown(reach)), (now.x, now.y))
            if place := _disturbance(now, 0, near, generation):
                return Contact(generation + 1, place, live | now.bitmap)
        # Nothing is faster than light, so each generation closes the gap by `reach` at most.
        age += max(1, gap // reach)
    return NoContact.NOT_YET


def contact_with(
    held: LifeObject, others: Sequence[LifeObject], generation: int, tick: Tick = untimed
) -> Contact | None:
    """The first contact of `held` with objects that repeat and never meet. None means never."""
    meeting = _meeting(held, others, generation, tick)
    return _contact([held, *others], generation, *meeting) if meeting else None


def contact_among(objects: Sequence[LifeObject], generation: int, tick: Tick) -> Contact | None:
    """The first contact between any spaceship and the other objects, which must all repeat."""
    meetings = (
        _meeting(ship, [each for each in objects if each is not ship], generation, tick)
        for ship in objects
        if is_moving(ship)
    )
    first = min(filter(None, meetings), default=None)
    return _contact(objects, generation, *first) if first else None


def _meeting(
    held: LifeObject, others: Sequence[LifeObject], generation: int, tick: Tick
) -> tuple[int, Rect] | None:
    """The last undisturbed age, and the place. Only ages at which boxes are close are tried."""
    passings = []
    for other in others:
        tick()
        if ages := _close_ages(held, other):
            passings.append((ages, other))
    for age in _in_order([ages for ages, _ in passings]):
        tick()
        # An object of the same velocity stays near at every age, not only those in its range.
        near = [
            points_after(other, age, held)
            for ages, other in passings
            if age in ages or _orbit(other).velocity == _orbit(held).velocity
        ]
        if place := _disturbance(held, age, np.concatenate(near), generation):
            return age, place
    return None


def _close_ages(held: LifeObject, other: LifeObject) -> range:
    """The ages when two objects' boxes are within reach; one joint period if they move alike."""
    mine, theirs = _orbit(held), _orbit(other)
    spans, reach = [], mine.logic.reach
    for axis, distance in enumerate((other.x - held.x, other.y - held.y)):
        least = distance + theirs.box[axis] - mine.box[axis + 2] - reach - SLACK
        most = distance + theirs.box[axis + 2] - mine.box[axis] + reach + SLACK
        if speed := mine.velocity[axis] - theirs.velocity[axis]:
            spans.append(sorted((least / speed, most / speed)))
        elif not least <= 0 <= most:
            return range(0)
    if not spans:
        return range(lcm(mine.period, theirs.period))
    starts, ends = zip(*spans, strict=True)
    return range(max(0, ceil(max(starts))), floor(min(ends)) + 1)


def _in_order(ranges: list[range]) -> Iterator[int]:
    done = 0
    for each in sorted(ranges, key=lambda each: each.start):
        yield from range(max(done, each.start), each.stop)
        done = max(done, each.stop)


def _disturbance(held: LifeObject, age: int, near: Points, generation: int) -> Rect | None:
    """Where the object and the `near` cells overlap, or change each other's next generation.

    `near` is measured from the object's corner at age 0.
    """
    orbit = _orbit(held)
    own = orbit.points(age)
    both, stride, x, y = board = Board.of(np.concatenate([own, near]), orbit.logic.reach)
    mine = sum(1 << (down - y) * stride + across - x for across, down in own.tolist())
    if both.bit_count() < len(own) + len(near):
        shared = set(map(tuple, own.tolist())) & set(map(tuple, near.tolist()))
        return bitmap_of(np.array(list(shared)), held.x, held.y).bounds
    joint, *alone = (
        orbit.logic.step(bits, stride, generation + age) for bits in (both, mine, both ^ mine)
    )
    differing = joint ^ (alone[0] | alone[1]) | alone[0] & alone[1]
    return board._replace(bits=differing).bounds.moved(held.x, held.y) if differing else None


def _contact(objects: Sequence[LifeObject], generation: int, age: int, place: Rect) -> Contact:
    return Contact(generation + age + 1, place, bitmap_after(objects, age))


def _clearance(area: Rect, live: Bitmap, least: int, most: int) -> int:
    """A margin around the area that is free of cells: at least half of the widest, or `most`."""
    gap = 0
    for wider in (least << doublings for doublings in range(most.bit_length())):
        if live.cropped(area.grown(wider)):
            break
        gap = wider
    return gap


def _orbit(found: LifeObject) -> Orbit:
    assert found.orbit
    return found.orbit
