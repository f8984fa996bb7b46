"""Draws the background of a rule whose empty space is live in some rows."""

import numpy as np

from lifeapp.core.raster import FULL, Pixels, Viewport
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.render.palette import SATURATED_DENSITY
from lifeapp.render.shape import part_of


def on_background(
    viewport: Viewport, pixels: Pixels, rule: Rule, generation: int, bounds: Rect | None
) -> Pixels:
    """A raster of stored cells, inverted where they are stored as gaps in a live background.

    Zoomed out, such a background would saturate the colours, so its densities are scaled down.
    """
    rows, seen = rule.live_background(generation, bounds), viewport.cells
    live = Rect(seen.x, rows.start, seen.width, rows.stop - rows.start).intersection(seen)
    if not live or not (live := live.intersection(rule.area or live)):
        return pixels
    shown = pixels.copy()
    part = shown[part_of(viewport, live)]
    if viewport.shift:
        inverse = np.ceil((FULL - np.arange(FULL + 1)) * SATURATED_DENSITY / rows.step).astype(
            np.uint8
        )
        part[:] = inverse[part]
    else:
        part[(rows.start - live.y) % rows.step :: rows.step] ^= 1
    return shown
