"""How a leaf holds its cells: a bit plane after another, each in some words.

A plane of 32×32 cells is sixteen words: word y holds row y in its low half and row y + 16 in its
high half. A plane of 8×8 cells is one word, with a byte for each row.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.core import tile
from lifeapp.engines.jit import inline
from lifeapp.engines.vectors import bit_count

LARGE_LEVEL, LARGE_WORDS = 5, 16
SMALL_LEVEL = 3


class LeafForm(NamedTuple):
    level: int
    planes: int
    #: The words of a record. Any after the planes are zero.
    words: int

    @property
    def side(self) -> int:
        return 1 << self.level

    def cut(self, tiles: bytes) -> NDArray[np.int64]:
        """The leaves of tiles, by [tile, row, column, word]. A tile's planes lie together."""
        across, words = tile.SIDE // self.side, self.side**2 // 64
        # The axes: tile, plane, row of leaves, part of a word, word, column of leaves.
        shape = -1, self.planes, across, self.side // words, words, across
        rows = np.frombuffer(tiles, f"u{self.side // 8}").reshape(shape).transpose(0, 2, 5, 1, 4, 3)
        leaves = np.zeros((len(rows), across, across, self.words), np.int64)
        planes = np.ascontiguousarray(rows).view(np.int64)
        leaves[..., : self.planes * words] = planes.reshape(*leaves.shape[:3], -1)
        return leaves

    def rows(self, leaves: NDArray[np.int64]) -> NDArray[Any]:
        """The last axis, of words, becomes two: [plane, y]."""
        words, others = self.side**2 // 64, leaves.shape[:-1]
        rows = np.ascontiguousarray(leaves[..., : self.planes * words]).view(f"u{self.side // 8}")
        in_order = rows.reshape(*others, self.planes, words, -1).swapaxes(-1, -2)
        return in_order.reshape(*others, self.planes, self.side)


TWO_STATES = LeafForm(LARGE_LEVEL, 1, LARGE_WORDS)


@inline
def leaf_row(form: LeafForm, words: Any, leaf: int, plane: int, y: int) -> Any:
    if form.level == SMALL_LEVEL:
        return words[plane - leaf * form.words] >> 8 * y & 0xFF
    word = words[plane * LARGE_WORDS + (y & 15) - leaf * form.words]
    return word >> 32 * (y >> 4) & 0xFFFFFFFF


@inline
def occupied_row(form: LeafForm, words: Any, leaf: int, y: int) -> Any:
    row = 0
    for plane in range(form.planes):
        row |= leaf_row(form, words, leaf, plane, y)
    return row


@inline
def leaf_population(form: LeafForm, words: Any, leaf: int) -> int:
    total, first = 0, -leaf * form.words
    if form.planes == 1 and form.level == LARGE_LEVEL:
        for word in range(LARGE_WORDS):
            total += bit_count(words[first + word])
        return total
    length = 1 if form.level == SMALL_LEVEL else LARGE_WORDS
    for word in range(first, first + length):
        cells = 0
        for plane in range(form.planes):
            cells |= words[word + plane * length]
        total += bit_count(cells)
    return total
