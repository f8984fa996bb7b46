"""Garbage collection's kernels. Each call does a bounded amount of work."""

import numpy as np
from numpy.typing import NDArray

from lifeapp.engines.hashlife.nodes import FIELDS, FULL, PARTIAL, STAMP
from lifeapp.engines.hashlife.table import KEPT, Table, halves, new_table
from lifeapp.engines.jit import kernel
from lifeapp.engines.vectors import pointer_to, prefetch

_NODES_PER_CALL = 20_000


@kernel(new_table(1), new_table(1), np.zeros(1, np.int32), 0, True)
def mark(nodes: Table, leaves: Table, stack: NDArray[np.int32], height: int, results: bool) -> int:
    """Mark all that the squares on the stack lead to. Returns its new height: 0 when done.

    The stack grows by at most five for each level.
    """
    fields, waiting = halves(nodes.records), pointer_to(stack)
    node_marks, leaf_marks = pointer_to(nodes.marks), pointer_to(leaves.marks)
    for _ in range(_NODES_PER_CALL):
        if not height:
            break
        height -= 1
        square = waiting[height]
        if square < 0:
            leaf_marks[-square] = KEPT
        elif not node_marks[square]:
            node_marks[square] = KEPT
            for field in range(PARTIAL + 1 if results else FULL):
                part = fields[square * FIELDS + field]
                if part and field != FULL + STAMP:
                    prefetch(fields, part * FIELDS)
                    waiting[height] = part
                    height += 1
    return height


@kernel(new_table(1), new_table(1), np.zeros((1, 1), np.int64), 0, 0)
def forget(
    nodes: Table, leaves: Table, populations: NDArray[np.int64], start: int, stop: int
) -> None:
    """In a range of nodes, clear the results and counts that refer to unmarked squares."""
    fields = halves(nodes.records)
    for node in range(start, stop):
        if not nodes.marks[node]:
            for kind in range(len(populations)):
                if populations[kind, node]:  # Most pages are never written, and so take no memory.
                    populations[kind, node] = 0
            continue
        for field in range(node * FIELDS + FULL, (node + 1) * FIELDS, 2):
            result = fields[field]
            if result and not (leaves.marks[-result] if result < 0 else nodes.marks[result]):
                fields[field] = fields[field + STAMP] = 0
