"""Which part of the plane is on the screen, exactly, at any distance and any scale.

A cell of the square grid is a unit square of the plane. Places in the plane are Fractions; they
become floats only after the camera's own place has been subtracted.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from lifeapp.core.limits import MAX_DIGITS
from lifeapp.core.numbers import readable

Place = tuple[Fraction, Fraction]
Point = tuple[float, float]

CLOSEST = 7.0
FURTHEST = -MAX_DIGITS * math.log2(10)
#: The zoom for drawing, and the closest that fitting goes.
DEFAULT_ZOOM = math.log2(20)

#: Points further off the screen than this are brought in to it, where Qt can still draw them.
_FAR = Fraction(2**24)
#: Once zoomed out by this many halvings, each notch of the wheel goes further than the last.
_DEEP = 16
_DEEP_NOTCHES_PER_E_FOLD = 12


class Box(NamedTuple):
    """An upright rectangle of the plane."""

    left: Fraction
    top: Fraction
    right: Fraction
    bottom: Fraction

    @property
    def centre(self) -> Place:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


@dataclass(frozen=True)
class Camera:
    """Points on the screen are in logical pixels, each `ratio` device pixels wide."""

    #: The place at the middle of the screen.
    x: Fraction = Fraction(0)
    y: Fraction = Fraction(0)
    #: A unit of the plane is 2^zoom pixels long.
    zoom: float = DEFAULT_ZOOM
    width: int = 640
    height: int = 480
    ratio: float = 1

    @cached_property
    def span(self) -> Fraction:
        """The length in the plane of one pixel."""
        whole = math.floor(self.zoom)
        return Fraction(2 ** (whole - self.zoom)) * Fraction(2) ** -whole

    @property
    def device_zoom(self) -> float:
        return round(self.zoom + math.log2(self.ratio), 12)

    @property
    def device_size(self) -> tuple[int, int]:
        return math.ceil(self.width * self.ratio), math.ceil(self.height * self.ratio)

    @property
    def shift(self) -> int:
        """Blocks of 2^shift cells are the smallest that get a whole device pixel each."""
        return max(0, math.ceil(-self.device_zoom))

    @cached_property
    def box(self) -> Box:
        return Box(*self.place_at(0, 0), *self.place_at(self.width, self.height))

    @property
    def label(self) -> str:
        ratio, unit = (1 / self.span, "px/cell") if self.zoom >= 0 else (self.span, "cells/px")
        number = f"{float(ratio):.2g}" if ratio < 10 else readable(round(ratio))
        return "1 px/cell" if number == "1" else f"{number} {unit}"

    def place_at(self, px: float, py: float) -> Place:
        return (
            self.x + Fraction(px - self.width / 2) * self.span,
            self.y + Fraction(py - self.height / 2) * self.span,
        )

    def point_of(self, place: Place) -> Point:
        return (
            self._pixels(place[0] - self.x) + self.width / 2,
            self._pixels(place[1] - self.y) + self.height / 2,
        )

    def centred(self, place: Place) -> Camera:
        return replace(self, x=place[0], y=place[1])

    def panned(self, dx: float, dy: float) -> Camera:
        """Looking that many pixels further right and down."""
        return self.centred(self.place_at(self.width / 2 + dx, self.height / 2 + dy))

    def pinned(self, place: Place, point: Point) -> Camera:
        """Moved so that the place is at that point of the screen."""
        x, y = self.place_at(*point)
        return self.centred((self.x + place[0] - x, self.y + place[1] - y))

    def zoomed(self, zoom: float) -> Camera:
        return replace(self, zoom=min(max(zoom, FURTHEST), CLOSEST))

    def stepped(self, notches: float) -> Camera:
        """Zoomed in by notches of a wheel. Whole notches end where all cells are equally wide."""
        notch = _notch_of(self.device_zoom) + notches
        if notches == round(notches):
            zoom = _zoom_of(round(notch))
            zoom = round(zoom) if zoom < 0 else zoom
        else:
            zoom = _zoom_of(notch)
        return self.zoomed(zoom - math.log2(self.ratio))

    def fitted(self, box: Box, share: float = 0.88, closest: float = DEFAULT_ZOOM) -> Camera:
        """With the box in the middle, filling at most that share of the width and height."""
        span = max((box.right - box.left) / self.width, (box.bottom - box.top) / self.height)
        zoom = math.log2(span.denominator) - math.log2(span.numerator) + math.log2(share)
        zoom = min(zoom, closest)
        if (size := 2**zoom * self.ratio) >= 2:
            zoom = math.log2(math.floor(size + 1e-9) / self.ratio)
        return replace(self.centred(box.centre), zoom=zoom)

    def towards(self, goal: Camera, share: float) -> Camera:
        """The camera `share` of the way to `goal`. A point that both show alike stays still."""
        gap = self.zoom - goal.zoom
        left = 1 - share
        if abs(gap) > 1e-6:
            left = (2 ** (-gap * left) - 1) / (2**-gap - 1)
        return replace(
            goal,
            x=goal.x + (self.x - goal.x) * Fraction(left),
            y=goal.y + (self.y - goal.y) * Fraction(left),
            zoom=self.zoom - gap * share,
        )

    def _pixels(self, length: Fraction) -> float:
        return float(min(max(length / self.span, -_FAR), _FAR))


def _zoom_of(notch: float) -> float:
    """The zoom at a wheel notch. Inwards, cells are 1, 1.5, 2, 3… pixels; outwards they halve."""
    if notch >= 0:
        doublings, rest = divmod(notch / 2, 1)
        return doublings + math.log2(1 + rest)
    if notch >= -_DEEP:
        return notch
    return -_DEEP * math.exp(min((-notch - _DEEP) / _DEEP_NOTCHES_PER_E_FOLD, 100))


def _notch_of(zoom: float) -> float:
    if zoom >= 0:
        doublings, rest = divmod(zoom, 1)
        return 2 * (doublings + math.pow(2, rest) - 1)
    if zoom >= -_DEEP:
        return zoom
    return -_DEEP - _DEEP_NOTCHES_PER_E_FOLD * math.log(-zoom / _DEEP)
