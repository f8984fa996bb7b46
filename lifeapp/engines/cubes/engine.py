"""The cubes engine: how far each call of the kernel goes, and how much room the pool has."""

import time

import numpy as np

from lifeapp.core.cells import Cells
from lifeapp.core.raster import Pixels, Viewport, rasterise
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.engines.cubes import step
from lifeapp.engines.cubes.bricks import Bricks, origin_for, outline, to_bricks, to_cells
from lifeapp.engines.cubes.logic import program_for
from lifeapp.engines.cubes.pool import (
    BYTES_PER_BRICK,
    COUNT,
    CURSOR,
    PHASE,
    BrickPool,
    fill,
    new_pool,
)
from lifeapp.engines.engine import SLICE, Engine, cannot_run, over_budget
from lifeapp.engines.kernels import CUBES, package_for

#: The bricks that one call of the kernel visits: about two milliseconds of work.
_VISITS_PER_CALL = 1000
_SPARE_BRICKS = 64
#: Empty bricks are dropped when the pool is full, and at the latest after this many steps.
_STEPS_BETWEEN_TIDYING = 2000


class CubesEngine(Engine):
    name = "cubes"
    #: The steps taken since the pool was made.
    _steps: int

    def load(self, cells: Cells, rule: Rule, generation: int = 0) -> None:
        if not package_for(CUBES, rule):
            raise cannot_run(CUBES, rule)
        program = program_for(rule)
        if edges := rule.edges:
            origin = edges.area.x, edges.area.y, edges.slices.start
            sides = edges.width, edges.height, edges.depth
        else:
            origin, sides = origin_for(cells), (0, 0, 0)
        bricks = to_bricks(cells, origin, self._affordable_bricks - 1)
        if bricks is None:
            raise over_budget(self.memory_budget)
        self._program, self._origin, self._sides = program, origin, sides
        self._scratch, self.generation = step.new_scratch(), generation
        self._cells: Cells | None = cells
        self._pool = self._pool_of(bricks)

    def advance(self, generations: int, seconds: float = SLICE) -> int:
        deadline, start = time.perf_counter() + seconds, self.generation
        while (remaining := start + generations - self.generation) > 0:
            self._run(remaining)
            if time.perf_counter() >= deadline:
                break
        return self.generation - start

    def cells(self) -> Cells:
        if self._cells is None:
            self._cells = to_cells(self._bricks, self._origin)
        return self._cells

    @property
    def population(self) -> int:
        return int(np.bitwise_count(self._bricks.rows.view(np.uint64)).sum())

    @property
    def bounds(self) -> Rect | None:
        return outline(self._bricks, self._origin)

    def raster(self, viewport: Viewport) -> Pixels:
        return rasterise(self._cells or to_cells(self._bricks, self._origin, viewport.z), viewport)

    @property
    def _bricks(self) -> Bricks:
        pool = self._pool
        used = slice(1, pool.counters[COUNT])
        return Bricks(pool.places[used], pool.rows[pool.counters[PHASE], used])

    def _run(self, generations: int) -> None:
        counters = self._pool.counters
        if not counters[CURSOR] and not self._pool.changes[: counters[COUNT]].any():
            # No brick changed, so the pattern repeats every two generations.
            self.generation += generations - generations % 2
            generations %= 2
        if (
            self._steps >= _STEPS_BETWEEN_TIDYING
            or len(self._pool.places) > self._affordable_bricks
        ):
            self._tidy()
        steps = min(generations, _VISITS_PER_CALL)
        done, is_full = step.run(self._pool, self._program, self._scratch, steps, _VISITS_PER_CALL)
        if done:
            self._cells, self._steps = None, self._steps + done
            self.generation += done
        if is_full:
            # Without a step since the last tidying, every brick is needed.
            needed = 0 if self._steps else len(self._pool.places)
            if needed >= self._affordable_bricks:
                raise over_budget(self.memory_budget)
            self._tidy(2 * needed)

    def _tidy(self, least_capacity: int = 0) -> None:
        """Move the bricks that hold cells to a new pool."""
        places, rows = self._bricks
        kept = rows.any(axis=(1, 2))
        if kept.sum() >= self._affordable_bricks:
            raise over_budget(self.memory_budget)
        self._pool = self._pool_of(Bricks(places[kept], rows[kept]), least_capacity)

    def _pool_of(self, bricks: Bricks, least_capacity: int = 0) -> BrickPool:
        capacity = max(3 * len(bricks.places) + _SPARE_BRICKS, least_capacity)
        pool = new_pool(min(capacity, self._affordable_bricks), self._sides)
        fill(pool, *bricks)
        self._steps = 0
        return pool

    @property
    def _affordable_bricks(self) -> int:
        return max(self.memory_budget // BYTES_PER_BRICK, 1)
