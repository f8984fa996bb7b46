"""Finding oscillators and spaceships, and completing a drawing to one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from math import gcd
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.cells import Cells
from lifeapp.core.errors import LifeError
from lifeapp.core.grid import Symmetry
from lifeapp.core.pattern import Pattern
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.core.words import counted
from lifeapp.rules.birth_on_zero import is_flashing
from lifeapp.search.answer import PatternSearch, SearchAnswer
from lifeapp.search.sat.bounds import check_drawing_size, check_least, check_size, searched_rule
from lifeapp.search.sat.excluding import exclude
from lifeapp.search.sat.formula import DEAD, LIVE, Formula, Literals, surrounded
from lifeapp.search.sat.patterns import (
    array_of,
    cells_of,
    drawing_of,
    generations_of,
    table_at,
)
from lifeapp.search.sat.symmetries import symmetries_called
from lifeapp.search.sat.thinning import solve_from_the_middle, thin

_THINNING_SECONDS = 0.2


@dataclass(frozen=True)
class _Wanted:
    #: The rule, the generation and the cells that must be live in it.
    start: Pattern
    #: The bounds of the first generation.
    box: Rect
    period: int
    #: The end of a sentence that begins "There is no oscillator".
    where: str
    unlike: tuple[Pattern, ...]
    shift: tuple[int, int] = (0, 0)
    symmetries: tuple[Symmetry, ...] = ()

    @property
    def room(self) -> Rect:
        """The bounds of every generation."""
        return self.box.union(self.box.moved(*self.shift))

    @property
    def noun(self) -> str:
        if any(self.shift):
            return f"period-{self.period} spaceship"
        return "still life" if self.period == 1 else f"period-{self.period} oscillator"

    @property
    def steps(self) -> int:
        """The most equal steps that a period can be cut into. Each moves by whole cells."""
        return gcd(self.period // (2 if is_flashing(self.start.rule) else 1), *self.shift)

    def shorter_periods(self) -> Iterator[tuple[int, int, int]]:
        """Each divisor after which it might come back, and how far it would have moved."""
        dx, dy = self.shift
        for times in range(self.steps, 1, -1):
            if self.steps % times == 0:
                yield self.period // times, dx // times, dy // times

    @property
    def may_be_trivial(self) -> bool:
        """Whether parts of shorter periods could add up to this one, as 2 and 3 do to 6."""
        return len(_prime_factors(self.steps)) > 1

    def histories(self, layers: NDArray[Any], dead: int) -> NDArray[Any]:
        """A column for each cell, of its state at each step. In a spaceship the cell moves too."""
        (dx, dy), steps = self.shift, self.steps
        margins = [(0, 0), (abs(dy), abs(dy)), (abs(dx), abs(dx))]
        stretches = np.split(np.pad(layers, margins, constant_values=dead), steps)
        return np.array(
            [
                np.roll(stretch, (-step * dy // steps, -step * dx // steps), (1, 2)).ravel()
                for step, stretch in enumerate(stretches)
            ]
        )


def periodic_search(
    rule: Rule,
    period: int,
    size: tuple[int, int],
    shift: tuple[int, int] | None = None,
    symmetry: str = "none",
    unlike: Sequence[Pattern] = (),
) -> PatternSearch:
    """For an oscillator or, with a `shift`, a spaceship. `unlike` are earlier answers."""
    rule, box, (dx, dy) = searched_rule(rule), Rect(0, 0, *size), shift or (0, 0)
    _check_period(period, rule)
    check_least("Each side of the box", min(size), 1)
    if shift == (0, 0):
        raise LifeError("A spaceship must move, so its shift cannot be 0,0.")
    check_size(
        *size,
        lambda width, height: (width + abs(dx) + 2) * (height + abs(dy) + 2) * period,
        "a lower period or shift" if shift else "a lower period",
    )
    symmetries = symmetries_called(symmetry, rule, box, (dx, dy))
    where = f"in a box of {box.width} × {box.height}"
    where = f"that moves by ({dx}, {dy}) {where}" if shift else where
    where = f"with {symmetry} symmetry {where}" if symmetries else where
    start = Pattern(Cells(), rule)
    return partial(
        _answers, _Wanted(start, box, period, where, tuple(unlike), (dx, dy), symmetries)
    )


def completion_search(
    pattern: Pattern, period: int, margin: int, unlike: Sequence[Pattern] = ()
) -> PatternSearch:
    """The pattern's live cells stay, and any other within `margin` of its box may join them."""
    drawing, box = drawing_of(pattern)
    _check_period(period, drawing.rule)
    check_least("The margin", margin, 0)
    check_drawing_size(box, margin, period, "a lower period")
    where = f"that has the drawn cells and keeps within {counted(margin, 'cell')} of their box"
    return partial(_answers, _Wanted(drawing, box.grown(margin), period, where, tuple(unlike)))


def _check_period(period: int, rule: Rule) -> None:
    check_least("The period", period, 1)
    if period % 2 and is_flashing(rule):
        raise LifeError("Under this rule empty space flashes, so the period must be even.")


def _answers(wanted: _Wanted) -> Iterator[SearchAnswer]:
    formula = Formula()
    layers = _encode(formula, wanted)
    if solve_from_the_middle(formula, layers, (min(layers.shape[1:]) - 1) // 2):
        yield _checked(wanted, cells_of(formula.values(layers[0]), wanted.room))
        thin(formula, layers[0], _THINNING_SECONDS)
        yield _checked(wanted, cells_of(formula.values(layers[0]), wanted.room))
    else:
        other = "other " * bool(wanted.unlike)
        caveat = ", unless it is made of parts with shorter periods" * wanted.may_be_trivial
        yield SearchAnswer(False, None, f"There is no {other}{wanted.noun} {wanted.where}{caveat}.")


def _encode(formula: Formula, wanted: _Wanted) -> Literals:
    """The generations of one period, indexed [generation, y, x] within the room."""
    start, room, (dx, dy) = wanted.start, wanted.room, wanted.shift
    layers = formula.unknown(wanted.period, room.height, room.width)
    for layer in layers:
        layer[:] = np.min([layer, *(each.of_array(layer) for each in wanted.symmetries)], axis=0)
    first, in_box = layers[0], np.zeros(layers[0].shape, bool)
    in_box[max(0, -dy) :, max(0, -dx) :][: wanted.box.height, : wanted.box.width] = True
    first[~in_box] = DEAD
    first[array_of(start.cells, room)] = LIVE
    formula.require_any(first)

    def first_moved(dx: int, dy: int) -> Literals:
        return np.asarray(np.roll(first, (dy, dx), (0, 1)))  # Only dead cells wrap round.

    steps = pairwise([*layers, first_moved(dx, dy)])
    for generation, (before, after) in enumerate(steps, start.generation):
        table = table_at(start.rule, generation)
        formula.require_step(surrounded(before, 2), surrounded(after, 1), table)
    for period, *shift in wanted.shorter_periods():
        formula.require_difference(layers[period], first_moved(*shift))
    if wanted.may_be_trivial:
        _require_cell_of_full_period(formula, wanted.histories(layers, DEAD))
    for earlier in wanted.unlike:
        exclude(
            formula,
            layers,
            replace(earlier, cells=earlier.rule.live(earlier.cells), rule=start.rule),
        )
    return layers


def _require_cell_of_full_period(formula: Formula, histories: Literals) -> None:
    histories = np.unique(histories, axis=1)
    is_chosen = formula.unknown(histories.shape[1])
    formula.require_any(is_chosen)
    for later in _after_shorter_periods(histories):
        differs = formula.differences(histories, later)
        formula.require_each(np.column_stack([-is_chosen, differs.T]))


def _has_cell_of_full_period(histories: NDArray[np.bool_]) -> bool:
    changes = [(histories != later).any(axis=0) for later in _after_shorter_periods(histories)]
    return bool(np.all(changes, axis=0).any())


def _after_shorter_periods(histories: NDArray[Any]) -> list[NDArray[Any]]:
    """The histories begun later, by each longest divisor. Any other divides one of those."""
    steps = len(histories)
    return [np.roll(histories, steps // prime, axis=0) for prime in _prime_factors(steps)]


def _prime_factors(number: int) -> list[int]:
    factors = [each for each in range(2, number + 1) if number % each == 0]
    return [each for each in factors if all(each % less for less in range(2, each))]


def _checked(wanted: _Wanted, cells: Cells) -> SearchAnswer:
    found = replace(wanted.start, cells=cells, name=wanted.noun.capitalize())
    run = [each.cells for each in generations_of(found, wanted.period)]
    comes_back = cells and run[-1] == cells.moved(*wanted.shift)
    layers = np.array([array_of(each, wanted.room) for each in run[:-1]])
    has_period = comes_back and _has_cell_of_full_period(wanted.histories(layers, False))
    if not has_period or wanted.start.cells - cells:
        raise RuntimeError(f"The solver’s pattern is not the {wanted.noun} that was asked for.")
    summary = f"Found a {wanted.noun} of {counted(cells.population, 'cell')}"
    if drawn := wanted.start.population:
        summary += f", by adding {cells.population - drawn or 'none'}"
    return SearchAnswer(True, found, f"{summary}.")
