"""Computes the populations that a jump has passed over, in the background."""

import time
from contextlib import suppress
from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.document.document import Document
from lifeapp.document.timeline import Era
from lifeapp.engines.evolution import Evolution
from lifeapp.ui.jobs import LatestJob
from lifeapp.ui.tab import Tab

#: Seconds for one batch of samples, and for all of an era's.
_BATCH_SECONDS, _ERA_SECONDS = 0.5, 10
#: A longer timeline is sampled in strides.
_MOST_SAMPLES = 8192

Samples = list[tuple[int, int]]


class GapFiller(QObject):
    filled = Signal()

    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        self._tab, self._job = tab, LatestJob(tab.tasks)
        self._seconds: WeakKeyDictionary[Era, float] = WeakKeyDictionary()
        self._is_fetching = False

    def fill(self, gaps: list[tuple[int, int]]) -> None:
        """Works on the first of them for a moment, unless the tab is busy."""
        session = self._tab.session
        timeline, is_busy = session.frame.timeline, session.playing or session.frame.progress
        if is_busy or self._is_fetching or self._job.running:
            return
        for start, end in gaps:
            era = timeline.era_at(start)
            if self._seconds.setdefault(era, 0) < _ERA_SECONDS:
                self._is_fetching = True
                stride = 1 << ((timeline.end - timeline.start) // _MOST_SAMPLES).bit_length()
                work = partial(
                    _sample, range(start + stride, end, stride), session.frame.memory_budget
                )
                fetch = partial(_known_before, era, start)
                session.read(fetch, partial(self._start, era, work), self._end_fetching)
                return

    def _end_fetching(self) -> None:
        self._is_fetching = False

    def _start(self, era: Era, work: "partial[Samples]", pattern: Pattern) -> None:
        def record(samples: Samples, _: Document) -> None:
            for generation, population in samples:
                era.populations.record(generation - era.start, population)

        def keep(samples: Samples) -> None:
            # A batch that adds nothing counts in full, so that it is not tried for ever.
            self._seconds[era] += time.perf_counter() - started if samples else _BATCH_SECONDS
            self._tab.session.read(partial(record, samples), lambda _: self.filled.emit())

        self._end_fetching()
        started = time.perf_counter()
        self._job.start(None, partial(work, pattern), keep, lambda _: keep([]))


def _known_before(era: Era, generation: int, document: Document) -> Pattern:
    checkpoint = document.checkpoints.latest(era, generation)
    return Pattern(checkpoint.cells, era.rule, checkpoint.generation)


def _sample(
    generations: range, memory_budget: int, pattern: Pattern, progress: Progress
) -> Samples:
    samples: Samples = []
    deadline = time.perf_counter() + _BATCH_SECONDS

    def tick() -> None:
        progress(0)
        if time.perf_counter() > deadline:
            raise TimeoutError

    evolution = Evolution(pattern, tick, memory_budget, interactive=True)
    with suppress(TimeoutError):
        for generation in generations:
            samples.append(
                (generation, evolution.engine_at(generation - pattern.generation).population)
            )
    return samples
