"""Where a run of pixels falls among cells, at any distance from the origin."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

_MAJOR_EVERY = 10
#: Added to each pixel's position, so that rounding errors cannot skip a block.
_NUDGE = 1e-6
#: Offsets are clamped to this, which is more blocks than any raster has, to fit in a float.
_BEYOND = Fraction(2**40)


class Axis:
    """A run of device pixels, each `pitch` cells long, of which the first is at `start`."""

    def __init__(self, start: Fraction, pitch: Fraction, count: int) -> None:
        self._start, self._pitch, self._count = start, pitch, count

    def indices(self, first: int, length: int, shift: int) -> NDArray[np.intp]:
        """Where each pixel falls in a run of blocks that has an empty one added at both ends."""
        blocks = self._blocks(first, shift, np.arange(self._count))
        indices: NDArray[np.intp] = np.clip(blocks + 1, 0, length + 1).astype(np.intp)
        return indices

    def lines(self) -> NDArray[np.intp]:
        """For each pixel: 1 where a cell begins, 2 where every tenth does, and otherwise 0."""
        first = math.floor(self._start / _MAJOR_EVERY) * _MAJOR_EVERY
        cells = self._blocks(first, 0, np.arange(-1, self._count))
        return np.where(np.diff(cells), 1 + (cells[1:] % _MAJOR_EVERY == 0), 0)

    def parts(self, count: int) -> NDArray[np.intp]:
        """For each pixel, which of that many equal parts of its cell it is in."""
        places = float(self._start % 1) + (np.arange(self._count) + 0.5 + _NUDGE) * float(
            self._pitch
        )
        return (places % 1 * count).astype(np.intp)

    def _blocks(self, first: int, shift: int, pixels: NDArray[np.intp]) -> NDArray[np.float64]:
        offset = min(max(self._start / (1 << shift) - first, -_BEYOND), _BEYOND)
        step = min(self._pitch / (1 << shift), _BEYOND)
        places: NDArray[np.float64] = float(offset) + (pixels + 0.5 + _NUDGE) * float(step)
        return np.floor(places)
