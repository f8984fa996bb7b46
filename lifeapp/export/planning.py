"""Which generations a picture shows: a loop where there is one, and otherwise a run."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from lifeapp.analysis import Budget, Kind, Motion, Verdict, identify
from lifeapp.core.errors import LifeError
from lifeapp.core.motion import AT_REST
from lifeapp.core.numbers import readable
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress, unwatched
from lifeapp.core.tones import MEMORY
from lifeapp.export.reel import Reel
from lifeapp.export.shot import Shot, Take
from lifeapp.export.sizing import camera_for, check_early, framed, natural

#: The effort spent on finding a period, and the largest population for which it is.
_BUDGET, _MOST_CELLS = Budget(generations=2**14, seconds=4), 200_000
#: A loop with a longer period skips generations.
_LONGEST_LOOP = 400
#: The frames of a run; and those for which one that ends early shows its end.
_RUN, _REST = 150, 20
#: A run goes on to its end if that takes no more frames, as any collision of two gliders does.
_LONGEST_RUN = 600
#: Frames that are shaded by density compress badly.
_SHADED_RUN = 60
#: Where cells are small, a run goes this many pixels a frame at the speed of light.
_PACE, _LONGEST_STEP = 4, 256
#: A gun is framed with the output of so many generations, and given so many to fill the frame.
_OUTPUT_SHOWN, _LONGEST_WAIT = 90, 4096

_SOURCES = (Kind.GUN, Kind.PUFFER, Kind.RAKE)


def plan(shot: Shot, progress: Progress = unwatched) -> Take:
    """Raises LifeError if there can be no such picture. `progress` learns of no fraction."""
    check(shot)

    def tick(_: float = 0) -> None:
        progress(0)

    reel = Reel(shot.subject, tick)
    first = framed(shot, reel, [0])
    if not shot.animated:
        return Take(shot, camera_for(shot, first))
    check_early(shot, first)
    verdict = _verdict(shot.subject, tick)
    if not shot.frames and (loop := _loop(shot, reel, verdict)):
        return loop
    return _run(shot, reel, verdict, natural(shot, first).span)


def check(shot: Shot) -> None:
    """Refuses a pattern of which there can be no picture of any size."""
    if shot.pattern.rule.grid.has_depth:
        raise LifeError("Pictures show flat worlds only, and this pattern has three dimensions.")
    if not shot.subject:
        generation = shot.pattern.generation
        where = f" at generation {readable(generation)}" if generation else ""
        where = " in the selection" if shot.selection else where
        raise LifeError(f"There are no live cells{where} to make a picture of.")


def _verdict(pattern: Pattern, progress: Progress) -> Verdict:
    # A line never repeats as a picture, as each generation adds a row.
    if pattern.rule.grid.rows_are_time or pattern.population > _MOST_CELLS:
        return Verdict(Kind.UNKNOWN)
    return identify(pattern, progress, _BUDGET)


def _drift(shot: Shot, verdict: Verdict) -> Motion:
    if shot.view:
        return shot.drift
    return verdict.motion if verdict.motion and not shot.pattern.rule.edges else AT_REST


def _take(shot: Shot, reel: Reel, ages: Sequence[int], drift: Motion, held: Sequence[int]) -> Take:
    """Framed for the cells at the ages that are `held`."""
    return Take(shot, camera_for(shot, framed(shot, reel, held, drift), len(ages)), ages, drift)


def _run(shot: Shot, reel: Reel, verdict: Verdict, cells_per_pixel: Fraction) -> Take:
    pace = min(max(1, math.floor(_PACE * cells_per_pixel)), _LONGEST_STEP)
    usual = _SHADED_RUN if cells_per_pixel > 1 else _RUN
    step, frames = shot.step or (1 if shot.frames else pace), shot.frames or usual
    if not shot.frames and verdict.lifespan is not None and not verdict.motion:
        length = (verdict.lifespan - shot.pattern.generation) // step + _REST
        frames = length if length <= _LONGEST_RUN else usual
    ages, motion = range(0, frames * step, step), verdict.motion
    if not motion or verdict.kind in _SOURCES:
        return _take(shot, reel, ages, shot.drift, ages)
    drift = _drift(shot, verdict)
    held = ages[: motion.period] if _keeps_up(drift, motion) else ages
    return _take(shot, reel, ages, drift, held)


def _loop(shot: Shot, reel: Reel, verdict: Verdict) -> Take | None:
    drift, motion = _drift(shot, verdict), verdict.motion
    if motion and _keeps_up(drift, motion):
        period, is_source = motion.period, verdict.kind in _SOURCES
        ages = _round(shot, period)
        held = _spread(_OUTPUT_SHOWN + period) if is_source else ages
        take = _take(shot, reel, ages, drift, held)
        start = _first_repeat(take, reel, period) if is_source else 0
        return None if start is None else _looped(take, start, period)
    if shot.view or (shot.pattern.rule.edges and motion):
        trial = Take(shot, natural(shot, framed(shot, reel, [0])), drift=drift)
        if seen := _period_in_frame(trial, reel):
            return _looped(_take(shot, reel, _round(shot, seen), drift, [0]), 0, seen)
    return None


def _keeps_up(drift: Motion, motion: Motion) -> bool:
    steps = zip(drift.displacement, motion.displacement, strict=True)
    return all(own * motion.period == other * drift.period for own, other in steps)


def _spread(generations: int) -> list[int]:
    frames = min(generations, _LONGEST_LOOP)
    return [generations * frame // frames for frame in range(frames)]


def _round(shot: Shot, period: int) -> Sequence[int]:
    """The ages in one round of a loop."""
    return range(0, math.lcm(period, shot.step), shot.step) if shot.step else _spread(period)


def _looped(take: Take, start: int, period: int) -> Take:
    shot, ages = take.shot, take.ages
    length = math.lcm(period, shot.step or 1)
    # A colouring must remember nothing but the loop itself.
    rounds = MEMORY // len(ages) + 2 if shot.colouring else 1
    played = [start + length * turn + age for turn in range(rounds) for age in ages]
    rehearsal = played[: -len(ages)][-MEMORY - 1 :]
    return replace(take, ages=played[-len(ages) :], loops=True, rehearsal=rehearsal)


def _look(take: Take, reel: Reel, age: int) -> int:
    """A hash of the cells in the frame."""
    return hash(reel.stored(age, take.shot.shape.viewport(take.camera_at(age))).tobytes())


def _first_repeat(take: Take, reel: Reel, period: int) -> int | None:
    """The age by which a gun's stream or a puffer's trail has reached the frame's edge."""
    looks = []
    for age in range(0, _LONGEST_WAIT + 3 * period, period):
        looks.append(_look(take, reel, age))
        if looks[-3:] == looks[-1:] * 3:
            return age - 2 * period
    return None


def _period_in_frame(take: Take, reel: Reel) -> int | None:
    """With which the frame repeats for as long as a run would last, whatever goes on outside."""
    if take.camera.shift or reel.pattern.population > _MOST_CELLS:
        return None
    looks = [_look(take, reel, age) for age in range(_LONGEST_LOOP + _RUN)]
    periods = range(take.drift.period, _LONGEST_LOOP + 1, take.drift.period)
    return next((period for period in periods if looks[period:] == looks[:-period]), None)
