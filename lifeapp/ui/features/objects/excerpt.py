"""A part of the open pattern, fetched on the document's thread."""

from lifeapp.analysis import has_objects
from lifeapp.core.arrays import from_array
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.core.raster import Viewport
from lifeapp.core.rect import Rect
from lifeapp.document.document import Document

_LONGEST_DRAWN = 4096


def excerpt(area: Rect, document: Document) -> Pattern:
    """From a raster where one will do, as that costs the same however large the whole is."""
    if has_objects(document.rule) and max(area.width, area.height) <= _LONGEST_DRAWN:
        cells = Cells.flat(from_array(document.engine.raster(Viewport(*area)), area.x, area.y))
    else:
        cells = document.cells.cropped(area)
    return Pattern(cells, document.rule, document.generation)
