"""How a tab is being looked at, as JSON: its camera, speed and tool."""

from contextlib import suppress
from fractions import Fraction
from typing import Any

from lifeapp.document.speeds import SPEEDS
from lifeapp.render.camera import Camera
from lifeapp.ui.tab import Tab
from lifeapp.ui.tools.toolbox import TOOLS


def view_of(tab: Tab) -> dict[str, Any]:
    camera = tab.canvas.camera
    return {
        "centre": [list(map(hex, each.as_integer_ratio())) for each in (camera.x, camera.y)],
        "zoom": camera.zoom,
        "size": [camera.width, camera.height],
        "keep_fitting": tab.canvas.navigator.keep_fitting,
        "speed": tab.session.speed.label,
        "tool": tab.tools.chosen,
    }


def apply_view(tab: Tab, view: dict[str, Any]) -> None:
    """What the view lacks, or holds in a form that is not known, is left as it is."""
    with suppress(KeyError):
        x, y = (Fraction(*(int(part, 16) for part in ratio)) for ratio in view["centre"])
        tab.canvas.adopt_camera(Camera(x, y, view["zoom"], *view["size"]))
        tab.canvas.navigator.set_keep_fitting(view["keep_fitting"])
    for speed in SPEEDS:
        if speed.label == view.get("speed"):
            tab.session.set_speed(speed)
    if view.get("tool") in TOOLS:
        tab.tools.choose(view["tool"])
