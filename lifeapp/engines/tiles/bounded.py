"""The loop of steps for rules that may have edges: one generation each, on one thread."""

from typing import Any

from lifeapp.engines.jit import inline
from lifeapp.engines.tiles.layout import Extent, WorldLayout
from lifeapp.engines.tiles.pool import ANYWHERE, FULL, NEAR_EAST, NEAR_WEST, TILE, WIDTH, TilePool
from lifeapp.engines.tiles.seams import mark_across_edges
from lifeapp.engines.tiles.step import Job, finish_step
from lifeapp.engines.tiles.waking import mark_stale, queue_stale
from lifeapp.engines.vectors import pointer_to, row_of


@inline
def run_alone(visit: Any, world: WorldLayout, pool: TilePool, program: Any, job: Job) -> None:
    """Run a job. It stops early when all tiles sleep, or the pool is FULL."""
    queue = pointer_to(pool.queue)
    visits = pool.counters[FULL] = 0
    while True:
        mark_stale(pool, world.reach)
        if len(world.seams):
            mark_across_edges(pool, world)
        queued = queue_stale(pool, not len(world.seams))
        if pool.counters[FULL]:
            return
        for index in range(queued):
            change, tile = row_of(pool.changes, index), queue[2 * index]
            change[TILE], change[NEAR_WEST], change[ANYWHERE], change[NEAR_EAST] = tile, 0, 0, 0
            visit(pool, program, world, tile, queue[2 * index + 1], change)
        visits += queued
        if finish_step(pool, job, queued, visits):
            return


@inline
def clear_outside(area: Extent, box: Extent, rows: Any) -> int:
    """Empty the box's rows that are outside the area, and return the columns that are inside."""
    height = box.bottom - box.top
    for y in range(min(area.top - box.top, height)):
        rows[y] = 0
    for y in range(max(area.bottom - box.top, 0), height):
        rows[y] = 0
    left, right = area.left - box.left, area.right - box.left
    return -1 << max(0, min(left, WIDTH)) & ~(-1 << max(0, min(right, WIDTH)))
