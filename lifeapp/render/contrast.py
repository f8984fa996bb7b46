"""Adapts colours that were chosen for one background to another."""

import numpy as np
from numpy.typing import NDArray

from lifeapp.render.palette import Colours, blend, from_channels, packed, to_channels

#: Ratios as in WCAG. A colour keeps the contrast that its author gave it, within these limits.
_LEAST_CONTRAST, _ENOUGH_CONTRAST = 1.4, 2.2
_STEPS = 40
#: The luminance that contrasts equally with black and with white.
_MIDDLE = 0.18


def adapted(colours: Colours, made_for: Colours, ground: Colours) -> Colours:
    """Hues stay. Between a dark ground and a light one, light and dark change places."""
    wanted = np.clip(contrast(colours, made_for), _LEAST_CONTRAST, _ENOUGH_CONTRAST)
    if is_light(made_for) != is_light(ground):
        colours = _lightness_inverted(colours)
    away = packed("#000000" if is_light(ground) else "#ffffff")
    found = colours
    for step in range(1, _STEPS + 1):
        if not (faint := contrast(found, ground) < wanted).any():
            break
        found = np.where(faint, blend(colours, away, step / _STEPS), found)
    return found


def contrast(first: Colours, second: Colours) -> NDArray[np.float64]:
    ratio = (_luminance(first) + 0.05) / (_luminance(second) + 0.05)
    return np.maximum(ratio, 1 / ratio)


def is_light(colour: Colours) -> bool:
    return bool(_luminance(colour)[0] > _MIDDLE)


def _luminance(colours: Colours) -> NDArray[np.float64]:
    shares = to_channels(colours) / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    luminances: NDArray[np.float64] = linear @ np.array([0.2126, 0.7152, 0.0722])
    return luminances


def _lightness_inverted(colours: Colours) -> Colours:
    channels = to_channels(colours).astype(int)
    return from_channels(channels + (255 - channels.max(1) - channels.min(1))[:, None])
