"""What waits in a Runner's queue."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lifeapp.core.progress import Cancelled
from lifeapp.document.document import Document

#: An edit that is done within so many seconds is neither shown as running nor stopped.
QUICK = 0.2


class Grace:
    """The time that cancelled commands still get between them, from when the first one runs."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._end: float | None = None

    def check(self) -> None:
        self._end = self._end or time.perf_counter() + self._seconds
        if time.perf_counter() >= self._end:
            raise Cancelled


@dataclass(eq=False)
class Command:
    run: Callable[[Document], Any]
    done: Callable[[Any], None] | None = None
    failed: Callable[[], None] | None = None
    #: Such as "Nudge", for work that the user may stop.
    label: str | None = None
    #: Whether it leaves the user's work as it is, so that closing need not wait for it.
    only_reads: bool = False
    #: Set once it is cancelled.
    grace: Grace | None = None
    submitted: float = field(default_factory=time.perf_counter)

    @property
    def is_slow(self) -> bool:
        return time.perf_counter() - self.submitted > QUICK

    def check(self) -> None:
        if self.grace:
            self.grace.check()


class Move(NamedTuple):
    """To `offset` generations after `goal`; without a goal, after wherever time is heading."""

    goal: int | None
    offset: int
