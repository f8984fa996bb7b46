"""The search for a verdict: leap ahead, watch for a sign of repetition, and try to prove it."""

from collections.abc import Iterator
from dataclasses import replace

from lifeapp.analysis import among_obstacles, endings
from lifeapp.analysis.budget import Budget, Clock, OutOfTime
from lifeapp.analysis.fast_verdicts import fast_verdict
from lifeapp.analysis.growth import Growth
from lifeapp.analysis.marks import live_part, obstacles_in, obstacles_named, without_trails
from lifeapp.analysis.parting import PartingSearch
from lifeapp.analysis.periodicity import population_cycle, watch
from lifeapp.analysis.pieces import fits
from lifeapp.analysis.rule_range import rule_range
from lifeapp.analysis.run import Run
from lifeapp.analysis.settling import lasting_objects
from lifeapp.analysis.sources import source_verdict
from lifeapp.analysis.verdict import Verdict
from lifeapp.core.errors import LimitError
from lifeapp.core.motion import Kind
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress, unwatched
from lifeapp.core.rule import Rule
from lifeapp.engines.light.logic import Logic, logic_of

_FIRST_LEAP = 64
_SHORTEST_WATCH = 32
#: One generation in this many is watched, which bounds the periods that can be seen by an age. A
#: pattern of _FEW cells is most likely a methuselah, and a larger one a machine with a long period.
_SHARE_FOR_FEW, _SHARE_FOR_MANY, _FEW = 32, 3, 20
#: From this age on, objects are sought even if the population shows no cycle.
_OLD = 2**15
#: From this age on, a growing pattern is costly to take apart, so the proof by zones comes first.
_LARGE_BY = 2**12
#: But zones need an age of dozens of periods, so they come last for a long one with few cells.
_LONG_PERIOD, _STILL_SMALL = 2**12, 10_000
_USUAL_BUDGET = Budget()


def identify(
    pattern: Pattern, progress: Progress = unwatched, budget: Budget = _USUAL_BUDGET
) -> Verdict:
    """What the pattern is or becomes. `progress` is called many times a second."""
    if obstacles := obstacles_named(pattern):
        return _among_obstacles(pattern, obstacles, progress, budget)
    if not (pattern := live_part(pattern)):
        return _empty(pattern)
    verdict = replace(_search(pattern, progress, budget), basis=_basis(pattern.rule))
    if verdict.motion and verdict.kind is verdict.motion.kind:
        return replace(verdict, rule_range=rule_range(pattern, verdict.motion.period, progress))
    return verdict


def _empty(pattern: Pattern) -> Verdict:
    return Verdict(Kind.EMPTY, lifespan=pattern.generation, final_population=0)


def _among_obstacles(pattern: Pattern, named: str, progress: Progress, budget: Budget) -> Verdict:
    if pattern.rule.grid.rows_are_time:
        seen = f"{named} keep its newest row from being judged alone"
        return Verdict(Kind.UNKNOWN, generations=0, observation=seen)
    verdict = _search(without_trails(pattern), progress, budget)
    if verdict.kind is Kind.DIES:
        return _empty(pattern) if verdict.lifespan == pattern.generation else verdict
    if verdict.census:
        return replace(verdict, basis=f"the live cells, which end clear of the {named}")
    return replace(verdict, basis=f"the whole, as {named} keep objects from being told apart")


def _basis(rule: Rule) -> str | None:
    if not rule.grid.rows_are_time:
        return None
    if rule.live_background(1, None):
        return "the cells of the newest row that differ from its background"
    return "the newest row"


def _search(pattern: Pattern, progress: Progress, budget: Budget) -> Verdict:
    run = Run(pattern, Clock(progress, budget.seconds), budget.memory_budget)
    share = _SHARE_FOR_FEW if live_part(pattern).population <= _FEW else _SHARE_FOR_MANY
    obstacles = obstacles_in(pattern.cells, pattern.rule).population
    growth = Growth(run.cells(0), lambda age: _SHORTEST_WATCH + age // share, obstacles)
    # Evident growth does not end the search on a bounded grid, which fills up, or when more
    # generations than usual were asked for.
    stops_at_growth = not run.rule.edges and budget.generations <= _USUAL_BUDGET.generations
    parting = PartingSearch(run, budget.generations)
    try:
        for age, least, most in _looks(budget.generations, share):
            # What repeats at once, as most machines do, is left to the first look.
            if age == _FIRST_LEAP and (fast := fast_verdict(pattern, run.clock, budget)):
                return fast
            if kept := growth.confirmed_cycle(run, age):
                least = most = min(_SHORTEST_WATCH + 3 * kept.period, most)
            elif growth.power:  # A growing pattern is watched as long as a large one.
                least = min(_SHORTEST_WATCH + age // _SHARE_FOR_MANY, most)
            if verdict := _look(run, growth, age, least, most, parting):
                return verdict
            # Growth that is proved goes on being watched only while its source may yet be named.
            if parting.proved_growth and age >= (parting.proved_growth.generations or 0):
                break
            if growth.is_evident and stops_at_growth:
                break
    except OutOfTime:
        return parting.proved_growth or growth.verdict_from_far_ahead(run, budget.generations)
    except LimitError:
        remark = ", and it is too large to be run further"
        return parting.proved_growth or growth.verdict(run.furthest, remark)
    return parting.proved_growth or growth.verdict(run.furthest)


def _looks(generations: int, share: int) -> Iterator[tuple[int, int, int]]:
    """Each stretch to watch: its age, least length and most. The last ends with the budget."""
    age, last = 0, generations - _SHORTEST_WATCH - generations // (share + 1)
    while age < last:
        following = min(max(2 * age, _FIRST_LEAP), last)
        yield age, _SHORTEST_WATCH + age // share, following - age
        age = following
    yield age, generations - age, generations - age


def _look(
    run: Run, growth: Growth, age: int, least: int, most: int, parting: PartingSearch
) -> Verdict | None:
    cells, logic = run.cells(age), logic_of(run.rule)
    if not cells:
        return endings.of_objects(run, [], age)
    motion, populations = watch(run, age, least, most)
    if not populations[-1]:
        return Verdict(
            Kind.DIES, lifespan=run.start + age + len(populations) - 1, final_population=0
        )
    has_obstacles = bool(obstacles_in(cells, run.rule))
    if motion and has_obstacles:
        clear = among_obstacles.of_clear_objects(run, age, motion.period)
        return clear or among_obstacles.of_whole(run, motion, age)
    if motion:
        return endings.of_whole(run, motion, age)
    cycle = population_cycle(populations)
    growth.record(age, populations, cycle)
    if has_obstacles and cycle and not cycle.gain:
        return among_obstacles.of_clear_objects(run, age, cycle.period)
    if not logic or run.rule.edges:
        return None
    if cycle and cycle.gain > 0:
        return _sources(run, logic, parting, age, cycle.period)
    if (cycle and cycle.gain) or not fits(cells.occupied()):
        return None
    if cycle or (age >= _OLD and not growth.power):
        objects = lasting_objects(run, logic, age, cycle.period if cycle else 1)
        return endings.of_objects(run, objects, age) if objects else None
    return None


def _sources(
    run: Run, logic: Logic, parting: PartingSearch, age: int, period: int
) -> Verdict | None:
    is_slow = period >= _LONG_PERIOD and run.cells(age).population <= _STILL_SMALL
    zones_first = age >= _LARGE_BY and not is_slow
    if zones_first and (verdict := parting.verdict(logic, age, period)):
        return verdict
    if fits(run.cells(age).occupied()) and (
        verdict := source_verdict(run, logic, age, period, parting.limit)
    ):
        return verdict
    return None if zones_first else parting.verdict(logic, age, period)
