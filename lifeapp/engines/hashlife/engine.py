"""The hashlife engine: how long each step is, and what happens when the tables fill."""

import time
from collections.abc import Iterator

import numpy as np

from lifeapp.core.cells import Cells
from lifeapp.core.errors import LimitError
from lifeapp.core.limits import DEFAULT_MEMORY_BUDGET, MAX_DEPTH
from lifeapp.core.raster import Pixels, Viewport
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.engines import warmup
from lifeapp.engines.engine import SLICE, Engine, cannot_run, check_states, over_budget
from lifeapp.engines.hashlife import base_case, bounds, picture, step
from lifeapp.engines.hashlife.convert import CellsConverter
from lifeapp.engines.hashlife.leaves import TWO_STATES, LeafForm
from lifeapp.engines.hashlife.nodes import FULL, PARTIAL
from lifeapp.engines.hashlife.population import PopulationCounter
from lifeapp.engines.hashlife.root import Root
from lifeapp.engines.hashlife.store import Store, Upkeep
from lifeapp.engines.hashlife.table import MAX_KEYS
from lifeapp.engines.kernels import HASHLIFE, package_for

_FIRST_STRIDE = 256
#: The stride grows fourfold after a step shorter than _QUICK seconds, twofold under _PROMPT.
_QUICK, _PROMPT = 0.01, 0.1
#: After slower steps, the stride doubles only once this many strides have been run.
_STEPS_PER_DOUBLING = 16
#: A collection that frees less than this of a table has not been worth its time.
_LEAST_FREED = 1 / 8
#: A step that fills the tables this often is too long for the budget.
_COLLECTIONS_PER_STEP = 3
#: Seconds that `load` waits for unfinished work on the tables, before it starts new ones.
_WAIT_FOR_UPKEEP = 0.05


class HashLifeEngine(Engine):
    name = "hashlife"

    def __init__(self, memory_budget: int = DEFAULT_MEMORY_BUDGET) -> None:
        super().__init__(memory_budget)
        self._rule: Rule | None = None
        self._stepper: step.NodeStepper
        #: The step under way, and within it any work on the tables that cannot be abandoned.
        self._step: Iterator[None] | None = None
        self._upkeep: Upkeep | None = None
        self._length = self._times_full = 0
        self._seconds = 0.0
        self._use(CellsConverter(Store(TWO_STATES)))

    @property
    def memory_used(self) -> int:
        return self._store.size

    @property
    def memory_kept(self) -> int:
        """`memory_used`, plus the converted cells that the engine keeps alive even while idle."""
        return self._store.size + self._converter.size

    def load(self, cells: Cells, rule: Rule, generation: int = 0) -> None:
        stepper = self._stepper if rule == self._rule else _stepper_for(rule)
        check_states(cells, rule)
        self._step = None
        deadline = time.perf_counter() + _WAIT_FOR_UPKEEP
        while self._upkeep and time.perf_counter() < deadline:
            self._continue_upkeep(self._upkeep)
        is_usable = self._store.form == stepper.form and self._store.is_fit_for(self.memory_budget)
        if self._upkeep or not is_usable:
            self._start_afresh(cells, stepper.form)
        else:
            try:
                self._root = self._converter.put(cells, self.memory_budget)
            except LimitError:
                self._start_afresh(cells, stepper.form)
        if rule != self._rule:
            self._store.forget(FULL)
        self._rule, self._stepper = rule, stepper
        self._has_marks = rule.unmarked != rule
        self._cells: Cells | None = cells
        self.generation = self._loaded_at = generation
        self._stride = _FIRST_STRIDE

    def advance(self, generations: int, seconds: float = SLICE) -> int:
        now, start = time.perf_counter(), self.generation
        deadline, goal = now + seconds, start + generations
        if not any(self._root.quarters):
            self.generation = goal
        if self._length > generations > 0:
            self._step = None
        while self.generation < goal:
            self._work(goal - self.generation)
            before, now = now, time.perf_counter()
            self._seconds += now - before
            if now >= deadline:
                break
        return self.generation - start

    def abandon_step(self) -> None:
        """Drop the step under way, which refers to the engine and would delay freeing it."""
        self._step = None

    def cells(self) -> Cells:
        if self._cells is None:
            self._cells = self._converter.get(self._root)
        return self._cells

    @property
    def population(self) -> int:
        counter = self._live_counter if self._has_marks else self._counter
        return sum(counter.of_quarters(self._root))

    @property
    def bounds(self) -> Rect | None:
        return bounds.bounds(self._store, self._root)

    def raster(self, viewport: Viewport) -> Pixels:
        return picture.raster(self._store, self._counter, self._root, viewport)

    def _use(self, converter: CellsConverter) -> None:
        self._store, self._converter = converter.store, converter
        self._counter = PopulationCounter(converter.store)
        self._live_counter = PopulationCounter(converter.store, lowest_plane_only=True)

    def _start_afresh(self, cells: Cells, form: LeafForm) -> None:
        """Move to new tables, if the cells fit in them."""
        converter = CellsConverter(Store(form))
        self._root = converter.put(cells, self.memory_budget)
        self._step = self._upkeep = None
        self._use(converter)

    def _work(self, wanted: int) -> None:
        """Do a few milliseconds of whatever comes next."""
        if self._upkeep:
            self._continue_upkeep(self._upkeep)
            return
        if not self._store.is_fit_for(self.memory_budget):
            self._start_afresh(self.cells(), self._store.form)
        if self.memory_kept > self.memory_budget:
            self._converter.forget()
        steps, self._step = self._step or self._take_step(wanted), None
        is_over = next(steps, True)
        if not is_over:
            self._step = steps

    def _continue_upkeep(self, upkeep: Upkeep) -> None:
        self._upkeep = None
        if self._store.carry_on(upkeep):
            self._upkeep = upkeep

    def _take_step(self, wanted: int) -> Iterator[None]:
        """Advance by at most that much; or, if memory is too short, only shorten the stride."""
        stride, store = self._stride, self._store
        # Ending on multiples of the stride meets the same squares again in a periodic pattern.
        length = wanted if wanted <= stride else stride - self.generation % stride
        # Results are remembered from even generations. Only a single step starts at an odd one.
        alternates = self._stepper.alternates
        if alternates and length > 1:
            length = 1 if self.generation & 1 else length & -2
        if length != self._length or (alternates and length == 1):
            store.forget(PARTIAL)
        self._length, self._seconds = length, 0.0
        level, self._times_full = self._root.level_for(length), 0

        padding = 4 * (level - self._root.level) + 1
        yield from self._make_room(padding, np.zeros(0, np.int32))
        if not store.has_room(padding):
            return self._shorten_stride()
        node = self._root.padded_to(store, level)
        work, run = step.begin(node, level, length, store.form), self._stepper.run
        while status := run(work, store.nodes.table, store.leaves.table, self.generation):
            if status == step.NO_ROOM:
                yield from self._make_room(MAX_KEYS, work.in_use)
                if not store.has_room(MAX_KEYS) or self._times_full > _COLLECTIONS_PER_STEP:
                    return self._shorten_stride()
            yield
        self._arrive(Root.of(store, int(store.fields[node, PARTIAL]), level - 1))
        return self._lengthen_stride() if wanted > stride else None

    def _arrive(self, root: Root) -> None:
        if root.level > MAX_DEPTH:
            raise LimitError(f"A pattern may reach at most 2^{MAX_DEPTH - 1} from the origin.")
        self._root, self._cells = root, None
        self.generation += self._length

    def _make_room(self, count: int, in_use: np.ndarray) -> Iterator[None]:
        """Grow if the budget allows. Otherwise collect garbage, and then if need be results."""
        store = self._store
        if store.has_room(count):
            return
        roots = np.concatenate([np.array(self._root.quarters, np.int32), in_use])
        if store.is_about_to_double(count, self.memory_budget):
            self._upkeep = store.collect(roots, keep_results=True)
            yield
            if store.puts_off_doubling() and store.has_room(count):
                return
            # Growing all the same keeps collections rare, so that long periods are remembered.
            self._upkeep = store.grow(store.nodes, store.nodes.room + count, self.memory_budget)
            yield
        self._upkeep = store.grow_for_step(count, self.memory_budget)
        yield
        if store.has_room(count):
            return
        for keep_results in True, False:
            self._times_full += 1
            self._upkeep = store.collect(roots, keep_results=keep_results)
            yield
            if store.has_room(count) and store.free_share > _LEAST_FREED:
                return

    def _lengthen_stride(self) -> None:
        if self._seconds < _QUICK:
            self._stride *= 4
        elif self._seconds < _PROMPT or (
            self._stride * _STEPS_PER_DOUBLING <= self.generation - self._loaded_at
        ):
            self._stride *= 2

    def _shorten_stride(self) -> None:
        if self._length == 1:
            raise over_budget(self.memory_budget)
        self._stride = 1 << max(self._length.bit_length() - 3, 0)
        self._loaded_at = self.generation


def _stepper_for(rule: Rule) -> step.NodeStepper:
    package = package_for(HASHLIFE, rule)
    if not package:
        raise cannot_run(HASHLIFE, rule)
    kernels = base_case if package == HASHLIFE else warmup.imported(package)
    stepper: step.NodeStepper = kernels.stepper(rule)
    return stepper
