"""Between patterns and the solver's arrays, and running what the solver has found."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.arrays import from_array
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LifeError
from lifeapp.core.pattern import Pattern
from lifeapp.core.raster import Viewport, rasterise
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.engines.cells import next_generation
from lifeapp.rules.birth_on_zero import is_flashing
from lifeapp.rules.tables import tables
from lifeapp.search.sat.bounds import searched_rule


def drawing_of(pattern: Pattern) -> tuple[Pattern, Rect]:
    """Its live cells alone, at the first generation with the same background, and their box."""
    rule, cells = searched_rule(pattern.rule), pattern.rule.live(pattern.cells)
    if not cells.bounds:
        raise LifeError("There are no live cells to search from. Draw some first.")
    return Pattern(cells, rule, first_like(pattern.generation, rule)), cells.bounds


def first_like(generation: int, rule: Rule) -> int:
    """The first generation that has the same background as the given one."""
    return generation % 2 if is_flashing(rule) else 0


def table_at(rule: Rule, generation: int) -> bytes:
    both = tables(rule)
    assert both
    return both[generation % 2]


def array_of(cells: Cells, box: Rect) -> NDArray[np.bool_]:
    return rasterise(cells, Viewport(*box)).astype(bool)


def cells_of(array: NDArray[np.bool_], box: Rect) -> Cells:
    return Cells.flat(from_array(array, box.x, box.y))


def generations_of(pattern: Pattern, count: int) -> list[Pattern]:
    """The pattern and its next `count` generations, worked out without the solver's clauses."""
    world, run = dict(pattern.cells.states()), [pattern]
    for generation in range(pattern.generation, pattern.generation + count):
        world = next_generation(world, pattern.rule, generation)
        run.append(replace(pattern, cells=Cells.of(world), generation=generation + 1))
    return run
