import pytest
from PySide6.QtGui import QGuiApplication

from lifeapp import formats
from lifeapp.core.rect import Rect
from tests.ui.driver import Driver
from tests.ui.hand import Hand

HEXAGONS, TRIANGLES = "B2/S34H", "B456/S34L"


@pytest.fixture
def hand(user, qtbot):
    return Hand(user.canvas, qtbot)


@pytest.fixture
def enter(user, hand):
    def enter(rule, *cells):
        user.press("R")
        user.type(rule)
        user.press("Return")
        user.pattern()
        hand.settle()
        for cell in cells:
            hand.drag(cell)
        return user.pattern()

    return enter


@pytest.mark.parametrize("rule", [HEXAGONS, TRIANGLES, "W30", "W45", "/2/3", "B3/S23:K12*,12"])
def test_a_world_is_drawn_in_explained_played_stepped_back_and_saved(user, enter, rule, tmp_path):
    cells = {(1, 1), (2, 1), (2, 2), (1, 2), (3, 1)}
    drawn = enter(rule, *cells)
    assert set(drawn) == cells
    user.press("C", "E", "Space")
    user.wait(lambda: user.frame.generation == 1)
    assert user.pattern().cells != drawn.cells and user.frame.tones and user.frame.next_step
    user.canvas.grab()
    user.press("B")
    user.wait(lambda: user.frame.generation == 0)
    user.press("Ctrl+S")
    user.pick_file(tmp_path / "saved")
    user.wait(lambda: not user.frame.modified)
    user.wait(lambda: any(text.startswith("Saved") for text in user.notices.texts))
    assert ("Golly" in user.notice()) == (rule in ("W45", TRIANGLES))
    saved = formats.read(tmp_path / "saved.rle").pattern
    assert (saved.cells, saved.rule) == (drawn.cells, drawn.rule)


@pytest.mark.parametrize("rule", ["B1/S12L", "W45:T20,0", "345/2/4H:C8,8"])
def test_a_world_is_recovered(user, enter, launch, qtbot, rule):
    enter(rule, (1, 0), (2, 0), (2, 1))
    user.press("Space")
    user.wait(lambda: user.frame.generation == 1)
    left = user.pattern()
    user.window.close()
    again = Driver(launch(), qtbot)
    again.wait(lambda: again.frame.population > 0)
    assert again.pattern() == left


def test_cubes_are_saved_in_their_own_format(user, enter, tmp_path):
    enter("3D4,5/5", (0, 0))
    user.press("Ctrl+S")
    user.pick_file(tmp_path / "saved")
    user.wait((tmp_path / "saved.rle3").exists)


@pytest.mark.parametrize("rule", [HEXAGONS, TRIANGLES])
def test_six_turns_come_home(user, enter, rule):
    drawn = enter(rule, (1, 0), (2, 0), (3, 0), (3, 1))
    user.press("Ctrl+A")
    seen = set()
    for _ in range(6):
        user.press(">")
        seen.add(user.pattern().cells)
    assert len(seen) == 6 and user.pattern().cells == drawn.cells
    user.wait(lambda: user.selection.area == drawn.bounds)


def test_a_triangle_keeps_its_orientation(user, hand, enter):
    enter(TRIANGLES, (1, 0))
    user.press("Ctrl+A", "Alt+Right", "Alt+Down")
    (moved,) = user.pattern()
    user.wait(lambda: user.selection.area == Rect(*moved, 1, 1))
    hand.drag(moved, (moved[0] - 3, moved[1]))
    user.pattern()
    user.press("Ctrl+C", "Ctrl+K")
    for target in (-4, -3), (-5, -2), (4, -2):
        user.pattern()
        user.press("Ctrl+V")
        user.wait(lambda: user.tools.stamp.floating)
        hand.drag(target)
    assert [sum(cell) % 2 for cell in user.pattern()] == [1] * 4


def test_the_outside_of_a_grid_is_shaded_and_cannot_be_drawn_on(user, hand, enter):
    enter("B3/S23:P6,6")
    hand.drag((0, 0), (6, 0))
    assert set(user.pattern()) == {(0, 0), (1, 0), (2, 0)}
    assert hand.colour_at((-5, -1)) != hand.colour_at((-2, -1))


@pytest.mark.parametrize(
    ("rule", "bounds", "slices"),
    [
        ("B3/S23:T150,40", Rect(-75, -20, 150, 40), 1),
        ("B3/S23:T30,0", Rect(-15, -48, 30, 96), 1),
        ("3D4,5/5", Rect(-8, -8, 16, 16), 16),
    ],
)
def test_a_soup_fills_its_world_and_is_in_view(user, hand, enter, rule, bounds, slices):
    enter(rule)
    user.press("Ctrl+Shift+R")
    soup = user.pattern()
    hand.settle()
    assert (soup.bounds, len(soup.cells.layers)) == (bounds, slices)
    assert user.canvas.visible_cells().intersection(bounds) == bounds


def test_a_one_dimensional_soup_is_one_row_with_room_below(user, hand, enter):
    enter("W45")
    user.press("Ctrl+Shift+R")
    assert user.pattern().bounds.height == 1
    hand.settle()
    view = user.canvas.visible_cells()
    assert view.bottom > -2 * view.y > 0


def test_a_state_to_draw_is_offered_only_when_there_is_a_choice(user, hand, enter):
    assert not user.shows("State to draw")
    enter("345/2/4")
    user.press("Shift+S", "Shift+S")
    hand.drag((0, 0))
    assert user.pattern().cells.state_at(0, 0) == 3 and user.shows("State to draw")
    assert enter("Life", (1, 1)).cells.state_at(1, 1) == 1 and not user.shows("State to draw")


def test_a_paste_from_another_world_says_so(user, enter):
    enter(HEXAGONS)
    QGuiApplication.clipboard().setText("x = 3, y = 1, rule = B3/S23\n3o!")
    user.press("Ctrl+V")
    user.wait(lambda: "made for Life, in another world (Squares)" in user.notice())
