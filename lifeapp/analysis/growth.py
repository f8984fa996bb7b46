"""What was seen of a pattern that nothing could be proved about."""

import math
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from lifeapp.analysis.budget import OutOfTime
from lifeapp.analysis.periodicity import PopulationCycle, population_curve
from lifeapp.analysis.run import Run
from lifeapp.analysis.verdict import Law, Verdict, pace
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LimitError
from lifeapp.core.motion import Kind
from lifeapp.core.numbers import readable

#: To count as growth, the population must rise for this many doublings of the age, at least as this
#: power of time.
_DOUBLINGS = 3
_LEAST_POWER = 0.4
#: Below this population, growth is not believed: methuselahs also grow for a while.
_LEAST_POPULATION = 5000
#: Growth to this population ends the search, as does a steady gain at _LONG_ESTABLISHED.
_HUGE = 500_000
#: No gun or puffer grows as this power of time, so a smaller population ends the search.
_FAST, _HUGE_IF_FAST = 1.5, 50_000
_LONG_ESTABLISHED = 2**15
#: A glider may yet reach an eater for this many generations for each cell of the pattern's width.
_CROSSING = 16
_LAWS = {1: Law.LINEAR, 2: Law.QUADRATIC, 3: Law.CUBIC}
_PACES = {1: "in proportion to time", 2: "as the square of time", 3: "as the cube of time"}
#: A power of time counts as a whole one if it is this near.
_TOLERANCE = 0.2
#: Rates within this factor of each other count as the same.
_STEADY = 1.5
#: A pattern that was watched to this age is also sampled far ahead, for this share of the budget.
_SAMPLED_FROM, _SHARE_FOR_SAMPLING = 2**12, 0.1


class _Sample(NamedTuple):
    age: int
    population: int
    #: The largest population while it was watched. A replicator is smallest at powers of two.
    peak: int
    cycle: PopulationCycle | None

    @property
    def is_typical(self) -> bool:
        """Whether the population at that one age stands for those that follow it."""
        return 2 * self.population > self.peak


class Growth:
    def __init__(self, first: Cells, window: Callable[[int], int], obstacles: int = 0) -> None:
        """Peaks are compared over `window(age)` generations, however long each watch was.

        `obstacles` cells of every population are not live, and are left out.
        """
        self._first, self._window, self._obstacles = first.population - obstacles, window, obstacles
        side = max(first.bounds[2:]) if first.bounds else 0
        self._established = max(_LONG_ESTABLISHED, _CROSSING * side)
        self._samples: list[_Sample] = []
        #: How the gain rose in the last watch, if it did so steadily.
        self._curve: PopulationCycle | None = None

    def record(self, age: int, populations: list[int], cycle: PopulationCycle | None) -> None:
        now = populations[0] - self._obstacles
        # At least 1, as its logarithm is taken.
        peak = max(max(populations[: self._window(age) + 1]) - self._obstacles, 1)
        self._samples.append(_Sample(age, now, peak, cycle))
        self._curve = None if cycle else population_curve(populations)

    def confirmed_cycle(self, run: Run, age: int) -> PopulationCycle | None:
        """The last rising cycle that was seen, if it predicts the population at about that age."""
        if not (cycle := self._gain):
            return None
        since, population, _, _ = self._samples[-1]
        cycles = (age - since) // cycle.period
        found = run.leap(since + cycles * cycle.period).population - self._obstacles
        return cycle if found == population + cycles * cycle.gain else None

    @property
    def is_evident(self) -> bool:
        """Whether running on would only show more of the same."""
        recent, power = self._samples[-_DOUBLINGS:], self.power
        if power and recent[-1].peak > (_HUGE_IF_FAST if power >= _FAST else _HUGE):
            return True
        is_steady = len({sample.cycle for sample in recent}) == 1 and self._gain
        return bool(is_steady and power and recent[-1].age >= self._established)

    @property
    def power(self) -> float | None:
        """The exponent of time with which the population has lately grown, if it has."""
        spaced = self._spaced
        powers = [
            (math.log(later.peak) - math.log(earlier.peak)) / math.log(later.age / earlier.age)
            for later, earlier in pairwise(spaced)
        ]
        # Fast growth needs only one doubling, as it may use up the budget before three.
        enough = _DOUBLINGS if powers and min(powers) < _FAST else 1
        if len(powers) < enough or min(powers) < _LEAST_POWER:
            return None
        return powers[0] if spaced[0].peak >= _LEAST_POPULATION or self._gain else None

    def verdict(self, generations: int, remark: str = "") -> Verdict:
        """A verdict of “growing” or “unknown”, which reports what was seen and proves nothing."""
        power, gain = self.power, self._gain
        law: Law | None
        if gain:
            law, how = Law.LINEAR, f"lately {pace(gain.gain, gain.period)}"
        elif power and (curve := self._curve):
            rise = pace(curve.gain, curve.period)
            law = Law.QUADRATIC
            how = f"lately exactly as the square of time, with a gain that rises {rise}"
        elif power:
            whole = round(power) if abs(power - round(power)) < _TOLERANCE else 0
            whole = 2 if power < 2 and self._accelerates else whole
            law = _LAWS.get(whole)
            how = f"about {_PACES.get(whole, f'as time to the power {power:.1f}')}"
        else:
            seen = f"it was not shown to repeat or settle{remark}"
            return Verdict(Kind.UNKNOWN, generations=generations, observation=seen)
        age, population, peak, _ = last = self._samples[-1]
        reached = readable(population) if last.is_typical else f"peaks of {readable(peak)}"
        seen = f"from {readable(self._first)} to {reached} cells, {how}{remark}"
        return Verdict(Kind.GROWING, generations=age, observation=seen, law=law)

    def verdict_from_far_ahead(self, run: Run, limit: int) -> Verdict:
        """Like `verdict`, unless the populations at far greater ages follow another law.

        A breeder may look linear for as long as it can be watched, and HashLife gets much further.
        """
        watched, recent = self.verdict(run.furthest), self._samples[-_DOUBLINGS:]
        if self._curve or not recent or not _SAMPLED_FROM <= recent[-1].age <= limit // 2:
            return watched
        if not all(sample.is_typical for sample in recent):
            return watched
        far = Growth(run.cells(0), lambda _: 0)
        run.clock.extend(_SHARE_FOR_SAMPLING)
        with suppress(OutOfTime, LimitError):
            for age, population in run.doublings(recent[-1].age, limit):
                far.record(age, [population], None)
        sampled = far.verdict(run.furthest)
        is_news = (sampled.kind, sampled.law) != (watched.kind, watched.law)
        return sampled if is_news and len(far._spaced) > _DOUBLINGS and far.power else watched

    @property
    def _spaced(self) -> list[_Sample]:
        """The samples of the last doublings, the latest first."""
        spaced: list[_Sample] = []
        for sample in reversed(self._samples):
            if sample.age and (not spaced or 3 * sample.age <= 2 * spaced[-1].age):
                spaced.append(sample)
        return spaced[: _DOUBLINGS + 1]

    @property
    def _accelerates(self) -> bool:
        """Whether the rate of growth itself rises steadily.

        That shows a square sooner than `power` does, as a breeder's own size and trails drop out.
        """
        rates = [
            ((a.age + b.age) / 2, (a.peak - b.peak) / (a.age - b.age))
            for a, b in pairwise(self._spaced)
        ]
        rises = [(a - b) / (since - before) for (since, a), (before, b) in pairwise(rates)]
        if len(rises) < 2 or min(rises) <= 0:
            return False
        return max(rises) < _STEADY * min(rises) and rates[0][1] > _STEADY * rates[-1][1]

    @property
    def _gain(self) -> PopulationCycle | None:
        last = self._samples[-1] if self._samples else None
        if last and last.cycle and last.cycle.gain > 0 and last.population > self._first:
            return last.cycle
        return None
