"""The loop of steps that `general` and `diagrams` share: one generation each, on one thread."""

from typing import Any

from lifeapp.engines.jit import inline
from lifeapp.engines.tiles.layout import Extent, WorldLayout
from lifeapp.engines.tiles.pool import (
    ANYWHERE,
    FULL,
    HEIGHT,
    NEAR_EAST,
    NEAR_WEST,
    PHASE,
    TILE,
    WIDTH,
    TilePool,
)
from lifeapp.engines.tiles.seams import fill_halo, is_at_edge, mark_across_edges
from lifeapp.engines.tiles.step import Job, finish_step
from lifeapp.engines.tiles.visit import lay_out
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
def lay_out_plane(
    pool: TilePool, world: WorldLayout, plane: int, tile: int, box: Extent, strip: Any
) -> None:
    """Make a strip of the box's rows in one plane, with the cells that it sees across edges."""
    phase, top = pool.counters[PHASE], box.top & HEIGHT - 1
    source, target = row_of(pool.rows, 2 * plane + phase), row_of(pool.rows, 2 * plane + 1 - phase)
    lay_out(strip, 0, source, target, row_of(pool.links, tile), top, top + box.bottom - box.top)
    if is_at_edge(world, box):
        fill_halo(pool, world, source, box, strip)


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
