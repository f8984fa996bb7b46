"""The edge of a bounded grid, as the window marks it."""

import math
from typing import NamedTuple

from lifeapp.export.options import Options
from lifeapp.render.camera import Camera, Point
from lifeapp.render.seams import seams

#: How far what lies outside is shaded towards the colour of the grid's lines.
SHADE = 0.6
#: The outline is cut off this many pixels outside the picture.
_OVERHANG = 8


class GridBorder(NamedTuple):
    #: The outline's corners, in pixels. There are none if all of the picture lies outside.
    corners: list[Point]
    colour: str


def border_in(options: Options, camera: Camera) -> GridBorder | None:
    rule = options.pattern.rule
    if not rule.edges or not rule.area:
        return None
    seen = options.shape.cells_in(camera.box).grown(math.ceil(_OVERHANG * camera.span))
    part = seen.intersection(rule.area)
    corners = options.shape.trace(camera, part) if part else []
    colour = options.palette.accent if seams(rule.edges, (0, 0)) else options.palette.text
    return GridBorder([(x * camera.ratio, y * camera.ratio) for x, y in corners], colour)
