"""Paints square cells as their states' icons, where they are large enough."""

import math
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.appearance import Icon
from lifeapp.core.grid import SQUARE
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.render.axis import Axis
from lifeapp.render.camera import Camera
from lifeapp.render.contrast import adapted
from lifeapp.render.palette import Colours, Palette, blend, from_channels, packed
from lifeapp.render.shape import GridLines, Painting, Raster
from lifeapp.render.state_colours import cell_colours, ground_of

#: Pixels to a cell, below which an icon would only dim its colour.
_SMALLEST_CELL = 8
#: In larger cells, an icon of this side is magnified.
_LARGEST_ICON = 62
#: The kinds of grid line, minor and major.
_LINES = 2


def shows_icons(rule: Rule, camera: Camera) -> bool:
    is_close = camera.span * _SMALLEST_CELL <= 1
    return is_close and rule.grid is SQUARE and any(rule.appearance.icons)


def icon_side(camera: Camera) -> int:
    return min(round(camera.ratio / camera.span), _LARGEST_ICON)


def paint_icons(
    camera: Camera, raster: Raster, rule: Rule, palette: Palette, lines: GridLines | None
) -> Painting:
    """The whole screen. Like `CellShape.paint`, for a raster of states."""
    (viewport, pixels), area = raster, Rect(0, 0, *camera.device_size)
    side, pitch = icon_side(camera), camera.span / Fraction(camera.ratio)
    left, top = camera.place_at(0, 0)
    across, down = Axis(left, pitch, area.width), Axis(top, pitch, area.height)

    def within_icon(axis: Axis) -> NDArray[np.intp]:
        parts = axis.parts(side)
        return np.where(axis.lines(), side - 1 + axis.lines(), parts) if lines else parts

    stride, kind = side + _LINES, np.uint32
    used, rows = np.unique(down.indices(viewport.y, viewport.height, 0), return_inverse=True)
    strips = np.pad(pixels, 1)[used].take(across.indices(viewport.x, viewport.width, 0), axis=1)
    indices = (strips * kind(stride**2) + within_icon(across).astype(kind))[rows]
    indices += (stride * within_icon(down)).astype(kind)[:, None]
    return Painting(indices, _ruled_pictures(rule, palette, side, lines))


@lru_cache(maxsize=2)
def _ruled_pictures(rule: Rule, palette: Palette, side: int, lines: GridLines | None) -> Colours:
    """Each picture has a further row and column for each kind of grid line."""
    shape = rule.states, side + _LINES, side + _LINES
    table = np.empty(shape, np.uint32)
    ground = packed(palette.background)
    for kind, colour in enumerate(lines.with_crossings(ground)[1:] if lines else (), side):
        table[:, kind, :] = table[:, :, kind] = colour
    table[:, :side, :side] = state_pictures(rule, palette, side)
    return table.reshape(-1) | np.uint32(0xFF000000)


@lru_cache(maxsize=8)
def state_pictures(rule: Rule, palette: Palette, side: int) -> Colours:
    """Indexed [state, y, x]. A state without an icon is a square of its colour."""
    colours = cell_colours(palette, rule)[: rule.states]
    pictures = colours.repeat(side * side).reshape(-1, side, side)
    for state, sizes in enumerate(rule.appearance.icons[: rule.states]):
        if state and sizes:
            icon = next((each for each in sizes if each.side >= side), sizes[-1])
            coloured = _coloured(icon, int(colours[state]), rule.appearance.colours[:1], palette)
            pictures[state] = _resized(coloured, side)
    return pictures


@lru_cache(maxsize=1024)
def _coloured(icon: Icon, colour: int, made_for: tuple[str, ...], palette: Palette) -> Colours:
    channels = np.frombuffer(icon.pixels, np.uint8).reshape(-1, 3)
    ground = packed(palette.background)
    if icon.is_grey:
        return blend(ground, np.array([colour], np.uint32), channels[:, 0] / 255)
    distinct, places = np.unique(from_channels(channels), return_inverse=True)
    own = adapted(distinct, ground_of(made_for), ground)[places]
    return np.where(channels.any(axis=1), own, ground)


def _resized(pixels: Colours, side: int) -> Colours:
    """Each new pixel is the mean of the area that it covers."""
    before = math.isqrt(len(pixels))
    edges, old = np.linspace(0, before, side + 1)[:, None], np.arange(before)
    shares = np.diff(np.clip(edges - old, 0, 1), axis=0) * side / before
    planes = pixels.view(np.uint8).reshape(before, before, 4).transpose(2, 0, 1)
    mixed = (shares @ planes @ shares.T).round().astype(np.uint8).transpose(1, 2, 0)
    return np.ascontiguousarray(mixed).view(np.uint32)[..., 0]
