"""The bounds of a tree of any depth, found as core.quadtree.margin finds them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifeapp.core import quadtree
from lifeapp.core.rect import Rect
from lifeapp.engines.bits import as_bits
from lifeapp.engines.hashlife.nodes import FIELDS
from lifeapp.engines.hashlife.root import Root
from lifeapp.engines.hashlife.store import Store
from lifeapp.engines.hashlife.table import SEEN, Table, halves, new_table
from lifeapp.engines.jit import inline, kernel
from lifeapp.engines.vectors import pointer_to


def bounds(store: Store, root: Root) -> Rect | None:
    if not any(root.quarters):
        return None
    edges = quadtree.LEFT, quadtree.TOP, quadtree.RIGHT, quadtree.BOTTOM
    left, top, right, bottom = (_margin(store, root, edge) for edge in edges)
    half = 1 << root.level - 1
    return Rect(left - half, top - half, 2 * half - left - right, 2 * half - top - bottom)


def _margin(store: Store, root: Root, edge: quadtree.Edge) -> int:
    near, far = ([root.quarters[index] for index in side] for side in (edge.near, edge.far))
    form, bits, size, count = store.form, np.zeros(root.level, np.uint8), 256, -1
    bits[-1] = not any(near)
    while count < 0:
        size *= 16
        fronts = np.empty((2, size), np.int32)
        fronts[root.level % 2, :2] = near if any(near) else far
        count = _descend(store.nodes.table, store.leaves.table, form.level, edge.near, fronts, bits)
    leaves = store.leaves.table.records[-fronts[(form.level + 1) % 2, :count]]
    is_side = edge in (quadtree.LEFT, quadtree.RIGHT)
    lines = form.occupied(np.bitwise_or.reduce(leaves)).max(axis=0 if is_side else 1)
    within_leaf = int(np.flatnonzero(lines if quadtree.NW in edge.near else lines[::-1])[0])
    return as_bits(bits) + within_leaf


@inline
def _gather(nodes: Table, leaves: Table, front: Any, count: int, a: int, b: int, out: Any) -> int:
    """List the distinct quarters `a` and `b` of the front that are not empty."""
    fields, found = halves(nodes.records), 0
    node_marks, leaf_marks = pointer_to(nodes.marks), pointer_to(leaves.marks)
    for item in range(2 * count):
        part = fields[front[item >> 1] * FIELDS + (b if item & 1 else a)]
        marks = node_marks if part > 0 else leaf_marks
        if part and not marks[abs(part)] & SEEN:
            marks[abs(part)] |= SEEN
            out[found] = part
            found += 1
    for item in range(found):
        marks = node_marks if out[item] > 0 else leaf_marks
        marks[abs(out[item])] &= ~SEEN
    return found


@kernel(new_table(1), new_table(1), 0, (0, 0), np.zeros((2, 2), np.int32), np.zeros(1, np.uint8))
def _descend(
    nodes: Table, leaves: Table, leaf_level: int, near: Any, fronts: Any, bits: NDArray[np.uint8]
) -> int:
    """Follow the squares nearest an edge down to leaves, setting the bits of their distance.

    Returns how many leaves there are, or −1 if the fronts are too short.
    """
    count = 2
    for level in range(len(bits) - 1, leaf_level, -1):
        if 2 * count > fronts.shape[1]:
            return -1
        front, below = pointer_to(fronts[(level + 1) & 1]), pointer_to(fronts[level & 1])
        for far in range(2):
            opposite = 3 * far
            found = _gather(
                nodes, leaves, front, count, near[0] ^ opposite, near[1] ^ opposite, below
            )
            bits[level - 1] = far
            if found:
                break
        count = found
    return count
