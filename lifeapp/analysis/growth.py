"""What was seen of a pattern that nothing could be proved about."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from lifeapp.analysis.run import Run
from lifeapp.analysis.verdict import Verdict
from lifeapp.analysis.watching import Rhythm
from lifeapp.core.cells import Cells
from lifeapp.core.motion import Kind
from lifeapp.core.numbers import readable

#: Growth must last so many doublings of the age, at least at this power of time.
_DOUBLINGS = 3
_LEAST_POWER = 0.4
#: Methuselahs grow like that too, for a while: up to some thousands of cells.
_LEAST_POPULATION = 5000
#: Growth to this population ends the search, as does a rhythm that has lasted to this age.
_CROWD = 500_000
#: No gun or puffer keeps growing at such a power, so a smaller crowd will do.
_FAST, _FAST_CROWD = 1.5, 50_000
_LONG_ESTABLISHED = 2**15
#: Generations for each cell of a pattern's width, in which a glider may yet reach an eater.
_CROSSING = 16
_LAWS = {1: "in proportion to time", 2: "as the square of time", 3: "as the cube of time"}


class _Sample(NamedTuple):
    age: int
    population: int
    #: The most while it was watched. A replicator is at its smallest at round ages.
    peak: int
    rhythm: Rhythm | None


class Growth:
    def __init__(self, first: Cells, window: Callable[[int], int]) -> None:
        """Peaks are compared over `window(age)` generations, however long each watch was."""
        self._first, self._window = first.population, window
        side = max(first.bounds[2:]) if first.bounds else 0
        self._established = max(_LONG_ESTABLISHED, _CROSSING * side)
        self._samples: list[_Sample] = []

    def record(self, age: int, populations: list[int], rhythm: Rhythm | None) -> None:
        peak = max(populations[: self._window(age) + 1])
        self._samples.append(_Sample(age, populations[0], peak, rhythm))

    def kept_rhythm(self, run: Run, age: int) -> Rhythm | None:
        """The last gain that was seen, if it foretells the population at about that age."""
        if not (rhythm := self._gain):
            return None
        since, population, _, _ = self._samples[-1]
        cycles = (age - since) // rhythm.period
        found = run.leap(since + cycles * rhythm.period).population
        return rhythm if found == population + cycles * rhythm.gain else None

    @property
    def is_plain(self) -> bool:
        """Whether running on would only show more of the same."""
        recent, power = self._samples[-_DOUBLINGS:], self.power
        if power and recent[-1].peak > (_FAST_CROWD if power >= _FAST else _CROWD):
            return True
        is_steady = len({sample.rhythm for sample in recent}) == 1 and self._gain
        return bool(is_steady and power and recent[-1].age >= self._established)

    @property
    def power(self) -> float | None:
        """The exponent of time with which the population has lately grown, if it has."""
        spaced: list[_Sample] = []
        for sample in reversed(self._samples):
            if sample.age and (not spaced or 3 * sample.age <= 2 * spaced[-1].age):
                spaced.append(sample)
        powers = [
            (math.log(later.peak) - math.log(earlier.peak)) / math.log(later.age / earlier.age)
            for later, earlier in pairwise(spaced[: _DOUBLINGS + 1])
        ]
        # An explosion may use up the budget sooner.
        enough = _DOUBLINGS if powers and min(powers) < _FAST else 1
        if len(powers) < enough or min(powers) < _LEAST_POWER:
            return None
        return powers[0] if spaced[0].peak >= _LEAST_POPULATION or self._gain else None

    def verdict(self, generations: int, remark: str = "") -> Verdict:
        """It makes no claim about what follows."""
        power, gain = self.power, self._gain
        if gain:
            every = f"every {gain.period:,} generations" if gain.period > 1 else "a generation"
            pace = f"lately by {gain.gain:,} {every}"
        elif power:
            law = _LAWS.get(round(power)) if abs(power - round(power)) < 0.2 else None
            pace = f"about {law or f'as time to the power {power:.1f}'}"
        else:
            seen = f"it was not shown to repeat or settle{remark}"
            return Verdict(Kind.UNKNOWN, generations=generations, observation=seen)
        age, population, peak, _ = self._samples[-1]
        reached = readable(population) if 2 * population > peak else f"peaks of {readable(peak)}"
        seen = f"from {readable(self._first)} to {reached} cells, {pace}{remark}"
        return Verdict(Kind.GROWING, generations=age, observation=seen)

    @property
    def _gain(self) -> Rhythm | None:
        last = self._samples[-1] if self._samples else None
        if last and last.rhythm and last.rhythm.gain > 0 and last.population > self._first:
            return last.rhythm
        return None
