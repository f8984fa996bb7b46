"""Choosing how many threads step the tiles.

Threads meet at every step, so they spin rather than sleep. That pays only on a large pattern
and idle cores, so now and then a short job is done alone, to see which way is faster.
"""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache

from lifeapp.core.processes import core_count
from lifeapp.engines.forking import after_fork
from lifeapp.engines.tiles import step
from lifeapp.engines.tiles.pool import VISITS, TilePool, awake_count

_CORES = core_count()
#: With more threads, the leader's serial work of waking tiles takes longer than the visits.
_MOST_THREADS = 8
_AWAKE_TILES_PER_THREAD = 48
#: A job of fewer tile visits is over before a helper thread has started.
_FEWEST_VISITS = 2000
_JOBS_BETWEEN_TRIALS = 20
#: While several threads measure slower than one, up to this many jobs in a row run on one.
_MOST_JOBS_ALONE = 100


@cache
def _helpers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_MOST_THREADS - 1, "tiles")


after_fork(_helpers.cache_clear)


class ThreadTuner:
    def __init__(self, kernel: Callable[..., None]) -> None:
        """The kernel takes the arguments of `step.run`."""
        self._kernel = kernel
        self._pace_alone = 0.0
        self._since_trial = _JOBS_BETWEEN_TRIALS - 2
        self._slow_jobs = self._jobs_alone = 0

    def run(self, pool: TilePool, program: object, job: step.Job) -> None:
        awake = awake_count(pool)
        threads = min(awake // _AWAKE_TILES_PER_THREAD, _CORES, _MOST_THREADS)
        if threads < 2 or min(awake * job.steps, max(awake, job.visits)) < _FEWEST_VISITS:
            self._run(pool, program, job, threads=1)
            return
        if self._jobs_alone:
            self._jobs_alone, threads = self._jobs_alone - 1, 1
        elif self._since_trial >= _JOBS_BETWEEN_TRIALS:
            job, threads = job._replace(visits=_FEWEST_VISITS), 1
        visits, start = pool.counters[VISITS], time.perf_counter()
        self._run(pool, program, job, threads)
        self._record_pace(threads, (pool.counters[VISITS] - visits) / (time.perf_counter() - start))

    def _record_pace(self, threads: int, pace: float) -> None:
        if threads == 1:
            self._pace_alone, self._since_trial = pace, 0
            return
        self._since_trial += 1
        self._slow_jobs = self._slow_jobs + 1 if pace < self._pace_alone else 0
        self._jobs_alone = min(self._slow_jobs**3, _MOST_JOBS_ALONE)

    def _run(self, pool: TilePool, program: object, job: step.Job, threads: int) -> None:
        shared = step.new_shared_state(threads)
        try:
            with suppress(RuntimeError):  # No thread can be started; the leader does it all.
                for thread in range(1, threads):
                    _helpers().submit(self._kernel, pool, program, job, shared, thread)
            self._kernel(pool, program, job, shared, step.LEADER)
        finally:
            step.dismiss(shared)
