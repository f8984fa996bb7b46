"""Preferring solutions that are small and have few live cells."""

import time
from itertools import product

import numpy as np

from lifeapp.search.sat.formula import LIVE, Formula, Literals

#: For each try at a box smaller than the one that was asked for.
_QUICK_CONFLICTS = 1000
_FIRST_WINDOW = 8
_FIRST_CONFLICTS = 100


def solve_from_the_middle(
    formula: Formula, layers: Literals, most_inset: int, conflicts: int | None = None
) -> bool | None:
    """First try with the outer cells of each layer dead, and ever fewer of them.

    A small answer is the better one, and in a large box it is also found much sooner.
    """
    for inset in range(most_inset, 0, -1):
        outer = np.setdiff1d(layers, layers[:, inset:-inset, inset:-inset])
        if LIVE not in outer and formula.solve((-outer).tolist(), _QUICK_CONFLICTS):
            return True
    return formula.solve(conflicts=conflicts)


def thin(formula: Formula, cells: Literals, seconds: float) -> None:
    """Solve one small window after another again, with fewer cells in it and the rest as it is.

    A bound on the whole population would be far harder for the solver. The windows grow with
    each round, so a small pattern ends with the fewest cells that there can be.
    """
    deadline = time.perf_counter() + seconds
    variables = np.unique(cells[abs(cells) != LIVE])
    side, conflicts = _FIRST_WINDOW, _FIRST_CONFLICTS
    while True:
        for y, x in product(*(_starts(length, side) for length in cells.shape)):
            inside = np.intersect1d(cells[y : y + side, x : x + side], variables)
            is_fewest = _thin_window(formula, inside, variables, conflicts, deadline)
            if time.perf_counter() > deadline or (is_fewest and len(inside) == len(variables)):
                return
        side, conflicts = side + 2, 2 * conflicts


def _thin_window(
    formula: Formula, inside: Literals, variables: Literals, conflicts: int, deadline: float
) -> bool:
    """Remove cells from a window. True if it is proved to have the fewest that the rest allows."""
    outside = np.setdiff1d(variables, inside)
    kept = np.where(formula.values(outside), outside, -outside).tolist()
    at_most: list[int] = []
    while count := int(formula.values(inside).sum()):
        if time.perf_counter() > deadline:
            return False
        at_most = at_most or formula.counter(inside.tolist(), count)
        if not (is_fewer := formula.solve([*kept, at_most[count - 1]], conflicts)):
            return is_fewer is False
    return True


def _starts(length: int, side: int) -> list[int]:
    last = max(0, length - side)
    return [*range(0, last, side * 2 // 3), last]
