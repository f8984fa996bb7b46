"""The tiles engine: how far each call of the kernel goes, and how much room the pool has."""

import time
from collections.abc import Callable

from lifeapp.core.cells import Cells
from lifeapp.core.raster import Pixels, Viewport
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.engines import warmup
from lifeapp.engines.engine import SLICE, Engine, cannot_run, check_states, over_budget
from lifeapp.engines.kernels import TILES, package_for
from lifeapp.engines.logic import program_for
from lifeapp.engines.tiles import convert, queries, step
from lifeapp.engines.tiles.planes import Planes
from lifeapp.engines.tiles.pool import (
    COUNT,
    FULL,
    FULL_SWEEPS,
    MARGIN,
    PHASE,
    STEPS,
    VISITS,
    awake_count,
    bytes_per_tile,
    drop_empty_tiles,
    new_pool,
    resized,
)
from lifeapp.engines.tiles.thread_tuner import ThreadTuner

#: A low estimate of the speed, so that a call of the kernel seldom overruns its time.
_VISITS_PER_SECOND = 3_000_000
#: Fewer seconds than this are not worth another call of the kernel.
_NO_TIME = 0.001
_SPARE_TILES = 512
#: Changing to four generations a step and back costs about this many visits to every tile.
_COST_OF_CHANGING_STRIDE = 16
#: Empty tiles are dropped at the latest after this many visits for each tile.
_VISITS_BETWEEN_TIDYING = 1000


class TilesEngine(Engine):
    name = "tiles"

    @property
    def memory_used(self) -> int:
        return int(self._pool.counters[COUNT]) * bytes_per_tile(self._planes.total)

    def load(self, cells: Cells, rule: Rule, generation: int = 0) -> None:
        stepper = _stepper_for(rule)
        check_states(cells, rule)
        planes = Planes.of(rule)
        affordable, squares = self._affordable(planes.total), cells.occupied().tile_count
        if squares > affordable:
            raise over_budget(self.memory_budget)
        pool = new_pool(_capacity_for(squares, affordable), planes.total)
        origin = convert.fill(pool, planes, cells)
        if pool.counters[FULL]:
            raise over_budget(self.memory_budget)
        self._stepper = stepper(rule, cells, origin)
        self._pool, self.generation = pool, generation
        self._origin, self._planes = origin, planes
        self._pace = _VISITS_PER_SECOND / self._stepper.cost
        self._cells: Cells | None = cells
        self._crowded_at: int | None = None
        self._set_stride(1)
        self._plan_tidying()

    def advance(self, generations: int, seconds: float = SLICE) -> int:
        deadline, start = time.perf_counter() + seconds, self.generation
        goal = start + generations
        while self.generation < goal:
            self._run(goal - self.generation, int(min(seconds, SLICE) * self._pace))
            seconds = deadline - time.perf_counter()
            if seconds < _NO_TIME:
                break
        return self.generation - start

    def cells(self) -> Cells:
        if self._cells is None:
            self._cells = convert.to_cells(self._pool, self._planes, self._origin)
        return self._cells

    @property
    def population(self) -> int:
        return queries.population(self._present(self._planes.live))

    @property
    def bounds(self) -> Rect | None:
        return queries.bounds(self._present(self._planes.occupied), self._origin)

    def raster(self, viewport: Viewport) -> Pixels:
        planes = self._planes.occupied if viewport.shift else self._planes.bits
        return queries.raster(self._present(planes), self._origin, viewport)

    def _present(self, planes: range) -> queries.Tiles:
        pool, first = self._pool, 2 * planes.start + self._pool.counters[PHASE]
        rows, spacing = pool.rows[first, 1:], 2 * pool.rows[0].size
        return queries.Tiles(pool.places[1 : pool.counters[COUNT]], rows, len(planes), spacing)

    def _run(self, generations: int, visits: int) -> None:
        """Go at least one generation, and at most that many."""
        if self._is_untidy():
            self._tidy()
        whole_periods = generations - generations % (2 * self._stride)
        if whole_periods and not awake_count(self._pool):
            self.generation += whole_periods
            return
        self._choose_stride(generations)
        while not self._take_steps(generations, visits):
            self._make_room()

    def _take_steps(self, generations: int, visits: int) -> int:
        steps = min(generations // self._stride, max(visits, 1))
        self._cells = None
        job = step.Job(self._stride, steps, visits, self._tidy_at_count)
        start, self._pool.counters[STEPS] = self.generation, 0
        try:
            self._stepper.run(self._pool, start, job)
        finally:  # Ctrl+C arrives as the kernel returns.
            self.generation = start + int(self._pool.counters[STEPS]) * self._stride
        return self.generation - start

    def _choose_stride(self, generations: int) -> None:
        cost_of_changing = _COST_OF_CHANGING_STRIDE * int(self._pool.counters[COUNT])
        if generations < self._stride:
            self._set_stride(1)
        elif (
            self._stride < self._stepper.longest_stride <= generations
            and generations * awake_count(self._pool) > cost_of_changing
        ):
            self._set_stride(self._stepper.longest_stride)

    def _set_stride(self, stride: int) -> None:
        self._pool.counters[FULL_SWEEPS] = 2
        self._stride = stride

    def _is_untidy(self) -> bool:
        """Whether to tidy: the pool has grown, gone quiet or run for long, or the budget shrank."""
        return bool(
            self._pool.counters[COUNT] >= self._tidy_at_count
            or awake_count(self._pool) < self._tidy_below_awake
            or self._pool.counters[VISITS] >= self._tidy_at_visits
            or len(self._pool.places) > self._affordable_tiles
        )

    def _tidy(self) -> None:
        """Free the empty tiles, and fit the pool to the rest."""
        drop_empty_tiles(self._pool)
        count, capacity = int(self._pool.counters[COUNT]), len(self._pool.places)
        fitting = _capacity_for(count, self._affordable_tiles)
        if fitting < count:
            raise over_budget(self.memory_budget)
        too_small = capacity < min(fitting, count * 3 // 2)
        if too_small or capacity > min(2 * fitting, self._affordable_tiles):
            self._pool = resized(self._pool, fitting)
        self._plan_tidying()

    def _plan_tidying(self) -> None:
        count = int(self._pool.counters[COUNT])
        self._tidy_at_count = count + max(count // 6, _SPARE_TILES)
        self._tidy_below_awake = awake_count(self._pool) // 16
        visits = _VISITS_BETWEEN_TIDYING * (count + _SPARE_TILES)
        self._tidy_at_visits = self._pool.counters[VISITS] + visits

    def _make_room(self) -> None:
        """Called when the pool filled up within a step: enlarge it, or else drop empty tiles."""
        capacity = len(self._pool.places)
        if capacity < self._affordable_tiles:
            self._pool = resized(self._pool, _capacity_for(capacity, self._affordable_tiles))
            return
        drop_empty_tiles(self._pool)
        if self._crowded_at == self.generation:
            self._crowded_at = None
            raise over_budget(self.memory_budget)
        self._crowded_at = self.generation

    @property
    def _affordable_tiles(self) -> int:
        return self._affordable(self._planes.total)

    def _affordable(self, planes: int) -> int:
        return max(self.memory_budget // bytes_per_tile(planes), 1)


def _capacity_for(count: int, affordable: int) -> int:
    """A pool's size. Resizing holds two pools, so past half the budget it takes all at once."""
    wanted = 4 * (count + _SPARE_TILES)
    return wanted if 2 * wanted <= affordable else affordable


def _stepper_for(rule: Rule) -> Callable[[Rule, Cells, tuple[int, int]], step.Stepper]:
    package = package_for(TILES, rule)
    if not package:
        raise cannot_run(TILES, rule)
    if package == TILES:
        return _uniform_stepper
    return warmup.imported(package).stepper  # type: ignore[no-any-return]


def _uniform_stepper(rule: Rule, cells: Cells, origin: tuple[int, int]) -> step.Stepper:
    program, tuner = program_for(rule), ThreadTuner(step.run)
    return step.Stepper(
        lambda pool, generation, job: tuner.run(pool, program.starting_at(generation), job),
        program.cost,
        longest_stride=MARGIN,
    )
