import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from PIL import Image

import lifeapp
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LimitError
from lifeapp.core.motion import Motion
from lifeapp.export import Request, plan, save, still
from lifeapp.render.camera import Camera
from lifeapp.render.colourings import trails
from lifeapp.render.palette import LIGHT
from tests.export.looking import cornered, frames_of, life, squares_in, where

GLIDER = lifeapp.load("glider")


@pytest.fixture
def film(tmp_path):
    def film(take):
        save(take, tmp_path / "a.gif")
        return frames_of(tmp_path / "a.gif")

    return film


def planned(pattern, **options):
    return plan(Request(pattern, **{"animated": True, "cell_size": 12} | options))


def assert_seamless(film, take, period):
    """Played on for a second period, it gives the same pixels again."""
    assert take.loops
    frames = film(replace(take, ages=[*take.ages, *(age + period for age in take.ages)]))
    assert np.array_equal(frames[: len(take.ages)], frames[len(take.ages) :])


@pytest.mark.parametrize(
    ("name", "period"),
    [
        ("block", 1),
        ("blinker", 2),
        ("pulsar", 3),
        ("pentadecathlon", 15),
        ("glider", 4),
        ("lwss", 4),
    ],
)
def test_a_loop_holds_each_phase_whole(film, tmp_path, name, period):
    pattern = lifeapp.load(name)
    take = planned(pattern)
    phases = [cornered(life(pattern, age)) for age in range(period)]
    assert [squares_in(frame, 12) for frame in film(take)] == phases
    with Image.open(tmp_path / "a.gif") as image:
        assert image.info["loop"] == 0 and image.info["duration"] >= 50
    assert_seamless(film, take, period)


def test_the_grid_passes_a_followed_glider_evenly(film):
    lines = [
        np.flatnonzero(where(f, LIGHT.major_grid)[:10].all(axis=0)) for f in film(planned(GLIDER))
    ]
    assert all(set(np.diff(each)) == {12} for each in lines)
    assert [(each[0] - lines[0][0]) % 12 for each in lines] == [0, 9, 6, 3]


@pytest.mark.parametrize(
    ("name", "period", "options"),
    [
        ("gosper-glider-gun", 30, {}),
        ("gosper-glider-gun", 30, {"colouring": trails}),
        ("glider", 4, {"colouring": trails}),
        ("glider", 12, {"step": 3}),
    ],
)
def test_other_loops(film, name, period, options):
    take = planned(lifeapp.load(name), cell_size=5, **options)
    assert len(take.ages) == period // options.get("step", 1)
    assert_seamless(film, take, period)


@pytest.mark.parametrize(
    ("name", "rule", "period"),
    [
        ("blinker", "LifeHistory", 2),
        ("glider", "LifeHistory", 4),
        ("pentadecathlon", "LifeSuper", 15),
    ],
)
def test_a_loop_waits_for_the_envelope(film, name, rule, period):
    take = planned(lifeapp.Universe(lifeapp.load(name), rule).pattern, cell_size=5)
    assert_seamless(film, take, period)


def test_marks_alone_make_a_picture(film):
    (frame, *_) = film(planned(lifeapp.parse("x = 3, y = 1, rule = LifeHistory\n3D!"), grid=False))
    assert not where(frame, LIGHT.background).all()


def test_a_glider_goes_all_the_way_round_a_torus(film):
    take = planned(lifeapp.Universe(GLIDER, "B3/S23:T8,6").pattern)
    assert len(take.ages) == 4 * 24
    assert_seamless(film, take, 4 * 24)


def test_a_followed_view_loops_although_the_whole_does_not(film):
    both = replace(GLIDER, cells=GLIDER.cells | lifeapp.load("block").cells.moved(-50, 0))
    view = Camera(Fraction(1), Fraction(1), 4, 160, 120)
    take = planned(both, view=view, follow=Motion(4, (1, 1)), cell_size=None)
    assert [squares_in(f, 16) for f in film(take)] == [cornered(life(GLIDER, n)) for n in range(4)]
    assert_seamless(film, take, 4)


def test_a_view_does_not_loop_if_something_is_about_to_enter():
    both = replace(GLIDER, cells=GLIDER.cells.moved(-20, -20) | lifeapp.load("blinker").cells)
    assert not planned(both, view=Camera(zoom=4, width=160, height=120)).loops


def test_a_run_holds_all_that_happens(film):
    pattern = lifeapp.load("r-pentomino")
    frames = film(planned(pattern, cell_size=3))
    assert len(frames) == 150
    assert squares_in(frames[-1], 3) == cornered(life(pattern, 149))


def test_frames_that_are_alike_are_all_kept(film):
    frames = film(planned(lifeapp.load("diehard"), cell_size=3))
    assert [where(frame, LIGHT.live).any() for frame in frames] == [True] * 130 + [False] * 20
    assert len(film(planned(lifeapp.load("block"), frames=7))) == 7


def test_more_colours_than_a_gif_holds_stay_close(film):
    states = Cells.of({(state % 16, state // 16, 0): state for state in range(256)})
    pattern = replace(lifeapp.Universe(GLIDER, "/2/256H").pattern, cells=states)
    take = planned(pattern, frames=2)
    exact = still(replace(take, ages=[1]))
    assert exact.mode == "RGB"
    assert np.abs(film(take)[1] - np.asarray(exact, int)).mean() < 2


def test_too_many_frames_are_refused_before_any_is_run():
    with pytest.raises(LimitError, match="2,500 would fit"):
        planned(lifeapp.load("acorn"), frames=10**30)


def test_the_size_that_is_offered_allows_for_growth_and_for_the_frames():
    pattern = lifeapp.load("r-pentomino")
    with pytest.raises(LimitError) as refusal:
        planned(pattern, cell_size=10**6)
    size = int(re.search(r"size of (\d+) would fit", str(refusal.value))[1])
    assert len(planned(pattern, cell_size=size).ages) == 150
    with pytest.raises(LimitError):
        planned(pattern, cell_size=size + 1)


def test_a_line_grows_within_its_ring(film):
    frames = film(planned(lifeapp.parse("x = 1, y = 1, rule = W170:T8,0\no!"), frames=12))
    assert [len(squares_in(frame, 12)) for frame in frames] == list(range(1, 13))
    assert {x for x, _ in squares_in(frames[-1], 12)} == set(range(8))
