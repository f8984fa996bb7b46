"""Tracks how long each cell has been live or dead, across rasters. See lifeapp.core.tones."""

import numpy as np

from lifeapp.core.raster import Pixels, Viewport
from lifeapp.core.tones import DEAD, LIVE, MEMORY
from lifeapp.render.shape import Raster, part_of


def aged(viewport: Viewport, pixels: Pixels, earlier: Raster | None, later: bool = True) -> Pixels:
    """The raster's tones, given the earlier raster of tones. Cells outside that count as old."""
    # A fading cell of a Generations rule has already died.
    kinds = np.where(pixels if viewport.shift else pixels == 1, np.uint8(LIVE), np.uint8(DEAD))
    tones = kinds + np.uint8(MEMORY)
    if not earlier or (earlier[0].shift, earlier[0].z) != (viewport.shift, viewport.z):
        return tones
    if shared := viewport.cells.intersection(earlier[0].cells):
        overlap = part_of(viewport, shared)
        old, kind = earlier[1][part_of(earlier[0], shared)], kinds[overlap]
        unchanged = (old >= DEAD) == (kind == DEAD)
        older = np.minimum(old + np.uint8(later), kind + np.uint8(MEMORY))
        tones[overlap] = np.where(unchanged, older, kind)
    return tones
