"""How long a search may go on, and how much memory it may take."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from lifeapp.core.limits import MEGABYTE
from lifeapp.core.progress import Progress

USUAL_MEMORY = 1024 * MEGABYTE

_REPORT_INTERVAL = 0.01
_SHARE_FOR_DETAILS = 0.2
#: Each further look has this many times the generations, and the seconds, of the one before.
_MORE_GENERATIONS, _MORE_SECONDS = 64, 3


class Budget(NamedTuple):
    """The limits of a search, which ends when any is reached."""

    generations: int = 2**20
    #: Processor time of the searching thread, so that a busy machine gives the same verdict.
    seconds: float = 10.0
    #: Bytes, for all of the search's engines together.
    memory_budget: int = USUAL_MEMORY

    @classmethod
    def of_effort(cls, effort: int, memory_budget: int) -> "Budget":
        """The usual effort is 0."""
        usual = cls()
        return cls(
            usual.generations * _MORE_GENERATIONS**effort,
            usual.seconds * _MORE_SECONDS**effort,
            min(usual.memory_budget, memory_budget),
        )


class OutOfTime(Exception):
    """The budget's seconds are spent."""


class Clock:
    """Reports progress and raises OutOfTime. Use it only on the thread that made it."""

    def __init__(self, progress: Progress, seconds: float = math.inf) -> None:
        self._progress, self._seconds = progress, seconds
        self._started, self._reported = time.thread_time(), -math.inf
        self._fraction, self._is_running = 0.0, True

    def tick(self) -> None:
        now = time.perf_counter()
        if now - self._reported < _REPORT_INTERVAL:
            return
        self._reported = now
        if self._is_running:
            self._fraction = min((time.thread_time() - self._started) / self._seconds, 1)
        self._progress(self._fraction)
        if self._is_running and self._fraction == 1:
            raise OutOfTime

    def limit_for_details(self) -> None:
        """Leave at most a fifth of the budget, so that details do not delay a proved verdict."""
        spent = time.thread_time() - self._started
        self._seconds = min(self._seconds, spent + _SHARE_FOR_DETAILS * self._seconds)

    def extend(self, share: float) -> None:
        """Allow that share of the budget again, from now."""
        self._seconds = time.thread_time() - self._started + share * self._seconds

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop counting time within the block. The work can still be cancelled."""
        since, was_running, self._is_running = time.thread_time(), self._is_running, False
        yield
        self._is_running = was_running
        if was_running:
            self._started += time.thread_time() - since
