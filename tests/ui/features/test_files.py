import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMenu, QMessageBox

from lifeapp import formats

GLIDER = "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!"


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "a & b.rle"
    path.write_text(GLIDER)
    return path


def open_file(user, path):
    user.press("Ctrl+O")
    user.pick_file(path)
    return user.pattern()


def test_open_edit_and_save_without_a_dialog(user, path):
    assert open_file(user, path).population == 5
    assert path.name in user.window.windowTitle()
    user.press("Space", "Ctrl+A", "X", "Ctrl+S")
    shown = user.pattern()
    assert formats.read(path).pattern == shown and shown.generation == 1


def test_quitting_straight_after_saving_still_saves(user, path):
    open_file(user, path)
    user.press("Space")
    user.wait(lambda: user.frame.generation == 1)
    user.press("Ctrl+A", "X", "Ctrl+S", "Ctrl+Q")
    assert formats.read(path).pattern.generation == 1


def test_a_bad_file_leaves_the_pattern_and_says_why(user, path):
    user.load("3o!")
    path.write_text("x = 1, y = 1, rule = B9/S\no!")
    assert open_file(user, path).population == 3
    assert "digit 9" in user.notice()


def test_a_dropped_file_opens_and_becomes_recent(user, path):
    user.drop_file(path)
    assert user.pattern().population == 5
    user.press("Ctrl+N")
    (menu,) = (menu for menu in user.window.findChildren(QMenu) if menu.title() == "Open Recent")
    menu.aboutToShow.emit()
    assert menu.actions()[0].text().startswith("a && b.rle")
    menu.actions()[0].trigger()
    assert user.pattern().population == 5


def test_the_clipboard_opens(user):
    QGuiApplication.clipboard().setText(GLIDER)
    user.press("Ctrl+Shift+O")
    assert str(user.pattern().rule) == "B36/S23"


def test_details_are_edited_and_the_first_save_asks_for_a_name(user, tmp_path):
    user.load(GLIDER)
    user.press("Ctrl+I")
    user.dialog()
    for text in ("My ship", "Me", "It flies."):
        user.type(text)
        user.press("Tab")
    user.click(user.dialog().accept_button)
    user.press("Ctrl+S")
    user.pick_file(tmp_path / "ship")
    user.wait(lambda: user.window.windowTitle() == "My ship · ship.rle – lifeapp")
    saved = formats.read(tmp_path / "ship.rle").pattern
    assert (saved.name, saved.author, saved.description) == ("My ship", "Me", "It flies.")


def test_a_format_that_loses_something_says_so_first(user, tmp_path):
    target = tmp_path / "ship.cells"
    user.load(GLIDER)
    user.press("Ctrl+Shift+S")
    user.pick_file(target)
    box = user.dialog()
    assert isinstance(box, QMessageBox) and "rule" in box.text() and not target.exists()
    user.click(next(button for button in box.buttons() if button.text() == "Save Anyway"))
    user.wait(target.exists)


def test_a_source_that_would_lose_its_prose_is_not_overwritten_unasked(user, path):
    post = "Look at this:\n\nx = 3, y = 1, rule = B3/S23\n3o!"
    path.write_text(post)
    open_file(user, path)
    user.press("Ctrl+S")
    dialog = user.dialog()
    assert isinstance(dialog, QFileDialog) and dialog.selectedFiles() != [str(path)]
    assert path.read_text() == post


def test_dialogs_start_at_home_and_then_where_files_were_opened_and_saved(
    user, path, tmp_path, monkeypatch
):
    def start_of(key):
        user.press(key)
        dialog = user.dialog()
        folder = dialog.directory().path()
        dialog.reject()
        return folder

    home, mine = tmp_path / "person", tmp_path / "mine"
    home.mkdir()
    mine.mkdir()
    monkeypatch.setenv("HOME", str(home))
    assert start_of("Ctrl+O") == str(home)
    open_file(user, path)
    user.load(GLIDER)
    assert (start_of("Ctrl+O"), start_of("Ctrl+Shift+S")) == (str(tmp_path), str(home))
    user.press("Ctrl+Shift+S")
    user.pick_file(mine / "kept.rle")
    user.pattern()
    open_file(user, path)
    assert start_of("Ctrl+Shift+S") == str(tmp_path)
    user.load(GLIDER)
    assert start_of("Ctrl+Shift+S") == str(mine)
