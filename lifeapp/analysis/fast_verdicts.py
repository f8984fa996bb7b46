"""The verdict on a small pattern that settles or dies, from the fast census."""

import threading
from dataclasses import replace
from functools import lru_cache

import numpy as np

from lifeapp.analysis import endings
from lifeapp.analysis.budget import Budget, Clock
from lifeapp.analysis.fast_census import FastCensus, SettledRun, has_fast_census
from lifeapp.analysis.pieces import points_of
from lifeapp.analysis.verdict import Verdict
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import cancellable
from lifeapp.engines import warmup
from lifeapp.engines.ash_limits import AshLimits
from lifeapp.engines.kernels import ASH
from lifeapp.rules.birth_on_zero import is_flashing

#: A larger pattern is most likely a machine, which HashLife runs better.
_MOST_CELLS, _LONGEST_SIDE = 1000, 1000

#: One census serves all threads. A thread that finds it in use does without it.
_in_use = threading.Lock()
_census_for = lru_cache(maxsize=1)(FastCensus)


def speed_up_verdicts() -> None:
    """Start loading the kernel. That pays in a program that will ask about many patterns."""
    warmup.load_in_background(ASH)


def fast_verdict(pattern: Pattern, clock: Clock, budget: Budget) -> Verdict | None:
    """None unless the kernel is loaded already, and it finds that the pattern changes and ends."""
    bounds, rule = pattern.cells.bounds, pattern.rule
    if not warmup.is_loaded(ASH) or not has_fast_census(rule) or not bounds:
        return None
    if pattern.population > _MOST_CELLS or max(bounds[2:]) > _LONGEST_SIDE:
        return None
    if (pattern.generation & 1 and is_flashing(rule)) or not _in_use.acquire(blocking=False):
        return None
    try:
        return _verdict(pattern, bounds[:2], clock, budget.generations)
    finally:
        _in_use.release()


def _verdict(
    pattern: Pattern, origin: tuple[int, int], clock: Clock, generations: int
) -> Verdict | None:
    census, points = _census_for(pattern.rule), points_of(pattern.cells.occupied(), origin)
    limits = AshLimits(min(generations, AshLimits().generations), ends_at_growth=True)
    with cancellable(clock.tick):
        ashes = census.settle(points, np.array([0, len(points)]), limits)
        if (age := int(ashes.ages[0])) < 0:
            return None
        found = ashes.objects(0)
    objects = [replace(each, x=each.x + origin[0], y=each.y + origin[1]) for each in found]
    with clock.paused():
        run = SettledRun(pattern, clock, census, points, origin, age)
        verdict = endings.of_objects(run, objects, age)
    return None if verdict.lifespan == pattern.generation else verdict
