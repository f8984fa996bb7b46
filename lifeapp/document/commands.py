"""What waits in a Runner's queue."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lifeapp.core.progress import Cancelled
from lifeapp.document.document import Document

#: An edit that is done within so many seconds is neither shown as running nor stopped.
QUICK = 0.2


@dataclass(eq=False)
class Command:
    run: Callable[[Document], Any]
    done: Callable[[Any], None] | None = None
    failed: Callable[[], None] | None = None
    #: Such as "Nudge", for work that the user may stop.
    label: str | None = None
    #: Whether it changes nothing, so that closing need not wait for it.
    only_reads: bool = False
    cancelled: bool = False
    submitted: float = field(default_factory=time.monotonic)

    @property
    def is_slow(self) -> bool:
        return time.monotonic() - self.submitted > QUICK

    def check(self) -> None:
        if self.cancelled and (self.only_reads or self.is_slow):
            raise Cancelled


class Move(NamedTuple):
    """To `offset` generations after `goal`; without a goal, after wherever time is heading."""

    goal: int | None
    offset: int
