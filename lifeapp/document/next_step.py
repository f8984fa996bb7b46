"""The generation after the one on screen, for marking the cells that are about to change."""

from typing import NamedTuple

from lifeapp import engines
from lifeapp.core.cells import Cells
from lifeapp.core.raster import Pixels, Viewport
from lifeapp.document.document import Document
from lifeapp.render.background import on_background

#: Beyond this many cells in view, each is too small to mark.
_MOST_CELLS = 100_000


class NextStep(NamedTuple):
    #: The present generation.
    cells: Cells
    #: The next generation, in the frame's viewport.
    next_pixels: Pixels


def next_step(document: Document, viewport: Viewport) -> NextStep | None:
    if viewport.shift or viewport.width * viewport.height > _MOST_CELLS:
        return None
    engine = engines.create(memory_budget=document.engine.memory_budget, interactive=True)
    engine.load(document.cells, document.rule, document.generation)
    if not engine.advance(1, seconds=0.1):
        return None
    pixels, generation = engine.raster(viewport), document.generation + 1
    shown = on_background(viewport, pixels, document.rule, generation, engine.bounds)
    return NextStep(document.cells, shown)
