"""From the nodes of a macrocell file to a quadtree for each bit of the states.

The file's root has its centre at (0, 1) and ours at (0, 0). So each of our nodes comes from a pair
of the file's, one above the other: the last row of the upper and the other rows of the lower.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lifeapp.core import quadtree, tile
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells, Layer, bits_in
from lifeapp.core.progress import Progress, check_cancelled
from lifeapp.core.quadtree import Node
from lifeapp.formats.macrocell_nodes import Nodes
from lifeapp.formats.macrocell_tree import HEAVY_LEVELS, LEAF_LEVEL, LEAF_SIDE, check_count
from lifeapp.formats.runs import Integers

Words = NDArray[np.uint64]

_AT_ONCE = 2**12
#: A pair is one number: the upper node's times this, plus the lower node's.
_UPPER = 2**32


def cells_of(nodes: Nodes, progress: Progress) -> Cells:
    """The cells of the last node. This adds nodes above it."""
    root, level = len(nodes) - 1, int(nodes.levels[-1])
    if not root:
        return Cells()
    if level <= tile.LEVEL:
        for above in range(level + 1, tile.LEVEL + 1):
            root = nodes.add_branch(above, root, 0, 0, 0)
        half = 1 << level - 1
        tiles = {
            Layer(state=weight): _rows(nodes, _leaves(nodes, weight), np.array([root])).tobytes()
            for weight in _weights(nodes)
        }
        planes = {
            layer: Bitmap.from_tiles({(0, 0): int.from_bytes(rows, "little")})
            for layer, rows in tiles.items()
        }
        return Cells(planes).moved(-half, 1 - half)

    # Empty space around the root makes room for its last row.
    nw, ne, sw, se = nodes.children[root].tolist()
    corners = (0, 0, 0, nw), (0, 0, ne, 0), (0, sw, 0, 0), (se, 0, 0, 0)
    root = nodes.add_branch(level + 1, *(nodes.add_branch(level, *each) for each in corners))
    tile_pairs, links = _pairs(nodes, root, level + 1)
    planes, weights, made = {}, _weights(nodes), 0
    for done, weight in enumerate(weights):

        def report(count: int, fraction: float = done / len(weights)) -> None:
            nonlocal made
            made += count
            check_count(made)
            progress(fraction)

        top = _tree(nodes, _leaves(nodes, weight), tile_pairs, links, report)
        planes[Layer(state=weight)] = Bitmap(top, level + 1)
    return Cells(planes)


def _weights(nodes: Nodes) -> list[int]:
    states = nodes.children[nodes.levels == 1]
    return bits_in(int(np.bitwise_or.reduce(states, axis=None)) | int(nodes.pictures.any()))


def _leaves(nodes: Nodes, weight: int) -> Words:
    """One plane of each node of up to 8×8 cells, laid out as `Nodes.pictures` are."""
    words = nodes.pictures * np.uint64(weight == 1)
    for level in range(1, LEAF_LEVEL + 1):
        check_cancelled()
        which = np.flatnonzero(nodes.levels == level)
        children, half = nodes.children.take(which, axis=0), 1 << level - 1
        parts = words.take(children) if level > 1 else (children & weight > 0).astype(np.uint64)
        nw, ne, sw, se = parts.T
        words[which] |= nw | ne << half | (sw | se << half) << LEAF_SIDE * half
    return words


def _rows(nodes: Nodes, leaves: Words, tiles: Integers) -> Words:
    """The 64 rows of each of these nodes of a tile's level."""
    for _ in range(tile.LEVEL - LEAF_LEVEL):
        tiles = nodes.children.take(tiles, axis=0).astype(np.int64)
    # The axes are the tile, then y and x of the quarter at each of three levels.
    grid = tiles.reshape(-1, 2, 2, 2, 2, 2, 2).transpose(0, 1, 3, 5, 2, 4, 6)
    bands = leaves.take(grid).view(np.uint8).reshape(-1, tile.SIDE // LEAF_SIDE, LEAF_SIDE)
    return bands.swapaxes(1, 2).ravel().view(np.uint64).reshape(-1, tile.SIDE)


def _pairs(nodes: Nodes, root: int, level: int) -> tuple[Integers, list[Integers]]:
    """The distinct pairs of tiles, and for each level above them, from the lowest, its pairs.

    Each of those is given by its four quarters, as indexes among the pairs of the level below.
    A small tree can become a vast one in this way, so the pairs are counted.
    """
    pairs, links, count = np.array([root]), [], 0
    for current in range(level, tile.LEVEL, -1):
        check_cancelled()
        upper, lower = (nodes.children[each].astype(np.int64) for each in np.divmod(pairs, _UPPER))
        quarters = np.hstack([upper[:, 2:], lower[:, :2]]) * _UPPER + lower
        pairs, indexes = np.unique(quarters, return_inverse=True)
        links.append(indexes.reshape(-1, 4))
        count += int(np.count_nonzero(pairs)) * (1 + current // HEAVY_LEVELS)
        check_count(count)
    return pairs, links[::-1]


def _tree(
    nodes: Nodes,
    leaves: Words,
    tile_pairs: Integers,
    links: list[Integers],
    report: Callable[[int], None],
) -> Node:
    """One plane's root. Equal nodes are made once, and `report` is told how many are made."""
    tiles, numbers = {0: 0}, []
    for first in range(0, len(tile_pairs), _AT_ONCE):
        pairs = tile_pairs[first : first + _AT_ONCE]
        distinct, indexes = np.unique(np.append(*np.divmod(pairs, _UPPER)), return_inverse=True)
        rows, (upper, lower) = _rows(nodes, leaves, distinct), indexes.reshape(2, -1)
        moved = np.hstack([rows[upper, -1:], rows[lower, :-1]]).view(f"V{tile.BYTES}").ravel()
        before = len(tiles)
        numbers += [
            tiles.setdefault(int.from_bytes(t, "little"), len(tiles)) for t in moved.tolist()
        ]
        report(len(tiles) - before)
    built: list[Node] = list(tiles)
    for level_links in links:
        below, numbers, branches = np.array(numbers), [], {(0, 0, 0, 0): 0}
        for first in range(0, len(level_links), _AT_ONCE):
            before = len(built)
            for key in map(tuple, below[level_links[first : first + _AT_ONCE]].tolist()):
                if key not in branches:
                    nw, ne, sw, se = key
                    branches[key] = len(built)
                    built.append(quadtree.Branch((built[nw], built[ne], built[sw], built[se])))
                numbers.append(branches[key])
            report(len(built) - before)
    return built[numbers[0]]
