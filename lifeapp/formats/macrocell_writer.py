"""Writes macrocell: each distinct square of the pattern once, children before parents."""

from collections.abc import Iterator
from typing import cast

import numpy as np

from lifeapp.core import quadtree, tile
from lifeapp.core.cells import Cells
from lifeapp.core.folding import fold
from lifeapp.core.numbers import exact
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.core.quadtree import Node
from lifeapp.formats.comments import MACROCELL_TAGS, comment_lines
from lifeapp.formats.macrocell_tree import LEAF_LEVEL, LEAF_SIDE, NodeCounter, moved_up

_ROWS = [
    bytes(b".*"[bits >> x & 1] for x in range(bits.bit_length())) + b"$" for bits in range(256)
]

#: A node for each plane, their level, and the share of the progress that they stand for.
_Square = tuple[tuple[Node, ...], int, float]


def write(pattern: Pattern, progress: Progress) -> Iterator[bytes]:
    yield f"[M2] (lifeapp)\n#R {pattern.rule}\n".encode()
    if pattern.generation:
        yield f"#G {exact(pattern.generation)}\n".encode()
    yield comment_lines(pattern, MACROCELL_TAGS)
    if pattern.cells:
        roots, level = _roots(pattern.cells, NodeCounter(progress))
        states = [layer.state for layer in pattern.cells.planes]
        listing = _Listing(states if pattern.rule.states > 2 else None, NodeCounter(progress))
        listing.add(roots, level)
        yield from listing.numbers


def _roots(cells: Cells, counter: NodeCounter) -> tuple[tuple[Node, ...], int]:
    """The planes at one level, with room for the move to the file's centre."""
    level = max(bitmap.level for bitmap in cells.planes.values()) + 1
    roots = (bitmap.root_at(level) for bitmap in cells.planes.values())
    return tuple(moved_up(root, level, counter) for root in roots), level


class _Listing:
    """A file's node lines. With two states the leaves are 8×8 pictures; with more, single cells."""

    def __init__(self, states: list[int] | None, counter: NodeCounter) -> None:
        #: The node number of each line, in the file's order.
        self.numbers: dict[bytes, int] = {}
        self._states, self._counter = states, counter
        self._done: dict[tuple[Node, ...], int] = {}

    def add(self, roots: tuple[Node, ...], level: int) -> None:
        fold((roots, level, 1.0), self._split, self._merge)

    def _split(self, task: _Square) -> int | list[_Square]:
        """A square's node number, or its quarters if they have yet to be listed."""
        square, level, share = task
        if not any(square):
            return 0
        if square not in self._done:
            if level > tile.LEVEL:
                parts = list(zip(*map(quadtree.quarters, square), strict=True))
                each = share / sum(map(any, parts))
                return [(part, level - 1, each) for part in parts]
            self._done[square] = self._tile(cast(tuple[int, ...], square))
        self._counter.fraction = min(1, self._counter.fraction + share)
        return self._done[square]

    def _merge(self, task: _Square, children: list[int]) -> int:
        square, level, _ = task
        self._done[square] = self._branch(level, *children)
        return self._done[square]

    def _tile(self, layers: tuple[int, ...]) -> int:
        if self._states:
            picture = np.zeros((tile.SIDE, tile.SIDE), np.int64)
            for state, bits in zip(self._states, layers, strict=True):
                if bits:
                    picture[tile.to_array(bits) != 0] |= state
            # Most of a sparse tile is empty, so numpy finds the squares that need a line.
            for level in range(1, LEAF_LEVEL + 1):
                half = len(picture) // 2
                quarters = picture.reshape(half, 2, half, 2).swapaxes(1, 2).reshape(half, half, 4)
                used, picture = quarters.any(axis=2), np.zeros((half, half), np.int64)
                picture[used] = [self._branch(level, *each) for each in quarters[used].tolist()]
            grid = picture.tolist()
        else:
            # Byte 8·y + column holds row y of a column of leaves.
            rows, band = layers[0].to_bytes(tile.BYTES, "little"), LEAF_SIDE * LEAF_SIDE
            grid = [
                [self._leaf(rows[top + column : top + band : LEAF_SIDE]) for column in range(8)]
                for top in range(0, tile.BYTES, band)
            ]
        for level in range(LEAF_LEVEL + 1, tile.LEVEL + 1):
            grid = [
                [
                    self._branch(level, upper[x], upper[x + 1], lower[x], lower[x + 1])
                    for x in range(0, len(upper), 2)
                ]
                for upper, lower in zip(grid[::2], grid[1::2], strict=True)
            ]
        return int(grid[0][0])

    def _leaf(self, rows: bytes) -> int:
        line = b"".join([_ROWS[row] for row in rows.rstrip(b"\0")])
        return self._number(line + b"\n", LEAF_LEVEL) if line else 0

    def _branch(self, level: int, *children: int) -> int:
        return self._number(b"%d %d %d %d %d\n" % (level, *children), level) if any(children) else 0

    def _number(self, line: bytes, level: int) -> int:
        if line not in self.numbers:
            self._counter.add(level)
            self.numbers[line] = len(self.numbers) + 1
        return self.numbers[line]
