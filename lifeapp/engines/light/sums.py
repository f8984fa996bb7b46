"""Larger than Life on a bitboard, by running sums along its rows in numpy.

The rows are summed as one long row, so as many columns as the range must be empty at each side.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.engines.bits import as_flags
from lifeapp.rules.larger_than_life.totals import Totals

Flags = NDArray[np.uint8]


class RowSums(NamedTuple):
    """Weights, as the places where they change along a row."""

    distance: int
    #: (dx, dy, how much the weight falls after that place).
    changes: list[tuple[int, int, int]]

    @classmethod
    def of(cls, weights: NDArray[np.integer] | NDArray[np.bool_]) -> "RowSums":
        distance = len(weights) // 2
        falls = -np.diff(weights.astype(np.int32), prepend=0, append=0)
        places = np.argwhere(falls).tolist()
        return cls(
            distance, [(x - distance - 1, y - distance, int(falls[y, x])) for y, x in places]
        )

    def around(self, bits: int, stride: int) -> tuple[Flags, NDArray[np.int32]]:
        """The cells of a board, as far as any can be reached, and the total at each."""
        margin = (self.distance + 1) * (stride + 1)
        length = bits.bit_length() + margin
        cells = as_flags(bits << margin, length + 2 * margin)
        sums, totals = np.cumsum(cells, dtype=np.int32), np.zeros(length, np.int32)
        for dx, dy, factor in self.changes:
            start = margin + dy * stride + dx
            part = sums[start : start + length]
            if factor == -1:
                totals -= part
            else:
                totals += part if factor == 1 else factor * part
        return cells[margin : margin + length], totals


def next_states(totals: Totals, phase: int) -> Flags:
    """[2·(total - the least possible) + state] = the next state."""
    table, least = np.zeros((len(totals.possible), 2), np.uint8), totals.possible.start
    for state, (spans, is_inverted) in enumerate(totals.outcomes[phase]):
        for span in spans:
            table[span.start - least : span.stop - least, state] = 1
        table[:, state] ^= is_inverted
    return table.ravel()
