"""Following a run generation by generation, for signs that it repeats."""

from math import gcd
from typing import NamedTuple

import numpy as np

from lifeapp.analysis.repetition import MAX_WRAPPED, motion_between, wraps
from lifeapp.analysis.run import Run
from lifeapp.core.motion import Motion
from lifeapp.core.rect import Rect

#: Beyond the two periods that define a cycle, this many populations, and a quarter of a period,
#: must confirm it.
_EVIDENCE = 20
#: A pattern that has spread by less than this, and a quarter, may yet return to how it was.
_LEEWAY = 4
#: What a breeder fills an area with, such as blinkers or gliders, mostly repeats within this.
_OUTPUT_PERIOD = 4


class PopulationCycle(NamedTuple):
    """Every `period` generations the population gains `gain`. It is a hint, never a proof."""

    period: int
    gain: int


def watch(run: Run, age: int, least: int, most: int) -> tuple[Motion | None, list[int]]:
    """Step from `age` for `least` generations, and up to `most` while it does not spread.

    Returns the motion, if the first generation came back, and the population of each.
    """
    first = run.cells(age)
    assert first.bounds
    populations, size = [first.population], first.bounds[2:]
    any_size = wraps(run.rule) and first.population <= MAX_WRAPPED
    for period in range(1, most + 1):
        engine = run.engine_at(age + period)
        populations.append(engine.population)
        if not populations[-1]:
            break
        if populations[-1] == populations[0] and (any_size or _size(engine.bounds) == size):
            cells = engine.cells()
            run.tick()  # For a huge pattern, fetching and comparing each take seconds.
            if motion := motion_between(first, cells, period, run.rule):
                return motion, populations
        if period % least == 0:
            sides = zip(_size(engine.bounds), size, strict=True)
            if any(now > then + _LEEWAY + min(then // 4, least // 8) for now, then in sides):
                break
    return None, populations


def _size(bounds: Rect | None) -> tuple[int, int]:
    return bounds[2:] if bounds else (0, 0)


def population_cycle(populations: list[int]) -> PopulationCycle | None:
    """The shortest cycle. Its gain may differ from phase to phase, as in a trail of beacons."""
    counts = np.array([each % 2**60 for each in populations])
    for period in range(1, _longest_period(len(counts)) + 1):
        if counts[0] + counts[2 * period] == 2 * counts[period]:
            gains = counts[period:] - counts[:-period]
            if (gains[period:] == gains[:-period]).all():
                return PopulationCycle(period, int(gains[0]))
    return None


def population_curve(populations: list[int]) -> PopulationCycle | None:
    """The shortest period over which the population is a rising quadratic, and its gain's gain."""
    counts = np.array([each % 2**60 for each in populations])
    periods = np.arange(1, _longest_period(len(counts)) + 1)
    if not len(periods):
        return None
    first, later = (
        counts[start] + counts[start + 2 * periods] - 2 * counts[start + periods]
        for start in (0, _OUTPUT_PERIOD)
    )
    for period in periods[(first > 0) & (first == later)].tolist():
        rises = counts[: -2 * period] + counts[2 * period :] - 2 * counts[period:-period]
        lag = gcd(period, _OUTPUT_PERIOD)
        if (rises[lag:] == rises[:-lag]).all() and rises.min() > 0:
            return PopulationCycle(period, int(rises[0]))
    return None


def _longest_period(watched: int) -> int:
    return min((watched - _EVIDENCE) // 2, watched * 4 // 9)
