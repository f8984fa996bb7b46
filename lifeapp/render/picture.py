"""Pictures of patterns, made without a display."""

import math
from functools import partial

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.pattern import Pattern
from lifeapp.core.raster import rasterise
from lifeapp.core.rect import Rect
from lifeapp.render.background import on_background
from lifeapp.render.camera import Box, Camera
from lifeapp.render.icons import paint_icons, shows_icons
from lifeapp.render.overview import overview, overview_colours
from lifeapp.render.palette import Palette, to_channels
from lifeapp.render.shape import GridLines, coarse_viewport
from lifeapp.render.shapes import shape_of
from lifeapp.render.state_colours import cell_colours

#: A thumbnail of a tiny pattern still has room for this many cells.
_FEWEST_ACROSS = 7
#: From this zoom on, cells are large enough to have grid lines between them.
_GRID_ZOOM = 2


def thumbnail(pattern: Pattern, width: int, height: int, palette: Palette) -> NDArray[np.uint8]:
    """The whole pattern, fitted and centred: RGBA, opaque, indexed [y, x, channel]."""
    bounds = pattern.bounds or Rect(0, 0, 1, 1)
    coarse = coarse_viewport(bounds)
    box = shape_of(pattern.rule.grid).extent(bounds, (coarse, rasterise(pattern.cells, coarse)))
    return thumbnail_of_box(pattern, box, width, height, palette)


def thumbnail_of_box(
    pattern: Pattern, box: Box, width: int, height: int, palette: Palette
) -> NDArray[np.uint8]:
    """Like `thumbnail`, of what lies in the box."""
    closest = math.log2(min(width, height) / _FEWEST_ACROSS)
    camera = Camera(width=width, height=height).fitted(box, closest=closest)
    lines = GridLines(palette, 1) if camera.zoom >= _GRID_ZOOM else None
    return render_view(pattern, camera, palette, lines)


def render_view(
    pattern: Pattern, camera: Camera, palette: Palette, lines: GridLines | None = None, z: int = 0
) -> NDArray[np.uint8]:
    """What the camera sees of the pattern: RGBA, opaque, indexed [y, x, channel]."""
    rule, draw = pattern.rule, partial(rasterise, pattern.cells)
    shape = shape_of(rule.grid)
    viewport = shape.viewport(camera, z)
    colours = cell_colours(palette, rule, viewport.shift > 0)
    pixels = on_background(viewport, draw(viewport), rule, pattern.generation, pattern.bounds)
    states = overview((viewport, pixels), rule, pattern.bounds, draw, lambda: pattern.cells)
    if states is not None:
        pixels, colours = states, overview_colours(palette, rule)
    if shows_icons(rule, camera):
        painting = paint_icons(camera, (viewport, pixels), rule, palette, lines)
    else:
        area = Rect(0, 0, *camera.device_size)
        painting = shape.paint(camera, area, viewport, pixels, colours, lines)
    return to_channels(painting.colours[painting.indices], alpha=True)
