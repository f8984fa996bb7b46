"""A pattern's labels in a picture, drawn without Qt, and the room that they need."""

import cmath
import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from lifeapp.core.labels import SIDES, Label
from lifeapp.core.progress import check_cancelled
from lifeapp.core.rect import Rect
from lifeapp.export.request import NATURAL_WIDTH, Request
from lifeapp.render.camera import Box, Camera, Point

#: In pixels of a picture of the natural width.
_FONT_SIZE, _PADDING, _GAP, _HEAD_LENGTH = 14, (10, 3), 14, 12
#: Longer text is cut short, as Pillow draws all of it however little is in the picture.
_LONGEST_LINE, _MOST_LINES = 120, 20
#: Text beside an area tries so many distances, to be clear of other text.
_TRIES = 4


class _Pixels(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def nearest(self, x: float, y: float) -> Point:
        return min(max(x, self.left), self.right), min(max(y, self.top), self.bottom)

    def meets(self, other: "_Pixels") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom


class _PlacedLabel(NamedTuple):
    label: Label
    #: The box of its cells, and that of its text or of an arrow's tail.
    target: _Pixels
    plate: _Pixels


def label_areas(request: Request) -> Iterator[Box]:
    """The cells that the labels point at, and the tails of arrows."""
    for label in request.labels:
        if area := label.area_at(request.pattern.generation):
            yield request.shape.box(area.union(area.moved(*label.tail or (0, 0))))


def text_areas(request: Request, camera: Camera) -> Iterator[Box]:
    """What the labels' texts cover at the camera's zoom."""
    for _, _, plate in _placed(request, camera, request.pattern.generation):
        yield Box(*camera.place_at(*plate[:2]), *camera.place_at(*plate[2:]))


def label_layer(request: Request, camera: Camera, generation: int) -> Image.Image:
    """A transparent picture to lay over the cells."""
    image, scale, palette = Image.new("RGBA", camera.device_size), _scale(camera), request.palette
    draw, width = ImageDraw.Draw(image), round(scale)
    near = _Pixels(0, 0, *image.size)
    placed = [
        each
        for each in _placed(request, camera, generation)
        if near.meets(each.target) or near.meets(each.plate)
    ]
    for label, target, plate in placed:
        check_cancelled()
        if label.tail:
            for colour, thickness in (palette.background, 5), (palette.accent, 2):
                _draw_arrow(draw, plate.middle, target.middle, colour, thickness * width, scale)
        elif label.side:
            end = target.nearest(*plate.middle)
            draw.rectangle(target, outline=palette.accent, width=width)
            draw.line([end, plate.nearest(*end)], palette.accent, width)
    for label, _, plate in placed:
        check_cancelled()
        if not label.tail:
            draw.rounded_rectangle(plate, 6 * scale, palette.background, palette.accent, width)
            font = _font(scale)
            draw.text(plate.middle, _text(label), palette.live, font, "mm", align="center")
    return image


def _placed(request: Request, camera: Camera, generation: int) -> list[_PlacedLabel]:
    def pixels(area: Rect) -> _Pixels:
        box = request.shape.box(area)
        return _Pixels(*camera.point_of(box[:2]), *camera.point_of(box[2:]))

    placed: list[_PlacedLabel] = []
    for label in request.labels:
        check_cancelled()
        if not (area := label.area_at(generation)):
            continue
        target = pixels(area)
        if label.tail:
            plate = pixels(area.moved(*label.tail))
        else:
            plates = _plates(label, target, camera)
            free = (p for p in plates if not any(p.meets(each.plate) for each in placed))
            plate = next(free, plates[0]) if label.side else plates[0]
        placed.append(_PlacedLabel(label, target, plate))
    return placed


def _plates(label: Label, target: _Pixels, camera: Camera) -> list[_Pixels]:
    """Where its text could go, the best place first."""
    scale, lines = _scale(camera), _text(label).split("\n")
    across = max(map(_font(scale).getlength, lines)) / 2 + _PADDING[0] * scale
    down = (1.25 * _FONT_SIZE * len(lines) / 2 + _PADDING[1]) * scale
    (x, y), (dx, dy), plates = target.middle, SIDES.get(label.side, (0, 0)), []
    for step in range(_TRIES):
        gap = (_GAP * scale + label.reach * 2**camera.zoom) / (math.hypot(dx, dy) or 1)
        gap += 2 * down * step
        at_x = x + dx * (gap + target.right - x + across)
        at_y = y + dy * (gap + target.bottom - y + down)
        plates.append(_Pixels(at_x - across, at_y - down, at_x + across, at_y + down))
    return plates


def _draw_arrow(
    draw: ImageDraw.ImageDraw, tail: Point, head: Point, colour: str, width: int, scale: float
) -> None:
    length, angle = cmath.polar(complex(*head) - complex(*tail))
    length = min(length, _HEAD_LENGTH * scale)
    barbs = (complex(*head) - cmath.rect(length, angle + turn) for turn in (-0.4, 0.4))
    left, right = ((barb.real, barb.imag) for barb in barbs)
    draw.polygon([head, left, right], colour)
    draw.line([tail, head, left, right, head], colour, width, "curve")


def _text(label: Label) -> str:
    lines = label.text.split("\n")[:_MOST_LINES]
    return "\n".join(line[:_LONGEST_LINE] + "..." * (len(line) > _LONGEST_LINE) for line in lines)


def _scale(camera: Camera) -> float:
    return max(1, camera.width / NATURAL_WIDTH)


@lru_cache(maxsize=4)
def _font(scale: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(_FONT_SIZE * scale)
