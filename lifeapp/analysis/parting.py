"""The search for an age at which a growing pattern's parts are far enough apart for `zones`."""

from itertools import combinations
from math import lcm

from lifeapp.analysis import geometry
from lifeapp.analysis.geometry import minus
from lifeapp.analysis.run import Run
from lifeapp.analysis.sources import PERIOD_MULTIPLES
from lifeapp.analysis.streams import StreamReader
from lifeapp.analysis.verdict import Law, Verdict, pace
from lifeapp.analysis.zones import Move, last_for_ever, length, moves_between, zones_of
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.motion import Kind
from lifeapp.engines.light.logic import Logic

#: Parts are expected to be clear of each other at this many times the distance that light travels
#: in a period, plus _ROOM cells. Up to _MOST_DELAY times that age is tried.
_LIGHT_PERIODS, _ROOM, _MOST_DELAY = 6, 400, 4
_MOST_TILES = 150_000


class PartingSearch:
    """One instance lasts for all of `identify`, so that no age is tried twice."""

    def __init__(self, run: Run, limit: int) -> None:
        """No generation after the age `limit` is looked at."""
        self._run, self.limit = run, limit
        bounds = run.cells(0).bounds
        self._origin = bounds[:2] if bounds else (0, 0)
        self._lives: dict[int, Bitmap] = {}
        #: By period, the last age at which the proof failed.
        self._tried: dict[int, int] = {}
        #: The growth, once it is proved, even if its sources could not be named.
        self.proved_growth: Verdict | None = None

    def verdict(self, logic: Logic, age: int, cycle: int) -> Verdict | None:
        """Prove and name the sources. `cycle` is the population's period at `age`."""
        if self.proved_growth:
            return None
        for multiple in PERIOD_MULTIPLES:
            span = multiple * lcm(cycle, logic.background_period)
            if span <= age and (moves := self._moves(logic, age, span)):
                return self._once_apart(logic, age, span, moves)
        return None

    def _live(self, age: int) -> Bitmap:
        if age not in self._lives:
            x, y = self._origin
            self._lives[age] = self._run.leap(age).occupied().moved(-x, -y)
        return self._lives[age]

    def _moves(self, logic: Logic, age: int, span: int) -> list[Move] | None:
        if age + 2 * span > self.limit:
            return None
        first, second, third = (self._live(age + n * span) for n in range(3))
        if not third.bounds or length(third.bounds) > geometry.MAX_SPAN // 4:
            return None
        moves = moves_between(first, second, third, span * logic.distance)
        return moves if moves and len(moves) > 1 else None

    def _once_apart(self, logic: Logic, age: int, span: int, guess: list[Move]) -> Verdict | None:
        light = span * logic.distance
        slowest = min(length(minus(a, b)) for a, b in combinations(guess, 2))
        expected = (_LIGHT_PERIODS * light + _ROOM) * span // slowest
        affordable = age * _MOST_TILES // max(self._live(age).tile_count, 1)
        last = min(max(_MOST_DELAY * expected, age), affordable, self.limit - 2 * span)
        far = max(age, min(expected, last), 2 * self._tried.get(span, 0))
        while far <= last and (moves := self._moves(logic, far, span)):
            now, then = self._live(far), self._live(far + span)
            zones = zones_of(now, then, moves, self._run.tick)
            gain = then.population - now.population
            if gain > 0 and last_for_ever(zones, light, self._run.tick):
                self.proved_growth = _linear_growth(gain, span, far)
                return StreamReader(self._run, logic, self._live, far, span, zones).verdict(gain)
            self._tried[span] = far
            far *= 2
        return None


def _linear_growth(gain: int, span: int, age: int) -> Verdict:
    how = pace(gain, span)
    return Verdict(
        Kind.GROWING, generations=age, observation=how, law=Law.LINEAR, is_law_proved=True
    )
