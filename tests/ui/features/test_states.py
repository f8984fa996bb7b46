"""Drawing, filling, pasting and explaining in rules of many states."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication

from lifeapp.core.rect import Rect
from lifeapp.render.palette import hexadecimal
from lifeapp.render.state_colours import cell_colours
from lifeapp.ui.features.view.explanation import Explanation
from tests.ui.hand import Hand


@pytest.fixture
def hand(user, qtbot):
    return Hand(user.canvas, qtbot)


def load(user, hand, rule, runs):
    user.load(f"x = 0, y = 0, rule = {rule}\n{runs}!")
    hand.settle()


def states(user):
    return {cell[:2]: state for cell, state in user.pattern().cells.states()}


def test_states_are_chosen_by_click_key_and_dropper_and_filled(user, hand):
    assert not user.shows("state-palette")
    load(user, hand, "WireWorld", "3C$C.C$3C")
    palette = user.find("State to draw")
    user.click(palette.viewport(), palette.visualItemRect(palette.item(2)).center())
    hand.drag((4, 0))
    user.press("0")
    hand.drag((2, 2))
    user.click("Fill")
    user.press("1")
    hand.drag((1, 1))
    assert [states(user).get(cell) for cell in [(4, 0), (2, 2), (1, 1)]] == [2, None, 1]
    hand.settle()
    user.click("Dropper")
    hand.drag((4, 0))
    assert (palette.currentRow(), user.tools.name) == (2, "fill")
    hand.drag((0, 0))
    assert sorted(states(user).values()) == [1] + [2] * 8
    hand.drag((5, 1))
    user.wait(lambda: "open" in user.notice())
    user.press("Ctrl+Z")
    assert sorted(states(user).values()) == [1, 2] + [3] * 7
    user.click("Return to Life")
    user.pattern()
    assert user.canvas.pen_state == 1 and not user.shows("state-palette")


def test_the_envelope_is_kept_cleared_and_dropped(user, hand):
    user.load("3o!")
    user.press("Shift+H", "Space", "C")
    user.wait(lambda: user.frame.generation == 1)
    hand.settle()
    assert (user.frame.population, states(user)[0, 0]) == (3, 2)
    trail = cell_colours(user.canvas.colours, user.frame.rule)[2]
    assert hand.colour_at((0, 0)) == hexadecimal(trail)
    user.press("4")
    hand.drag((3, 0))
    user.click("Clear the Envelope")
    assert sorted(states(user).values()) == [1, 1, 1, 4]
    user.press("Shift+H")
    assert (str(user.pattern().rule), sorted(states(user).values())) == ("B3/S23", [1, 1, 1])
    assert "Dropped the mark" in user.notice()


def test_marks_alone_can_be_copied_and_pasted(user, hand):
    load(user, hand, "LifeHistory", "DF")
    user.press("Ctrl+C", "Ctrl+V")
    user.wait(lambda: user.tools.stamp.floating)
    hand.drag((1, 2))
    assert states(user) == {(0, 0): 4, (1, 0): 6, (0, 2): 4, (1, 2): 6}


def test_marks_alone_are_saved_to_my_patterns(user, hand, tmp_path):
    load(user, hand, "LifeHistory", "DF")
    user.press("Ctrl+D")
    user.dialog()
    user.type("Conway's marks")
    user.press("Return")
    user.wait(lambda: any(tmp_path.rglob("conways-marks.rle")))


def test_a_pasted_trail_covers_nothing(user, hand):
    load(user, hand, "LifeHistory", "A2$A.A")
    QGuiApplication.clipboard().setText("x = 3, y = 1, rule = LifeHistory\n2BD!")
    user.press("Ctrl+V")
    user.wait(lambda: user.tools.stamp.floating)
    hand.drag((1, 2))
    assert [states(user)[x, 2] for x in range(3)] == [1, 2, 4]


@pytest.mark.parametrize(
    ("source", "switches", "kept"),
    [("LifeHistory", False, [1, 1]), ("WireWorld", False, [1] * 3), ("WireWorld", True, [1, 2, 3])],
)
def test_a_paste_keeps_what_makes_sense_in_the_rule(user, source, switches, kept):
    QGuiApplication.clipboard().setText(f"x = 3, y = 1, rule = {source}\nABC!")
    user.press("Ctrl+V")
    user.wait(lambda: user.tools.stamp.floating)
    user.canvas.grab()
    if switches:
        user.click(user.offer("Switch Rule"))
        user.pattern()
    user.press("Return")
    assert sorted(states(user).values()) == kept


def test_a_random_fill_can_use_every_state(user, hand):
    load(user, hand, "WireWorld", "C")
    user.selection.set(Rect(0, 0, 20, 20))
    user.press("3", "Ctrl+5")
    assert set(states(user).values()) == {3}
    user.choose("fill-with")
    user.dialog()
    user.find("States").setCurrentIndex(1)
    user.press("Return")
    assert set(states(user).values()) == {1, 2, 3} and 150 < len(states(user)) < 250


@pytest.mark.parametrize(
    "rule", ["LifeSuper", "LifeInvestigator", "JvN29", "R2,C3,M1,S2..9,B2..4,NM"]
)
def test_each_family_is_explained_and_steps_back(user, hand, rule):
    load(user, hand, rule, "3A$.B")
    start = user.pattern()
    user.press("E", "Shift+N")
    hand.move((1, 0))
    user.wait(lambda: hand.settle() or user.frame.next_step is not None)
    user.canvas.grab()
    (explanation,) = (each for _, each in user.canvas.overlays if isinstance(each, Explanation))
    assert explanation.said
    assert user.context.actions["neighbour-counts"].isEnabled() == (rule == "LifeSuper")
    user.press("Space")
    user.wait(lambda: user.frame.generation == 1)
    assert user.pattern().cells != start.cells
    user.press("B")
    user.wait(lambda: user.pattern() == start)


def test_the_picker_ticks_letters_and_keeps_marks_through_edits(user):
    def rule():
        return str(user.pattern().rule)

    user.press("R")
    user.click("Tell arrangements apart", QPoint(8, 8))
    user.click("Born with 2a")
    user.click("Born with 3i")
    assert rule() == "B2a3-i/S23"
    user.click("Survives with")
    user.click("Survives with 2")
    user.find("Marks").setFocus()
    user.press("Down")
    user.click("Survives with 4z")
    assert rule() == "B2a3-i/S34zHistory"
    user.click("Hexagons")
    user.click("Born with 2o")
    assert rule() == "B2-o/S34HHistory"


def test_the_picker_edits_larger_than_life(user):
    user.press("R")
    user.type("R5,C0,M1,S34..58,B34..45,NM")
    for name in "Range", "Born up to":
        user.find(name).stepUp()
    assert str(user.pattern().rule) == "R6,C0,M1,S34..58,B34..46,NM"
