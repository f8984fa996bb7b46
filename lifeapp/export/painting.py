"""Frames as pixels."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from PIL import Image, ImageDraw

from lifeapp.core.progress import Progress, unwatched
from lifeapp.core.rect import Rect
from lifeapp.export.border import SHADE, GridBorder, border_in
from lifeapp.export.drawing_thread import drawn
from lifeapp.export.frames import FrameRaster, frame_rasters
from lifeapp.export.request import Plan
from lifeapp.render.icons import paint_icons
from lifeapp.render.palette import Palette, blend, packed, to_channels
from lifeapp.render.shape import Painting

#: A palette holds 256 colours, and an animation needs one of them for transparency.
MOST_COLOURS = 255

_LONGEST_PREVIEWED = 2400
_INSIDE, _OUTSIDE, _ON_EDGE = range(3)


def still(planned: Plan, progress: Progress = unwatched) -> Image.Image:
    """The first frame, with frequent progress reports however large it is."""
    return drawn(planned, partial(first_frame, planned), progress)


def first_frame(planned: Plan, progress: Progress) -> Image.Image:
    return painted(planned, next(frame_rasters(planned, progress)))


def preview(planned: Plan, width: int, height: int, progress: Progress = unwatched) -> Image.Image:
    """The first frame, shrunk to fit. A huge picture is drawn at a lower zoom to begin with."""
    camera = planned.camera
    halvings = max(0, math.ceil(math.log2(max(camera.device_size) / _LONGEST_PREVIEWED)))
    across, down = (max(1, side >> halvings) for side in (camera.width, camera.height))
    smaller = replace(camera, zoom=camera.zoom - halvings, width=across, height=down)
    image = still(replace(planned, camera=smaller), progress).convert("RGB")
    image.thumbnail((width, height), Image.Resampling.LANCZOS)
    return image


def painted(planned: Plan, raster: FrameRaster) -> Image.Image:
    """The frame as an image, which has a palette unless it has marks or many colours."""
    camera, viewport, pixels, colours, marks = raster
    request = planned.request
    if planned.has_icons:
        rule = request.pattern.rule
        painting = paint_icons(camera, (viewport, pixels), rule, request.palette, planned.lines)
        # Icons have many pixels, but few colours.
        table, places = np.unique(painting.colours, return_inverse=True)
        painting = Painting(places.astype(np.min_scalar_type(len(table)))[painting.indices], table)
    else:
        area, used = Rect(0, 0, *camera.device_size), colours[: int(pixels.max()) + 1]
        painting = request.shape.paint(camera, area, viewport, pixels, used, planned.lines)
    if border := border_in(request, camera):
        painting = _with_border(painting, border, request.palette)
    image = _image(painting)
    if marks:
        image = image.convert("RGB")
        image.paste(marks, mask=marks)
    return image


def _with_border(painting: Painting, border: GridBorder, palette: Palette) -> Painting:
    indices, colours = painting
    zones = Image.new("L", (indices.shape[1], indices.shape[0]), _OUTSIDE)
    if border.corners:
        corners = [(round(x), round(y)) for x, y in border.corners]
        ImageDraw.Draw(zones).polygon(corners, _INSIDE, _ON_EDGE)
    shaded = blend(colours, packed(palette.major_grid), SHADE)
    table = np.concatenate([colours, shaded, packed(border.colour).repeat(len(colours))])
    return Painting(
        np.asarray(zones) * np.min_scalar_type(len(table)).type(len(colours)) + indices, table
    )


def _image(painting: Painting) -> Image.Image:
    indices, table = painting
    if len(table) > MOST_COLOURS:
        used = np.zeros(len(table), bool)
        used[indices] = True
        table, places = np.unique(np.where(used, table, table[0]), return_inverse=True)
        indices = places.astype(np.min_scalar_type(len(table)))[indices]
    channels = to_channels(table)
    if len(table) > MOST_COLOURS:
        return Image.fromarray(channels[indices])
    image = Image.fromarray(indices.astype(np.uint8))
    image.putpalette(channels.tobytes())
    return image
