"""The plain engine: the definition of every rule, and what plays while kernels compile."""

import time
from collections.abc import Collection, Iterable, Iterator

from lifeapp.core.cells import Cell, Cells
from lifeapp.core.errors import LimitError
from lifeapp.core.limits import DEFAULT_MEMORY_BUDGET, MEGABYTE
from lifeapp.core.progress import cancellable, check_cancelled, checked
from lifeapp.core.rule import Rule
from lifeapp.engines.engine import SLICE, Engine

#: The memory for a live cell's dict entry and those of the neighbours that a step looks at.
_BYTES_PER_CELL = 1000
#: The memory for one cell that a step looks at. At long range they far outnumber the live ones.
_BYTES_PER_CANDIDATE = 200


def effort(population: int, rule: Rule) -> int:
    """About the work of one generation, counted in live cells of a rule of range 1."""
    if not population or not rule.neighbourhood.is_extended:
        return population
    size = rule.neighbourhood.size
    return (population + size) * size // 16


def next_generation(
    world: dict[Cell, int], rule: Rule, generation: int, memory_budget: int = DEFAULT_MEMORY_BUDGET
) -> dict[Cell, int]:
    """Only occupied cells and those that they reach can be occupied next."""
    candidates, successor = set(world), {}
    if rule.neighbourhood.is_extended:
        _check_budget(2 * rule.neighbourhood.size * _BYTES_PER_CANDIDATE, memory_budget)
        for cell in _each_checked(world):
            candidates.update(rule.reach(cell))
            _check_budget(len(candidates) * _BYTES_PER_CANDIDATE, memory_budget)
        in_turn: Iterable[Cell] = _each_checked(candidates)
    else:
        in_turn = checked(candidates.union(*map(rule.reach, checked(world))))
    for cell in in_turn:
        around = [world.get(neighbour, 0) for neighbour in rule.neighbours(cell)]
        if state := rule.next_state(world.get(cell, 0), around, rule.phase(cell, generation)):
            successor[cell] = state
    return successor


def _each_checked(cells: Collection[Cell]) -> Iterator[Cell]:
    """At long range, one cell takes long enough to need a check of its own."""
    for cell in cells:
        check_cancelled()
        yield cell


def _check_budget(needed: int, memory_budget: int) -> None:
    if needed > memory_budget:
        raise LimitError(
            "The pattern is too large for the cells engine within the memory budget of "
            f"{memory_budget // MEGABYTE:,} MB."
        )


class CellsEngine(Engine):
    name = "cells"

    def load(self, cells: Cells, rule: Rule, generation: int = 0) -> None:
        _check_budget(cells.population * _BYTES_PER_CELL, self.memory_budget)
        self._cells, self._rule, self.generation = cells, rule, generation

    def advance(self, generations: int, seconds: float = SLICE) -> int:
        deadline, done = time.perf_counter() + seconds, 0
        world = dict(self._cells.states())
        try:
            while done < generations and (not done or time.perf_counter() < deadline):
                now = self.generation + done
                successor = next_generation(world, self._rule, now, self.memory_budget)
                _check_budget(len(successor) * _BYTES_PER_CELL, self.memory_budget)
                world, done = successor, done + 1 if successor else generations
        finally:
            with cancellable(None):
                self._cells, self.generation = Cells.of(world), self.generation + done
        return done

    def cells(self) -> Cells:
        return self._cells

    @property
    def population(self) -> int:
        return self._rule.live(self._cells).population
