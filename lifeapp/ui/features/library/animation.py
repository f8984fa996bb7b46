"""A few seconds of an entry's life, as small pictures."""

import math
import time
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtGui import QImage

from lifeapp.core.limits import MEGABYTE
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.core.rect import Rect
from lifeapp.engines.evolution import Evolution
from lifeapp.library import Entry
from lifeapp.render.camera import Box
from lifeapp.render.palette import Palette
from lifeapp.render.picture import thumbnail_of_box
from lifeapp.render.shapes import shape_of
from lifeapp.ui.style.rows import to_image

_MOST_FRAMES = 48
_USUAL_SPEED, _SLOWEST_RATE, _FASTEST_RATE = 12, 3, 20
#: What is not reached in so many seconds is left out.
_MOST_SECONDS = 0.6
#: The frames for which a pattern that has died or stopped is shown.
_LINGER = 6
_MEMORY = 128 * MEGABYTE


class Animation(NamedTuple):
    #: To be shown in a loop.
    frames: list[QImage]
    frames_per_second: int


def animate(
    entry: Entry, pattern: Pattern, side: int, palette: Palette, progress: Progress
) -> Animation:
    speed, stride, length = _pace(entry)
    moments = list(_moments(pattern, stride, length, progress))
    frames = []
    # The last moment is only there to say where a spaceship is bound.
    for moment, box in list(zip(moments, _boxes(entry, moments), strict=True))[:length]:
        progress(0)
        frames.append(to_image(thumbnail_of_box(moment, box, side, side, palette)))
    return Animation(frames, round(min(max(speed / stride, _SLOWEST_RATE), _FASTEST_RATE)))


def _pace(entry: Entry) -> tuple[int, int, int]:
    """Generations a second, generations a frame, and frames. One period makes a seamless loop."""
    period, speed = entry.period or 0, entry.speed or _USUAL_SPEED
    if entry.kind in ("oscillator", "spaceship", "gun") and 0 < period <= _MOST_FRAMES:
        return min(speed, 2 * period), 1, period
    return speed, math.ceil(speed / _FASTEST_RATE), _MOST_FRAMES


def _moments(pattern: Pattern, stride: int, steps: int, progress: Progress) -> Iterator[Pattern]:
    deadline, unchanged = time.perf_counter() + _MOST_SECONDS, 0

    def tick() -> None:
        progress(0)
        if time.perf_counter() > deadline:
            raise TimeoutError

    evolution = Evolution(pattern, tick, _MEMORY, interactive=True)
    yield pattern
    for step in range(1, steps + 1):
        try:
            before, pattern = pattern, evolution.pattern_at(step * stride)
        except TimeoutError:
            return
        unchanged = unchanged + 1 if pattern.cells == before.cells else 0
        if unchanged == _LINGER:
            return
        yield pattern


def _boxes(entry: Entry, moments: list[Pattern]) -> list[Box]:
    """The box to show in each frame. It follows a spaceship, and widens with growth."""
    shape = shape_of(moments[0].rule.grid)
    first = moments[0].bounds or Rect(0, 0, 1, 1)
    bounds = [moment.bounds or first for moment in moments]
    reached = list(accumulate(bounds, Rect.union))
    if entry.kind == "spaceship" and len(moments) - 1 == entry.period:
        start, end = shape.box(first.grown(1)), shape.box(bounds[-1].grown(1))
        shares = (Fraction(step, entry.period) for step in range(len(moments)))
        return [Box(*(a + (b - a) * s for a, b in zip(start, end, strict=True))) for s in shares]
    if entry.kind in ("oscillator", "gun"):
        reached = [first if entry.kind == "gun" else reached[-1]] * len(moments)
    return [shape.box(area) for area in reached]
