import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeapp.core.rect import Rect
from lifeapp.render.camera import CLOSEST, FURTHEST, Camera
from lifeapp.render.squares import Squares

GOOGOL = 10**100
SQUARES = Squares()


def test_neighbours_a_googol_away_are_one_cell_apart():
    camera = Camera(Fraction(GOOGOL), Fraction(-GOOGOL), zoom=4, width=200, height=100)
    assert camera.point_of(SQUARES.centre(GOOGOL + 1, -GOOGOL - 1)) == (124, 42)
    assert SQUARES.cell_at(camera.place_at(99, 50)) == (GOOGOL - 1, -GOOGOL)


@given(st.integers(1, 10**1000), st.integers(1, 10**20), st.sampled_from([1, 1.25, 2]))
def test_fitting_shows_all_of_any_pattern(width, height, ratio):
    bounds = Rect(-GOOGOL, 7, width, height)
    camera = Camera(ratio=ratio).fitted(SQUARES.box(bounds))
    seen = SQUARES.cells_in(camera.box)
    assert seen.intersection(bounds) == bounds
    assert seen.width < 40 or seen.width < 2 * width or seen.height < 2 * height
    viewport = SQUARES.viewport(camera)
    assert viewport.width <= 640 * ratio + 2


@pytest.mark.parametrize("ratio", [1, 1.5, 2])
def test_notches_stop_at_whole_device_pixels(ratio):
    camera, sizes = Camera(zoom=math.log2(32 / ratio), ratio=ratio), []
    for _ in range(8):
        camera = camera.stepped(-1)
        sizes.append(2**camera.zoom * ratio)
    assert sizes == pytest.approx([24, 16, 12, 8, 6, 4, 3, 2])


def test_a_hundred_odd_notches_reach_ten_to_the_thousand_and_as_many_return():
    camera, notches = Camera(zoom=4), 0
    while camera.span < 10**1000:
        camera, notches = camera.stepped(-1), notches + 1
    assert notches < 120
    for _ in range(notches):
        camera = camera.stepped(1)
    assert camera.zoom == 4


def test_zoom_has_ends():
    assert Camera().stepped(1000).zoom == CLOSEST
    assert Camera().stepped(-100_000).zoom == FURTHEST


def test_a_glide_keeps_the_point_under_the_pointer_still():
    start = Camera(Fraction(GOOGOL), zoom=1)
    place = start.place_at(30, 400)
    goal = start.zoomed(5).pinned(place, (30, 400))
    assert start.towards(goal, 0.4).point_of(place) == pytest.approx((30, 400))


@pytest.mark.parametrize(
    ("zoom", "label"),
    [
        (7, "128 px/cell"),
        (math.log2(10.6), "11 px/cell"),
        (math.log2(1.5), "1.5 px/cell"),
        (0, "1 px/cell"),
        (-0.02, "1 px/cell"),
        (-2, "4 cells/px"),
        (-12, "4,096 cells/px"),
    ],
)
def test_labels(zoom, label):
    assert Camera(zoom=zoom).label == label
