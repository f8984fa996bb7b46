"""How a cell's state is spread over planes of bits.

The first plane has the cells in any state but 0, and the last has those in state 1. With two
states these are one plane. With more, the planes between hold the age, state − 1, in binary.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

FIRST_AGE = 1


def plane_count(states: int) -> int:
    return 1 if states == 2 else 2 + (states - 2).bit_length()


def planes_holding(state: int, count: int) -> set[int]:
    ages = {plane for plane in range(FIRST_AGE, count - 1) if state - 1 >> plane - FIRST_AGE & 1}
    return {0} | (ages or {count - 1})


def by_state(planes: NDArray[np.int64]) -> Iterator[tuple[int, Any, NDArray[np.int64]]]:
    """Given rows by [plane, tile], yield each state, the tiles that have it, and their rows."""
    return _split(planes, FIRST_AGE, 1, np.arange(planes.shape[1]), planes[0])


def _split(
    planes: NDArray[np.int64], plane: int, state: int, tiles: Any, rows: NDArray[np.int64]
) -> Iterator[Any]:
    if plane >= len(planes) - 1:
        yield state, tiles, rows
        return
    older = rows & planes[plane, tiles]
    for age, part in (0, rows ^ older), (1 << plane - FIRST_AGE, older):
        if (held := part.any(axis=1)).any():
            yield from _split(planes, plane + 1, state + age, tiles[held], part[held])
