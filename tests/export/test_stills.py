import base64
import io
import math
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw

import lifeapp
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LimitError
from lifeapp.core.progress import Cancelled
from lifeapp.core.rect import Rect
from lifeapp.export import Request, plan, preview, save, still
from lifeapp.render.colourings import births_and_deaths
from lifeapp.render.palette import DARK, LIGHT
from tests.export.looking import squares_in, where
from tests.pictures import GLIDER, points

SVG = "{http://www.w3.org/2000/svg}"


def under(rule, rle="bo$2bo$3o!"):
    return lifeapp.parse(f"x = 0, y = 0, rule = {rule}\n{rle}")


def pixels(pattern, **options):
    return np.asarray(still(plan(Request(pattern, **options))).convert("RGB"))


def drawing(tmp_path, pattern, **options):
    save(plan(Request(pattern, **options)), tmp_path / "a.svg")
    return ElementTree.parse(tmp_path / "a.svg").getroot()


@pytest.mark.parametrize("far", [0, -(10**40)])
@pytest.mark.parametrize("palette", [LIGHT, DARK])
def test_a_glider_is_large_enough_to_see(palette, far):
    glider = under("Life")
    picture = pixels(replace(glider, cells=glider.cells.moved(far, far)), palette=palette)
    assert picture.shape == (240, 240, 3)
    assert squares_in(picture, 40, palette.live) == points(GLIDER)
    assert where(picture, palette.background)[5, 5]


@pytest.mark.parametrize(
    ("rule", "area"), [("B3/S23", 1), ("B2/S34H", 2 / math.sqrt(3)), ("B4/S345L", math.sqrt(3))]
)
def test_cells_have_their_own_shape_in_both_formats(tmp_path, rule, area):
    painted = where(pixels(under(rule), grid=False), LIGHT.live)
    assert painted.sum() == pytest.approx(5 * area * 40**2, rel=0.01)

    svg = drawing(tmp_path, under(rule), grid=False)
    (path,) = svg.iter(f"{SVG}path")
    traced = Image.new("1", (int(svg.get("width")), int(svg.get("height"))))
    for polygon in path.get("d").split("z")[:-1]:
        steps = np.array(re.findall(r"-?[\d.]+", polygon), float).reshape(-1, 2)
        ImageDraw.Draw(traced).polygon(steps.cumsum(axis=0).ravel().tolist(), 1)
    assert path.get("fill") == LIGHT.live
    assert (np.asarray(traced) != painted).sum() < 0.07 * painted.sum()


def test_dying_cells_fade():
    picture = pixels(under("345/2/4", "A.B.C!"))
    colours = LIGHT.live, LIGHT.accent, LIGHT.dying
    assert [np.nonzero(where(picture, each))[1].min() for each in colours] == [61, 141, 221]


def test_every_one_of_256_states_keeps_its_colour():
    states = Cells.of({(state % 16, state // 16, 0): state for state in range(256)})
    picture = pixels(replace(under("/2/256"), cells=states))
    assert len(squares_in(picture, 40, LIGHT.live)) == 1
    assert where(picture, LIGHT.accent).any() and where(picture, LIGHT.dying).any()


@pytest.mark.parametrize(("edges", "colour"), [("T12,8", LIGHT.accent), ("P12,8", LIGHT.text)])
def test_a_bounded_grid_shows_its_edge(tmp_path, edges, colour):
    pattern = under(f"B3/S23:{edges}")
    ys, xs = np.nonzero(where(pixels(pattern, cell_size=10), colour))
    assert (np.ptp(xs), np.ptp(ys)) == (120, 80)
    assert colour in [path.get("stroke") for path in drawing(tmp_path, pattern).iter(f"{SVG}path")]


def test_a_line_shows_its_history():
    universe = lifeapp.Universe(under("W90", "o!"))
    universe.step(15)
    odd = {(15 - n + 2 * k, n) for n in range(16) for k in range(n + 1) if math.comb(n, k) % 2}
    assert squares_in(pixels(universe.pattern, cell_size=20), 20) == odd


def test_a_selection_leaves_out_the_rest():
    picture = pixels(under("Life", "2ob2o$2ob2o!"), selection=Rect(0, 0, 3, 2))
    assert squares_in(picture, 40) == points("OO\nOO")


@pytest.mark.parametrize("selection", [None, Rect(-3, -3, 9, 9)])
def test_a_colouring_knows_the_past(selection):
    past = under("Life", "3o!")
    universe = lifeapp.Universe(past)
    universe.step(101)
    picture = pixels(universe.pattern, past=past, colouring=births_and_deaths, selection=selection)
    assert squares_in(picture, 40, LIGHT.accent) == {(0, 0), (0, 2)}
    assert squares_in(picture, 40, LIGHT.live) == {(0, 0)}


def test_a_vast_pattern_is_shaded_by_density(tmp_path):
    side = 10**30
    cells = Cells.flat(Bitmap.filled(Rect(0, 0, side, side)) | Bitmap.of([(2 * side, 0)]))
    pattern = replace(under("Life"), cells=cells)
    picture = pixels(pattern)
    assert 1200 <= picture.shape[1] <= 2400
    last = np.nonzero(~where(picture, LIGHT.background))[1].max()
    assert where(picture, LIGHT.live).mean() > 0.3 and not where(picture, LIGHT.live)[:, last].any()
    assert last > 0.9 * picture.shape[1]

    (image,) = drawing(tmp_path, pattern).iter(f"{SVG}image")
    held = Image.open(io.BytesIO(base64.b64decode(image.get("href").partition(",")[2])))
    assert (np.asarray(held.convert("RGB")) == picture).all()
    with pytest.raises(LimitError, match="automatic cell size would fit"):
        plan(Request(pattern, cell_size=1))


def test_the_size_that_is_offered_is_the_largest_that_fits():
    gun = lifeapp.load("gosper-glider-gun")
    with pytest.raises(LimitError) as refusal:
        plan(Request(gun, cell_size=10**6))
    size, *sides = re.search(r"of (\d+) would fit, at (.+) × (.+)\.", str(refusal.value)).groups()
    take = plan(Request(gun, cell_size=int(size)))
    assert [f"{side:,}" for side in take.camera.device_size] == sides
    assert preview(take, 300, 300).getpixel((0, 0)) != ImageColor.getrgb(LIGHT.live)
    with pytest.raises(LimitError):
        plan(Request(gun, cell_size=int(size) + 1))


def test_markup_stays_text(tmp_path):
    name, comment = "</title><script>&amp;", "]]><b a='\"'>\x00\x1b\udc80é"
    svg = drawing(tmp_path, replace(under("Life"), name=name, description=comment))
    assert svg.findtext(f"{SVG}title") == name
    assert svg.findtext(f"{SVG}desc") == "]]><b a='\"'>é"


@pytest.mark.parametrize("name", ["a.png", "a.svg", "a.gif"])
def test_cancelling_at_the_last_moment_keeps_the_old_file(tmp_path, name):
    def cancel(fraction):
        if fraction > 0.6:
            raise Cancelled

    (path := tmp_path / name).write_text("old")
    with pytest.raises(Cancelled):
        save(plan(Request(under("Life"), animated=name == "a.gif")), path, cancel)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
