"""A pattern's future for analysis: on the lightest engine that takes it, against a clock."""

from collections.abc import Callable, Iterator

from lifeapp.analysis.budget import USUAL_MEMORY, Clock
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LimitError, RuleError
from lifeapp.core.grid import LINE
from lifeapp.core.pattern import Pattern
from lifeapp.engines import choice, warmup
from lifeapp.engines.engine import Engine
from lifeapp.engines.evolution import Evolution, advance_to
from lifeapp.engines.kernels import HASHLIFE, package_for
from lifeapp.engines.light.engines import BoardEngine, newest_row
from lifeapp.engines.light.logic import logic_of
from lifeapp.rules.tables import is_uniform

#: For fewer generations than this, HashLife is not worth loading.
_LONG_LEAP = 8192


class Run(Evolution):
    def __init__(self, pattern: Pattern, clock: Clock, memory_budget: int = USUAL_MEMORY) -> None:
        super().__init__(pattern, clock.tick)
        # Two engines may be in use at once: HashLife for `leap`, and one for all else.
        self._memory_per_engine = memory_budget // 2
        if self.rule.grid is LINE:
            self._checkpoints[0] = newest_row(pattern.cells)
        self.clock = clock
        self._hashlife: Engine | None = None
        #: The greatest age reached.
        self.furthest = 0

    def cells(self, age: int) -> Cells:
        """The cells at that age, which are kept as a checkpoint."""
        if age not in self._checkpoints:
            self._checkpoints[age] = self.engine_at(age).cells()
        return self._checkpoints[age]

    def leap(self, age: int) -> Cells:
        """Like `cells`, but faster for a pattern that is believed to be regular."""
        nearest = self._nearest_checkpoint(age)
        if age - nearest >= _LONG_LEAP and (engine := self._hashlife_at(nearest)):
            advance_to(engine, self.start + age, self.tick)
            self._checkpoints[age] = engine.cells()
        return self.cells(age)

    def doublings(self, age: int, limit: int) -> Iterator[tuple[int, int]]:
        """(age, population) at a checkpoint's age, twice that, and so on, if HashLife can."""
        engine = self._hashlife_at(age)
        while engine and age <= limit:
            advance_to(engine, self.start + age, self.tick)
            yield age, engine.population
            age *= 2

    def engine_at(self, age: int) -> Engine:
        try:
            return super().engine_at(age)
        except LimitError:
            if not isinstance(outgrown := self._engine, BoardEngine):
                raise
        finally:
            if self._engine:
                self.furthest = max(self.furthest, self._engine.generation - self.start)
        self._engine = self._load(outgrown.cells(), outgrown.generation)
        return self.engine_at(age)

    def first_age(self, holds: Callable[[int], bool], by: int) -> int:
        """The first age at which a condition holds, given that it does at `by` and stays true."""
        before = -1
        while by - before > 1:
            known = [age for age in self._checkpoints if before < age < by]
            middle = (before + by) // 2
            # Checkpoints cost nothing to test, so try the latest first.
            age = max(known) if known and before < 0 else middle
            before, by = (before, age) if holds(age) else (age, by)
        return by

    def _hashlife_at(self, checkpoint: int) -> Engine | None:
        if not is_uniform(self.rule) or not logic_of(self.rule):
            return None
        self._hashlife = self._hashlife or self._create(HASHLIFE)
        self._hashlife.load(self._checkpoints[checkpoint], self.rule, self.start + checkpoint)
        return self._hashlife

    def _load(self, cells: Cells, generation: int) -> Engine:
        self._engine, reason = None, ""
        for engine in map(self._create, choice.for_analysis(cells, self.rule)):
            try:
                engine.load(cells, self.rule, generation)
                return engine
            except (LimitError, RuleError) as refusal:
                reason = str(refusal)
        raise LimitError(reason)

    def _create(self, name: str) -> Engine:
        """Waiting for kernels can be cancelled, and does not count against the budget."""
        if name in choice.COMPILED:
            with self.clock.paused():
                warmup.wait_for(package_for(name, self.rule) or name, self.tick)
        return choice.new_engine(name, self._memory_per_engine)
