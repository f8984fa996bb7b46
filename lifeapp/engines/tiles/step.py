"""The loop of steps, and how threads share the visits of each.

The leading thread wakes tiles and deals the queue out in equal shares. Each thread takes
batches from its own share, whose tiles are likely in its cache, and then from the others'. The
leader waits only for batches that were taken, so a helper may come late or not at all.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.engines.jit import inline, kernel
from lifeapp.engines.logic import Program, program_for
from lifeapp.engines.tiles.atomics import fetch_add, give_way, pause, publish, read
from lifeapp.engines.tiles.pool import (
    CHANGE_COUNT,
    COUNT,
    EXAMPLE,
    FULL,
    FULL_SWEEPS,
    PHASE,
    STEPS,
    VISITS,
    TilePool,
)
from lifeapp.engines.tiles.visit import BATCH, visit_two_states
from lifeapp.engines.tiles.waking import mark_stale, queue_stale
from lifeapp.engines.vectors import pointer_to, row_of
from lifeapp.rules.lifelike import LIFE

LEADER = 0

#: The words of a thread's row of the shared state, on different cache lines. A share of the queue
#: is stop << 32 | next.
_SHARE, _FINISHED, _DISMISSED, _ROW_LENGTH = 0, 16, 32, 48
#: After spinning this often the leader yields, as a helper thread has probably lost its core.
_SPINS_PER_BATCH = 2000


class Job(NamedTuple):
    """Steps of `stride` generations, until the limit on steps, visits or tiles is reached."""

    stride: int
    steps: int
    visits: int
    tiles: int


class Stepper(NamedTuple):
    """How one rule is run. Each package of kernels has a function `stepper` to make one."""

    #: Runs a job on a pool that is at the given generation.
    run: Callable[[TilePool, int, Job], None]
    #: Roughly how many times longer a visit takes than in B3/S23.
    cost: float
    longest_stride: int = 1


def new_shared_state(threads: int) -> NDArray[np.int64]:
    """The array through which the threads of one job communicate, with a row for each."""
    return np.zeros((threads, _ROW_LENGTH), np.int64)


def dismiss(shared: NDArray[np.int64]) -> None:
    shared[LEADER, _DISMISSED] = True


@inline
def _take_batch(share: Any) -> tuple[int, int]:
    """Claim a range of the queue from a share. It is empty when the share is used up."""
    left = read(share, _SHARE)
    if left & 0xFFFFFFFF < left >> 32:
        left = fetch_add(share, _SHARE, BATCH)
    start = left & 0xFFFFFFFF
    return start, min(start + BATCH, left >> 32)


@inline
def _work(visit: Any, pool: TilePool, program: Any, stride: int, shared: Any, thread: int) -> None:
    finished = 0
    for other in range(thread, thread + len(shared)):
        while True:
            start, stop = _take_batch(row_of(shared, other - len(shared) * (other >= len(shared))))
            if start >= stop:
                break
            visit(pool, program, stride, start, stop)
            finished += stop - start
    if finished:
        fetch_add(row_of(shared, LEADER), _FINISHED, finished)


@inline
def _wait_for(leader: Any, visits: int) -> None:
    spins = 0
    while read(leader, _FINISHED) < visits:
        pause()
        spins += 1
        if spins > _SPINS_PER_BATCH:
            give_way()


@inline
def _lead(visit: Any, pool: TilePool, program: Any, job: Job, shared: Any) -> None:
    counters, threads = pointer_to(pool.counters), len(shared)
    visits = counters[FULL] = 0
    while True:
        mark_stale(pool, job.stride)
        queued = queue_stale(pool, True)
        if counters[FULL]:
            return
        for thread in range(threads):
            start, stop = queued * thread // threads, queued * (thread + 1) // threads
            publish(row_of(shared, thread), _SHARE, stop << 32 | start)
        # A literal for the thread would compile this twice.
        _work(visit, pool, program, job.stride, shared, int(LEADER))
        visits += queued
        _wait_for(row_of(shared, LEADER), visits)
        if finish_step(pool, job, queued, visits):
            return


@inline
def finish_step(pool: TilePool, job: Job, queued: int, visits: int) -> bool:
    """Update the counters after a step. Returns whether the job is over after `visits` visits."""
    counters = pointer_to(pool.counters)
    counters[PHASE] ^= 1
    counters[CHANGE_COUNT] = queued
    counters[FULL_SWEEPS] = max(counters[FULL_SWEEPS] - 1, 0)
    counters[STEPS] += 1
    counters[VISITS] += queued
    is_done = not queued or counters[STEPS] >= job.steps
    return bool(is_done or visits >= job.visits or counters[COUNT] >= job.tiles)


@inline
def run_shared(
    visit: Any, pool: TilePool, program: Any, job: Job, shared: Any, thread: int
) -> None:
    """The leader stops early when all tiles sleep, or the pool is FULL; helpers when dismissed."""
    if thread == LEADER:
        _lead(visit, pool, program, job, shared)
        return
    while not read(row_of(shared, LEADER), _DISMISSED):
        _work(visit, pool, program, job.stride, shared, thread)
        give_way()  # Being preempted within a batch would keep the leader waiting.


@kernel(EXAMPLE, program_for(LIFE), Job(0, 0, 0, 0), new_shared_state(2), LEADER)
def run(pool: TilePool, program: Program, job: Job, shared: NDArray[np.int64], thread: int) -> None:
    run_shared(visit_two_states, pool, program, job, shared, thread)
