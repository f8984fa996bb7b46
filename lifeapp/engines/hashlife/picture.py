"""Draws a viewport of a tree of any depth, exactly as core.raster does.

A window of 2×2 squares follows the bits of the viewport's position down the tree, until it is
small enough for int64 coordinates. A square that was drawn before is copied from there.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.raster import Pixels, Viewport
from lifeapp.core.rect import Rect
from lifeapp.engines.bits import as_flags
from lifeapp.engines.hashlife.leaves import (
    TWO_STATES,
    LeafForm,
    leaf_population,
    occupied_row,
    row_states,
)
from lifeapp.engines.hashlife.nodes import FIELDS
from lifeapp.engines.hashlife.population import PopulationCounter, density
from lifeapp.engines.hashlife.root import Root
from lifeapp.engines.hashlife.store import Store
from lifeapp.engines.hashlife.table import Table, halves, new_table
from lifeapp.engines.jit import inline, kernel
from lifeapp.engines.vectors import (
    LANES,
    bit_count,
    lowest_bit,
    pixel_value,
    pointer_to,
    row_of,
    scratch,
)

#: A square of 2^this pixels is wider than any viewport.
_WINDOW_LEVEL = 30
#: The size of the cache of where in the picture a square was drawn.
_DRAWN = 2**13
_MOST_ROWS = TWO_STATES.side


def raster(store: Store, counter: PopulationCounter, root: Root, viewport: Viewport) -> Pixels:
    pixels = np.zeros((viewport.height, viewport.width), np.uint8)
    shift, view = viewport.shift, Rect(*viewport[:4])
    scale = max(root.level - 1 - shift, 0)  # A quarter of the root is 2^scale pixels wide.
    half = 1 << scale
    seen = view.intersection(Rect(-half, -half, 2 * half, 2 * half))
    if viewport.z or not seen:
        return pixels
    populations = counter.of_quarters(root) if shift > store.form.level else []
    if not scale:
        for corner, population in enumerate(populations):
            x, y = (corner & 1) - 1, (corner >> 1) - 1
            if view.holds(x, y):
                pixels[y - view.y, x - view.x] = density(population, shift)
        return pixels

    x, y = seen.x + half, seen.y + half
    window = np.zeros((4, 4), np.int32)
    window[:2, :2] = np.reshape(root.quarters, (2, 2))
    level = min(scale, _WINDOW_LEVEL)
    x_bits, y_bits = as_flags(x, scale + 1), as_flags(y, scale + 1)
    _narrow(store.nodes.table, window, x_bits[level:], y_bits[level:])
    left, top = seen.x - view.x - x % (1 << level), seen.y - view.y - y % (1 << level)
    stack = np.empty((4 * (_WINDOW_LEVEL + 2), 4), np.int64)
    stack[:4] = [
        (window[down, across], level, left + (across << level), top + (down << level))
        for down in range(2)
        for across in range(2)
    ]
    drawn = np.zeros((_DRAWN, 2), np.int64)
    tables = store.nodes.table, store.leaves.table
    _draw(*tables, store.form, counter.counts, stack, shift, drawn, pixels)
    return pixels


@kernel(new_table(1), np.zeros((4, 4), np.int32), np.zeros(1, np.uint8), np.zeros(1, np.uint8))
def _narrow(nodes: Table, grid: Any, x_bits: Any, y_bits: Any) -> None:
    """Move the chosen 2×2 squares of the grid to its corner; split them again if bits remain."""
    fields = halves(nodes.records)
    for bit in range(len(x_bits) - 1, -1, -1):
        for corner in range(4):
            y, x = corner >> 1, corner & 1
            grid[y, x] = grid[y + y_bits[bit], x + x_bits[bit]]
        for place in range(15 if bit else -1, -1, -1):
            y, x = place >> 2, place & 3
            grid[y, x] = fields[grid[y >> 1, x >> 1] * FIELDS + 2 * (y & 1) + (x & 1)]


@inline
def _draw_states(
    form: LeafForm, words: Any, leaf: int, left: int, top: int, pixels: Pixels
) -> None:
    side, space = 1 << form.level, scratch(LANES)
    for y in range(max(0, -top), min(side, pixels.shape[0] - top)):
        line, states = row_of(pixels, top + y), row_states(form, words, leaf, y, space)
        for x in range(max(0, -left), min(side, pixels.shape[1] - left)):
            line[left + x] = states[x]


@inline
def _draw_densities(
    form: LeafForm, words: Any, leaf: int, left: int, top: int, shift: int, pixels: Pixels
) -> None:
    block, rows = 1 << shift, scratch(_MOST_ROWS)
    for y in range(max(0, -top), min(1 << form.level - shift, pixels.shape[0] - top)):
        columns = 0
        for row in range(block):
            rows[row] = occupied_row(form, words, leaf, y * block + row)
            columns |= rows[row]
        while columns:
            x = lowest_bit(columns) >> shift
            mask, population = (1 << block) - 1 << x * block, 0
            columns &= ~mask
            for row in range(block):
                population += bit_count(rows[row] & mask)
            if 0 <= left + x < pixels.shape[1]:
                pixels[top + y, left + x] = pixel_value(population, shift)


@inline
def _copy(pixels: Pixels, source: int, target: int, side: int) -> None:
    flat, width = pointer_to(pixels), pixels.shape[1]
    for row in range(0, side * width, width):
        for x in range(row, row + side):
            flat[target + x] = flat[source + x]


_WORDS = np.zeros((1, 1), np.int64)


@kernel(
    new_table(1), new_table(1), TWO_STATES, _WORDS[0], _WORDS, 0, _WORDS, np.zeros((1, 1), np.uint8)
)
def _draw(
    nodes: Table,
    leaves: Table,
    form: LeafForm,
    populations: NDArray[np.int64],
    stack: NDArray[np.int64],
    shift: int,
    drawn: NDArray[np.int64],
    pixels: Pixels,
) -> None:
    """The stack starts with four squares: id, log2 of the side in pixels, x and y."""
    fields, (height, width), count = halves(nodes.records), pixels.shape, 4
    words = pointer_to(leaves.records)
    while count:
        count -= 1
        square, level, x, y = stack[count, 0], stack[count, 1], stack[count, 2], stack[count, 3]
        side = 1 << level
        if not square or x >= width or y >= height or x + side <= 0 or y + side <= 0:
            continue
        if not level:
            entry = populations[square] if square > 0 else leaf_population(form, words, square) + 1
            pixels[y, x] = -entry if entry < 0 else pixel_value(entry - 1, shift)
            continue
        if x >= 0 and y >= 0 and x + side <= width and y + side <= height:
            slot = square & (_DRAWN - 1)
            if drawn[slot, 0] == square:
                _copy(pixels, drawn[slot, 1], y * width + x, side)
                continue
            drawn[slot, 0], drawn[slot, 1] = square, y * width + x
        if square < 0:
            if shift:
                _draw_densities(form, words, square, x, y, shift, pixels)
            else:
                _draw_states(form, words, square, x, y, pixels)
            continue
        for corner in range(4):
            stack[count, 0], stack[count, 1] = fields[square * FIELDS + corner], level - 1
            stack[count, 2] = x + (corner & 1) * (side >> 1)
            stack[count, 3] = y + (corner >> 1) * (side >> 1)
            count += 1
