"""The generation after the one on screen, for marking the cells that are about to change."""

from contextlib import suppress
from typing import NamedTuple

from lifeapp import engines
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Cancelled, cancellable
from lifeapp.core.raster import Pixels, Viewport
from lifeapp.core.rule import Rule
from lifeapp.document.commands import Grace
from lifeapp.document.document import Document
from lifeapp.engines.engine import Engine
from lifeapp.render.background import on_background

#: Beyond this many cells in view, each is too small to mark.
_MOST_CELLS = 100_000
_SECONDS = 0.1


class NextStep(NamedTuple):
    #: The present generation.
    cells: Cells
    #: The next generation, in the frame's viewport. None if it takes too long for a frame.
    next_pixels: Pixels | None


def next_step(document: Document, viewport: Viewport) -> NextStep | None:
    if not can_be_marked(viewport):
        return None
    present = Pattern(document.cells, document.rule, document.generation)
    return step_after(present, viewport, document.engine.memory_budget)


def can_be_marked(viewport: Viewport) -> bool:
    return not viewport.shift and viewport.width * viewport.height <= _MOST_CELLS


def _steps_in_time(engine: Engine, rule: Rule) -> bool:
    """The plain engine always ends its generation, which at long range takes many seconds."""
    if rule.distance == 1:
        return bool(engine.advance(1, _SECONDS))
    with suppress(Cancelled), cancellable(Grace(3 * _SECONDS).check):
        return bool(engine.advance(1, _SECONDS))
    return False


def step_after(present: Pattern, viewport: Viewport, memory_budget: int) -> NextStep:
    rule, near = present.rule, present.cells
    if rule.grid.dimensions == 2 and not rule.edges:
        # Triangles are half as wide as they are high.
        near = near.cropped(viewport.cells.grown(2 * rule.distance))
    engine = engines.create(memory_budget=memory_budget, interactive=True)
    engine.load(near, rule, present.generation)
    if not _steps_in_time(engine, rule):
        return NextStep(present.cells, None)
    pixels, generation = engine.raster(viewport), present.generation + 1
    shown = on_background(viewport, pixels, rule, generation, engine.bounds)
    return NextStep(present.cells, shown)
