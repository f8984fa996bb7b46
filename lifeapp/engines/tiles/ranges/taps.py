"""How to count a neighbourhood by reading a few running sums.

Taking differences along a direction empties a neighbourhood wherever its weights do not change
that way. Running sums of the cells along the same directions make up for it, so a count needs
only the sums at the places that remain, called taps. A square has 4 at any range, a diamond 8
and a disc about 4 for each unit of range. The sums may start from any values and may wrap round,
as both cancel.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Direction = tuple[int, int]
Weights = NDArray[np.int32]

ACROSS, DOWN = (1, 0), (0, 1)
#: The directions to choose among, in the order in which they are summed. Gaussians need pairs.
_DIRECTIONS = (ACROSS, ACROSS, DOWN, DOWN, (1, 1), (-1, 1))
#: Room around the weights for their differences.
_PADDING = 4
#: The work of one running sum, and of a tap that must be multiplied, in taps.
SUM_COST, _SCALED_COST = 4, 2


class Taps(NamedTuple):
    directions: tuple[Direction, ...]
    #: Rows of (dx, dy, factor).
    places: NDArray[np.int64]


def taps_for(weights: NDArray[np.integer], directions: tuple[Direction, ...]) -> Taps:
    """`weights` has odd sides, and the counted cell in its middle."""
    remaining = np.pad(weights.astype(np.int32), _PADDING)
    for direction in directions:
        remaining = _difference(remaining, direction)
    (ys, xs), (height, width) = remaining.nonzero(), remaining.shape
    places = np.stack([xs - width // 2, ys - height // 2, remaining[ys, xs]], axis=1)
    return Taps(directions, places.astype(np.int64))


def best_directions(weights: NDArray[np.integer]) -> tuple[Direction, ...]:
    """Those that make a count cheapest."""
    padded = np.pad(weights.astype(np.int32), _PADDING)
    return min(_choices(padded, (), 0))[1]


def _choices(
    remaining: Weights, chosen: tuple[Direction, ...], first: int
) -> Iterator[tuple[int, tuple[Direction, ...]]]:
    """Each way to go on from the chosen directions, after its cost."""
    scaled = np.count_nonzero(abs(remaining) > 1)
    taps = np.count_nonzero(remaining) + (_SCALED_COST - 1) * scaled
    yield int(taps) + SUM_COST * len(chosen), chosen
    for index, direction in enumerate(_DIRECTIONS[first:], first):
        if direction not in _DIRECTIONS[first:index]:
            yield from _choices(_difference(remaining, direction), (*chosen, direction), index + 1)


def _difference(weights: Weights, direction: Direction) -> Weights:
    return weights - np.roll(weights, -direction[1] * weights.shape[1] - direction[0])
