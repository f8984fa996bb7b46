"""Compiles a table into a decision diagram.

Each transition becomes a diagram of its own, with no outcome where it does not match. Neighbours in
the list are then joined in pairs, the earlier taking precedence, until one is left. All the pairs
of a round are joined at once, a level at a time, so the work is done by numpy.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.diagram import Diagram, check_branches, merge_equal_nodes
from lifeapp.core.distinct import distinct_keys
from lifeapp.core.errors import LimitError
from lifeapp.core.limits import MAX_COMPILING_STEPS
from lifeapp.core.progress import check_cancelled
from lifeapp.rules.rule_files.symmetries import offsets
from lifeapp.rules.rule_files.table import TransitionTable

#: Transitions are compiled in batches of about this many branches a level, to bound the memory.
_BATCH_BRANCHES = 200_000
# A step is about the time that numpy takes over one branch.
_STEPS_FOR_SORTING, _STEPS_FOR_MERGING, _STEPS_FOR_A_NODE = 6, 10, 800

Numbers = NDArray[np.integer]
#: The entries of a `permute` transition that no neighbour has matched yet, as sorted sets of bits.
Unmatched = tuple[int, ...]


class _Forest(NamedTuple):
    """Diagrams that share nodes. An outcome is the next state plus 1, or 0 for no match.

    Node 0 of each level matches nothing.
    """

    levels: list[Numbers]
    roots: Numbers


def compile_table(table: TransitionTable) -> Diagram:
    return _Compiler(table).diagram()


class _Compiler:
    def __init__(self, table: TransitionTable) -> None:
        self._table, self._size, self._steps = table, table.layout.size, 0
        # States that no transition tells apart among the neighbours share one column.
        used = table.sets[np.flatnonzero(np.bincount(table.rows[:, 1:-2].ravel()))]
        columns: dict[bytes, int] = {}
        self._column_of = [columns.setdefault(each.tobytes(), len(columns)) for each in used.T]
        self._neighbour_sets = table.sets[:, np.unique(self._column_of, return_index=True)[1]]

    def diagram(self) -> Diagram:
        forests, branches = [], 0
        for batch in self._batches():
            forests.append(self._joined(batch))
            branches += sum(level.size for level in forests[-1].levels)
            check_branches(branches // 2)  # Batches repeat each other, but must fit in memory.
        forests.append(self._unchanged())
        levels, roots = self._joined(_side_by_side(forests))
        kept: list[NDArray[np.int32]] = []
        for index, level in enumerate(levels):  # Drops the nodes that match nothing.
            rows = level[roots]
            roots, numbers = self._distinct(rows)
            rows = numbers if index < self._size - 1 else rows - 1
            check_branches(sum(each.size for each in kept) + len(rows) * self._table.states)
            kept.append(np.ascontiguousarray(rows[:, self._column_of] if index else rows, np.int32))
        return Diagram(offsets(self._table.layout.points), tuple(kept))

    def _spend(self, steps: int) -> None:
        check_cancelled()
        self._steps += steps
        if self._steps > MAX_COMPILING_STEPS:
            raise LimitError(f"A table may take at most {MAX_COMPILING_STEPS:,} steps to compile.")

    def _distinct(self, values: Numbers) -> tuple[Numbers, Numbers]:
        """The distinct values in order, and each value's index among them."""
        # Most branches are like the one before, so only the first of each run is sorted.
        flat = values.ravel()
        starts = np.flatnonzero(np.append(True, flat[1:] != flat[:-1]))
        self._spend(len(flat) + _STEPS_FOR_SORTING * len(starts))
        samples, numbers = distinct_keys(flat[starts])
        lengths = np.diff(starts, append=len(flat))
        return flat[starts[samples]], numbers.astype(np.int32).repeat(lengths).reshape(values.shape)

    def _level_above(
        self, nodes: Numbers, sets: Numbers, holds: NDArray[np.bool_]
    ) -> tuple[Numbers, Numbers]:
        """A level in which the states of each set lead to its node, and the new node for each."""
        pairs, numbers = self._distinct(np.append(0, nodes.astype(np.int64) * len(holds) + sets))
        self._spend(len(pairs) * holds.shape[1])
        below, which = np.divmod(pairs, len(holds))
        return holds[which] * below.astype(np.int32)[:, None], numbers[1:]

    def _batches(self) -> Iterator[_Forest]:
        table = self._table
        count = _BATCH_BRANCHES // table.states // (8 if table.permutes else 1)
        for start in range(0, len(table.rows), count):
            rows = table.rows[start : start + count]
            levels, nodes = self._any_order(rows) if table.permutes else self._in_order(rows)
            level, roots = self._level_above(nodes, rows[:, 0], table.sets)
            yield _Forest([level, *levels], roots)

    def _in_order(self, rows: Numbers) -> _Forest:
        """A diagram of the neighbours for each transition."""
        levels: list[Numbers] = []
        nodes: Numbers = rows[:, -2] + 1
        for index in range(self._size - 1, 0, -1):
            level, nodes = self._level_above(nodes, rows[:, index], self._neighbour_sets)
            levels.insert(0, level)
        return _Forest(levels, nodes)

    def _any_order(self, rows: Numbers) -> _Forest:
        """The same for `permute`. A node stands for the entries that may still be unmatched."""
        width = self._neighbour_sets.shape[1]
        levels = [[np.zeros(width, np.int32)] for _ in range(self._size - 1)]

        @cache
        def bits_of(index: int) -> int:
            return sum(1 << int(column) for column in np.flatnonzero(self._neighbour_sets[index]))

        @cache
        def columns_in(bits: int) -> Numbers:
            return np.array([column for column in range(width) if bits >> column & 1])

        @cache
        def node(ways: frozenset[Unmatched], outcome: int) -> int:
            left = len(next(iter(ways)))
            if not left:
                return outcome
            branches = np.zeros(width, np.int32)
            for bits, following in _successors(ways):
                self._spend(_STEPS_FOR_A_NODE * len(ways))
                branches[columns_in(bits)] = node(following, outcome)
            levels[-left].append(branches)
            return len(levels[-left]) - 1

        roots = [
            node(frozenset([tuple(sorted(map(bits_of, row[1:-2])))]), row[-2] + 1)
            for row in rows.tolist()
        ]
        return _Forest([np.array(level) for level in levels], np.array(roots))

    def _unchanged(self) -> _Forest:
        """The diagram in which every cell stays as it is."""
        states, width = self._table.states, self._neighbour_sets.shape[1]
        onward = np.arange(states + 1).repeat(width).reshape(-1, width)
        centre = np.array([[0] * states, range(1, states + 1)])
        return _Forest([centre, *[onward] * (self._size - 1)], np.array([1]))

    def _joined(self, forest: _Forest) -> _Forest:
        while len(forest.roots) > 1:
            forest = self._halved(forest)
        return forest

    def _halved(self, forest: _Forest) -> _Forest:
        # The first pair keeps node 0 as the one that matches nothing.
        roots = np.concatenate([[0, 0], forest.roots, [0] * (len(forest.roots) % 2)]).astype(int)
        first, second = roots[0::2], roots[1::2]
        levels: list[Numbers] = []
        for level, below in zip(forest.levels, [*forest.levels[1:], None], strict=True):
            branches = len(first) * level.shape[1]
            check_branches(branches)
            self._spend(_STEPS_FOR_MERGING * len(first) + branches // 2)
            earlier, later = level.take(first, 0), level.take(second, 0)
            if below is None:
                levels.append(np.where(earlier, earlier, later))
            else:
                pairs, numbers = self._distinct(earlier.astype(np.int64) * len(below) + later)
                first, second = np.divmod(pairs, len(below))
                levels.append(numbers)
        merged, numbers = merge_equal_nodes(levels)
        return _Forest(list(merged), numbers[1:])


def _side_by_side(forests: list[_Forest]) -> _Forest:
    """One forest with all the roots, in order."""
    stacked: list[Numbers] = []
    starts = [0] * len(forests)
    for levels in reversed(list(zip(*(forest.levels for forest in forests), strict=True))):
        moved = [level + start for level, start in zip(levels, starts, strict=True)]
        stacked.insert(0, np.concatenate(moved))
        starts = np.cumsum([0, *map(len, levels[:-1])]).tolist()
    merged, numbers = merge_equal_nodes(stacked)
    roots = [forest.roots + start for forest, start in zip(forests, starts, strict=True)]
    return _Forest(list(merged), numbers[np.concatenate(roots)])


def _successors(ways: frozenset[Unmatched]) -> Iterator[tuple[int, frozenset[Unmatched]]]:
    """Each set of states that the entries treat alike, and what is unmatched after one of them."""
    groups = [-1]
    for entry in {entry for way in ways for entry in way}:
        groups = [part for group in groups for part in (group & entry, group & ~entry) if part]
    for group in groups:
        following = set()
        for way in ways:
            fitting = {entry for entry in way if entry & group}
            for entry in fitting:
                # Using up a wider entry, where a narrower one fits, never matches more.
                if not any(other != entry and other & entry == other for other in fitting):
                    place = way.index(entry)
                    following.add(way[:place] + way[place + 1 :])
        if following:
            yield group, frozenset(following)
