"""The region to show when the view is fitted to the whole pattern."""

from collections.abc import Iterable

from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.render.camera import Box
from lifeapp.render.shape import Raster
from lifeapp.render.shapes import shape_of

#: A bounded grid is shown whole if its sides are at most 256 cells, or 4 times the pattern's size.
_SMALL_GRID, _PATTERNS_ACROSS = 256, 4


def whole_view(rule: Rule, bounds: Rect | None, rasters: Iterable[Raster] = ()) -> Box:
    """The pattern, with the grid's edges unless they would dwarf it.

    `rasters` are any already drawn, the finest first. One of the whole pattern tightens the fit.
    """
    shape, seen = shape_of(rule.grid), bounds or Rect(-1, -1, 2, 2)
    if area := rule.area:
        near = max(_SMALL_GRID, _PATTERNS_ACROSS * max(seen.width, seen.height))
        x, width = (area.x, area.width) if area.width <= near else (seen.x, seen.width)
        y, height = (area.y, area.height) if area.height <= near else (seen.y, seen.height)
        if (x, y, width, height) == area:
            return shape.box(area)
        if (x, y, width, height) != seen:
            return shape.extent(Rect(x, y, width, height))
    whole = (raster for raster in rasters if raster[0].cells.covers(seen))
    return shape.extent(seen, next(whole, None))
