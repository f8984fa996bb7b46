"""The processes on this machine that count batches of soups."""

from collections import Counter
from functools import partial
from queue import Empty, SimpleQueue
from typing import Protocol

from lifeapp.core.errors import LifeError
from lifeapp.core.processes import ChildProcess, ParentLink, ProcessEnded
from lifeapp.engines.kernels import ASH
from lifeapp.engines.warmup import is_cached
from lifeapp.search.soups.batches import CountedBatch, SoupBatch, count_batch

MAX_WORKERS = 1024


class SoupWorkers(Protocol):
    def count(self) -> int:
        """How many batches can run at once."""

    def submit(self, batch: SoupBatch) -> None: ...

    def take(self, wait: float) -> CountedBatch | None:
        """Any finished batch, each once, or None after waiting for so many seconds."""

    def close(self) -> None: ...


class LocalWorkers:
    """A process starts only when there is a batch for it."""

    def __init__(self, count: int) -> None:
        self._count = count
        #: Processes that compile a kernel at the same time spoil each other's cache.
        self._is_compiled = is_cached(ASH)
        self._processes: list[ChildProcess] = []
        self._unfinished = Counter[int]()
        self._messages = SimpleQueue[tuple[int, CountedBatch | LifeError | ProcessEnded]]()

    def count(self) -> int:
        return self._count if self._is_compiled else 1

    def submit(self, batch: SoupBatch) -> None:
        worker = min(range(self.count()), key=self._unfinished.__getitem__)
        if worker == len(self._processes):
            self._processes.append(ChildProcess(_serve, partial(self._receive, worker)))
        self._unfinished[worker] += 1
        self._processes[worker].send(batch)

    def take(self, wait: float) -> CountedBatch | None:
        try:
            worker, message = self._messages.get(timeout=wait)
        except Empty:
            return None
        if isinstance(message, ProcessEnded):
            raise LifeError("One of the search’s processes ended unexpectedly.")
        if isinstance(message, LifeError):
            raise message
        self._unfinished[worker] -= 1
        self._is_compiled = True
        return message

    def close(self) -> None:
        for process in self._processes:
            process.end()

    def _receive(self, worker: int, message: CountedBatch | LifeError | ProcessEnded) -> None:
        self._messages.put((worker, message))


def _serve(link: ParentLink) -> None:
    try:
        while True:
            link.send(count_batch(link.receive()))
    except MemoryError:
        link.send(LifeError("The search ran out of memory."))
    except LifeError as error:
        link.send(error)
