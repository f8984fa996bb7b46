"""A decision diagram: the form in which any rule over a 3×3 block reaches the kernels."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.cells import MAX_STATES
from lifeapp.core.errors import LimitError
from lifeapp.core.limits import MAX_DIAGRAM_ENTRIES
from lifeapp.core.progress import check_cancelled, checked

Summary = TypeVar("Summary", bound=Hashable)


@dataclass(frozen=True, eq=False)
class Diagram:
    """Start at node 0. Each input's state picks the next node, and the last input's the outcome."""

    #: The (dx, dy) of each cell that is read, in order. (0, 0) is the cell itself.
    inputs: tuple[tuple[int, int], ...]
    #: For each input, an array by [node, state] of nodes of the next level, or of outcomes.
    levels: tuple[NDArray[np.int32], ...]

    @property
    def states(self) -> int:
        return int(self.levels[0].shape[1])

    def outcome(self, states: Sequence[int]) -> int:
        """The next state, given the states of `inputs`."""
        node = 0
        for level, state in zip(self.levels, states, strict=True):
            node = level.item(node, state)
        return node

    @classmethod
    def reduced(
        cls, inputs: Sequence[tuple[int, int]], levels: Sequence[NDArray[np.int32]]
    ) -> Diagram:
        """The diagram with the equal nodes of each level merged."""
        return cls(tuple(inputs), tuple(merge_equal_nodes(levels)[0]))

    @classmethod
    def explored(
        cls,
        inputs: Sequence[tuple[int, int]],
        start: Summary,
        successors: Callable[[Summary, int], Sequence[Summary]],
        outcome: Callable[[Summary], int],
    ) -> Diagram:
        """Build a diagram by reading the inputs in turn, keeping a summary of what matters.

        `successors(summary, index)` gives the summary that follows for each state of that input.
        Equal summaries are explored once, so the less they keep, the quicker this is.
        """
        summaries, levels, entries = [start], [], 0
        for index in range(len(inputs)):
            numbers: dict[Summary, int] = {}
            rows = []
            for summary in checked(summaries):
                following = successors(summary, index)
                rows.append([numbers.setdefault(each, len(numbers)) for each in following])
                entries += len(following)
                check_branches(entries)
            levels.append(np.array(rows, np.int32))
            summaries = list(numbers)
        levels[-1] = np.array([outcome(summary) for summary in summaries], np.int32)[levels[-1]]
        return cls.reduced(inputs, levels)


def merge_equal_nodes(
    levels: Sequence[NDArray[np.integer]],
) -> tuple[list[NDArray[np.int32]], NDArray[np.int32]]:
    """The levels without repeated nodes, and the new number of each node of the first level.

    The nodes that are kept stay in order.
    """
    merged: list[NDArray[np.int32]] = []
    numbers = np.empty(0, np.int32)
    for level in reversed(levels):
        rows = np.ascontiguousarray(numbers.take(level) if merged else level, np.int32)
        check_cancelled()
        firsts = _first_equal_rows(rows)
        is_kept = firsts == np.arange(len(rows))
        numbers = (np.cumsum(is_kept, dtype=np.int32) - 1)[firsts]
        merged.insert(0, rows[is_kept])
    return merged, numbers


def _first_equal_rows(rows: NDArray[np.int32]) -> NDArray[np.int64]:
    """For each row, the index of the first that equals it, or its own if two hashes collide."""
    own = np.arange(len(rows))
    # Sorting hashes with the index in their low bits is several times as fast as an argsort.
    low = (1 << len(rows).bit_length()) - 1
    keys = np.sort(np.einsum("ij,j->i", rows, _hash_weights()[: rows.shape[1]]) & ~low | own)
    order = keys & low
    starts = np.flatnonzero(np.diff(keys & ~low, prepend=1))
    firsts = np.empty_like(own)
    firsts[order] = order[starts].repeat(np.diff(starts, append=len(rows)))
    repeats = np.flatnonzero(firsts != own)
    collided = repeats[np.flatnonzero(rows[repeats] != rows[firsts[repeats]]) // rows.shape[1]]
    firsts[collided] = collided
    return firsts


@cache
def _hash_weights() -> NDArray[np.int64]:
    return np.frombuffer(Random(0).randbytes(8 * MAX_STATES), np.int64)


def check_branches(count: int) -> None:
    if count > MAX_DIAGRAM_ENTRIES:
        raise LimitError(f"A rule may have at most {MAX_DIAGRAM_ENTRIES:,} branches.")
