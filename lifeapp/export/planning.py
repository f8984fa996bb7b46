"""Which generations a picture shows: a loop where there is one, and otherwise a run."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count

from lifeapp.analysis import Budget, Verdict, identify
from lifeapp.core.errors import LifeError
from lifeapp.core.motion import AT_REST, SOURCES, Kind, Motion
from lifeapp.core.numbers import readable
from lifeapp.core.progress import Progress, reporting, unwatched
from lifeapp.core.tones import MEMORY
from lifeapp.export.frames import FrameSource
from lifeapp.export.request import Plan, Request
from lifeapp.export.sizing import camera_for, check_early, framed, natural_camera
from lifeapp.rules.marked import Marked

#: The budget for finding a period, and the largest population for which one is sought.
_BUDGET, _MOST_CELLS = Budget(generations=2**14, seconds=4), 200_000
#: A loop with a longer period skips generations.
_LONGEST_LOOP = 400
#: The usual number of frames, and the number for which a pattern that ends early is held still.
_RUN, _REST = 150, 20
#: A run goes on to its end if that takes no more frames, as any collision of two gliders does.
_LONGEST_RUN = 600
#: Fewer frames are used where pixels are shaded by density, as those compress badly.
_SHADED_RUN = 60
#: Where cells are small, a run goes this many pixels a frame at the speed of light.
_PACE, _LONGEST_STEP = 4, 256
#: Frames a second. Browsers slow down a GIF that has more.
_FRAME_RATE = 50
#: A gun is framed with this many generations of output, and given this many to fill the frame.
_OUTPUT_SHOWN, _LONGEST_WAIT = 90, 4096


def plan(request: Request, progress: Progress = unwatched) -> Plan:
    """Choose the camera and the frames, or raise LifeError. `progress` is only ever given 0."""
    with reporting(lambda _: progress(0)) as report:
        check(request)
        return _plan(request, report)


def _plan(request: Request, progress: Progress) -> Plan:
    source = FrameSource(request, lambda: progress(0))
    first = framed(source, [0])
    if not request.animated:
        return Plan(request, camera_for(request, first))
    check_early(request, first)
    # The search has the memory budget to itself, as `source` has no engine yet.
    verdict = _verdict(request, progress)
    if request.speed and request.speed > _FRAME_RATE and not request.step:
        request = source.request = replace(request, step=_step_at(request.speed, verdict))
    if not request.frames and (loop := _loop(source, verdict)):
        return loop
    return _run(source, verdict, natural_camera(request, first).span)


def check(request: Request) -> None:
    """Refuses a pattern of which there can be no picture of any size."""
    if request.pattern.rule.grid.has_depth:
        raise LifeError("Pictures show flat worlds only, and this pattern has three dimensions.")
    if not request.subject.cells:
        generation = request.pattern.generation
        where = f" at generation {readable(generation)}" if generation else ""
        where = " in the selection" if request.selection else where
        raise LifeError(f"There are no live cells{where} to make a picture of.")


def _verdict(request: Request, progress: Progress) -> Verdict:
    pattern = request.subject
    # A line never repeats as a picture, as each generation adds a row.
    if pattern.rule.grid.rows_are_time or pattern.population > _MOST_CELLS:
        return Verdict(Kind.UNKNOWN)
    memory = min(request.memory_budget, _BUDGET.memory_budget)
    return identify(pattern, progress, _BUDGET._replace(memory_budget=memory))


def _step_at(speed: int, verdict: Verdict) -> int:
    """It shares no factor with the period, or with a blinker's, which would freeze them."""
    period = 2 * (verdict.motion.period if verdict.motion else 1)
    return next(n for n in count(math.ceil(speed / _FRAME_RATE)) if math.gcd(n, period) == 1)


def _followed(request: Request, verdict: Verdict) -> Motion:
    if request.view:
        return request.follow
    return verdict.motion if verdict.motion and not request.pattern.rule.edges else AT_REST


def _framed_plan(
    source: FrameSource, ages: Sequence[int], follow: Motion, held: Sequence[int]
) -> Plan:
    """A plan whose camera holds the cells at all the ages in `held`."""
    camera = camera_for(source.request, framed(source, held, follow), len(ages))
    return Plan(source.request, camera, ages, follow)


def _run(source: FrameSource, verdict: Verdict, cells_per_pixel: Fraction) -> Plan:
    request = source.request
    pace = min(max(1, math.floor(_PACE * cells_per_pixel)), _LONGEST_STEP)
    usual = _SHADED_RUN if cells_per_pixel > 1 else _RUN
    step, frames = (
        request.step or (1 if request.frames or request.speed else pace),
        request.frames or usual,
    )
    if not request.frames and verdict.lifespan is not None and not verdict.motion:
        length = (verdict.lifespan - request.pattern.generation) // step + _REST
        frames = length if length <= _LONGEST_RUN else usual
    ages, motion = range(0, frames * step, step), verdict.motion
    if not motion or verdict.kind in SOURCES:
        return _framed_plan(source, ages, request.follow, ages)
    follow = _followed(request, verdict)
    held = ages[: motion.period] if _keeps_up(follow, motion) else ages
    return _framed_plan(source, ages, follow, held)


def _loop(source: FrameSource, verdict: Verdict) -> Plan | None:
    request = source.request
    follow, motion = _followed(request, verdict), verdict.motion
    if motion and _keeps_up(follow, motion):
        period, emits = motion.period, verdict.kind in SOURCES
        ages = _loop_ages(request.step, period)
        held = _evenly_spaced(_OUTPUT_SHOWN + period) if emits else ages
        planned = _framed_plan(source, ages, follow, held)
        # The verdict is on the live cells. Their trail takes longer to repeat.
        has_marks = isinstance(source.rule.unbounded, Marked)
        start = _first_repeat(planned, source, period) if emits or has_marks else 0
        return None if start is None else _looped(planned, start, period)
    if request.view or (request.pattern.rule.edges and motion):
        trial = Plan(request, natural_camera(request, framed(source, [0])), follow=follow)
        if seen := _period_in_frame(trial, source):
            ages = _loop_ages(request.step, seen)
            return _looped(_framed_plan(source, ages, follow, [0]), 0, seen)
    return None


def _keeps_up(follow: Motion, motion: Motion) -> bool:
    steps = zip(follow.displacement, motion.displacement, strict=True)
    return all(own * motion.period == other * follow.period for own, other in steps)


def _evenly_spaced(generations: int) -> list[int]:
    frames = min(generations, _LONGEST_LOOP)
    return [generations * frame // frames for frame in range(frames)]


def _loop_ages(step: int | None, period: int) -> Sequence[int]:
    """The ages in one round of a loop."""
    return range(0, math.lcm(period, step), step) if step else _evenly_spaced(period)


def _looped(planned: Plan, start: int, period: int) -> Plan:
    request, ages = planned.request, planned.ages
    length = math.lcm(period, request.step or 1)
    # Play extra rounds first, so that a colouring's memory holds only the loop.
    rounds = MEMORY // len(ages) + 2 if request.colouring else 1
    played = [start + length * turn + age for turn in range(rounds) for age in ages]
    lead_in = played[: -len(ages)][-MEMORY - 1 :]
    return replace(planned, ages=played[-len(ages) :], loops=True, lead_in=lead_in)


def _frame_hash(planned: Plan, source: FrameSource, age: int) -> int:
    """A hash of the cells in the frame."""
    viewport = source.request.shape.viewport(planned.camera_at(age))
    return hash(source.stored(age, viewport).tobytes())


def _first_repeat(planned: Plan, source: FrameSource, period: int) -> int | None:
    """The age by which a stream or a trail has stopped growing, or reached the frame's edge."""
    hashes = []
    for age in range(0, _LONGEST_WAIT + 3 * period, period):
        hashes.append(_frame_hash(planned, source, age))
        if hashes[-3:] == hashes[-1:] * 3:
            return age - 2 * period
    return None


def _period_in_frame(planned: Plan, source: FrameSource) -> int | None:
    """The period with which the visible cells repeat for a run's length, whatever is outside."""
    if planned.camera.shift or source.pattern.population > _MOST_CELLS:
        return None
    hashes = [_frame_hash(planned, source, age) for age in range(_LONGEST_LOOP + _RUN)]
    periods = range(planned.follow.period, _LONGEST_LOOP + 1, planned.follow.period)
    return next((period for period in periods if hashes[period:] == hashes[:-period]), None)
