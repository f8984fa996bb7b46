"""A formula over arrays of cells, and the solver that holds it."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from pysat.card import ITotalizer
from pysat.solvers import Solver

from lifeapp.search.sat.clauses import implications

#: A variable's number for each cell, indexed [y, x]. A negative number is its opposite.
Literals = NDArray[np.int64]

LIVE, DEAD = 1, -1


class Formula:
    def __init__(self, **options: int) -> None:
        """The options are CaDiCaL's."""
        self._solver = Solver("cadical195")
        # A cell is tried dead first. Simplifying the formula costs more here than it gains.
        self._solver.configure({"phase": 0, "inprocessing": 0, **options})
        self._solver.add_clause([LIVE])
        self._variables = LIVE
        self._model = np.zeros(0, bool)

    def unknown(self, *shape: int) -> Literals:
        first = self._variables + 1
        self._variables += math.prod(shape)
        return np.arange(first, self._variables + 1, dtype=np.int64).reshape(shape)

    def require_any(self, literals: Literals) -> None:
        self.require_each(literals.reshape(1, -1))

    def require_step(self, before: Literals, after: Literals, table: bytes) -> None:
        """`after` follows from `before`, which is larger by a cell on every side."""
        blocks = sliding_window_view(before, (3, 3)).reshape(-1, 9)
        # Cells that mirror each other share their variables, and one's clauses serve for all.
        _, distinct = np.unique(np.column_stack([blocks, after.ravel()]), axis=0, return_index=True)
        blocks, middles = blocks[distinct], after.ravel()[distinct]
        for terms, lives in implications(table):
            columns = [-blocks[:, place] if state else blocks[:, place] for place, state in terms]
            self.require_each(np.column_stack([*columns, middles if lives else -middles]))

    def require_difference(self, one: Literals, other: Literals) -> None:
        pairs = np.unique(np.column_stack([one.ravel(), other.ravel()]), axis=0)
        self.require_any(self.differences(*pairs.T))

    def differences(self, one: Literals, other: Literals) -> Literals:
        """For each place, a literal that can be true only if the two differ there."""
        differs = self.unknown(*one.shape)
        for sign in 1, -1:
            self.require_each(np.stack([-differs, sign * one, sign * other], -1).reshape(-1, 3))
        return differs

    def counter(self, literals: Sequence[int], most: int) -> list[int]:
        """For each count up to `most`, a literal that allows no more than so many to be true."""
        with ITotalizer(literals, most, self._variables) as total:
            self._variables = max(self._variables, total.top_id)
            self._solver.append_formula(total.cnf.clauses)
            return [-exceeds for exceeds in total.rhs]

    def solve(self, assumed: Iterable[int] = (), conflicts: int | None = None) -> bool | None:
        """Whether it can be satisfied, or None if the solver gave up after so many conflicts."""
        if conflicts is None:
            is_solved: bool | None = self._solver.solve(list(assumed))
        else:
            self._solver.conf_budget(conflicts)
            is_solved = self._solver.solve_limited(list(assumed))
        if is_solved:
            model = np.array(self._solver.get_model()) > 0
            self._model = np.pad(model, (1, self._variables - len(model)))
        return is_solved

    def values(self, literals: Literals) -> NDArray[np.bool_]:
        """In the latest solution."""
        return np.asarray(self._model[abs(literals)] == (literals > 0))

    def require_each(self, clauses: Literals) -> None:
        self._solver.append_formula(clauses[(clauses != LIVE).all(axis=1)].tolist())


def known(cells: NDArray[np.bool_]) -> Literals:
    return np.where(cells, LIVE, DEAD)


def surrounded(literals: Literals, margin: int) -> Literals:
    return np.pad(literals, margin, constant_values=DEAD)
