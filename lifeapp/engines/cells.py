"""The plain engine: the definition of every rule, and what plays while kernels compile."""

import time

from lifeapp.core.cells import Cell, Cells
from lifeapp.core.errors import LimitError
from lifeapp.core.limits import MEGABYTE
from lifeapp.core.progress import cancellable, checked
from lifeapp.core.rule import Rule
from lifeapp.engines.engine import SLICE, Engine

#: The memory for a live cell's dict entry and those of the neighbours that a step looks at.
_BYTES_PER_CELL = 1000


def next_generation(world: dict[Cell, int], rule: Rule, generation: int) -> dict[Cell, int]:
    """Only occupied cells and those that they reach can be occupied next."""
    candidates = set(world).union(*map(rule.reach, checked(world)))
    successor = {}
    for cell in checked(candidates):
        around = [world.get(neighbour, 0) for neighbour in rule.neighbours(cell)]
        if state := rule.next_state(world.get(cell, 0), around, rule.phase(cell, generation)):
            successor[cell] = state
    return successor


class CellsEngine(Engine):
    name = "cells"

    def load(self, cells: Cells, rule: Rule, generation: int = 0) -> None:
        self._check_budget(cells.population)
        self._cells, self._rule, self.generation = cells, rule, generation

    def advance(self, generations: int, seconds: float = SLICE) -> int:
        deadline, done = time.perf_counter() + seconds, 0
        world = dict(self._cells.states())
        try:
            while done < generations and (not done or time.perf_counter() < deadline):
                successor = next_generation(world, self._rule, self.generation + done)
                self._check_budget(len(successor))
                world, done = successor, done + 1 if successor else generations
        finally:
            with cancellable(None):
                self._cells, self.generation = Cells.of(world), self.generation + done
        return done

    def cells(self) -> Cells:
        return self._cells

    def _check_budget(self, population: int) -> None:
        if population * _BYTES_PER_CELL > self.memory_budget:
            raise LimitError(
                "The pattern is too large for the cells engine within the memory budget of "
                f"{self.memory_budget // MEGABYTE:,} MB."
            )
