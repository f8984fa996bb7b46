"""A gun as one object, which can be picked up, moved and run backwards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np

from lifeapp.analysis.circuits.local_run import BoardArea, LocalRun, Overflow
from lifeapp.analysis.circuits.recording import Recording
from lifeapp.analysis.circuits.shapes import groups, joined, object_of
from lifeapp.analysis.objects import MAX_SIDE, LifeObject, is_moving
from lifeapp.analysis.orbit import Orbit
from lifeapp.analysis.pieces import points_of
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.progress import check_cancelled
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.engines.light.board import Board, Points, shifted
from lifeapp.engines.light.logic import logic_of

#: A gun must be repeating by this age, with its stream at the rim.
_LONGEST_WAIT = 1200
_MARGIN = 20
#: A gun may differ from its cycle by this share of its cells, such as a glider that is left out.
_MOST_DIFFERENT = 0.25
#: The gaps between objects that are tried in turn, to find all that belongs to one gun.
_GAPS = (3, 5, 6, 7, 8, 9, 10, 12, 14, 17, 21, 26)
_WIDEST_JOINT = 10
_MOST_CELLS = 3000


class Emission(NamedTuple):
    #: The first age at which the spaceship is clear of the gun. Another follows every period.
    age: int
    #: As it is then, with its place counted from the gun's corner.
    ship: LifeObject


@dataclass(frozen=True, eq=False)
class Gun(LifeObject):
    """Its orbit is that of the mechanism. Its shape also has any spaceships picked up with it."""

    emissions: tuple[Emission, ...]

    @property
    def label(self) -> str:
        return "gun"

    @property
    def heading(self) -> tuple[int, int]:
        return self.emissions[0].ship.heading

    def after(self, generations: int) -> LifeObject:
        """Earlier, its spaceships go back in. The result is only cells, with no orbit."""
        assert self.orbit
        pieces = [self.orbit.points(generations)]
        for first, ship in self.emissions:
            for age in range(first, generations + 1, self.orbit.period):
                check_cancelled()
                later = ship.after(generations - age)
                pieces.append(shifted(later.shape, later.x, later.y))
        return object_of(np.concatenate(pieces), self.x, self.y)


def as_gun(live: Bitmap, rule: Rule, generation: int) -> Gun | None:
    """The cells as a gun, if they stay in place, repeat, and send out spaceships."""
    logic, bounds = logic_of(rule), live.bounds
    if not logic or not bounds or max(bounds[2:]) > MAX_SIDE or live.population > _MOST_CELLS:
        return None
    shape = object_of(points_of(live, bounds[:2]), 0, 0).shape
    gun = _gun(shape.tobytes(), rule.unbounded, generation % logic.background_period)
    return gun and replace(gun, x=bounds.x, y=bounds.y)


def gun_around(
    seed: LifeObject, objects: Sequence[LifeObject], rule: Rule, generation: int
) -> tuple[Gun, list[LifeObject]] | None:
    """The gun that one of the objects belongs to, and the objects that it consists of."""
    around = seed.bounds.grown(MAX_SIDE // 2)
    objects = [each for each in objects if each.bounds.intersection(around)]
    standing = [each for each in objects if each is seed or not is_moving(each)]
    tried, best = 0, None
    for gap in _GAPS:
        if best and gap > _WIDEST_JOINT:
            break
        group = next(each for each in groups(standing, gap) if seed in each)
        if len(group) == tried or all(each.orbit for each in group):
            continue
        tried, area = len(group), joined(group).bounds
        group += [o for o in objects if o not in group and o.bounds.intersection(area)]
        if gun := as_gun(joined(group).bitmap, rule, generation):
            gun, group = _without_bystanders(gun, group, rule, generation)
            # A close neighbour that thins out the stream belongs to it, as in the period-60 gun.
            if seed in group and (not best or _rate(gun) < _rate(best[0])):
                best = gun, group
    return best


def _rate(gun: Gun) -> float:
    return len(gun.emissions) / (gun.period or 1)


def _without_bystanders(
    gun: Gun, group: list[LifeObject], rule: Rule, generation: int
) -> tuple[Gun, list[LifeObject]]:
    """Without the objects that stand near the gun and are never touched."""
    assert gun.orbit
    whole = gun.orbit

    def is_untouched(each: LifeObject) -> bool:
        if not each.orbit or is_moving(each):
            return False
        around = each.bounds.grown(whole.logic.reach).moved(-gun.x, -gun.y)
        counts = (_count_in(around, whole.points(age)) for age in range(whole.period))
        return all(n == len(each.orbit.points(age)) for age, n in enumerate(counts))

    needed = [each for each in group if not is_untouched(each)]
    smaller = len(needed) < len(group) and as_gun(joined(needed).bitmap, rule, generation)
    return (smaller, needed) if smaller else (gun, group)


def _count_in(area: Rect, points: Points) -> int:
    return int(((points >= area[:2]) & (points < (area.right, area.bottom))).all(axis=1).sum())


@lru_cache(maxsize=64)
def _gun(packed: bytes, rule: Rule, parity: int) -> Gun | None:
    shape = np.frombuffer(packed, np.int64).reshape(-1, 2)
    layout = BoardArea(Rect(0, 0, *(shape.max(axis=0) + 1).tolist()).grown(_MARGIN), rule)
    first = layout.bits(shape, 0, 0)
    run = Recording(layout, first, parity)
    try:
        while not run.cycle and run.age < _LONGEST_WAIT:
            check_cancelled()
            run.step()
    except Overflow:
        return None
    if not run.cycle or not run.exits or run.exits[-1][0] <= run.cycle.start:
        return None
    period = len(run.cycle)
    while run.age % period:
        run.step()
    phases, emissions = _mechanism(LocalRun(layout, run.bits, parity), period)
    emissions = [_earliest(each, period, first, layout) for each in emissions]
    orbit = Orbit(layout.logic, parity, _boards(phases, layout), 0, 0)
    gun = Gun(0, 0, shape, orbit, tuple(emissions))
    different = (layout.bits_of(gun.after(0)) ^ first).bit_count()
    return gun if different <= _MOST_DIFFERENT * len(shape) else None


def _mechanism(run: LocalRun, period: int) -> tuple[list[int], list[Emission]]:
    """One cycle without the spaceships that have got clear, and when each of those does."""
    layout, phases, emissions = run.layout, [], []
    for _ in range(period):
        phases.append(run.bits)
        run.step()
    whole = phases.copy()
    for left_at, ship in run.exits:
        for back in count(1):
            check_cancelled()
            phase, bits = (left_at - back) % period, layout.bits_of(ship.after(-back))
            # Near the rim, the spaceships of a dense stream may be within reach of each other.
            if layout.spread(bits, 1 if back < 2 * _MARGIN else 2) & whole[phase] != bits:
                emissions.append(Emission((phase + 1) % period, ship.after(1 - back)))
                break
            phases[phase] &= ~bits
    return phases, emissions


def _earliest(emission: Emission, period: int, first: int, layout: BoardArea) -> Emission:
    """Dated back to the oldest spaceship of an unbroken stream among the gun's first cells."""
    age, ship = emission
    age = (age - 1) % period + 1
    while (bits := layout.bits_of(ship.after(period - age))) and bits & first == bits:
        age -= period
    return Emission(age, ship)


def _boards(phases: Iterable[int], layout: BoardArea) -> list[Board]:
    return [Board(bits, layout.stride, layout.area.x, layout.area.y) for bits in phases]
