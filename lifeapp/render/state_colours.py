"""The colour of each state: the rule's own, made legible on the theme's background."""

from colorsys import hls_to_rgb
from functools import lru_cache

import numpy as np

from lifeapp.core.cells import MAX_STATES
from lifeapp.core.rule import Rule
from lifeapp.render.contrast import adapted
from lifeapp.render.palette import (
    DARK,
    Colours,
    Palette,
    blend,
    density_colours,
    fading_colours,
    from_channels,
    packed,
)
from lifeapp.rules.marked.history import OddStatesLive
from lifeapp.rules.state_kinds import StateKind, state_kind

#: The turn of the colour wheel from state to state. No two near states get a like hue.
_HUE_STEP = 0.381966
#: Trails cover far more cells than are live, and must stay behind those.
_TRAIL_STRENGTH = 0.42


def cell_colours(palette: Palette, rule: Rule, shaded: bool = False) -> Colours:
    """The colour for each value of a raster's pixel: a density if `shaded`, or else a state."""
    if shaded:
        return density_colours(palette)
    chosen = rule.appearance.colours
    if chosen or state_kind(rule) is not StateKind.LIVE_OR_DYING:
        plain = rule.unbounded
        return _own_colours(
            palette, chosen, plain.TRAILS if isinstance(plain, OddStatesLive) else ()
        )
    return fading_colours(palette, rule.states)


def ground_of(chosen: tuple[str, ...]) -> Colours:
    """The background for which a rule's colours were chosen."""
    return packed(chosen[0] if chosen and chosen[0] else DARK.background)


@lru_cache(maxsize=32)
def _own_colours(palette: Palette, chosen: tuple[str, ...], trails: tuple[int, ...]) -> Colours:
    hues = (hls_to_rgb(state * _HUE_STEP % 1, 0.55, 0.75) for state in range(MAX_STATES))
    colours = from_channels((255 * np.array(list(hues))).astype(int))
    given = [state for state, colour in enumerate(chosen) if colour]
    colours[given] = [packed(chosen[state])[0] for state in given]
    ground = packed(palette.background)
    # A rule that leaves its live colour to the theme has colours for either background.
    made_for = ground if 1 not in given else ground_of(chosen)
    # A state in the colour of state 0 is meant to look empty.
    colours = np.where(colours == made_for, ground, adapted(colours, made_for, ground))
    colours[list(trails)] = blend(ground, colours[list(trails)], _TRAIL_STRENGTH)
    colours[0] = ground[0]
    if 1 not in given:
        colours[1] = packed(palette.live)[0]
    return colours
