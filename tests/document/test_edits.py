import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeapp.core.errors import LimitError
from lifeapp.core.rect import Rect
from lifeapp.document import edits
from lifeapp.document.aiming import shift_phase
from lifeapp.document.edits import Clip
from lifeapp.document.soups import random_cells
from lifeapp.rules import LIFE, parse_rule
from tests.pictures import BLOCK, GLIDER, cells, points

PLACES = st.integers(-(10**30), 10**30)
AREAS = st.builds(Rect, PLACES, PLACES, st.integers(1, 40), st.integers(1, 40))


@given(AREAS, st.booleans())
def test_four_turns_come_home(area, clockwise):
    clip = start = Clip(cells("O", area.right - 1, area.y), area)
    for _ in range(4):
        clip = edits.turn(clockwise)(clip, LIFE, 0)
        assert clip.area.intersection(clip.cells.bounds)
    assert clip == start


@pytest.mark.parametrize(
    ("transform", "expected"),
    [
        (edits.flip_x, "..OO\n...O"),
        (edits.flip_y, "....\n....\nO...\nOO.."),
        (edits.turn(clockwise=True), "..OO\n...O"),
        (edits.turn(clockwise=False), "....\n....\nO...\nOO.."),
    ],
)
def test_margins_are_part_of_what_is_turned(transform, expected):
    area = Rect(-7, 3, 4, 4)
    assert transform(Clip(cells("OO\nO.", -7, 3), area), LIFE, 0) == Clip(
        cells(expected, -7, 3), area
    )


def test_a_glider_advanced_four_times_has_moved_and_is_still_held():
    clip = Clip(cells(GLIDER), Rect(0, 0, 3, 3))
    for _ in range(4):
        clip = edits.advance(2**30)(clip, LIFE, 0)
    assert clip == Clip(cells(GLIDER, 1, 1), Rect(0, 0, 4, 4))


def test_an_area_of_any_size_can_be_inverted():
    assert edits.inverted(cells(GLIDER), Rect(0, 0, 10**50, 10**50)).population == 10**100 - 5


def test_figures():
    assert set(edits.rectangle(Rect(0, 0, 4, 3))) == points("OOOO\nO..O\nOOOO")
    assert set(edits.rectangle(Rect(0, 0, 1, 2))) == points("O\nO")
    assert set(edits.ellipse(Rect(0, 0, 7, 5))) == points(
        ".OOOOO.\nO.....O\nO.....O\nO.....O\n.OOOOO."
    )


@given(AREAS)
def test_an_ellipse_is_in_one_piece_and_touches_all_sides(area):
    rim = edits.ellipse(area)
    assert rim.bounds == area
    unreached = set(rim)
    front = [unreached.pop()]
    for x, y in front:
        around = unreached & {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        unreached -= around
        front += around
    assert not unreached


@pytest.mark.parametrize(
    ("symmetry", "images"),
    [
        ("None", lambda x, y: []),
        ("Left and right", lambda x, y: [(-x, y)]),
        ("Top and bottom", lambda x, y: [(x, -y)]),
        ("Both mirrors", lambda x, y: [(-x, y), (x, -y)]),
        ("Half turn", lambda x, y: [(-x, -y)]),
        ("Quarter turn", lambda x, y: [(-y, x)]),
        ("Diagonal", lambda x, y: [(y, x)]),
        ("All eight", lambda x, y: [(-y, x), (y, x)]),
    ],
)
def test_soups_have_their_symmetry_and_density(symmetry, images):
    live = set(random_cells(Rect(-100, -100, 201, 201), 0.3, 1, symmetry))
    assert len(live) / 201**2 == pytest.approx(0.3, abs=0.02)
    assert all(image in live for cell in live for image in images(*cell))


def test_a_soup_too_large_is_refused():
    with pytest.raises(LimitError, match="at random"):
        random_cells(Rect(0, 0, 10**9, 10**9), 0.5, 1)


@pytest.mark.parametrize("marks", ["", "History", "Super"])
def test_a_shift_in_phase_keeps_to_a_flashing_background(marks):
    block = Clip(cells(BLOCK), Rect(0, 0, 2, 2))
    assert shift_phase(1)(block, parse_rule(f"B03/S23{marks}"), 0) == block
