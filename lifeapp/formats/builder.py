"""Builds Cells from the runs that a file lists, and enforces the limits on their size."""

from collections import defaultdict
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from lifeapp.core import tile
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells, Layer, bits_in
from lifeapp.core.errors import LimitError
from lifeapp.core.limits import MAX_FILE_NODES, MAX_LISTED_CELLS, MAX_LISTED_SPAN, MAX_LISTED_TILES
from lifeapp.core.progress import Progress
from lifeapp.formats.runs import Integers, Runs, counting_within

_ONES = np.uint64(2**64 - 1)
_WORDS_AT_ONCE = 2**16
_TILES_AT_ONCE = 2**14
#: A hash multiplier. It is odd and irregular, so distinct places almost never share a key.
_HASH_FACTOR = 0x1E3779B97F4A7C15
_TOO_SPREAD = "The cells are spread too widely to be listed one by one."


class CellsBuilder:
    """Collects runs of cells. Their coordinates count from `corner`, which may be of any size."""

    def __init__(self, corner: tuple[int, int] = (0, 0)) -> None:
        fits = max(map(abs, corner)) < MAX_LISTED_SPAN
        self._added_at_once, self._added_last = (corner, (0, 0)) if fits else ((0, 0), corner)
        self._layers: dict[int, dict[tuple[int, int], int]] = defaultdict(dict)
        self._listed = 0.0

    def add(self, runs: Runs) -> None:
        self._listed += runs.length.sum(dtype=float)
        check_listed(self._listed)
        weights = bits_in(int(np.bitwise_or.reduce(runs.state)))
        for weight in weights:
            has_bit = np.flatnonzero(runs.state & weight) if len(weights) > 1 else slice(None)
            self._add_runs(weight, runs.at(has_bit))

    def add_live(self, x: Integers, y: Integers, length: Integers) -> None:
        self.add(Runs(x, y, length, np.ones_like(x)))

    def cells(self, progress: Progress) -> Cells:
        self._check_tree_size(progress)
        layers = {}
        for state, tiles in self._layers.items():
            bitmap, remaining = Bitmap(), iter(tiles.items())
            while batch := dict(islice(remaining, _TILES_AT_ONCE)):
                progress(1)
                bitmap |= Bitmap.from_tiles(batch)
            layers[Layer(state=state)] = bitmap.moved(*self._added_last)
        return Cells(layers)

    def _add_runs(self, state: int, runs: Runs) -> None:
        x, y = runs.x + self._added_at_once[0], runs.y + self._added_at_once[1]
        last = x + runs.length - 1
        column, last_column = x >> tile.LEVEL, last >> tile.LEVEL
        head = _ONES << (x & tile.SIDE - 1).view(np.uint64)
        tail = _ONES >> (~last & tile.SIDE - 1).view(np.uint64)
        long = np.flatnonzero(column != last_column)
        bits = head & tail
        bits[long] = head[long]
        self._merge(state, column, y, bits.view(np.int64))

        # A run that crosses into further tiles needs one more 64-bit word for each of them.
        more = last_column[long] - column[long]
        if more.max(initial=0) > MAX_LISTED_TILES:
            raise LimitError(_TOO_SPREAD)
        run = np.repeat(long, more)
        column = column[run] + counting_within(more) + 1
        bits = np.where(column == last_column[run], tail[run], _ONES)
        for start in range(0, len(run), _WORDS_AT_ONCE):
            part = slice(start, start + _WORDS_AT_ONCE)
            self._merge(state, column[part], y[run[part]], bits[part].view(np.int64))

    def _merge(self, state: int, column: Integers, y: Integers, bits: Integers) -> None:
        """Adds 64-bit words, each of which is one row of a tile."""
        first = np.flatnonzero(_starts_of_groups(column, y))
        column, y, bits = column[first], y[first], np.bitwise_or.reduceat(bits, first)
        order = np.lexsort((column, y >> tile.LEVEL))
        column, y, bits = column[order], y[order], bits[order]
        row = y >> tile.LEVEL
        starts = _starts_of_groups(column, row)
        words = np.zeros(int(starts.sum()) * tile.SIDE, np.int64)
        np.bitwise_or.at(words, (np.cumsum(starts) - 1) * tile.SIDE + (y & tile.SIDE - 1), bits)
        packed, tiles = words.view(np.uint8).data, self._layers[state]
        places = zip(column[starts].tolist(), row[starts].tolist(), strict=True)
        for start, place in zip(range(0, len(packed), tile.BYTES), places, strict=True):
            added = int.from_bytes(packed[start : start + tile.BYTES], "little")
            tiles[place] = tiles[place] | added if place in tiles else added
        if sum(map(len, self._layers.values())) > MAX_LISTED_TILES:
            raise LimitError(_TOO_SPREAD)

    def _check_tree_size(self, progress: Progress) -> None:
        """Refuses too many nodes: each isolated tile needs a long quadtree branch to itself."""
        nodes = 0
        for tiles in self._layers.values():
            places = np.array(list(tiles), np.int64)
            while len(places) > 4:
                progress(1)
                places >>= 1
                keys = places[:, 0] * _HASH_FACTOR + places[:, 1]
                places = places[np.unique(keys, return_index=True)[1]]
                nodes += len(places)
                if nodes > MAX_FILE_NODES:
                    raise LimitError(_TOO_SPREAD)


def check_listed(cells: float) -> None:
    if cells > MAX_LISTED_CELLS:
        raise LimitError(f"A file may list at most {MAX_LISTED_CELLS:,} cells.")


def _starts_of_groups(first: Integers, second: Integers) -> NDArray[np.bool]:
    return np.append(True, (first[1:] != first[:-1]) | (second[1:] != second[:-1]))
