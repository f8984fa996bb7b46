"""Sending spaceships at a part that stands alone, to see whether it recovers."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce
from itertools import count
from math import lcm
from operator import or_
from typing import NamedTuple

from lifeapp.analysis.circuits.local_run import BoardArea, LocalRun, Overflow
from lifeapp.analysis.circuits.shapes import is_same
from lifeapp.analysis.objects import LifeObject
from lifeapp.core.progress import check_cancelled
from lifeapp.core.rect import Rect
from lifeapp.engines.light.board import shifted_bits

#: The room for a reaction, beyond the part and the spaceship's own size.
_MARGIN = 11
#: A trial is given up once the part lacks this many cells, and a share of its own besides.
_MOST_MISSING, _SHARE_MISSING = 11, 1 / 8
_MOST_EXTRA = 110
#: A part that settles with no more cells changed than this may be put right by further spaceships.
_MOST_CHANGED = 12
_MOST_INPUTS = 4
_LOOK_EVERY = 4


class Result(NamedTuple):
    #: How many spaceships it took for the part to be whole again, and how many left.
    inputs: int
    outputs: int


class Trials:
    """The part must be near the origin. A spaceship is given as it is at the part's phase 0."""

    def __init__(self, part: LifeObject, kind: LifeObject) -> None:
        assert part.orbit and kind.orbit
        self._period = part.orbit.period
        left, top, right, bottom = map(int, part.orbit.box)
        self.box = Rect.spanning(left, top, right, bottom).moved(part.x, part.y)
        margin = _MARGIN + max(kind.bounds[2:]) + 2 * part.orbit.logic.reach - 4
        self._layout = layout = BoardArea(self.box.grown(margin), part.orbit.logic.rule)
        self._phases = [layout.bits_of(part.after(age)) for age in range(self._period)]
        self._within_reach = layout.spread(reduce(or_, self._phases), 2)
        self._shapes: dict[bytes, int] = {}
        self._most_missing = _MOST_MISSING + _SHARE_MISSING * part.population
        crossing = max(layout.area[2:]) / max(map(abs, kind.orbit.velocity))
        self._longest = 100 + int(1.5 * crossing)

    def approach(self, ship: LifeObject) -> tuple[int, int] | None:
        """The ages at which the spaceship is first on the board and first within reach, if ever."""
        assert ship.orbit
        room, entered = self._layout.area.grown(-3 * ship.orbit.logic.distance), None
        for age in range(-self._longest, self._longest, ship.orbit.period):
            bounds = ship.bounds.moved(
                *(age // ship.orbit.period * d for d in ship.orbit.motion[1])
            )
            if room.covers(bounds.grown(1)):
                entered = age
                break
        if entered is None:
            return None
        for age in count(entered):
            there = ship.after(age)
            if not room.covers(there.bounds) and age > entered + ship.orbit.period:
                break
            if self._bits(there) & self._within_reach:
                return entered, age
        return None

    def single(self, ship: LifeObject, phase: int, lead: int) -> Result | None:
        """What the part does, if it recovers, with a spaceship that is about to touch it.

        Any further spaceship starts `lead` generations earlier, clear of what the first has left.
        """
        run = LocalRun(self._layout, self._phases[phase % self._period] | self._bits(ship), 0)
        for inputs in range(1, _MOST_INPUTS + 1):
            changed = self._settle(run, phase)
            if changed == 0:
                missed = [left for age, left in run.exits if is_same(left, ship.after(age))]
                return None if missed else Result(inputs, len(run.exits))
            if changed is None or changed > _MOST_CHANGED:
                break
            for _ in range(-lead % self._period):
                run.step()
            run.bits |= self._bits(ship.after(-lead))
        return None

    def stream(self, ship: LifeObject, phase: int, gaps: Iterable[int]) -> int | None:
        """How many spaceships leave, if the part recovers from one and another after each gap."""
        added = self._bits(ship)
        run = LocalRun(self._layout, self._phases[phase % self._period] | added, 0)
        try:
            for gap in gaps:
                check_cancelled()
                for _ in range(gap):
                    run.step()
                run.bits |= added
        except Overflow:
            return None
        return len(run.exits) if self._settle(run, phase, is_busy=True) == 0 else None

    def _settle(self, run: LocalRun, phase: int, is_busy: bool = False) -> int | None:
        """By how many cells the part differs once nothing changes. None if that fails."""
        check_cancelled()
        cycle, earlier, scale = lcm(self._period, _LOOK_EVERY), 0, 3 if is_busy else 1
        try:
            for _ in range(self._longest + cycle):
                run.step()
                if run.age % _LOOK_EVERY:
                    continue
                whole = self._phases[(phase + run.age) % self._period]
                if not (wrong := run.bits ^ whole):
                    if run.age % self._period == 0:
                        return 0
                    continue
                missing, changed = (wrong & whole).bit_count(), wrong.bit_count()
                if missing > scale * self._most_missing or changed - missing > scale * _MOST_EXTRA:
                    return None
                if run.age % cycle == 0:
                    if run.bits == earlier:
                        return changed
                    earlier = run.bits
        except Overflow:
            pass
        return None

    def _bits(self, ship: LifeObject) -> int:
        area, key = self._layout.area, ship.shape.tobytes()
        if key not in self._shapes:
            self._shapes[key] = self._layout.bits(ship.shape, area.x, area.y)
        return shifted_bits(self._shapes[key], (ship.y - area.y) * area.width + ship.x - area.x)


def lanes(ship: LifeObject, across: Rect) -> Iterator[LifeObject]:
    """The spaceship on every lane that passes near the area, level with its middle."""
    dx, dy = ship.displacement or (0, 0)
    reach = (across.width + across.height) // 2 + max(ship.bounds[2:]) + 4
    x, y = across.x + across.width // 2, across.y + across.height // 2
    for lane in range(-reach, reach + 1):
        for step in range(max(abs(dx), abs(dy))):
            right, down = (lane, step) if abs(dy) >= abs(dx) else (step, lane)
            yield replace(ship, x=x + right, y=y + down)
