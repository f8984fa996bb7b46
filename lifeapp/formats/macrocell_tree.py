"""What reading and writing macrocell share: the limit on nodes, and work on arrays of them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.errors import LimitError
from lifeapp.core.limits import MAX_FILE_NODES

Words = NDArray[np.uint64]
#: Of any width, as narrow ones save memory.
Indexes = NDArray[np.integer[Any]]

LEAF_LEVEL = 3
LEAF_SIDE = 1 << LEAF_LEVEL
#: A node counts once more for each this many levels, as its population is then a huge int.
HEAVY_LEVELS = 1000


def weight_of(count: int, level: int) -> int:
    return count * (1 + level // HEAVY_LEVELS)


def is_too_many(nodes: int) -> bool:
    return nodes > MAX_FILE_NODES


def check_count(nodes: int) -> None:
    if is_too_many(nodes):
        raise LimitError(f"A macrocell file may hold at most {MAX_FILE_NODES:,} nodes.")


def transposed_bytes(words: Words) -> Words:
    """Each eight words as a square of bytes, transposed: a tile's rows become leaves, and back."""
    squares = np.ascontiguousarray(words).reshape(-1, LEAF_SIDE)
    # Most squares of a machine are empty. One word of flags says so for all eight rows.
    used, result = np.flatnonzero((squares != 0).view(np.uint64)), np.zeros_like(squares)
    turned = (
        squares.take(used, axis=0).view(np.uint8).reshape(-1, LEAF_SIDE, LEAF_SIDE).swapaxes(1, 2)
    )
    result[used] = np.ascontiguousarray(turned).view(np.uint64).reshape(-1, LEAF_SIDE)
    return result.reshape(words.shape)
