"""Populations of any size.

The store's `populations` holds 0 for a node not yet counted, and one more than a count
below 2^54. Larger ones are counted in Python ints. Their entry is negative: minus the node's
density as a pixel, which is all that a kernel needs of them.
"""

import numpy as np
from numpy.typing import NDArray

from lifeapp.core import raster
from lifeapp.core.folding import fold
from lifeapp.engines.hashlife.leaves import TWO_STATES, LeafForm, leaf_population
from lifeapp.engines.hashlife.nodes import FIELDS
from lifeapp.engines.hashlife.root import Root
from lifeapp.engines.hashlife.store import Store
from lifeapp.engines.hashlife.table import Table, halves, new_table
from lifeapp.engines.jit import kernel
from lifeapp.engines.vectors import pointer_to

#: Counts below this are held exactly, as 255 times one still fits in an int64.
_HUGE = 2**54
#: How many huge counts may be remembered beyond twice what the tree had.
_SLACK = 20_000


def density(population: int, level: int) -> int:
    return -(-raster.FULL * population >> 2 * level)


class PopulationCounter:
    def __init__(self, store: Store, *, lowest_plane_only: bool = False) -> None:
        self._store, self._kind = store, -lowest_plane_only
        self._form = store.form._replace(planes=1) if lowest_plane_only else store.form
        self._huge: dict[int, int] = {}
        self._tree_size = 0
        self._valid_for = store.collections, store.populations.size

    @property
    def counts(self) -> NDArray[np.int64]:
        counts: NDArray[np.int64] = self._store.populations[self._kind]
        return counts

    def of_quarters(self, root: Root) -> list[int]:
        """The population of each quarter. Afterwards every node has its entry in `counts`."""
        store = self._store
        state = store.collections, store.populations.size
        if state != self._valid_for or len(self._huge) > 2 * self._tree_size + _SLACK:
            self._huge, self._valid_for, self._tree_size = {}, state, 0
        stack = np.empty(4 * root.level, np.int32)
        stack[:4] = root.quarters
        _count(store.nodes.table, store.leaves.table, self._form, self.counts, stack)
        totals = [self._exact(quarter, root.level - 1) for quarter in root.quarters]
        self._tree_size = self._tree_size or len(self._huge)
        return totals

    def _exact(self, top: int, level: int) -> int:
        fields, counts = self._store.fields.reshape(-1).data, self.counts.data
        if counts[top] >= 0:
            return max(counts[top] - 1, 0)

        def split(task: tuple[int, int]) -> int | list[tuple[int, int]]:
            node, level = task
            if counts[node] >= 0:
                return max(counts[node] - 1, 0)
            if node in self._huge:
                return self._huge[node]
            return [(quarter, level - 1) for quarter in fields[node * FIELDS : node * FIELDS + 4]]

        def merge(task: tuple[int, int], parts: list[int]) -> int:
            (node, level), total = task, sum(parts)
            self._huge[node], counts[node] = total, -density(total, level)
            return total

        return fold((top, level), split, merge)


@kernel(new_table(1), new_table(1), TWO_STATES, np.zeros(1, np.int64), np.zeros(1, np.int32))
def _count(
    nodes: Table,
    leaves: Table,
    form: LeafForm,
    populations: NDArray[np.int64],
    stack: NDArray[np.int32],
) -> None:
    """Count the four nodes on the stack. A node stays there until its quarters are counted."""
    fields, words = halves(nodes.records), pointer_to(leaves.records)
    counts, waiting, height = pointer_to(populations), pointer_to(stack), 4
    while height:
        node, before, total = waiting[height - 1], height, 0
        if not node or counts[node]:
            height -= 1
            continue
        for quarter in range(4):
            part = fields[node * FIELDS + quarter]
            if part <= 0:
                total += leaf_population(form, words, part) if part else 0
            elif counts[part]:
                total += counts[part] - 1 if counts[part] > 0 else _HUGE
            else:
                waiting[height] = part
                height += 1
        if height == before:
            counts[node] = total + 1 if total < _HUGE else -1
