"""The edge of a bounded grid, as the window marks it."""

import math
from typing import NamedTuple

from lifeapp.export.request import Request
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


def border_in(request: Request, camera: Camera) -> GridBorder | None:
    rule = request.pattern.rule
    if not rule.edges or not rule.area:
        return None
    seen = request.shape.cells_in(camera.box).grown(math.ceil(_OVERHANG * camera.span))
    part = seen.intersection(rule.area)
    corners = request.shape.trace(camera, part) if part else []
    colour = request.palette.accent if seams(rule.edges, (0, 0)) else request.palette.text
    return GridBorder([(x * camera.ratio, y * camera.ratio) for x, y in corners], colour)
