"""Counting batches of soups on a Dask cluster, which runs again whatever a lost worker held."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from typing import Any

from lifeapp.core.errors import LifeError
from lifeapp.core.version import __version__
from lifeapp.search.soups.batches import CountedBatch, SoupBatch, count_batch

_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_COUNTS = 2


class ClusterWorkers:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise LifeError("A cluster needs Dask: install lifeapp[cluster].") from None
        self._address = address
        self._unfinished = set[Any]()
        self._finished = SimpleQueue[Any]()
        self._threads, self._counted_at = 0, -float("inf")
        try:
            self._client: Any = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise LifeError(f"No Dask scheduler answers at {address}.") from error

    def count(self) -> int:
        """Workers come and go. While there are none, a batch waits for the first."""
        if time.perf_counter() - self._counted_at > _SECONDS_BETWEEN_COUNTS:
            with self._failures_explained():
                threads = sum(self._client.nthreads().values())
            if not threads and (self._threads or self._counted_at < 0):
                logging.getLogger("lifeapp").warning("Waiting for a worker to join the cluster.")
            self._threads, self._counted_at = threads, time.perf_counter()
        return max(1, self._threads)

    def submit(self, batch: SoupBatch) -> None:
        with self._failures_explained():
            future = self._client.submit(_count, __version__, *batch, pure=False)
        self._unfinished.add(future)  # Dask drops the work of a future that nobody holds.
        future.add_done_callback(self._finished.put)

    def take(self, wait: float) -> CountedBatch | None:
        try:
            future = self._finished.get(timeout=wait)
        except Empty:
            return None
        self._unfinished.remove(future)
        with self._failures_explained():
            counted: CountedBatch = future.result()
        return counted

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def _failures_explained(self) -> Iterator[None]:
        try:
            yield
        except LifeError:
            raise
        except Exception as error:
            if self._client.status != "running" or isinstance(error, CancelledError | OSError):
                raise LifeError(f"The scheduler at {self._address} has gone.") from error
            advice = f"Every machine in it needs lifeapp {__version__}."
            raise LifeError(f"The cluster failed ({type(error).__name__}). {advice}") from error


def _count(version: str, *batch: Any) -> CountedBatch:
    if version != __version__:
        raise LifeError(f"A worker has lifeapp {__version__}, and needs {version}.")
    return count_batch(SoupBatch(*batch))
