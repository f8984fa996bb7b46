"""Slow edits: Esc and Quit stop them, and repeats are merged."""

import time

import pytest
from PySide6.QtWidgets import QApplication

from lifeapp import formats
from lifeapp.core.cells import Cells
from lifeapp.core.progress import check_cancelled
from lifeapp.core.rect import Rect
from tests.pictures import GLIDER, points
from tests.ui.driver import Driver


def endless(*_):
    while True:
        check_cancelled()
        time.sleep(0.001)


@pytest.fixture
def selected(user):
    user.load(GLIDER)
    user.press("Ctrl+A")
    return user.pattern()


def test_nudges_that_pile_up_are_made_at_once_and_undone_at_once(user, selected, monkeypatch):
    moves, moved = [], Cells.moved
    monkeypatch.setattr(Cells, "moved", lambda cells, *by: moves.append(by) or moved(cells, *by))
    with user.document_held_up():
        user.press(*["Alt+Right"] * 75)
    assert set(user.pattern()) == points(GLIDER, 75, 0) and moves == [(75, 0)]
    user.press("Alt+Down")
    user.press("Ctrl+Z")
    assert user.pattern() == selected


@pytest.mark.parametrize("key", ["Alt+Right", "X", ">"])
def test_escape_stops_slow_edits_and_keeps_the_selection(user, selected, monkeypatch, key):
    with monkeypatch.context() as patch:
        patch.setattr(Cells, "mapped", endless)
        user.press(key, key, key)
        user.wait(lambda: user.shows("Progress"))
        user.press("Esc")
        assert user.pattern() == selected and user.selection.area == selected.bounds
    user.wait(lambda: not user.shows("Progress"))
    assert user.notices.texts[-1].endswith("was cancelled.")


def test_escape_does_not_take_back_a_quick_edit(user, selected):
    user.press("Del", "Esc")
    assert not user.pattern()


def test_quitting_stops_a_slow_edit_and_keeps_the_rest(user, selected, monkeypatch, launch, qtbot):
    user.press("Alt+Right")
    moved = user.pattern()
    with monkeypatch.context() as patch:
        patch.setattr(Cells, "mapped", endless)
        user.press("X", "Ctrl+Q")
    again = Driver(launch(), qtbot)
    again.wait(lambda: again.pattern() == moved)


def test_a_cancelled_copy_can_still_be_pasted_here(user, selected, monkeypatch):
    QApplication.clipboard().setText("9o!")
    monkeypatch.setattr(formats, "clipboard_text", endless)
    user.press("Ctrl+C")
    user.wait(lambda: bool(user.context.tasks.shown))
    user.press("Esc", "Ctrl+V")
    user.wait(lambda: user.tools.stamp.floating)
    assert user.tools.stamp.hovering[0].cells == selected.cells
    assert not user.context.tasks.shown and not QApplication.clipboard().text()


def test_advancing_alone_keeps_to_the_memory_budget(user):
    user.load("x = 1, y = 1\no!")
    user.on_document(lambda document: setattr(document.engine, "memory_budget", 10_000))
    user.selection.set(Rect(0, 0, 2000, 2000))
    user.press("Ctrl+5", "Ctrl+Space")
    user.wait(lambda: any("memory budget" in text for text in user.notices.texts), timeout=60_000)
    assert user.frame.undo_name == "Random Fill"
