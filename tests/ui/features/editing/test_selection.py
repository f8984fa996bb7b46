import pytest

from lifeapp.core.rect import Rect
from tests.pictures import GLIDER, points
from tests.ui.hand import SHIFT

BYSTANDER = {(6, 1)}


@pytest.fixture(autouse=True)
def selected_glider(user, hand):
    user.load("#CXRLE Pos=0,0\nx = 7, y = 3\nbo$2bo3bo$3o!")
    hand.drag((0, 0), (2, 2), keys=SHIFT)


def test_dragging_moves_and_undo_brings_the_selection_back(user, hand, canvas):
    hand.drag((1, 1), (-2, 3), (-4, 5))
    assert set(user.pattern()) == points(GLIDER, -5, 4) | BYSTANDER
    assert (user.selection.area, user.frame.undo_name) == (Rect(-5, 4, 3, 3), "Move")
    user.press("Ctrl+Z")
    user.wait(lambda: user.selection.area == Rect(0, 0, 3, 3))
    assert set(user.pattern()) == points(GLIDER) | BYSTANDER
    user.press("Ctrl+Y")
    user.wait(lambda: user.selection.area == Rect(-5, 4, 3, 3))


def test_nudging_across_other_cells_leaves_them_be(user):
    user.press(*["Alt+Right"] * 9, "Alt+Up")
    assert set(user.pattern()) == points(GLIDER, 9, -1) | BYSTANDER


def test_four_turns_come_home_over_other_cells(user, hand, canvas):
    hand.drag((0, -7), (3, 9), keys=SHIFT)
    user.press(">", ">", ">", ">")
    assert set(user.pattern()) == points(GLIDER) | BYSTANDER
    assert user.selection.area == Rect(0, -7, 4, 17)


@pytest.mark.parametrize(
    ("key", "name", "expected"),
    [
        ("X", "Flip Left to Right", ".O.\nO.....O\nOOO"),
        ("Y", "Flip Top to Bottom", "OOO\n..O...O\n.O."),
        (">", "Rotate Right", "O..\nO.O...O\nOO."),
        ("<", "Rotate Left", ".OO\nO.O...O\n..O"),
        ("Del", "Clear Inside", "...\n......O"),
        ("Backspace", "Clear Inside", "...\n......O"),
        ("Shift+Del", "Clear Outside", GLIDER),
        ("Shift+I", "Invert", "O.O\nOO....O"),
        ("Ctrl+Space", "Advance Alone", "...\nO.O...O\n.OO\n.O."),
    ],
)
def test_keys(user, key, name, expected):
    user.press(key)
    assert set(user.pattern()) == points(expected)
    assert (user.frame.undo_name, user.frame.generation) == (name, 0)


def test_all_and_none(user, canvas):
    user.press("Ctrl+A")
    user.pattern()
    assert user.selection.area == Rect(0, 0, 7, 3)
    user.press("Ctrl+K")
    assert user.selection.area is None


def test_a_click_inside_still_draws(user, hand):
    hand.drag((0, 0))
    assert (0, 0) in user.pattern()


def test_the_select_tool_needs_no_shift_and_its_click_deselects(user, hand, canvas):
    user.press("F4")
    hand.drag((8, 4), (5, 0))
    assert user.selection.area == Rect(5, 0, 4, 5)
    hand.drag((-3, -3))
    assert user.selection.area is None


def test_escape_ends_a_drag_then_play_then_the_selection(user, hand, canvas):
    hand.press((1, 1))
    hand.move((5, 5))
    user.press("Esc")
    hand.release((5, 5))
    assert set(user.pattern()) == points(GLIDER) | BYSTANDER
    user.press("Return", "Esc")
    assert user.selection.area and not canvas.session.playing
    user.press("Esc")
    assert user.selection.area is None


def test_random_fill_repeats_with_its_seed_and_keeps_its_recipe(user, hand):
    hand.drag((-10, -10), (9, 9), keys=SHIFT)
    soups = []
    for _ in range(2):
        user.choose("fill-with")
        user.dialog()
        user.find("Density").setValue(20)
        user.find("Symmetry").setCurrentText("Half turn")
        user.find("Seed").setValue(5)
        user.press("Return")
        soups.append(set(user.pattern()))
    user.press("Ctrl+5")
    fresh = set(user.pattern())
    assert soups[0] == soups[1] != fresh
    assert fresh == {(-1 - x, -1 - y) for x, y in fresh}
    assert 20 < len(fresh) < 150


def test_a_fill_too_large_is_refused_and_changes_nothing(user, canvas):
    user.selection.set(Rect(0, 0, 10**9, 10**9))
    user.press("Ctrl+5")
    assert len(user.pattern()) == 6
    assert "at random" in user.notice()


@pytest.mark.parametrize("key", ["Ctrl+I", "Ctrl+G", "R"])
def test_a_dialog_or_pop_up_that_opens_during_a_stroke_ends_it(user, hand, canvas, key):
    hand.press((-5, -5))
    user.press(key)
    user.wait(lambda: not canvas.dragging, timeout=1000)
    user.press("Esc")
    assert (-5, -5) in user.pattern()
