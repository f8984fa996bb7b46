"""The view and the speed that a post's script asks for, on opening it."""

import math
from fractions import Fraction

from lifeapp.core.numbers import readable
from lifeapp.core.rect import Rect
from lifeapp.document.speeds import FRAME_RATE, Speed
from lifeapp.formats import Reading
from lifeapp.formats.viewer_settings import ViewerSettings, viewer_settings
from lifeapp.ui.tab import Tab


def present_post(tab: Tab, reading: Reading) -> None:
    asked = viewer_settings(reading.pattern.description)
    _fit_labels(tab, reading)
    if (asked.zoom, asked.x, asked.y) != (None, None, None):
        _look(tab, reading, asked)
    if asked.steps_per_second or asked.stride:
        tab.session.set_speed(Speed(asked.steps_per_second or FRAME_RATE, asked.stride or 1))
    if asked.loop:
        after = readable(asked.loop)
        tab.notices.show(f"This post starts again after {after} generations, until you edit it.")


def _fit_labels(tab: Tab, reading: Reading) -> None:
    """Text beside an area finds room for itself, but the rest must be brought into view."""
    pattern, canvas = reading.pattern, tab.canvas
    whole = pattern.bounds
    for label in pattern.labels:
        if not label.side and (area := label.area_at(pattern.generation)):
            area = area.union(area.moved(*label.tail or (0, 0)))
            whole = Rect(*(whole or area)).union(area.grown(2))
    if whole and whole != pattern.bounds and not canvas.visible_cells().covers(whole):
        canvas.navigator.fit(canvas.shape.box(whole), glide=False)


def _look(tab: Tab, reading: Reading, asked: ViewerSettings) -> None:
    """X and Y count from the middle of the header's rectangle at (0, 0), or of a bounded grid."""
    pattern, shape, camera = reading.pattern, tab.canvas.shape, tab.canvas.camera
    size = reading.stated_size
    if not all(size) and pattern.bounds:
        size = pattern.bounds.width, pattern.bounds.height
    width, height = (0, 0) if pattern.rule.area else size
    cell = width // 2 + math.floor(asked.x or 0), height // 2 + math.floor(asked.y or 0)
    x, y = (along - Fraction(1, 2) for along in shape.centre(*cell))
    camera = camera.centred(
        (camera.x if asked.x is None else x, camera.y if asked.y is None else y)
    )
    if asked.zoom:
        camera = camera.zoomed(math.log2(asked.zoom.numerator) - math.log2(asked.zoom.denominator))
    tab.canvas.navigator.steer(camera)
