"""Ways of colouring cells by their recent past. Each gives a colour for every tone."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from lifeapp.core.raster import FULL
from lifeapp.core.rule import Rule
from lifeapp.core.tones import DEAD, LIVE, MEMORY
from lifeapp.render.palette import Colours, Palette, blend, packed
from lifeapp.rules.state_kinds import StateKind, state_kind

Colouring = Callable[[Palette], Colours]

_AGES = np.arange(MEMORY + 1)


@lru_cache
def by_age(palette: Palette) -> Colours:
    """Newborn cells have the warning colour, then shade to the live colour and on to the accent."""
    young, grown, old = map(packed, (palette.warning, palette.live, palette.accent))
    maturity = 2 * np.log1p(_AGES) / np.log1p(MEMORY)
    youth, age = blend(young, grown, np.minimum(maturity, 1)), np.maximum(maturity - 1, 0)
    return _table(palette, blend(youth, old, age), packed(palette.background))


@lru_cache
def births_and_deaths(palette: Palette) -> Colours:
    born = blend(packed(palette.live), packed(palette.accent), (_AGES == 0) * 1.0)
    died = blend(packed(palette.background), packed(palette.warning), (_AGES == 0) * 0.35)
    return _table(palette, born, died)


@lru_cache
def trails(palette: Palette) -> Colours:
    fading = 0.5 * (1 - _AGES / MEMORY) ** 1.5
    trail = blend(packed(palette.background), packed(palette.accent), fading)
    return _table(palette, packed(palette.live), trail)


def can_colour(rule: Rule) -> bool:
    """A colouring would hide states that mean more than live, dying or dead."""
    return state_kind(rule) is StateKind.LIVE_OR_DYING


def _table(palette: Palette, live: Colours, dead: Colours) -> Colours:
    colours = np.repeat(packed(palette.background), FULL + 1)
    colours[LIVE + _AGES], colours[DEAD + _AGES] = live, dead
    return colours


#: Each colouring by the name that the settings store. Plain colouring needs no tones.
COLOURINGS: dict[str, Colouring | None] = {
    "Plain": None,
    "By Age": by_age,
    "Births and Deaths": births_and_deaths,
    "Trails": trails,
}
