"""Writes macrocell: each distinct square of the pattern once, a level at a time from the lowest.

A file's root has its centre at (0, 1), and ours at (0, 0). So each of the file's squares comes
from a pair of our nodes, one above the other: all but the first row of the upper, and the first
row of the lower.
"""

from collections.abc import Iterator
from itertools import chain
from typing import cast

import numpy as np

from lifeapp.core import quadtree, tile
from lifeapp.core.cells import Cells
from lifeapp.core.distinct import distinct_keys, distinct_rows
from lifeapp.core.numbers import exact
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress, check_cancelled, checked
from lifeapp.core.quadtree import Node
from lifeapp.formats.comments import MACROCELL_TAGS, comment_lines
from lifeapp.formats.macrocell_lines import Listing
from lifeapp.formats.macrocell_tree import (
    LEAF_LEVEL,
    LEAF_SIDE,
    Indexes,
    Words,
    check_count,
    transposed_bytes,
    weight_of,
)

_TILES_AT_ONCE = 2**10
_FIRST_ROW = tile.filled(0, 0, tile.SIDE, 1)
_LEAVES_ACROSS = tile.SIDE // LEAF_SIDE


def write(pattern: Pattern, progress: Progress) -> Iterator[bytes]:
    yield f"[M2] (lifeapp)\n#R {pattern.rule}\n".encode()
    if pattern.generation:
        yield f"#G {exact(pattern.generation)}\n".encode()
    yield comment_lines(pattern, MACROCELL_TAGS)
    if not pattern.cells:
        return
    tiles, squares, links = _squares(pattern.cells)
    squares, indexes = _with_first_rows(tiles, squares)
    progress(0.2)
    leaves, places = _leaves(tiles, squares, lambda fraction: progress(0.2 + 0.4 * fraction))
    listing = Listing()
    if pattern.rule.states > 2:
        grids = _cell_states(leaves, [layer.state for layer in pattern.cells.planes])
        numbers = _add_grids(listing, grids, 0)
    else:
        numbers = listing.add_pictures(leaves[:, 0])
    numbers = _add_grids(listing, numbers[places], LEAF_LEVEL)[indexes]
    for level, quarters in enumerate(links, tile.LEVEL + 1):
        progress(0.6 + 0.2 * (level - tile.LEVEL) / len(links))
        numbers = listing.add_branches(level, numbers[quarters])
    yield from listing.lines(lambda fraction: progress(0.8 + 0.2 * fraction))


def _squares(cells: Cells) -> tuple[list[int], Indexes, list[Indexes]]:
    """The distinct tiles; the file's squares of that size; and the links of each level above.

    A square is a row of indexes: each plane's upper node, then each plane's lower. A link is the
    indexes of a square's quarters. A small tree can become a vast one, so squares are counted.
    """
    top = max(bitmap.level for bitmap in cells.planes.values()) + 1
    nodes: list[Node] = [0, *(bitmap.root_at(top) for bitmap in cells.planes.values())]
    planes, links, count = len(cells.planes), list[Indexes](), 0
    squares = np.array([[*range(1, planes + 1)] + [0] * planes])
    for level in range(top, tile.LEVEL, -1):
        check_cancelled()
        nodes, indexes = _distinct_quarters(nodes)
        # Rows are squares, then upper and lower halves, then west and east, then planes.
        halves = indexes.reshape(-1, 2, 2)[squares].transpose(0, 2, 3, 1)
        upper, lower = halves[..., :planes], halves[..., planes:]
        below = np.concatenate([upper[:, 1:], lower[:, :1]], axis=1)
        quarters = np.concatenate([upper, below], axis=3).reshape(-1, 2 * planes)
        squares, quarter_indexes = distinct_rows(quarters)
        links.append(quarter_indexes.reshape(-1, 4))
        count += weight_of(len(squares), level)
        check_count(count)
    return cast(list[int], nodes), squares, links[::-1]


def _distinct_quarters(nodes: list[Node]) -> tuple[list[Node], Indexes]:
    """The distinct objects among the nodes' quarters, and the index of every quarter among them.

    Equal nodes that are different objects are found to be equal later, from the bottom up.
    """
    parts = np.fromiter(chain.from_iterable(map(quadtree.quarters, nodes)), object, 4 * len(nodes))
    # The bytes of an array of objects are their addresses, which lie 16 or more apart.
    samples, indexes = distinct_keys(np.frombuffer(parts.tobytes(), np.uintp) >> 4)
    return parts[samples].tolist(), indexes


def _with_first_rows(tiles: list[int], squares: Indexes) -> tuple[Words, Indexes]:
    """The squares with each lower tile replaced by its first row, and the new index of each.

    Most tiles of a machine start with an empty row, so far fewer squares are then distinct.
    """
    first_rows = np.array([bits & _FIRST_ROW for bits in checked(tiles)], np.uint64)
    upper, lower = np.hsplit(squares, 2)
    return distinct_rows(np.hstack([upper.astype(np.uint64), first_rows[lower]]))


def _leaves(tiles: list[int], squares: Words, progress: Progress) -> tuple[Words, Indexes]:
    """The distinct 8×8 squares, with a word for each plane, and each square's grid of them."""
    planes = squares.shape[1] // 2
    leaves = np.zeros((1, planes), np.uint64)
    places = np.zeros((len(squares), _LEAVES_ACROSS, _LEAVES_ACROSS), np.int32)
    found, count, merged = [leaves], 1, 1
    for first in range(0, len(squares), _TILES_AT_ONCE):
        progress(first / len(squares))
        words = _leaf_words(tiles, squares[first : first + _TILES_AT_ONCE])
        used = np.flatnonzero(words.any(axis=1) if planes > 1 else words != 0)
        found.append(words[used])
        places[first:].reshape(-1)[used] = np.arange(count, count := count + len(used))
        # Merging now and then bounds the memory, and refuses too many leaves early.
        if count > 2 * merged + 2**20 or first + _TILES_AT_ONCE >= len(squares):
            leaves, indexes = distinct_rows(np.concatenate(found))
            check_count(len(leaves))
            done = places[: first + _TILES_AT_ONCE]
            done[:] = indexes.astype(np.int32).take(done)
            found, count, merged = [leaves], len(leaves), len(leaves)
    return leaves, places


def _leaf_words(tiles: list[int], squares: Words) -> Words:
    """A row for each leaf of each square, in reading order. Cell (x, y) is bit 8·y + x."""
    upper, first_rows = np.vsplit(squares.T, 2)
    packed = b"".join(
        [tiles[each].to_bytes(tile.BYTES, "little") for each in upper.ravel().tolist()]
    )
    rows = np.frombuffer(packed, np.uint64).reshape(*upper.shape, tile.SIDE)
    moved = np.dstack([rows[..., 1:], first_rows])
    return transposed_bytes(moved).reshape(len(moved), -1).T


def _cell_states(leaves: Words, states: list[int]) -> Indexes:
    """The 8×8 grid of each leaf."""
    grids = np.zeros(len(leaves) * LEAF_SIDE**2, np.uint8)
    for words, state in zip(leaves.T, states, strict=True):
        check_cancelled()
        bits = np.unpackbits(np.ascontiguousarray(words).view(np.uint8), bitorder="little")
        grids |= bits * np.uint8(state)
    return grids.reshape(-1, LEAF_SIDE, LEAF_SIDE)


def _add_grids(listing: Listing, grids: Indexes, level: int) -> Indexes:
    """List the three levels that make one node of each 8×8 grid. Returns their numbers."""
    for above, half in enumerate((4, 2, 1), level + 1):
        check_cancelled()
        quarters = grids.reshape(-1, half, 2, half, 2).swapaxes(2, 3).reshape(-1, 4)
        grids = listing.add_branches(above, quarters)
    return grids
