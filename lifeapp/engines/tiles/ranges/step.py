"""The loop of steps, each one generation long."""

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.cells import Cells
from lifeapp.core.edges import Surface
from lifeapp.core.errors import RuleError
from lifeapp.core.progress import check_cancelled
from lifeapp.core.rule import Rule
from lifeapp.engines.history import has_walls
from lifeapp.engines.jit import inline, kernel
from lifeapp.engines.tiles.layout import Extent, layout_of
from lifeapp.engines.tiles.pool import (
    CHANGE_COUNT,
    EXAMPLE,
    FULL,
    FULL_SWEEPS,
    STEPS,
    TilePool,
)
from lifeapp.engines.tiles.ranges.blocks import BlockWorld, queue_blocks, take_box
from lifeapp.engines.tiles.ranges.buffers import BlockBuffers, buffers_for, gather, scatter
from lifeapp.engines.tiles.ranges.counter import Counter, counter_for
from lifeapp.engines.tiles.ranges.lanes import CHUNK
from lifeapp.engines.tiles.ranges.sums import count
from lifeapp.engines.tiles.ranges.taps import SUM_COST
from lifeapp.engines.tiles.step import Job, Stepper, finish_step
from lifeapp.rules import parse_rule

#: The words of a step's progress: the blocks in the queue, and how many of them are done.
_QUEUED, _DONE = range(2)
#: Reading this many chunks of one-byte sums takes as long as a visit to a tile of Life.
_READS_PER_VISIT = 200


def stepper(rule: Rule, cells: Cells, origin: tuple[int, int]) -> Stepper:
    """Runs jobs on one thread. A long generation can be cancelled between any two blocks."""
    if has_walls(rule, cells):
        raise RuleError(f"The tiles engine cannot run state 6 in {rule}. Choose the engine “auto”.")
    counter = counter_for(rule.unmarked.unbounded)
    is_torus = bool(rule.edges and rule.edges.surface is Surface.TORUS)
    world, buffers = BlockWorld(layout_of(rule, origin).area, is_torus), buffers_for(counter)

    def run(pool: TilePool, generation: int, job: Job) -> None:
        progress = np.zeros(2, np.int64)
        try:
            _run(counter, world, buffers, pool, generation & 1, job, progress)
            while progress[_QUEUED] and not pool.counters[FULL]:
                check_cancelled()
                _run(counter, world, buffers, pool, generation & 1, job._replace(steps=0), progress)
        finally:
            if progress[_QUEUED] or pool.counters[FULL]:
                # The present is intact, but the older phase and the list of changes are not.
                pool.stale[pool.queue.ravel()[: progress[_QUEUED]]] = 0
                pool.counters[FULL_SWEEPS] = 2

    return Stepper(run, cost=1)


@inline
def _visit(
    counter: Counter,
    world: BlockWorld,
    buffers: BlockBuffers,
    pool: TilePool,
    box: Extent,
    phase: int,
) -> int:
    """Step a box of cells, and return the work done, in visits to a tile of Life."""
    left, top, right, bottom = counter.margins
    read = Extent(box.left - left, box.top - top, box.right + right, box.bottom + bottom)
    gather(pool, counter, world, read, buffers)
    count(counter, buffers, box, read, phase)
    scatter(pool, counter.states, box, buffers.next_live)
    sums = SUM_COST * (1 + counter.sums_across + len(counter.steps_down)) + len(counter.layers)
    reads = _chunks(read) * sums + _chunks(box) * (len(counter.taps) + len(counter.limits))
    return 1 + counter.sum_size * reads // _READS_PER_VISIT


@inline
def _chunks(box: Extent) -> int:
    return (box.right - box.left + CHUNK - 1) // CHUNK * (box.bottom - box.top)


_COUNTER = counter_for(parse_rule("R2,C0,S,B"))
_EXAMPLES = _COUNTER, BlockWorld(Extent(0, 0, 0, 0), False), buffers_for(_COUNTER), EXAMPLE


@kernel(*_EXAMPLES, 0, Job(0, 0, 0, 0), EXAMPLE.counters)
def _run(
    counter: Counter,
    world: BlockWorld,
    buffers: BlockBuffers,
    pool: TilePool,
    parity: int,
    job: Job,
    progress: NDArray[np.int64],
) -> None:
    """Run a job. It stops within a step if the visits are used up, or the pool is FULL."""
    visits = pool.counters[FULL] = 0
    while True:
        if not progress[_QUEUED]:
            progress[_QUEUED], progress[_DONE] = queue_blocks(pool, counter, world), 0
            pool.counters[CHANGE_COUNT] = 0
        while progress[_DONE] < progress[_QUEUED] and not pool.counters[FULL]:
            if visits > job.visits:
                return
            box, phase = take_box(pool, progress[_DONE]), parity + pool.counters[STEPS] & 1
            visits += _visit(counter, world, buffers, pool, box, phase)
            progress[_DONE] += 1
        if pool.counters[FULL]:
            return
        progress[_QUEUED] = 0
        if finish_step(pool, job, pool.counters[CHANGE_COUNT], visits):
            return
