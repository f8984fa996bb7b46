"""The synthesis of a given object, placed so that it makes the object where that is."""

from collections.abc import Iterator
from itertools import count, product

import numpy as np

from lifeapp.analysis.budget import Clock
from lifeapp.analysis.collisions import CONTACT
from lifeapp.analysis.identification import identify
from lifeapp.analysis.marks import live_part
from lifeapp.analysis.objects import LifeObject, as_one_object
from lifeapp.analysis.pieces import points_of
from lifeapp.analysis.run import Run
from lifeapp.core.cells import Cells
from lifeapp.core.grid import SQUARE
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import unwatched
from lifeapp.core.rule import Rule
from lifeapp.core.words import counted
from lifeapp.engines.light.board import Points, bitmap_of, shape_key
from lifeapp.formats.apgcode import decode
from lifeapp.rules import LIFE
from lifeapp.search.answer import SearchAnswer
from lifeapp.search.syntheses import table
from lifeapp.search.syntheses.gliders import PERIOD, Gliders, cells_of, clear_generation


def synthesis_of(pattern: Pattern) -> SearchAnswer:
    """Gliders that leave the pattern's live cells and nothing else, in the pattern's own rule."""
    wanted = live_part(pattern)
    target = as_one_object(wanted.cells.occupied(), wanted.rule, wanted.generation)
    if not target or wanted.rule.grid is not SQUARE:
        return _none_known("Syntheses are listed for still lifes, oscillators and spaceships.")
    gliders = table.read().get(target.apgcode or "")
    if gliders is None:
        return _none_known(f"This {target.label} is not in lifeapp’s table of syntheses.")
    for start, later, age in _placements(gliders, target):
        run = _run(start, wanted.rule)
        if run.cells(PERIOD) == later and run.cells(age) == wanted.cells:
            makes = f"{counted(len(gliders), 'glider')} make the {target.label}"
            found = Pattern(start, pattern.rule, name=makes)
            details = {"gliders": len(gliders), "generations": age}
            return SearchAnswer(True, found, f"{makes} at generation {age}.", details)
    return _none_known(f"The synthesis in lifeapp’s table does not work in {wanted.rule}.")


def objects_made() -> list[tuple[LifeObject, int]]:
    """Each object in the table, with its number of gliders."""
    objects = (as_one_object(decode(code), LIFE, 0) for code in table.read())
    costs = map(len, table.read().values())
    return [(made, cost) for made, cost in zip(objects, costs, strict=True) if made]


def _none_known(reason: str) -> SearchAnswer:
    return SearchAnswer(False, None, f"None known. {reason}", {"gliders": None})


def _placements(gliders: Gliders, target: LifeObject) -> Iterator[tuple[Cells, Cells, int]]:
    """The gliders, the same a period later, and the age at which they are the target in Life."""
    first = _contact(gliders) - CONTACT
    start, later = cells_of(gliders, first), cells_of(gliders, first + PERIOD)
    run = _run(_cells(start), LIFE)
    lifespan = identify(run.pattern).lifespan
    assert lifespan is not None and target.period
    for age, symmetry in product(range(lifespan, lifespan + target.period), SQUARE.symmetries):
        matrix = np.reshape(symmetry, (2, 2))
        made = points_of(run.cells(age).occupied(), (0, 0)) @ matrix
        if shape_key(made) == shape_key(target.shape):
            left, top = made.min(axis=0).tolist()
            place = target.x - left, target.y - top
            yield _cells(start @ matrix, *place), _cells(later @ matrix, *place), age


def _contact(gliders: Gliders) -> int:
    """The first generation at which the gliders have affected each other."""
    first = clear_generation(gliders)
    run = _run(_cells(cells_of(gliders, first)), LIFE)
    ages = (n for n in count() if run.cells(n) != _cells(cells_of(gliders, first + n)))
    return first + next(ages)


def _run(cells: Cells, rule: Rule) -> Run:
    return Run(Pattern(rule.admit(cells)[0], rule), Clock(unwatched))


def _cells(points: Points, x: int = 0, y: int = 0) -> Cells:
    return Cells.flat(bitmap_of(points, x, y))
