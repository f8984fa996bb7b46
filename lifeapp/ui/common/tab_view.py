"""How a tab is being looked at, as JSON: its camera, speed and tool."""

from contextlib import suppress
from fractions import Fraction
from typing import Any

from lifeapp.document.speeds import SPEEDS, Speed
from lifeapp.render.camera import Camera
from lifeapp.ui.tab import Tab
from lifeapp.ui.tools.toolbox import TOOLS


def view_of(tab: Tab) -> dict[str, Any]:
    camera, speed = tab.canvas.camera, tab.session.speed
    return {
        "centre": [list(map(hex, each.as_integer_ratio())) for each in (camera.x, camera.y)],
        "zoom": camera.zoom,
        "size": [camera.width, camera.height],
        "keep_fitting": tab.canvas.navigator.keep_fitting,
        "speed": [speed.steps_per_second, hex(speed.stride), speed.name],
        "tool": tab.tools.chosen,
    }


def apply_view(tab: Tab, view: dict[str, Any]) -> None:
    """What the view lacks, or holds in a form that is not known, is left as it is."""
    with suppress(KeyError):
        x, y = (Fraction(*(int(part, 16) for part in ratio)) for ratio in view["centre"])
        tab.canvas.adopt_camera(Camera(x, y, view["zoom"], *view["size"]))
        tab.canvas.navigator.set_keep_fitting(view["keep_fitting"])
    with suppress(KeyError, ValueError):
        steps, stride, name = view["speed"]
        named = (speed for speed in SPEEDS if name and speed.name == name)
        tab.session.set_speed(next(named, Speed(steps, int(stride, 16))))
    if view.get("tool") in TOOLS:
        tab.tools.choose(view["tool"])
