"""Animated GIF, written a frame at a time.

Pillow's `save` would hold every frame in memory, and merge those that are alike.
"""

from itertools import pairwise
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from lifeapp.core.progress import Progress
from lifeapp.export.frames import frame_rasters
from lifeapp.export.painting import MOST_COLOURS, painted
from lifeapp.export.request import Plan

#: In hundredths of a second: how long an animation should last, and the limits for one frame.
_ROUND, _QUICKEST, _SLOWEST = 200, 5, 25
_LEAVE_IN_PLACE = 1
_TRAILER = b";"


def write(planned: Plan, file: BinaryIO, progress: Progress) -> None:
    settings, before = {"disposal": _LEAVE_IN_PLACE, "include_color_table": 1}, None
    for raster, delay in zip(frame_rasters(planned, progress), _delays(planned), strict=True):
        settings["duration"] = 10 * delay
        image = painted(planned, raster)
        if image.mode != "P":
            image = image.quantize(MOST_COLOURS, dither=Image.Dither.NONE)
        now = np.asarray(image.convert("RGBA")).view(np.uint32)[..., 0]
        if before is None:
            file.writelines(GifImagePlugin.getheader(image.copy(), info={"loop": 0})[0])
            file.writelines(GifImagePlugin.getdata(image, (0, 0), **settings))
        else:
            file.writelines(_changes(image, Image.fromarray(now != before), settings))
        before = now
    file.write(_TRAILER)


def _delays(planned: Plan) -> list[int]:
    """In hundredths of a second. Rounding times, not delays, keeps a chosen speed exact."""
    ages, speed = planned.ages, planned.request.speed
    if not speed:
        return [min(max(_ROUND // len(ages), _QUICKEST), _SLOWEST)] * len(ages)
    end = 2 * ages[-1] - ages[-2] if len(ages) > 1 else ages[0] + 1
    times = [round(100 * (age - ages[0]) / speed) for age in (*ages, end)]
    return [later - earlier for earlier, later in pairwise(times)]


def _changes(image: Image.Image, changed: Image.Image, settings: dict[str, int]) -> list[bytes]:
    """A frame that is transparent wherever it equals the one before."""
    palette = image.getpalette() or []
    clear, box = len(palette) // 3, changed.getbbox() or (0, 0, 1, 1)
    patch = Image.new("P", image.size, clear)
    patch.putpalette([*palette, 0, 0, 0])
    patch.paste(image, mask=changed)
    return GifImagePlugin.getdata(patch.crop(box), box[:2], transparency=clear, **settings)
