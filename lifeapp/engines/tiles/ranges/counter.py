"""A rule as numbers for the kernels: what to add up, and which totals give life."""

from functools import lru_cache
from itertools import chain
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.grid import TRIANGULAR
from lifeapp.core.rule import Rule
from lifeapp.engines.tiles.layout import Extent
from lifeapp.engines.tiles.pool import HEIGHT, WIDTH
from lifeapp.engines.tiles.ranges.lanes import CHUNK
from lifeapp.engines.tiles.ranges.taps import (
    ACROSS,
    DOWN,
    SUM_COST,
    Taps,
    best_directions,
    taps_for,
)
from lifeapp.rules.larger_than_life import as_written
from lifeapp.rules.larger_than_life.totals import Totals, totals_of

#: The words of a row of `Counter.groups`: where the taps of each kind start, and where they end.
ADDED, SUBTRACTED, SCALED, END = range(4)
#: The words of a row of `Counter.outcomes`: its run of `limits`, and -1 if they give death.
FIRST, STOP, INVERTED = range(3)

#: A block's least width in tiles, which nearly fills three words with its margins.
_LEAST_COLUMNS = 3
#: A block's greatest side in cells, which bounds the memory for its sums.
_LONGEST_SIDE = 1000


class Counter(NamedTuple):
    states: int
    #: How far away a cell's neighbours lie.
    range_x: int
    range_y: int
    #: How many cells beyond each side of a box are read to count it.
    margins: Extent
    #: The size of a block: the tiles that are counted together, and so share their margins.
    columns: int
    rows: int
    #: The bytes in a sum, and the sums from one row of a block to the next.
    sum_size: int
    pitch: int
    #: [state] = the layer of bits that it is gathered into, or -1. Empty if only state 1 counts.
    layers: NDArray[np.int64]
    #: [layer] = what each of its cells adds.
    values: NDArray[np.int64]
    #: How many times rows are summed across, and the index step of each later running sum.
    sums_across: int
    steps_down: NDArray[np.int64]
    #: Rows of (index step from a box's first sum, factor).
    taps: NDArray[np.int64]
    #: [form] = its taps. Triangles have a second form, for those that point up.
    groups: NDArray[np.int64]
    #: Rows of (least total, how much more it may be).
    limits: NDArray[np.int64]
    #: [2·phase + state], for states 0 and 1.
    outcomes: NDArray[np.int64]
    #: Whether there are just the four taps of a square, and one span each for birth and survival.
    is_square: bool


@lru_cache(maxsize=8)
def counter_for(rule: Rule) -> Counter:
    """The rule must be unbounded."""
    written = as_written(rule)
    assert written
    weights, range_x, range_y = written.shape.weights, written.shape.range_x, written.distance
    directions = best_directions(weights)
    shapes = (weights, weights[::-1]) if rule.grid is TRIANGULAR else (weights,)
    forms = [taps_for(each, directions) for each in shapes]
    margins = Extent(
        range_x + sum(dx > 0 for dx, _ in directions),
        range_y + sum(dy for _, dy in directions),
        range_x + sum(dx < 0 for dx, _ in directions),
        range_y,
    )
    columns, rows = _block_size(range_y, forms[0])
    # An odd number of chunks to a row keeps the sums of a column apart in the cache.
    pitch = CHUNK * ((margins.left + WIDTH * columns + margins.right) // CHUNK + 2 | 1)
    totals = totals_of(rule)
    by_state = totals.values
    values = sorted(set(by_state) - {0})
    layers = [values.index(value) if value else -1 for value in by_state]
    return Counter(
        rule.states,
        range_x,
        range_y,
        margins,
        columns,
        rows,
        next(size for size in (1, 2, 4) if len(totals.possible) <= 256**size),
        pitch,
        np.array(layers if by_state[1] != 1 or any(by_state[2:]) else [], np.int64),
        np.array(values, np.int64),
        directions.count(ACROSS),
        np.array([pitch + dx for dx, dy in directions if dy], np.int64),
        *_tap_tables(forms, margins, pitch),
        *_limit_tables(totals),
        written.shape.letter == "M" and directions == (ACROSS, DOWN) and _is_simple(totals),
    )


def _block_size(distance: int, taps: Taps) -> tuple[int, int]:
    """Large enough that summing its margins costs no more than a few times its own work."""
    allowed = 1.5 + len(taps.places) / (SUM_COST * (len(taps.directions) + 1))
    side = min(int(2 * distance / (sqrt(allowed) - 1)), _LONGEST_SIDE)
    return max(side // WIDTH + 1, _LEAST_COLUMNS), side // HEIGHT + 1


def _tap_tables(
    forms: list[Taps], margins: Extent, pitch: int
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    parts = []
    for form in forms:
        dx, dy, factors = form.places.T
        taps = np.stack([(margins.top + dy) * pitch + margins.left + dx, factors], axis=1)
        parts += [taps[factors == 1], taps[factors == -1], taps[abs(factors) > 1]]
    ends = np.cumsum([0, *map(len, parts)], dtype=np.int64)
    groups = [ends[END * index :][: END + 1] for index in range(len(forms))]
    return np.concatenate(parts), np.array(groups)


def _is_simple(totals: Totals) -> bool:
    even, odd = totals.outcomes
    return even == odd and all(len(spans) == 1 and not is_inverted for spans, is_inverted in even)


def _limit_tables(totals: Totals) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    limits: list[tuple[int, int]] = []
    outcomes = []
    for spans, is_inverted in chain(*totals.outcomes):
        outcomes.append((len(limits), len(limits) + len(spans), -is_inverted))
        limits += [(span.start, len(span) - 1) for span in spans]
    return np.array(limits, np.int64).reshape(-1, 2), np.array(outcomes, np.int64)
