"""From the nodes of a macrocell file to a quadtree for each bit of the states.

The file's root has its centre at (0, 1) and ours at (0, 0). So each of our nodes comes from a pair
of the file's, one above the other: the last row of the upper and the other rows of the lower.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifeapp.core import quadtree, tile
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells, Layer, bits_in
from lifeapp.core.distinct import distinct_rows
from lifeapp.core.garbage import collector_paused
from lifeapp.core.progress import Progress, check_cancelled, checked
from lifeapp.core.quadtree import Node
from lifeapp.formats.macrocell_nodes import Nodes
from lifeapp.formats.macrocell_tree import (
    LEAF_LEVEL,
    LEAF_SIDE,
    Indexes,
    Words,
    check_count,
    transposed_bytes,
    weight_of,
)
from lifeapp.formats.runs import Integers

_BRANCHES_AT_ONCE = 2**12
_TILES_AT_ONCE = 2**10
#: From this level on, a population may not fit an int64.
_DEEPEST_COUNTED = 32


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

        with collector_paused():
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
    return transposed_bytes(leaves.take(grid).reshape(-1, tile.SIDE))


def _pairs(nodes: Nodes, root: int, level: int) -> tuple[Integers, list[Integers]]:
    """The distinct pairs of tiles, and for each level above them, from the lowest, its pairs.

    A pair of tiles is a row of two node numbers, the upper first. A higher pair is given by its
    four quarters, as indexes among the pairs of the level below. A small tree can become a vast
    one in this way, so the pairs are counted.
    """
    pairs, links, count = np.array([[0, root]]), [], 0
    for current in range(level, tile.LEVEL, -1):
        upper, lower = nodes.children.take(pairs.T, axis=0)
        above = np.hstack([upper[:, 2:], lower[:, :2]])
        pairs, indexes = distinct_rows(np.stack([above.ravel(), lower.ravel()]).T)
        links.append(indexes.reshape(-1, 4))
        count += weight_of(int(np.count_nonzero(pairs[:, 0] | pairs[:, 1])), current)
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
    built, counts, numbers = _tiles(nodes, leaves, tile_pairs, report)
    for level, level_links in enumerate(links, tile.LEVEL + 1):
        # An empty row comes first, so that the empty node is number 0 on every level.
        quarters, numbers = distinct_rows(np.vstack([[0] * 4, numbers[level_links]]))
        numbers, below, built = numbers[1:], built, [0]
        if level == _DEEPEST_COUNTED:
            counts = counts.astype(object)
        nw, ne, sw, se = (counts.take(column, axis=0) for column in quarters.T)
        counts = nw + ne + sw + se
        for first in range(1, len(quarters), _BRANCHES_AT_ONCE):
            some = slice(first, first + _BRANCHES_AT_ONCE)
            parts = (map(below.__getitem__, column) for column in quarters[some].T.tolist())
            built += map(quadtree.Branch, zip(*parts, strict=True), *counts[some].T.tolist())
            report(len(built) - first)
    return built[int(numbers[0])]


def _tiles(
    nodes: Nodes, leaves: Words, pairs: Integers, report: Callable[[int], None]
) -> tuple[list[Node], NDArray[Any], Integers]:
    """The distinct tiles; the population and tile count of each; and the number of each pair's."""
    known: dict[bytes, int] = {}
    # Most tiles of a machine end in an empty row, so many pairs give the same tile.
    upper, lower = pairs.T
    last_rows = _last_rows(nodes, leaves, upper)
    parts, indexes = distinct_rows(np.column_stack([last_rows, lower.astype(np.uint64)]))
    numbers, populations = np.zeros(len(parts), np.int64), np.zeros(len(parts), np.int64)
    for first in range(0, len(parts), _TILES_AT_ONCE):
        some, before = slice(first, first + _TILES_AT_ONCE), len(known)
        first_rows, tiles = parts[some].T
        moved = np.column_stack([first_rows, _rows(nodes, leaves, tiles.astype(np.int64))[:, :-1]])
        populations[some] = np.bitwise_count(moved).sum(axis=1, dtype=np.uint16)
        used = np.flatnonzero(populations[some])
        packed = moved[used].view(f"V{tile.BYTES}").ravel().tolist()
        numbers[first + used] = [known.setdefault(each, len(known) + 1) for each in packed]
        report(len(known) - before)
    counts = np.zeros((len(known) + 1, 2), np.int64)
    counts[numbers, 0], counts[1:, 1] = populations, 1
    built = [int.from_bytes(each, "little") for each in checked(known)]
    return [0, *built], counts, numbers[indexes]


def _last_rows(nodes: Nodes, leaves: Words, tiles: Indexes) -> Words:
    """The last row of each of these nodes of a tile's level."""
    southern = nodes.children[:, 2:].copy()
    for _ in range(tile.LEVEL - LEAF_LEVEL):
        tiles = southern.take(tiles, axis=0)
    last_bytes = (leaves >> np.uint64(LEAF_SIDE * (LEAF_SIDE - 1))).astype(np.uint8)
    return last_bytes.take(tiles).reshape(-1).view(np.uint64)
