"""Text can be read, and colours that mean different things look different to everyone."""

from itertools import combinations

import numpy as np
import pytest

from lifeapp.core.tones import DEAD, LIVE, MEMORY
from lifeapp.render import colourings
from lifeapp.render.palette import DARK, LIGHT, density_colours, fading_colours
from lifeapp.ui.style import theme

#: On linear RGB: the simulation of Machado, Oliveira and Fernandes (2009) at full severity.
VISIONS = {
    "typical": np.eye(3),
    "protanopia": [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    "deuteranopia": [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.011820, 0.042940, 0.968881],
    ],
    "tritanopia": [
        [1.255528, -0.076749, -0.178779],
        [-0.078411, 0.930809, 0.147602],
        [0.004733, 0.691367, 0.303900],
    ],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
#: WCAG's least contrast for text, and for shapes.
TEXT, SHAPE = 4.5, 3
#: In CIELAB, where about 2 is just noticeable.
DISTINCT = 20


def xyz(colour, vision):
    """Relative to white."""
    number = int(colour[1:], 16) if isinstance(colour, str) else int(colour)
    rgb = np.array([number >> 16 & 255, number >> 8 & 255, number & 255]) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return TO_XYZ @ np.clip(VISIONS[vision] @ linear, 0, 1) / TO_XYZ.sum(axis=1)


def contrast(first, second, vision="typical"):
    low, high = sorted(xyz(colour, vision)[1] for colour in (first, second))
    return (high + 0.05) / (low + 0.05)


def difference(first, second, vision):
    def lab(colour):
        shares = xyz(colour, vision)
        x, y, z = np.where(shares > 0.008856, np.cbrt(shares), 7.787 * shares + 16 / 116)
        return np.array([116 * y, 500 * (x - y), 200 * (y - z)])

    return np.linalg.norm(lab(first) - lab(second))


def test_the_measures_condemn_what_they_should():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    red, green = "#d62728", "#2ca02c"
    assert difference(red, green, "deuteranopia") < DISTINCT < difference(red, green, "typical")


@pytest.mark.parametrize("colours", [theme._LIGHT, theme._DARK], ids=["light", "dark"])
def test_text_stands_out_from_whatever_it_is_written_on(colours):
    grounds = ("surface", "field", "raised", "hover", "chosen")
    pairs = [(ink, ground) for ink in ("text", "muted", "accent") for ground in grounds]
    pairs += [("error", "surface"), ("error", "raised"), ("on_accent", "accent")]
    ratios = {pair: contrast(*(getattr(colours, name) for name in pair)) for pair in pairs}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < TEXT} == {}
    assert contrast("#ffffff", colours.ticked) >= SHAPE


@pytest.mark.parametrize("palette", [LIGHT, DARK], ids=["light", "dark"])
class TestCanvas:
    def test_words_stand_out(self, palette):
        for ink in palette.text, palette.live, palette.accent, palette.warning:
            assert contrast(ink, palette.background) >= TEXT, ink

    @pytest.mark.parametrize("vision", VISIONS)
    def test_a_lone_cell_shows_from_far_out(self, palette, vision):
        empty, faintest = density_colours(palette)[:2]
        assert contrast(empty, faintest, vision) >= SHAPE

    @pytest.mark.parametrize("vision", VISIONS)
    def test_meanings_are_told_apart(self, palette, vision):
        tones = {
            colourings.by_age: [0, LIVE, LIVE + 5, LIVE + MEMORY],
            colourings.births_and_deaths: [0, LIVE, LIVE + 1, DEAD],
            colourings.trails: [0, LIVE, DEAD],
        }
        assert set(tones) == set(filter(None, colourings.COLOURINGS.values()))
        groups = {each.__name__: each(palette)[used] for each, used in tones.items()}
        groups["marks"] = palette.background, palette.live, palette.accent, palette.warning
        groups["states"] = fading_colours(palette, 4)[:4]
        least = {
            name: min(difference(*pair, vision) for pair in combinations(group, 2))
            for name, group in groups.items()
        }
        assert {name: gap for name, gap in least.items() if gap < DISTINCT} == {}
