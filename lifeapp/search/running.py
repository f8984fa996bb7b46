"""Running a search in a process of its own, and taking its reports as they come."""

import math
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, Generic, NamedTuple, Self, TypeVar

from lifeapp.core.errors import LifeError
from lifeapp.core.processes import ChildProcess, ParentLink, ProcessEnded
from lifeapp.core.progress import check_cancelled

Report = TypeVar("Report")

_POLL_SECONDS = 0.05


class _Ending(NamedTuple):
    error: Exception | None


class RunningSearch(Generic[Report]):
    """Runs `search`, a module's generator function or a `partial` of one, for at most `seconds`.

    Iterate over it to wait for each report, or call `take` now and then. What the search raises
    is raised here. Use it in a `with` block, or call `end`.
    """

    def __init__(self, search: Callable[[], Iterable[Report]], seconds: float = math.inf) -> None:
        #: It has finished, failed, run out of time or been ended, and its process has gone.
        self.has_ended = False
        self.is_out_of_time = False
        self._deadline = time.perf_counter() + seconds
        self._messages = SimpleQueue[Any]()
        self._process = ChildProcess(partial(_serve, search), self._messages.put)

    def take(self, wait: float = 0) -> Iterator[Report]:
        """The reports that have come, after waiting at most so many seconds for the first."""
        is_late = time.perf_counter() > self._deadline
        with suppress(Empty):
            for _ in range(max(1, self._messages.qsize())):
                if self.has_ended:
                    return
                message = self._messages.get(timeout=wait)
                if isinstance(message, ProcessEnded):
                    message = _Ending(LifeError("The search’s process ended unexpectedly."))
                if not isinstance(message, _Ending):
                    yield message
                    continue
                self.end()
                if message.error:
                    raise message.error
        if is_late and not self.has_ended:
            self.is_out_of_time = True
            self.end()

    def end(self) -> None:
        self.has_ended = True
        self._process.end()

    def __iter__(self) -> Iterator[Report]:
        while not self.has_ended:
            check_cancelled()
            yield from self.take(_POLL_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.end()


def _serve(search: Callable[[], Iterable[object]], link: ParentLink) -> None:
    try:
        for report in search():
            link.send(report)
    except MemoryError:
        link.send(_Ending(LifeError("The search ran out of memory.")))
    except Exception as error:
        if not isinstance(error, LifeError | OSError):
            error.add_note(traceback.format_exc())
        link.send(_Ending(error))
    else:
        link.send(_Ending(None))
