"""The colours and icons of states, close up and from afar."""

from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from lifeapp import export
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.core.rect import Rect
from lifeapp.render.camera import Camera
from lifeapp.render.colourings import trails
from lifeapp.render.contrast import contrast
from lifeapp.render.palette import DARK, LIGHT, hexadecimal
from lifeapp.render.picture import render_view
from lifeapp.render.state_colours import cell_colours
from lifeapp.rules import parse_rule, read_table
from tests.small_table import MARCH

PAIR = Cells.of({(0, 0, 0): 1, (1, 0, 0): 2})
THEMES = pytest.mark.parametrize("palette", [LIGHT, DARK], ids=["light", "dark"])


def rgb(colour):
    return tuple(bytes.fromhex(hexadecimal(colour)[1:]))


def colours_in(image):
    return {tuple(pixel[:3]) for pixel in np.reshape(image, (-1, np.shape(image)[-1])).tolist()}


@THEMES
def test_colours_made_for_black_stay_legible_and_distinct(palette):
    given = ["255 255 255", "255 255 0", "0 0 128", "0 255 0", "20 20 20", "255 0 0"]
    lines = "\n".join(f"{state} {colour}" for state, colour in enumerate(given, 1))
    text = MARCH.replace("n_states:3", "n_states:7").replace("1 255 0 0\n2 255 255 255", lines)
    colours = cell_colours(palette, read_table(text))[:7]
    assert hexadecimal(colours[0]) == palette.background and rgb(colours[6]) == (255, 0, 0)
    assert (contrast(colours[1:], colours[:1]) >= [10, 2.2, 1.4, 2.2, 1.4, 2.2]).all()
    gaps = (np.abs(np.subtract(rgb(a), rgb(b))).sum() for a, b in combinations(colours, 2))
    assert min(gaps) > 50


def test_a_table_without_colours_gets_one_for_each_state():
    text = MARCH.partition("@NAMES")[0].replace("n_states:3", "n_states:20")
    assert len(set(cell_colours(DARK, read_table(text))[:20].tolist())) == 20


@THEMES
def test_large_cells_show_icons_and_small_ones_colours(palette):
    pattern = Pattern(PAIR, read_table(MARCH))
    empty, walker, wall = map(rgb, cell_colours(palette, pattern.rule)[:3])
    close = render_view(pattern, Camera(1, 0, 5, 64, 64), palette)
    places = (48, 16), (48, 48), (33, 1), (16, 16)
    assert [tuple(close[place][:3]) for place in places] == [walker, wall, empty, empty]
    far = render_view(pattern, Camera(1, 0, 2, 64, 64), palette)
    assert colours_in(far) == {empty, walker, wall}


@pytest.mark.parametrize(("side", "zoom"), [(64, -2), (2**20, -16)])
def test_a_live_cell_shows_in_its_envelope_from_afar(side, zoom):
    rule, trail = parse_rule("LifeHistory"), Bitmap.filled(Rect(0, 0, side, side))
    cells = Cells().painted(trail, 2).painted(Bitmap.of([(7, 7)]), 1)
    image = render_view(Pattern(cells, rule), Camera(0, 0, zoom, 64, 64), DARK)
    assert colours_in(image) == set(map(rgb, cell_colours(DARK, rule)[:3]))


def test_a_tables_states_keep_their_colours_from_afar():
    rule, block = read_table(MARCH), Bitmap.filled(Rect(0, 0, 16, 16))
    cells = Cells().painted(block, 1).painted(block.moved(16, 0), 2)
    image = render_view(Pattern(cells, rule), Camera(0, 0, -2, 64, 64), LIGHT)
    assert colours_in(image) == set(map(rgb, cell_colours(LIGHT, rule)[:3]))


@pytest.mark.parametrize("name", ["a.png", "a.gif"])
@pytest.mark.parametrize("icons", [True, False])
def test_pictures_have_the_rules_colours_whatever_the_colouring(tmp_path, name, icons):
    pattern = Pattern(PAIR, read_table(MARCH))
    request = export.Request(
        pattern, DARK, False, trails, cell_size=20, animated=name == "a.gif", frames=2, icons=icons
    )
    export.save(export.plan(request), tmp_path / name)
    seen = colours_in(np.asarray(Image.open(tmp_path / name).convert("RGB")))
    assert seen >= set(map(rgb, cell_colours(DARK, pattern.rule)[:3]))
    assert (len(seen) > 3) == icons


def test_a_drawing_holds_each_icon_once(tmp_path):
    pattern = Pattern(PAIR | PAIR.moved(0, 1), read_table(MARCH))
    export.save(export.plan(export.Request(pattern, cell_size=20)), tmp_path / "a.svg")
    svg = ElementTree.parse(tmp_path / "a.svg")
    assert [image.get("id") for image in svg.findall(".//{*}image")] == ["state1", "state2"]
    uses = [(use.get("href"), float(use.get("x"))) for use in svg.findall(".//{*}use")]
    assert uses == [("#state1", uses[0][1]), ("#state2", uses[0][1] + 20)] * 2
