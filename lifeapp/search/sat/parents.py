"""Finding a pattern that becomes a drawing, or proving that there is none."""

import time
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from lifeapp.core.pattern import Pattern
from lifeapp.core.rect import Rect
from lifeapp.core.words import counted
from lifeapp.search.answer import PatternSearch, SearchAnswer
from lifeapp.search.sat.bounds import check_drawing_size, check_least
from lifeapp.search.sat.formula import Formula, known, surrounded
from lifeapp.search.sat.patterns import (
    array_of,
    cells_of,
    drawing_of,
    first_like,
    generations_of,
    table_at,
)
from lifeapp.search.sat.thinning import solve_from_the_middle, thin

_THINNING_SECONDS, _MOST_THINNING_SECONDS = 0.2, 3
#: A drawing that has a parent has very many, which suits the solver's stable mode.
_SOLVER_OPTIONS = {"stabilizeonly": 1, "lucky": 0, "walk": 0}
#: A parent is usually found within this many conflicts. After them the test for an orphan comes
#: first, as it makes the rest of the search needless.
_FIRST_CONFLICTS = 15_000

_ORPHAN = SearchAnswer(
    False,
    None,
    "It has no parent anywhere: it is a Garden of Eden, and an orphan, "
    "which no surroundings can make.",
    {"everywhere": True},
)


def parent_search(pattern: Pattern, generations: int, margin: int) -> PatternSearch:
    """Every generation before the drawing keeps within `margin` cells of its box."""
    check_least("The number of generations", generations, 1)
    check_least("The margin", margin, 0)
    drawing, box = drawing_of(pattern)
    check_drawing_size(box, margin, generations, "fewer generations")
    return partial(_answers, drawing, box, generations, margin)


def _answers(drawing: Pattern, box: Rect, generations: int, margin: int) -> Iterator[SearchAnswer]:
    started = time.perf_counter()
    room, formula = box.grown(margin), Formula(**_SOLVER_OPTIONS)
    start = first_like(drawing.generation - generations, drawing.rule)
    layers = [formula.unknown(room.height, room.width) for _ in range(generations)]
    layers.append(known(array_of(drawing.cells, room)))
    for generation, (before, after) in enumerate(pairwise(layers), start):
        table = table_at(drawing.rule, generation)
        formula.require_step(surrounded(before, 2), surrounded(after, 1), table)

    def solution() -> SearchAnswer:
        parent = Pattern(cells_of(formula.values(layers[0]), room), drawing.rule, start, "Parent")
        if generations_of(parent, generations)[-1].cells != drawing.cells:
            raise RuntimeError("The solver’s parent does not become the drawing.")
        size, wait = counted(parent.population, "cell"), counted(generations, "generation")
        return SearchAnswer(True, parent, f"Found {size} that the drawing comes from in {wait}.")

    is_found = solve_from_the_middle(formula, np.array(layers[:-1]), margin - 1, _FIRST_CONFLICTS)
    what = "parent" if generations == 1 else f"ancestor {generations} generations back"
    within = f"It has no {what} within {counted(margin, 'cell')} of its box."
    none_within = SearchAnswer(
        False, None, f"{within} A larger one may exist.", {"everywhere": False}
    )
    if is_found is False:
        yield none_within
    if not is_found and not _can_appear(drawing, box, 1):
        yield _ORPHAN
        return
    if is_found or formula.solve():
        yield solution()
        seconds = max(_THINNING_SECONDS * generations**2, (time.perf_counter() - started) / 2)
        thin(formula, layers[0], min(seconds, _MOST_THINNING_SECONDS))
        yield solution()
        return
    yield none_within
    if not _can_appear(drawing, room.grown(1), generations):
        summary = f"It has no {what} anywhere, as long as the space around it is empty."
        yield SearchAnswer(False, None, summary, {"everywhere": True})


def _can_appear(drawing: Pattern, box: Rect, generations: int) -> bool | None:
    """Whether anything leads to the drawing within the box, whatever it leaves outside."""
    formula, after = Formula(**_SOLVER_OPTIONS), known(array_of(drawing.cells, box))
    for back in range(1, generations + 1):
        before = formula.unknown(box.height + 2 * back, box.width + 2 * back)
        formula.require_step(before, after, table_at(drawing.rule, drawing.generation - back))
        after = before
    return formula.solve()
