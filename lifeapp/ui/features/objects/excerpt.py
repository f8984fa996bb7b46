"""A part of the open pattern, fetched on the document's thread."""

from lifeapp.analysis import has_objects
from lifeapp.core.arrays import from_array
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.core.raster import Viewport
from lifeapp.core.rect import Rect
from lifeapp.document.document import Document
from lifeapp.engines.engine import Engine

_LONGEST_DRAWN = 4096


def excerpt(area: Rect, document: Document) -> Pattern:
    is_drawn = has_objects(document.rule) and max(area.width, area.height) <= _LONGEST_DRAWN
    cells = cells_in(area, document.engine) if is_drawn else document.cells.cropped(area)
    return Pattern(cells, document.rule, document.generation)


def cells_in(area: Rect, engine: Engine) -> Cells:
    """From a raster, which costs the same however large the whole pattern is."""
    return Cells.flat(from_array(engine.raster(Viewport(*area)), area.x, area.y))
