"""The colours of the world. Blue and orange stay distinct in all common colour blindness."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.raster import FULL

#: 0xAARRGGBB.
Colours = NDArray[np.uint32]

#: How much of the live colour a block gets for holding a single cell.
_FAINTEST = 0.55
#: The density at which a block gets the full live colour. Few patterns are denser.
SATURATED_DENSITY = 0.45


@dataclass(frozen=True)
class Palette:
    """Each colour is "#rrggbb"."""

    background: str
    live: str
    #: A Generations rule's last state. Earlier dying states shade from `accent` to this.
    dying: str
    grid: str
    #: Every tenth grid line.
    major_grid: str
    #: The selection, and cells that are not yet put down.
    accent: str
    #: Marks that must stand apart from the accent.
    warning: str
    text: str


LIGHT = Palette(
    background="#fbfbf9",
    live="#1b2a41",
    dying="#b7d0ef",
    grid="#e9eae8",
    major_grid="#d5d8da",
    accent="#1f6fdb",
    warning="#bb5400",
    text="#566173",
)
DARK = Palette(
    background="#11151c",
    live="#e6f0fa",
    dying="#1f3552",
    grid="#1c222c",
    major_grid="#2a3340",
    accent="#58a6ff",
    warning="#f2a33c",
    text="#9aa7b8",
)


@lru_cache(maxsize=16)
def fading_colours(palette: Palette, states: int) -> Colours:
    """The colour of each state, in a rule whose cells are empty, live or dying."""
    ages = np.clip((np.arange(FULL + 1) - 2) / max(states - 3, 1), 0, 1)
    colours = blend(packed(palette.accent), packed(palette.dying), ages)
    colours[:2] = packed(palette.background)[0], packed(palette.live)[0]
    return colours


@lru_cache(maxsize=4)
def density_colours(palette: Palette) -> Colours:
    shares = _FAINTEST + (1 - _FAINTEST) * density_shares()
    colours = blend(packed(palette.background), packed(palette.live), shares)
    colours[0] = packed(palette.background)[0]
    return colours


def density_shares() -> NDArray[np.float64]:
    """How crowded each density looks, from 0 to 1."""
    return np.minimum(np.arange(FULL + 1) / FULL / SATURATED_DENSITY, 1) ** 0.6


def see_through(colours: Colours, opacity: float) -> Colours:
    """For laying over a picture: empty cells vanish, and the others get that opacity."""
    faded = colours & np.uint32(0xFFFFFF)
    faded[1:] |= round(FULL * opacity) << 24
    return faded


def tint(colour: str, opacity: float = 1) -> Colours:
    """For laying over a picture: one colour for all but empty cells."""
    return see_through(packed(colour).repeat(FULL + 1), opacity)


def packed(colour: str) -> Colours:
    return np.array([0xFF000000 | int(colour[1:], 16)], np.uint32)


def from_channels(channels: NDArray[np.integer]) -> Colours:
    """Opaque colours from rows of red, green and blue."""
    red, green, blue = channels.astype(np.uint32).T
    colours: Colours = np.uint32(0xFF000000) | red << 16 | green << 8 | blue
    return colours


def to_channels(colours: Colours, *, alpha: bool = False) -> NDArray[np.uint8]:
    """With a last axis for red, green and blue, and perhaps alpha."""
    shifts = (16, 8, 0, 24) if alpha else (16, 8, 0)
    return np.stack([(colours >> bits).astype(np.uint8) for bits in shifts], axis=-1)


def hexadecimal(colour: np.uint32) -> str:
    return f"#{int(colour) & 0xFFFFFF:06x}"


def blend(first: Colours, second: Colours, share: float | NDArray[np.float64]) -> Colours:
    """Colours that lie that share of the way from the first to the second."""
    start, end = (
        colours.view(np.uint8).reshape(-1, 4).astype(float) for colours in (first, second)
    )
    mixed = start + (end - start) * np.reshape(share, (-1, 1))
    channels: NDArray[np.uint8] = mixed.round().astype(np.uint8)
    return channels.view(np.uint32).reshape(-1)
