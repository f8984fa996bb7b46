"""Running a pattern to a generation, cancellably and within a memory budget."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial

from lifeapp.core.cells import Cells
from lifeapp.core.limits import DEFAULT_MEMORY_BUDGET
from lifeapp.core.pattern import Pattern
from lifeapp.engines import create
from lifeapp.engines.engine import Engine

#: Called often by long work, which it may cancel by raising.
Tick = Callable[[], object]


def untimed() -> None:
    """The Tick of work that is too short to need cancelling."""


def advance_to(
    engine: Engine,
    generation: int,
    tick: Tick = untimed,
    around_slice: Callable[[], AbstractContextManager[None]] = nullcontext,
) -> None:
    """Advance in slices of about 15 ms, calling `tick` before each."""
    while engine.generation < generation:
        tick()
        with around_slice():
            engine.advance(generation - engine.generation)


class Evolution:
    """A pattern at any age: a number of generations after its own. Going back runs it again."""

    def __init__(
        self,
        pattern: Pattern,
        tick: Tick = untimed,
        memory_budget: int = DEFAULT_MEMORY_BUDGET,
        *,
        engine: str = "auto",
        interactive: bool = False,
    ) -> None:
        self.pattern, self.rule, self.start = pattern, pattern.rule, pattern.generation
        self.tick = tick
        self._new_engine = partial(create, engine, memory_budget, interactive=interactive)
        #: The cells to run on from, by age.
        self._checkpoints = {0: pattern.cells}
        self._engine: Engine | None = None

    def engine_at(self, age: int) -> Engine:
        """An engine resting at that age, for reading until the next call. May raise LimitError."""
        engine, nearest = self._engine, self._nearest_checkpoint(age)
        if not engine or not nearest <= engine.generation - self.start <= age:
            engine = self._engine = self._load(self._checkpoints[nearest], self.start + nearest)
        advance_to(engine, self.start + age, self.tick)
        return engine

    def pattern_at(self, age: int) -> Pattern:
        return replace(self.pattern, cells=self.engine_at(age).cells(), generation=self.start + age)

    def _nearest_checkpoint(self, age: int) -> int:
        return max(known for known in self._checkpoints if known <= age)

    def _load(self, cells: Cells, generation: int) -> Engine:
        engine = self._engine or self._new_engine()
        engine.load(cells, self.rule, generation)
        return engine
