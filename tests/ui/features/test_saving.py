"""The design against the generation on screen, and files that change on the disk."""

import time

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from lifeapp import formats, load
from lifeapp.ui.common.opening import open_file
from tests.ui.driver import Driver
from tests.ui.hand import Hand

DIEHARD = load("diehard")


@pytest.fixture
def path(user, tmp_path):
    formats.write(DIEHARD, path := tmp_path / "diehard.rle")
    open_file(user.context, path)
    user.pattern()
    return path


def go_to(user, generation):
    user.session.go_to(generation)
    user.wait(lambda: user.frame.generation == generation, timeout=30_000)


def in_file(user, path):
    user.pattern()
    pattern = formats.read(path).pattern
    return pattern.generation, pattern.population


def draw(user, qtbot):
    Hand(user.canvas, qtbot).settle()
    Hand(user.canvas, qtbot).drag((-3, -3))
    return user.pattern().population


@pytest.mark.parametrize("key", ["Return", "Esc"])
def test_enter_and_escape_both_keep_the_design(user, path, key):
    go_to(user, 200)
    user.press("Ctrl+S")
    user.dialog()
    pictures = [
        user.find(name).icon().pixmap(99).toImage() for name in ("As last edited", "On screen")
    ]
    user.press(key)
    assert in_file(user, path) == (0, 7) and pictures[0] != pictures[1]
    assert "•" not in user.window.windowTitle()


def test_saving_what_is_on_screen_leaves_the_dot_and_can_be_remembered(user, path):
    go_to(user, 200)
    user.press("Ctrl+S")
    user.dialog()
    user.click("On screen")
    user.find("Remember").click()
    user.press("Return")
    assert in_file(user, path) == (200, 0)
    go_to(user, 129)
    user.press("Ctrl+S")
    assert in_file(user, path) == (129, 2)
    user.press("Ctrl+R")
    assert user.pattern().cells == DIEHARD.cells and "•" in user.window.windowTitle()


def test_the_present_is_made_the_start_and_saved_unasked(user, path):
    go_to(user, 129)
    user.choose("make-start")
    user.press("Ctrl+S")
    assert in_file(user, path) == (0, 2) and not user.frame.modified


def test_a_drawing_made_after_all_has_died_is_not_saved_over_the_file(user, path, qtbot):
    go_to(user, 200)
    draw(user, qtbot)
    user.press("Ctrl+S")
    assert user.dialog().selectedFiles() == [str(path.with_name("diehard-copy.rle"))]


def test_closing_a_hidden_tab_whose_file_is_gone_asks(user, path):
    tab = user.tab
    user.press("Ctrl+N")
    path.unlink()
    user.context.tabs.close_requested.emit(tab)
    assert "before closing" in user.dialog().text()


def test_a_bookmark_marks_the_tab_and_is_saved(user, path):
    user.press("Ctrl+B")
    user.dialog()
    user.press("Return")
    assert user.titles() == ["diehard.rle •"]
    user.press("Ctrl+S")
    assert user.titles() == ["diehard.rle"] and "Look here" in path.read_text()


def test_an_unedited_tab_follows_its_file_and_the_undo_goes_back(user, path):
    path.write_text("3o!")
    user.wait(lambda: user.frame.population == 3)
    assert "read again" in user.notices.texts[-1] and not user.frame.modified
    user.press("Ctrl+Z")
    assert user.pattern().cells == DIEHARD.cells and user.frame.modified


def test_saved_work_that_another_program_writes_over_is_among_the_closed_tabs(user, path, qtbot):
    draw(user, qtbot)
    user.press("Ctrl+S")
    saved = user.pattern(), path.read_text()
    path.write_text("3o!")
    user.wait(lambda: user.frame.population == 3)
    draw(user, qtbot)
    path.write_text(saved[1])
    user.press("Ctrl+S")
    user.answer("Cancel")
    user.press("Ctrl+Shift+T")
    user.wait(lambda: user.pattern() == saved[0])


def test_a_change_during_the_writing_is_not_overwritten(user, path, monkeypatch):
    write = formats.write
    monkeypatch.setattr(formats, "write", lambda *a, **k: (path.write_text("3o!"), write(*a, **k)))
    user.press("Ctrl+S")
    user.answer("Cancel")
    assert path.read_text() == "3o!"


@pytest.mark.parametrize("key", ["Ctrl+Q", "Esc"])
def test_an_edit_that_has_to_wait_is_still_saved(user, path, key):
    user.press("Ctrl+A")
    user.session.submit(lambda _: time.sleep(0.5))
    user.press("Alt+Right", "Ctrl+S", key)
    user.wait(lambda: formats.read(path).pattern.cells == DIEHARD.cells.moved(1, 0))


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(("answer", "left"), [("Return", 3), ("Esc", 3), ("Replace", 8)])
def test_changes_by_another_program_are_replaced_only_on_request(
    user, path, qtbot, launch, restart, answer, left
):
    assert draw(user, qtbot) == 8
    if restart:
        user.window.close()
    path.write_text("3o!")
    if restart:
        user = Driver(launch(), qtbot)
        user.wait(lambda: user.frame.population == 8)
    user.press("Ctrl+S")
    assert "has been changed" in user.dialog().text()
    user.answer(answer) if answer == "Replace" else user.press(answer)
    if answer == "Return":
        user.wait(lambda: isinstance(QApplication.activeModalWidget(), QFileDialog))
        assert user.dialog().selectedFiles() == [str(path.with_name("diehard-copy.rle"))]
        user.press("Return")
        assert in_file(user, path.with_name("diehard-copy.rle")) == (0, 8)
    assert in_file(user, path) == (0, left) and user.pattern().population == 8


def test_a_removed_file_brings_the_dot_and_is_written_again(user, path):
    path.unlink()
    user.wait(lambda: user.frame.modified)
    user.press("Ctrl+S")
    assert in_file(user, path) == (0, 7) and not user.frame.modified


def test_saves_in_quick_succession_do_not_take_each_other_for_another_program(user, path):
    user.press("Ctrl+A", *["Alt+Right", "Ctrl+S"] * 5)
    assert user.titles() == ["diehard.rle"] and QApplication.activeModalWidget() is None
    assert formats.read(path).pattern.cells == DIEHARD.cells.moved(5, 0)


def test_the_next_start_removes_what_a_killed_save_left(user, path, launch):
    user.press("Ctrl+S")
    user.pattern()
    user.window.close()
    (draft := path.with_name(f".lifeapp-{'0' * 16}.tmp")).write_text("x = ")
    launch()
    user.wait(lambda: not draft.exists())
