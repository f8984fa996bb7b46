"""Keeps the colours of states in a zoomed-out picture, where a raster has only densities.

Each pixel of an overview is one of its block's states, times the number of shades, plus the shade
for its density.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from lifeapp.core.cells import MAX_STATES, Cells
from lifeapp.core.raster import FULL, Pixels, Viewport, rasterise
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.render.palette import Colours, Palette, blend, density_shares
from lifeapp.render.shape import Raster, covering, part_of
from lifeapp.render.state_colours import cell_colours
from lifeapp.rules.state_kinds import StateKind, state_kind

#: So many cells can be read one by one within a frame.
_MOST_CELLS = 2048**2
_MOST_SHADES = 8
#: The state of a dead cell in the envelope, which stands for all marks where there are too many.
_ENVELOPE = 2
_LIVE_FIRST = np.uint8(128)


def overview(
    densities: Raster,
    rule: Rule,
    bounds: Rect | None,
    raster: Callable[[Viewport], Pixels],
    cells: Callable[[], Cells] | None,
) -> Pixels | None:
    """None if the densities must do. Where `cells` is given, marks are told apart at any size."""
    (viewport, pixels), kind = densities, state_kind(rule)
    seen = bounds and bounds.intersection(viewport.cells)
    if not seen or not viewport.shift or kind is StateKind.LIVE_OR_DYING:
        return None
    blocks = covering(seen, viewport.shift).cells
    if blocks.area <= _MOST_CELLS:
        states, fine = np.zeros_like(pixels), raster(Viewport(*blocks))
        reduce = _live_first if kind is StateKind.MARKED else _first_occupied
        states[part_of(viewport, blocks)] = reduce(fine, viewport.shift)
    elif cells and kind is StateKind.MARKED:
        live = rasterise(rule.live(cells()), viewport)
        states = np.where(live, np.uint8(1), (pixels > 0) * np.uint8(_ENVELOPE))
    else:
        return None
    if (shades := _shades(rule)) == 1:
        return states
    shade_of = (density_shares() * (shades - 1)).round().astype(np.uint8)
    shown: Pixels = states * np.uint8(shades) + shade_of.take(pixels)
    return shown


@lru_cache(maxsize=8)
def overview_colours(palette: Palette, rule: Rule) -> Colours:
    shades, colours = _shades(rule), cell_colours(palette, rule)
    values = np.arange(FULL + 1)
    strength = 1 - 0.45 * (shades - 1 - values % shades) / max(shades - 1, 1)
    return blend(colours[:1], colours[values // shades], strength)


def _shades(rule: Rule) -> int:
    """Marks get no shades, as a lone live cell must stand out from its envelope."""
    is_marked = state_kind(rule) is StateKind.MARKED
    return 1 if is_marked else min(_MOST_SHADES, MAX_STATES // rule.states)


def _first_occupied(states: Pixels, halvings: int) -> Pixels:
    def either(first: Pixels, second: Pixels) -> Pixels:
        chosen: Pixels = first | second * (first == 0).view(np.uint8)
        return chosen

    for _ in range(halvings):
        states = either(states[::2], states[1::2])
        states = either(states[:, ::2].copy(), states[:, 1::2].copy())
    return states


def _live_first(states: Pixels, halvings: int) -> Pixels:
    ranks = states | states * _LIVE_FIRST  # The product overflows to just the lowest bit.
    for _ in range(halvings):
        ranks = np.maximum(ranks[::2], ranks[1::2])
        ranks = np.maximum(ranks[:, ::2], ranks[:, 1::2])
    return ranks & ~_LIVE_FIRST
