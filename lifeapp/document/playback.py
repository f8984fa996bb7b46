"""The two ways in which a document moves by itself: a seek to a generation, and play."""

import time
from collections import deque
from typing import NamedTuple

from lifeapp.core.raster import Viewport
from lifeapp.document.ages import CellAges, lead_in
from lifeapp.document.document import Document
from lifeapp.document.speeds import Speed
from lifeapp.document.timeline import Era

#: Seconds after which a seek shows its progress and lets other commands through.
_PATIENCE = 0.25
#: Seconds over which the real speed is measured.
_RATE_WINDOW = 1.0


class StopPoint(NamedTuple):
    """A generation at which play is to end, as long as no edit comes before it."""

    era: Era
    generation: int
    message: str

    def applies_to(self, document: Document) -> bool:
        return document.timeline.era_at(self.generation) is self.era


class Seek:
    """It passes through its last generations one by one, if cell ages are shown."""

    def __init__(
        self, document: Document, goal: int, ages: CellAges | None, viewport: Viewport | None
    ) -> None:
        self.goal = goal = max(goal, document.timeline.start)
        self._ages, self._viewport = ages, viewport
        watched = lead_in(viewport) if ages and viewport else 0
        self._next = max(goal - watched, document.timeline.start)
        if ages and self._next <= document.generation < goal and ages.has_seen(document.generation):
            self._next = document.generation + 1
        elif ages:
            ages.forget()
        self._document = document
        self._eras = document.timeline.eras
        self._lowest = document.generation
        self._started = time.perf_counter()

    @property
    def is_long(self) -> bool:
        return time.perf_counter() - self._started > _PATIENCE

    @property
    def progress(self) -> float:
        return (self._document.generation - self._lowest) / max(1, self.goal - self._lowest)

    def proceed(self) -> bool:
        """Work for a moment, and say whether it is over. An edit on the way ends it."""
        document = self._document
        if document.timeline.eras is not self._eras:
            return True
        arrived = document.approach(self._next)
        self._lowest = min(self._lowest, document.generation)
        if arrived and self._ages and self._viewport and self._next < self.goal:
            self._ages.tones(document, self._viewport, document.engine.raster(self._viewport))
        self._next += arrived
        return self._next > self.goal


class Play:
    """One spell of play at one speed."""

    def __init__(self, document: Document, speed: Speed) -> None:
        self.speed = speed
        self.stride = speed.stride
        self.due = time.perf_counter()
        self._document = document
        self._steps = 0
        self._expected = self._goal = document.generation
        self._step_started = self.due
        self._passed: deque[tuple[float, int]] = deque()

    @property
    def rate(self) -> float | int | None:
        """Generations a second; an int when there are too many for a float."""
        if len(self._passed) < 2:
            return None
        (then, first), (now, last) = self._passed[0], self._passed[-1]
        if last - first < 2**53:
            return (last - first) / (now - then)
        return (last - first) * 10**6 // max(1, round((now - then) * 10**6))

    def rewind(self) -> None:
        """Go back to the start, in place of the step that is due."""
        self._document.go_to(self._document.timeline.start)
        self.due = time.perf_counter() + 1 / self.speed.steps_per_second

    def proceed(self, limit: int | None = None) -> None:
        """Work for a moment on the step that is due, but not past the generation `limit`."""
        document = self._document
        if document.generation != self._expected:
            self._goal = document.generation
            self._passed.clear()
        if document.generation == self._goal:
            self._goal += self.stride
            self._step_started = time.perf_counter()
        self._goal = self._goal if limit is None else min(self._goal, limit)
        arrived = document.approach(self._goal)
        now, self._expected = time.perf_counter(), document.generation
        if not self._passed or (self._passed[-1][0] < now and self._passed[-1][1] < self._expected):
            self._passed.append((now, self._expected))
        while len(self._passed) > 2 and self._passed[1][0] < now - _RATE_WINDOW:
            self._passed.popleft()
        if arrived:
            self._steps += 1
            self.stride = self.speed.next_stride(self.stride, now - self._step_started, self._steps)
            self.due = max(now, self.due + 1 / self.speed.steps_per_second)
