"""The engine that chooses, and moves the pattern from one engine to another as it runs.

`cells` stands in while kernels are not there or not worth loading. After that, measured speeds
say whether `tiles` or `hashlife` should have the pattern; each is the other's fallback.
"""

import time
from concurrent.futures import Future, wait
from typing import TYPE_CHECKING, cast

from lifeapp.core.cells import Cells
from lifeapp.core.errors import LifeError, LimitError, RuleError
from lifeapp.core.raster import Pixels, Viewport
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.engines import choice, warmup
from lifeapp.engines.cells import CellsEngine, effort
from lifeapp.engines.engine import SLICE, Engine, OverBudget, over_budget
from lifeapp.engines.kernels import HASHLIFE, TILES, TILES_DIAGRAMS, engines_for, package_for
from lifeapp.engines.speeds import SpeedComparison

if TYPE_CHECKING:
    from lifeapp.engines.hashlife import HashLifeEngine
    from lifeapp.engines.tiles import TilesEngine

#: The population that `cells` steps about ten times a second. The window's soup is smaller.
_SMALL = 6000
#: The cell-generations that `cells` does in less time than loading kernels takes.
_TINY_JOB = 10_000
#: With a diagram, a first request for so many generations starts on hashlife.
_JUMP = 1000
#: The share of the budget for an engine whose pattern may also be held as Cells, to move it.
_ENGINE_SHARE = 7 / 8
#: An idle hashlife engine is kept, for its results, if it uses at most this share of the budget.
_IDLE_SHARE = 1 / 4
#: While tiles uses more of the budget than this, hashlife waits until tiles is full.
_MOST_FOR_TRIAL = 1 / 2
#: But not if tiles would need so many seconds, and grew by less than this factor since last asked.
_ENDLESS, _FILLING = 600, 1.1
#: The largest growth factor that is measured. Counting huge populations is slow.
_MOST_GROWTH = 10**6


class _StandIn(CellsEngine):
    """Holds a pattern of any size until kernels take it. Only advancing costs memory per cell."""

    def load(self, cells: Cells, rule: Rule, generation: int = 0) -> None:
        self._cells, self._rule, self.generation = cells, rule, generation


class AutoEngine(Engine):
    """Kernels see a pattern only once it is advanced or drawn, so a run of edits is cheap."""

    def __init__(self, memory_budget: int, names: tuple[str, ...], *, interactive: bool) -> None:
        """`names` are the compiled engines to choose among. With only one, it is pinned."""
        super().__init__(memory_budget)
        self.name = "cells"
        self._choices, self._interactive = names, interactive
        self._hashlife: HashLifeEngine | None = None
        self._stand_in_work = self._first_population = 0
        self._grown = 1.0
        self._speeds = SpeedComparison()
        self._packages: dict[str, str] = {}
        self._loading(names[0])

    def load(self, cells: Cells, rule: Rule, generation: int = 0) -> None:
        self._rule, self.generation = rule, generation
        self._hold(cells)
        #: The generation at which one engine has met the budget, if the other is being tried.
        self._failed_at: int | None = None
        #: The memory of tiles when hashlife was last due for a trial.
        self._tiles_memory = 0
        # If none can run the rule, the first stays to refuse it, as a pinned engine must say why.
        suited = tuple(name for name in self._choices if name in engines_for(rule))
        self._names = suited or self._choices[:1]
        if self.name not in self._names:
            self.name = self._engine.name
        self._packages = {name: package_for(name, rule) or name for name in self._names}
        if HASHLIFE not in self._names:
            self._drop_hashlife()
        self._walks_diagram = self._packages.get(TILES) == TILES_DIAGRAMS
        is_soup = not self._walks_diagram and choice.is_dense(cells)
        self._speeds = SpeedComparison(cells.tile_count, is_soup=is_soup)

    def _hold(self, cells: Cells) -> None:
        """Keep the cells in the stand-in engine until they are next advanced or drawn."""
        self._engine: Engine = _StandIn(self.memory_budget)
        self._engine.load(cells, self._rule, self.generation)
        #: The engines still to be offered these cells, and the errors of those that refused.
        self._candidates: list[str] | None = None
        self._refusals: list[LifeError] = []

    def advance(self, generations: int, seconds: float = SLICE) -> int:
        start = self.generation
        try:
            if generations and isinstance(self._engine, _StandIn):
                self._leave_stand_in(generations, seconds)
            if generations and not isinstance(self._engine, _StandIn):
                self._run_on_faster(start + generations, seconds)
        except OverBudget as error:
            # The engine names its own share, which is no figure that the user has set.
            raise error.reworded(str(over_budget(self.memory_budget))) from None
        return self.generation - start

    def cells(self) -> Cells:
        return self._engine.cells()

    @property
    def population(self) -> int:
        return self._engine.population

    @property
    def bounds(self) -> Rect | None:
        return self._engine.bounds

    def raster(self, viewport: Viewport) -> Pixels:
        if isinstance(self._engine, _StandIn) and self._interactive:
            self._start_kernels()
        return self._engine.raster(viewport)

    def _leave_stand_in(self, generations: int, seconds: float) -> None:
        """Start a compiled engine if that is possible and worth it, or else step with `cells`."""
        size, awaited = effort(self.cells().population, self._rule), None
        is_small, work = size <= _SMALL, self._stand_in_work + generations * size
        if self._interactive or self.name != "cells" or work > _TINY_JOB:
            awaited = self._start_kernels(generations)
        if not isinstance(self._engine, _StandIn):
            return
        if awaited and not is_small:
            wait([awaited], min(seconds, SLICE))
            return
        if len(self._refusals) == len(self._names):
            limits = [error for error in self._refusals if not isinstance(error, RuleError)]
            if len(self._choices) == 1 or (limits and not is_small):
                error, self._candidates, self._refusals = (limits or self._refusals)[-1], None, []
                raise error
            # No kernel runs this rule. This refuses a pattern too large to be listed.
            CellsEngine(self.memory_budget).load(self.cells(), self._rule)
        self.name = self._engine.name
        self._stand_in_work += self._advance(generations, min(seconds, SLICE)) * size

    def _start_kernels(self, generations: int = 0) -> Future[None] | None:
        """Load the first engine that takes the pattern, or return the kernels to wait for."""
        if self._candidates is None:
            is_jump = self._walks_diagram and generations >= _JUMP
            backwards = len(self._names) > 1 and (is_jump or choice.is_repetitive(self.cells()))
            self._candidates = list(self._names[::-1] if backwards else self._names)
        while self._candidates and isinstance(self._engine, _StandIn):
            if awaited := self._loading(self._candidates[0]):
                return awaited
            try:
                self._switch_to(self._candidates[0])
            except LifeError as error:
                self._refusals.append(error)
            # Only now, so that an engine whose loading was cancelled is offered the cells again.
            del self._candidates[0]
        self._loading(self._names[-1])  # Start on the fallback's kernels too.
        return None

    def _loading(self, name: str) -> Future[None] | None:
        """Start loading an engine's kernels if interactive. Returns a future while they load."""
        package = self._packages.get(name, name)
        loading = warmup.load_in_background(package) if self._interactive else None
        return None if loading is None or loading.done() else loading

    def _run_on_faster(self, goal: int, seconds: float) -> None:
        if len(self._names) == 1:
            self._advance(goal - self.generation, seconds)
            return
        deadline = time.perf_counter() + seconds
        while self.generation < goal:
            other = HASHLIFE if self.name == TILES else TILES
            wanted, started = goal - self.generation, time.perf_counter()
            try:
                done = self._advance(wanted, min(deadline - started, self._speeds.next_slice))
            except LimitError as error:
                if self._failed_at == self.generation:
                    self._failed_at = None
                    raise
                error.__traceback__ = None  # The traceback would keep the full engine in memory.
                if awaited := self._loading(other):
                    wait([awaited], SLICE)
                    return
                self._failed_at = self.generation
                self._speeds.disqualify(self.name)
                if self._hand_over_to(other):
                    continue
                self._failed_at = None
                raise
            self._speeds.record(self.name, done, time.perf_counter() - started, self._growth())
            if self._speeds.favours(other, wanted - done or wanted) and not self._loading(other):
                self._try(other, wanted - done)
            if time.perf_counter() >= deadline:
                break

    def _growth(self) -> float:
        if self.name != HASHLIFE:
            return 1
        if self._grown < _MOST_GROWTH:
            first = max(self._first_population, 1)
            self._grown = min(self.population, first * _MOST_GROWTH) / first
        return self._grown

    def _try(self, other: str, wanted: int) -> None:
        package = self._packages[other]
        is_short = other == HASHLIFE and not self._speeds.is_worth_loading(wanted)
        if is_short and not warmup.is_loaded(package):
            return
        warmup.load(package)
        started = time.perf_counter()
        try:
            if other == HASHLIFE and self._must_hashlife_wait(wanted):
                self._speeds.disqualify(other)
            elif other == HASHLIFE or self._speeds.can_afford(self.cells().occupied().tile_count):
                self._switch_to(other)
        except LifeError:
            self._speeds.disqualify(other)
        self._speeds.record_change(self.name, time.perf_counter() - started)

    def _must_hashlife_wait(self, wanted: int) -> bool:
        """`tiles`, the cells and `hashlife` can be too much to hold at once.

        But a steady pattern never fills `tiles`, and a far jump there would never end.
        """
        before, used = self._tiles_memory, cast("TilesEngine", self._engine).memory_used
        self._tiles_memory = used
        is_stuck = used < _FILLING * before and self._speeds.time_on_tiles(wanted) > _ENDLESS
        return used > self.memory_budget * _MOST_FOR_TRIAL and not is_stuck

    def _hand_over_to(self, other: str) -> bool:
        """Free the engine that filled the budget before loading the other, to save memory."""
        self._hold(self.cells())
        self._drop_hashlife()
        try:
            self._switch_to(other)
        except LifeError:
            return False
        return True

    def _switch_to(self, name: str) -> None:
        """Move the pattern to that engine. If the engine raises, the present one keeps it."""
        kept = self._hashlife
        if kept and name == TILES and kept.memory_kept > self.memory_budget * _IDLE_SHARE:
            kept = None
            self._drop_hashlife()
        engine = kept if kept and name == HASHLIFE else choice.new_engine(name)
        engine.memory_budget = self._budget_for(engine)
        engine.load(self.cells(), self._rule, self.generation)
        self._first_population, self._grown = self._rule.live(self.cells()).population, 1.0
        self._engine, self.name = engine, name
        if name == HASHLIFE:
            self._hashlife = cast("HashLifeEngine", engine)

    def _drop_hashlife(self) -> None:
        if self._hashlife:
            self._hashlife.abandon_step()
        self._hashlife = None

    def _budget_for(self, engine: Engine) -> int:
        idle = self._hashlife if engine.name == TILES else None
        share = _ENGINE_SHARE if len(self._names) > 1 and engine.name in self._names else 1
        return int(self.memory_budget * share) - (idle.memory_kept if idle else 0)

    def _advance(self, generations: int, seconds: float) -> int:
        self._engine.memory_budget = self._budget_for(self._engine)
        try:
            return self._engine.advance(generations, seconds)
        finally:
            self.generation = self._engine.generation
