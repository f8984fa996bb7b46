"""How long each cell in view has been alive or dead, for the colourings."""

import numpy as np

from lifeapp.core.raster import Pixels, Viewport
from lifeapp.core.tones import MEMORY
from lifeapp.document.document import Document
from lifeapp.render.ageing import aged
from lifeapp.render.background import on_background

#: Pixels that may be drawn, in all, to work out the ages at the end of a seek.
_LEAD_IN_PIXELS = 4_000_000


def lead_in(viewport: Viewport) -> int:
    """How many of a seek's last generations must be seen one by one to know the ages."""
    return max(1, min(MEMORY, _LEAD_IN_PIXELS // (viewport.width * viewport.height)))


class CellAges:
    """Used on the document's thread."""

    def __init__(self) -> None:
        self._seen: tuple[object, int, Viewport] | None = None
        self._tones: Pixels = np.zeros((0, 0), np.uint8)

    def tones(self, document: Document, viewport: Viewport, pixels: Pixels) -> Pixels:
        """See lifeapp.core.tones. When play skips generations, each frame counts as one."""
        bounds = document.engine.bounds
        pixels = on_background(viewport, pixels, document.rule, document.generation, bounds)
        identity, generation = document.details.identity, document.generation
        if self._seen and self._seen[0] is identity and self._seen[1] <= generation:
            _, earlier, old_view = self._seen
            tones = aged(viewport, pixels, (old_view, self._tones), earlier < generation)
        else:
            tones = aged(viewport, pixels, None)
        self._seen, self._tones = (identity, generation, viewport), tones
        return tones

    def has_seen(self, generation: int) -> bool:
        return self._seen is not None and self._seen[1] == generation

    def forget(self) -> None:
        self._seen = None
