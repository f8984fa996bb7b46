"""Ruling out an earlier answer, wherever it lies and however it is turned or timed."""

from functools import reduce
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from lifeapp.core.cells import Cells
from lifeapp.core.grid import SQUARE
from lifeapp.core.pattern import Pattern
from lifeapp.search.sat.formula import DEAD, Formula, Literals
from lifeapp.search.sat.patterns import array_of, generations_of


def exclude(formula: Formula, layers: Literals, earlier: Pattern) -> None:
    """Forbid `earlier` with dead cells round it, so that adding a block makes no new answer."""
    period, height, width = layers.shape
    if not earlier.bounds or max(earlier.bounds[2:]) > max(height, width):
        return
    run = [each.cells for each in generations_of(earlier, 2 * period - 2)]
    forms = {}
    for phase, symmetry in product(range(period), SQUARE.symmetries):
        cycle = run[phase : phase + period]
        if box := reduce(Cells.__or__, cycle).bounds:
            form = np.array([symmetry.of_array(array_of(cells, box.grown(1))) for cells in cycle])
            forms[form.shape, form.tobytes()] = form
    padded = np.pad(layers, [(0, 0), (1, 1), (1, 1)], constant_values=DEAD)
    for form in forms.values():
        if all(np.less_equal(form.shape, padded.shape)):
            near, places = _with_neighbours(form), sliding_window_view(padded, form.shape)[0]
            for row in places:
                formula.require_each(np.where(form[near], -1, 1) * row[:, near])


def _with_neighbours(form: NDArray[np.bool_]) -> NDArray[np.bool_]:
    steps = product((-1, 0, 1), repeat=2)
    return np.asarray(np.any([np.roll(form, step, (1, 2)) for step in steps], axis=0))
