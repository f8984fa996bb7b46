"""Improving a solution to one with fewer live cells."""

import time
from itertools import product

import numpy as np

from lifeapp.search.sat.formula import LIVE, Formula, Literals

_WINDOW = 8
_FIRST_CONFLICTS = 100


def thin(formula: Formula, cells: Literals, seconds: float) -> None:
    """Solve one small window after another again, with fewer cells in it and the rest as it is.

    A bound on the whole population would be far harder for the solver.
    """
    deadline = time.perf_counter() + seconds
    variables = np.unique(cells[abs(cells) != LIVE])
    windows = [
        cells[y : y + _WINDOW, x : x + _WINDOW] for y, x in product(*map(_starts, cells.shape))
    ]
    counters: dict[int, list[int]] = {}
    conflicts, is_open = _FIRST_CONFLICTS, True
    while is_open:
        is_open = False
        for index, window in enumerate(windows):
            if time.perf_counter() > deadline:
                return
            inside = np.intersect1d(window, variables)
            outside = np.setdiff1d(variables, inside)
            kept = np.where(formula.values(outside), outside, -outside).tolist()
            while (count := int(formula.values(inside).sum())) and time.perf_counter() < deadline:
                if len(counters.get(index, ())) < count:
                    counters[index] = formula.counter(inside.tolist(), count)
                is_better = formula.solve([*kept, counters[index][count - 1]], conflicts)
                is_open |= is_better is not False
                if not is_better:
                    break
        conflicts *= 2


def _starts(length: int) -> list[int]:
    last = max(0, length - _WINDOW)
    return [*range(0, last, _WINDOW // 2), last]
