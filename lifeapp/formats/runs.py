"""Cells as horizontal runs, a bounded batch at a time, for the formats that list cells."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.core import tile
from lifeapp.core.arrays import to_tile_arrays
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LimitError
from lifeapp.core.limits import MAX_LISTED_CELLS, MAX_LISTED_SPAN, MAX_LISTED_TILES
from lifeapp.core.numbers import readable
from lifeapp.core.progress import Progress, check_cancelled
from lifeapp.core.rect import Rect

Integers = NDArray[np.int64]

_WORDS_AT_ONCE = 2048
_USE_MACROCELL = "save it as macrocell (.mc), which does not list cells one by one."


class Runs(NamedTuple):
    x: Integers
    y: Integers
    length: Integers
    state: Integers

    def at(self, which: NDArray[Any] | slice) -> "Runs":
        return Runs(*(column[which] for column in self))


def counting_within(sizes: Integers) -> Integers:
    """0, 1, … within each group: sizes 2 and 3 give 0 1 0 1 2."""
    return np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)


def listable_bounds(cells: Cells) -> Rect:
    """The bounds of cells that are few and close enough to list."""
    bounds = cells.bounds or Rect(0, 0, 0, 0)
    if cells.population > MAX_LISTED_CELLS:
        raise LimitError(
            f"The pattern has {readable(cells.population)} cells, over the limit of "
            f"{MAX_LISTED_CELLS:,}: {_USE_MACROCELL}"
        )
    tiles = cells.tile_count
    if max(bounds.width, bounds.height) >= MAX_LISTED_SPAN or tiles > MAX_LISTED_TILES:
        raise LimitError(f"The pattern is spread too widely: {_USE_MACROCELL}")
    return bounds


def in_reading_order(cells: Cells, progress: Progress, corner: tuple[int, int]) -> Iterator[Runs]:
    """The longest runs of each state, measured from a corner near them. No batch is empty."""
    held = None
    for runs in _runs_within_words(cells, progress, corner):
        if held:
            runs = Runs(*map(np.concatenate, zip(held, runs, strict=True)))
        runs = _merged(runs)
        # The last run may go on in the next batch.
        held = runs.at(slice(-1, None))
        if len(runs.x) > 1:
            yield runs.at(slice(-1))
    if held:
        yield held


def _merged(runs: Runs) -> Runs:
    x, y, length, state = runs
    end = x + length
    apart = (x[1:] != end[:-1]) | (y[1:] != y[:-1]) | (state[1:] != state[:-1])
    first = np.flatnonzero(np.append(True, apart))
    last = np.append(first[1:], len(x)) - 1
    return Runs(x[first], y[first], end[last] - x[first], state[first])


def _runs_within_words(cells: Cells, progress: Progress, corner: tuple[int, int]) -> Iterator[Runs]:
    """A word is one row of a tile. A band of n tiles side by side is read as 64 lines of n."""
    if not cells:
        return
    left, top, state, words = _tiles(cells, corner)
    # Two sorts in place of np.lexsort, which is too long without a check for a million tiles.
    check_cancelled()
    order = np.argsort(left)
    check_cancelled()
    order = order[np.argsort(top[order], kind="stable")]
    check_cancelled()
    left, top, state = left[order], top[order], state[order]
    check_cancelled()
    band_start = np.searchsorted(top, top)
    band_size = np.searchsorted(top, top, "right") - band_start
    total, start = words.size, 0
    while start < total:
        progress(start / total)
        index = np.arange(start, min(start + _WORDS_AT_ONCE, total))
        band = band_start[index >> tile.LEVEL]
        line, across = np.divmod(index - band * tile.SIDE, band_size[band])
        which = band + across
        x, y = left[which], top[which] + line
        # The states of one place must be sorted together, so the last place goes in the next batch.
        size = len(index) if index[-1] == total - 1 else ((x == x[-1]) & (y == y[-1])).argmax()
        start += int(size)
        batch = words[order[which], line][:size]
        used = np.flatnonzero(batch)
        if len(used):
            bits = batch[used]
            first, last = _set_bits(bits & ~(bits << 1)), _set_bits(bits & ~(bits >> 1))
            word = used[first >> tile.LEVEL]
            across = first & tile.SIDE - 1
            runs = Runs(x[word] + across, y[word], last - first + 1, state[which][word])
            yield runs.at(np.lexsort((runs.x, runs.y))) if cells.state_bits > 1 else runs


def _tiles(
    cells: Cells, corner: tuple[int, int]
) -> tuple[Integers, Integers, Integers, NDArray[np.uint64]]:
    """The left, top, state and words of every tile."""
    lefts, tops, states, words = [], [], [], []
    for layer, bitmap in cells.layers.items():
        (column, row), places, rows = to_tile_arrays(bitmap)
        lefts.append(places[:, 0] * tile.SIDE + (column * tile.SIDE - corner[0]))
        tops.append(places[:, 1] * tile.SIDE + (row * tile.SIDE - corner[1]))
        states.append(np.full(len(rows), layer.state))
        words.append(rows)
    all_words = np.concatenate(words) if len(words) > 1 else words[0]
    return np.concatenate(lefts), np.concatenate(tops), np.concatenate(states), all_words


def _set_bits(words: NDArray[np.uint64]) -> Integers:
    return np.flatnonzero(np.unpackbits(words.view(np.uint8), bitorder="little").view(bool))
