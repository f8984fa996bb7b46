"""A tile: 64×64 cells in one Python int, with cell (x, y) at bit 64·y + x.

Its little-endian bytes are 64 uint64 rows, which is how the kernels see it.
"""

import numpy as np
from numpy.typing import NDArray

LEVEL = 6
SIDE = 1 << LEVEL
BYTES = SIDE * SIDE // 8

_ALL = (1 << SIDE * SIDE) - 1
_FIRST_COLUMN = _ALL // ((1 << SIDE) - 1)
_COLUMNS_BEFORE = [_FIRST_COLUMN * ((1 << x) - 1) for x in range(SIDE + 1)]
#: For each bit of a cell's index (0 to 5 give x, 6 to 11 give y), the cells where it is clear.
_INDEX_BIT_CLEAR = [_ALL // ((1 << (1 << bit)) + 1) for bit in range(2 * LEVEL)]


def filled(left: int, top: int, right: int, bottom: int) -> int:
    columns = _COLUMNS_BEFORE[right] ^ _COLUMNS_BEFORE[left]
    return columns & ((1 << SIDE * bottom) - (1 << SIDE * top))


def straddling(nw: int, ne: int, sw: int, se: int, x: int, y: int) -> int:
    """The 64×64 cells with their corner at (x, y), cut from a 2×2 square of tiles."""
    west = (nw | sw << SIDE * SIDE) >> SIDE * y
    east = (ne | se << SIDE * SIDE) >> SIDE * y
    return (west >> x & _COLUMNS_BEFORE[SIDE - x]) | (east & _COLUMNS_BEFORE[x]) << SIDE - x


def mirrored_x(tile: int) -> int:
    for bit in range(LEVEL):
        tile = _swapped(tile, _INDEX_BIT_CLEAR[bit], 1 << bit)
    return tile


def mirrored_y(tile: int) -> int:
    for bit in range(LEVEL, 2 * LEVEL):
        tile = _swapped(tile, _INDEX_BIT_CLEAR[bit], 1 << bit)
    return tile


def transposed(tile: int) -> int:
    for bit in range(LEVEL):
        above_diagonal = _INDEX_BIT_CLEAR[bit + LEVEL] & ~_INDEX_BIT_CLEAR[bit]
        tile = _swapped(tile, above_diagonal, (SIDE - 1) << bit)
    return tile


def _swapped(tile: int, mask: int, distance: int) -> int:
    """Exchange each masked bit with the one `distance` above it."""
    differing = (tile ^ tile >> distance) & mask
    return tile ^ differing ^ differing << distance


def first_row(tile: int) -> int:
    return ((tile & -tile).bit_length() - 1) // SIDE


def to_array(tile: int) -> NDArray[np.uint8]:
    """Ones and zeros, indexed [y, x]."""
    packed = np.frombuffer(tile.to_bytes(BYTES, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").reshape(SIDE, SIDE)
