"""Tracks how long each cell has been live or dead, from raster to raster. See lifeapp.core.tones."""

import numpy as np

from lifeapp.core.raster import Pixels, Viewport
from lifeapp.core.rect import Rect
from lifeapp.core.tones import DEAD, LIVE, MEMORY
from lifeapp.render.shape import Raster


def aged(viewport: Viewport, pixels: Pixels, earlier: Raster | None, later: bool = True) -> Pixels:
    """The raster's tones, given the earlier raster of tones. Cells outside that count as old."""
    # A fading cell of a Generations rule has already died.
    kinds = np.where(pixels if viewport.shift else pixels == 1, np.uint8(LIVE), np.uint8(DEAD))
    tones = kinds + np.uint8(MEMORY)
    if earlier and (overlap := _overlap(viewport, earlier[0])):
        old, kind = earlier[1][overlap[1]], kinds[overlap[0]]
        unchanged = (old >= DEAD) == (kind == DEAD)
        older = np.minimum(old + np.uint8(later), kind + np.uint8(MEMORY))
        tones[overlap[0]] = np.where(unchanged, older, kind)
    return tones


def _overlap(first: Viewport, second: Viewport) -> list[tuple[slice, slice]] | None:
    """Where the pixels that they share lie in each."""
    shared = Rect(*first[:4]).intersection(Rect(*second[:4]))
    if not shared or (first.shift, first.z) != (second.shift, second.z):
        return None
    parts = [shared.moved(-view.x, -view.y) for view in (first, second)]
    return [(slice(part.y, part.bottom), slice(part.x, part.right)) for part in parts]
