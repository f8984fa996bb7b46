"""How a leaf holds its cells.

A large leaf has 32×32 cells, as one bit plane after another. A plane is sixteen words: word y
holds row y in its low half and row y + 16 in its high half. A small leaf has 4×4 cells, as a
byte each in reading order.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.core import tile
from lifeapp.engines.jit import inline
from lifeapp.engines.vectors import bit_count, bits_to_bytes, bytes_at, repeated, store, words_at

LARGE_LEVEL, LARGE_WORDS = 5, 16
SMALL_LEVEL, SMALL_WORDS = 2, 2

_LOW_BITS = 0x0101010101010101


class LeafForm(NamedTuple):
    level: int
    planes: int
    words: int

    @property
    def side(self) -> int:
        return 1 << self.level

    def cut(self, tiles: bytes) -> NDArray[np.int64]:
        """The leaves of tiles, each in reading order. A tile's planes lie together."""
        if self.level == LARGE_LEVEL:
            # The axes: tile, plane, north or south, half of the word, word, west or east.
            rows = np.frombuffer(tiles, np.uint32).reshape(-1, self.planes, 2, 2, LARGE_WORDS, 2)
            leaves: NDArray[Any] = rows.transpose(0, 2, 5, 1, 4, 3)
        else:
            bits = np.unpackbits(np.frombuffer(tiles, np.uint8), bitorder="little")
            planes = bits.reshape(-1, self.planes, tile.SIDE**2)
            states = planes.view(np.uint64)[:, 0].copy()  # Eight cells at a time.
            for plane in range(1, self.planes):
                states |= planes.view(np.uint64)[:, plane] << np.uint64(plane)
            leaves = (
                states.view(np.uint32).reshape(-1, self.side, tile.SIDE // self.side).swapaxes(1, 2)
            )
        return leaves.ravel().view(np.int64).reshape(-1, self.words)

    def joined(self, leaves: NDArray[np.int64]) -> bytes:
        """The inverse of `cut`."""
        if self.level == LARGE_LEVEL:
            rows = leaves.view(np.uint32).reshape(-1, 2, 2, self.planes, LARGE_WORDS, 2)
            return rows.transpose(0, 3, 1, 5, 4, 2).tobytes()
        rows = leaves.view(np.uint32).reshape(-1, tile.SIDE // self.side, self.side).swapaxes(1, 2)
        states = rows.ravel().view(np.uint8).reshape(-1, 1, tile.SIDE**2)
        weights = 1 << np.arange(self.planes, dtype=np.uint8)
        return np.packbits(states & weights[:, None], bitorder="little").tobytes()

    def occupied(self, leaf: NDArray[np.int64]) -> NDArray[np.uint8]:
        """By [y, x]: not zero where the leaf has a cell."""
        if self.level == SMALL_LEVEL:
            return leaf.view(np.uint8).reshape(self.side, self.side)
        words = np.bitwise_or.reduce(leaf.reshape(self.planes, LARGE_WORDS))
        rows = words.view(np.uint32).reshape(-1, 2).T.ravel()
        return np.unpackbits(rows.view(np.uint8), bitorder="little").reshape(self.side, self.side)


TWO_STATES = LeafForm(LARGE_LEVEL, 1, LARGE_WORDS)


@inline
def leaf_row(form: LeafForm, words: Any, leaf: int, plane: int, y: int) -> Any:
    """One row of one plane, as bits."""
    if form.level == SMALL_LEVEL:
        bits = words[(y >> 1) - leaf * SMALL_WORDS] >> 32 * (y & 1) + plane & 0x01010101
        return bits * 0x01020408 >> 24 & 0xF  # Gathers the four bytes' low bits.
    word = words[plane * LARGE_WORDS + (y & 15) - leaf * form.words]
    return word >> 32 * (y >> 4) & 0xFFFFFFFF


@inline
def occupied_row(form: LeafForm, words: Any, leaf: int, y: int) -> Any:
    row = 0
    for plane in range(form.planes):
        row |= leaf_row(form, words, leaf, plane, y)
    return row


@inline
def row_states(form: LeafForm, words: Any, leaf: int, y: int, space: Any) -> Any:
    """A pointer to the states in one row. They may be put in `space`, which has eight words."""
    if form.level == SMALL_LEVEL:
        return words_at(bytes_at(words, -leaf * SMALL_WORDS), 4 * y)
    states = repeated(0)
    for plane in range(form.planes):
        states |= bits_to_bytes(leaf_row(form, words, leaf, plane, y), 1 << plane)
    store(space, 0, states)
    return bytes_at(space, 0)


@inline
def leaf_population(form: LeafForm, words: Any, leaf: int) -> Any:
    total, first = 0, -leaf * form.words
    if form.level == SMALL_LEVEL:
        upper = lower = 0
        for plane in range(form.planes):
            upper, lower = upper | words[first] >> plane, lower | words[first + 1] >> plane
        return bit_count(upper & _LOW_BITS) + bit_count(lower & _LOW_BITS)
    if form.planes == 1:
        for word in range(LARGE_WORDS):
            total += bit_count(words[first + word])
        return total
    for word in range(first, first + LARGE_WORDS):
        cells = 0
        for plane in range(form.planes):
            cells |= words[word + plane * LARGE_WORDS]
        total += bit_count(cells)
    return total
