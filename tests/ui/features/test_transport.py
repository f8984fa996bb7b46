import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

GLIDER = "bo$2bo$3o!"
R_PENTOMINO = "b2o$2o$bo!"


def go_to(user, text):
    user.press("Ctrl+G")
    dialog = user.dialog()
    user.type(text)
    user.press("Return")
    return dialog


def test_keys_step_forwards_and_back_and_reset(user):
    user.load(GLIDER)
    start = set(user.pattern())
    user.press(*["Space"] * 5, "B")
    user.wait(lambda: user.frame.generation == 4)
    assert set(user.pattern()) == {(x + 1, y + 1) for x, y in start}
    assert user.find("Generation").value == "4"
    user.press("Ctrl+R")
    assert set(user.pattern()) == start


def test_holding_the_back_button_runs_backwards(user):
    user.load(GLIDER)
    user.press(*["Space"] * 4)
    user.wait(lambda: user.frame.generation == 4)
    QTest.mousePress(user.find("back"), Qt.MouseButton.LeftButton)
    user.wait(lambda: user.frame.generation == 0)
    QTest.mouseRelease(user.find("back"), Qt.MouseButton.LeftButton)
    user.wait(user.canvas.hasFocus)


def test_play_by_button_and_pause_by_key(user):
    user.load(GLIDER)
    user.click("Play")
    user.wait(lambda: user.find("Running at").value.endswith("gen/s"))
    assert user.shows("Pause")
    user.press("Return")
    assert not user.session.playing
    assert user.find("Running at").value == ""


def test_play_stops_with_a_message_when_everything_has_died(user):
    user.load("2o!")
    user.press("Return")
    user.wait(lambda: any("died by generation 1" in text for text in user.notices.texts))
    assert user.shows("Play")


def test_speed_keys_move_the_slider_and_tab_takes_one_step_at_that_speed(user):
    user.load(GLIDER)
    user.press(*["-"] * 9)
    assert (user.find("Speed").value(), user.session.speed.label) == (0, "1 gen/s")
    user.press(*["="] * 13, "+", "Tab")
    assert user.find("Step and Speed").text() == "480 gen/s"
    user.wait(lambda: user.frame.generation == 8)


def test_any_step_can_be_typed(user):
    user.load(GLIDER)
    user.click("Step and Speed")
    user.type("0")
    assert not user.dialog().accept_button.isEnabled()
    user.press("Backspace")
    user.type("30")
    user.press("Return", "Tab", "Tab")
    assert (user.pattern().generation, user.find("Step and Speed").text()) == (60, "300 gen/s")


def test_go_to_a_generation_and_then_by_a_difference(user):
    user.load(R_PENTOMINO)
    go_to(user, "2^6")
    user.wait(lambda: user.frame.generation == 64)
    go_to(user, "-1e1")
    user.wait(lambda: user.frame.generation == 54)


def test_a_wrong_generation_is_refused_in_place(user):
    assert go_to(user, "soon").isVisible()


@pytest.mark.parametrize("key", ["Esc", "Ctrl+C"])
def test_a_long_step_shows_progress_and_can_be_cancelled(user, key):
    user.load(GLIDER)
    user.choose("engine-cells")
    go_to(user, "1e12")
    user.wait(lambda: user.shows("Progress"))
    assert user.find("Engine").value == "cells"
    assert user.context.actions["engine-cells"].isChecked()
    user.press(key)
    user.wait(lambda: not user.shows("Progress"))
    assert user.frame.generation > 0 and user.frame.population == 5


def test_huge_figures_are_short_and_exact_on_request(user):
    user.load(f"#CXRLE Gen={10**30 + 7}\nx = 3, y = 3\n{GLIDER}")
    assert user.find("Generation").value == "1×10³⁰ + 7"
    user.click("Generation")
    user.click(user.dialog().accept_button)
    assert f"Generation: {10**30 + 7}\nPopulation: 5" in QGuiApplication.clipboard().text()


def test_a_soup_that_another_has_replaced_can_be_reopened(user):
    user.press("Ctrl+Shift+R")
    soup = user.pattern()
    assert 0.45 < soup.population / soup.bounds.area < 0.55
    user.press("Ctrl+Shift+R")
    assert user.pattern() != soup and user.titles() == ["Random soup"]
    user.press("Ctrl+Shift+T")
    user.wait(lambda: user.pattern() == soup)


def test_the_memory_budgets_reach_the_document(user):
    user.choose("memory")
    user.dialog()
    user.press("Ctrl+A")
    user.type("100")
    user.press("Tab", "Ctrl+A")
    user.type("50")
    user.press("Return")
    budgets = user.on_document(lambda doc: (doc.engine.memory_budget, doc.checkpoints.budget))
    assert budgets == (100 * 2**20, 50 * 2**20)


@pytest.mark.parametrize(
    ("start", "before", "after"),
    [
        (10**100, "1×10¹⁰⁰", "1×10¹⁰⁰ + 1"),
        (10**100 - 2, "1×10¹⁰⁰ − 2", "1×10¹⁰⁰ − 1"),
        (2**64, "1.845×10¹⁹ (…551,616)", "1.845×10¹⁹ (…551,617)"),
        (1234 * 10**20 + 10**9 + 5, "1.234×10²³ (…000,005)", "1.234×10²³ (…000,006)"),
    ],
)
def test_a_step_shows_in_a_huge_generation(user, start, before, after):
    user.load(f"#CXRLE Gen={start}\nx = 3, y = 3\n{GLIDER}")
    assert user.find("Generation").value == before
    user.press("Space")
    user.wait(lambda: user.find("Generation").value == after)


def test_reset_says_what_it_takes_back_and_offers_to_undo_that(user):
    user.load(GLIDER)
    user.press("Space", "Ctrl+R")
    assert user.pattern().generation == 0 and "Reset" not in str(user.notices.texts)
    user.press("Space")
    user.wait(lambda: user.frame.generation == 1)
    user.press("R")
    user.type("B3/S23:T80,60")
    user.press("Return", "Ctrl+R")
    user.pattern()
    notice = user.find("Reset took back the change made at generation 1. The rule is B3/S23 again.")
    user.click(notice.findChild(QPushButton))
    assert (str(user.pattern().rule), user.frame.generation) == ("B3/S23:T80,60", 1)


def test_the_offer_to_undo_a_reset_ends_with_the_next_change(user):
    user.load(GLIDER)
    for generation in (2, 5):
        user.on_document(lambda document, goal=generation: document.go_to(goal))
        user.on_document(lambda document: document.edit("Move", document.cells.moved(1, 0)))
    user.press("Ctrl+R")
    user.pattern()
    assert user.notice() == "Reset took back 2 changes made from generation 2."
    user.on_document(lambda document: document.describe("Mine", "", ""))
    assert "Reset" not in str(user.notices.texts)


def test_a_generation_typed_ahead_of_its_form_is_not_lost(user):
    user.load(GLIDER)
    # To the main window, as the system sends keys until another window has been activated.
    keys = user.window.windowHandle()
    user.press("Ctrl+G")
    for key in (Qt.Key.Key_1, Qt.Key.Key_2, Qt.Key.Key_Return):
        QTest.keyClick(keys, key)
    user.wait(lambda: user.frame.generation == 12)
