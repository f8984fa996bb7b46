"""A part of the open pattern, fetched on the document's thread."""

from lifeapp.analysis import has_objects
from lifeapp.analysis.excerpts import cells_in
from lifeapp.core.pattern import Pattern
from lifeapp.core.rect import Rect
from lifeapp.core.region import within
from lifeapp.document.document import Document

_LONGEST_DRAWN = 4096


def excerpt(area: Rect, document: Document) -> Pattern:
    is_drawn = has_objects(document.rule) and max(area.width, area.height) <= _LONGEST_DRAWN
    cells = cells_in(area, document.engine) if is_drawn else document.cells
    return Pattern(within(cells, area), document.rule, document.generation)
