"""Sharing a search's soups among workers, and adding up what they count."""

import time
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path

from lifeapp.core.errors import LifeError, LimitError
from lifeapp.core.limits import MEGABYTE
from lifeapp.core.processes import core_count
from lifeapp.core.progress import check_cancelled
from lifeapp.search.soups.batches import CountedBatch, SoupBatch
from lifeapp.search.soups.cluster import ClusterWorkers
from lifeapp.search.soups.tally import SoupCounts, SoupTally
from lifeapp.search.soups.tally_file import write_tally
from lifeapp.search.soups.workers import MAX_WORKERS, LocalWorkers, SoupWorkers

MAX_SOUPS = 10**15
MAX_TALLY_BYTES = 150 * MEGABYTE
#: What a kind of object takes in memory, besides its apgcode.
_BYTES_OF_A_KIND = 600

_BATCH_SECONDS = 0.2
_FIRST_BATCH, _LARGEST_BATCH, _BATCH_GROWTH = 2, 4096, 8
#: For each worker: batches sent and not yet back, and those that wait for an earlier one.
_MOST_UNFINISHED, _MOST_EARLY = 2, 64
_POLL_SECONDS = 0.05
#: Reports grow rarer as a search goes on, and take at most a twentieth of its time.
_FIRST_INTERVAL, _LAST_INTERVAL, _REPORT_SHARE = 0.2, 2.0, 1 / 20


def search_soups(
    start: SoupTally,
    soups: int,
    workers: int | None = None,
    scheduler: str | None = None,
    path: Path | None = None,
) -> Generator[SoupTally, None, None]:
    """Carry on from `start` up to so many soups in all, yielding the tally now and then.

    Each tally is saved at `path` before it is yielded. The last is the result.
    """
    if not 0 <= soups <= MAX_SOUPS:
        raise LimitError(f"A search runs from 0 to {MAX_SOUPS:,} soups.")
    if workers is not None and scheduler is not None:
        raise LifeError("A cluster has its own workers: give a scheduler or a number, not both.")
    if workers is not None and not 1 <= workers <= MAX_WORKERS:
        raise LimitError(f"A search has from 1 to {MAX_WORKERS:,} workers.")
    if start.soups >= soups:
        yield start
        return
    pool = LocalWorkers(workers or core_count()) if scheduler is None else ClusterWorkers(scheduler)
    with closing(pool):
        started = due = time.perf_counter()
        reported = None
        for counts in _counts(start, soups, pool):
            now, is_last = time.perf_counter(), counts.soups == soups
            if counts is reported or (now < due and not is_last):
                continue
            reported, tally = counts, SoupTally(start.search, counts)
            if path:
                write_tally(tally, path)
            yield tally
            if not is_last:
                _check_size(counts)
            interval = min(max(_FIRST_INTERVAL, (now - started) * _REPORT_SHARE), _LAST_INTERVAL)
            due = now + max(interval, (time.perf_counter() - now) / _REPORT_SHARE)


def _counts(start: SoupTally, soups: int, pool: SoupWorkers) -> Iterator[SoupCounts]:
    """Batches are added in order, so that one number says which soups have been counted."""
    counts, sent, unfinished, size = start.counts, start.soups, 0, _FIRST_BATCH
    early: dict[int, SoupCounts] = {}
    yield counts
    while counts.soups < soups:
        check_cancelled()
        workers = pool.count()
        has_room = len(early) < _MOST_EARLY * workers
        while has_room and sent < soups and unfinished < _MOST_UNFINISHED * workers:
            # Batches shrink towards the end, so that the workers finish together.
            numbers = range(sent, sent + min(size, -((sent - soups) // workers)))
            pool.submit(SoupBatch(start.search, numbers, counts.lifespan_to_enter))
            sent, unfinished = numbers.stop, unfinished + 1
        if counted := pool.take(_POLL_SECONDS):
            unfinished, size = unfinished - 1, _next_size(counted)
            early[counted.numbers.start] = counted.counts
        while counts.soups in early:
            counts += early.pop(counts.soups)
        yield counts


def _check_size(counts: SoupCounts) -> None:
    kinds = len(counts.objects)
    if kinds * _BYTES_OF_A_KIND + sum(map(len, counts.objects)) > MAX_TALLY_BYTES:
        raise LimitError(f"The tally is full, with {kinds:,} kinds of object.")


def _next_size(counted: CountedBatch) -> int:
    growth = min(_BATCH_SECONDS / counted.seconds, _BATCH_GROWTH)
    return max(1, min(round(len(counted.numbers) * growth), _LARGEST_BATCH))
