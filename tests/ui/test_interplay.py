"""Features at work together, and the window while the document is slow or fails."""

import gzip
import os

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QRect

from lifeapp import library
from lifeapp.core.errors import LimitError
from lifeapp.document import gates
from lifeapp.document.document import Document
from lifeapp.ui.common.opening import open_entry
from lifeapp.ui.features.annotations.overlay import PatternLabels
from tests.ui.hand import SHIFT, Hand
from tests.ui.sweep import everything

GLIDER = "bo$2bo$3o!"


def refuse(*_):
    raise LimitError("Too much.")


def test_a_click_in_another_slice_draws_before_that_slice_is_pictured(user, qtbot):
    user.load("3D version=1 size=8 pos=3,3,2\nx=1 y=1 z=1 rule=3D5..7/6\no!")
    canvas, hand = user.canvas, Hand(user.canvas, qtbot)
    ((x, y, z),) = user.pattern()
    user.wait(lambda: canvas.z == z)
    hand.settle()
    with user.document_held_up():
        for _ in range(2):
            user.press(".")
            hand.drag((x, y))
    assert set(user.pattern()) == {(x, y, z + dz) for dz in range(3)}


def test_a_quick_click_in_another_state_repaints_the_cell(user, qtbot):
    user.load("x = 5, y = 5, rule = B2/S/C3\no4$4bo!")
    canvas, hand = user.canvas, Hand(user.canvas, qtbot)
    hand.settle()
    cell = canvas.middle_cell()
    with user.document_held_up():
        hand.drag(cell)
        user.press("Shift+S")
        hand.drag(cell)
    assert user.pattern().cells.state_at(*cell) == 2


def test_a_caption_takes_the_place_of_another_and_does_not_lie_over_it(user, qtbot):
    canvas = user.canvas

    def top_with_a_flash():
        Hand(canvas, qtbot).settle()
        canvas.flash("Hi")
        return canvas.grab(QRect(0, 0, canvas.width(), 80)).toImage()

    alone = top_with_a_flash()
    user.press("E")
    assert top_with_a_flash() == alone


def test_a_gate_is_read_again_after_a_reading_has_failed(user, monkeypatch):
    labels = user.tab.findChild(PatternLabels)
    with monkeypatch.context() as patch:
        patch.setattr(gates, "read", refuse)
        open_entry(user.context, library.find("and-gate"))
        user.wait(lambda: "Too much." in user.notices.texts)
    user.press("Space")
    user.wait(lambda: labels.values.get("A") is True)


def test_objects_are_counted_again_after_a_count_has_failed(user, monkeypatch):
    user.load(GLIDER)
    with monkeypatch.context() as patch:
        patch.setattr(Document, "pattern", property(refuse))
        user.press("I")
        user.wait(lambda: "could not" in user.find("Census note").text())
    user.press("Space")
    user.wait(lambda: user.find("Census").count() == 1, timeout=20_000)


def test_a_changed_file_gets_a_new_picture(user, tmp_path):
    path, thumbnails = tmp_path / "own.rle", user.find("Patterns").thumbnails

    def picture(text):
        path.write_text(text)
        os.utime(path, (len(text), len(text)))
        entry = library.entries([tmp_path])[-1]
        user.wait(lambda: thumbnails.get(entry, 44) is not None)
        return thumbnails.get(entry, 44)

    assert picture(GLIDER) != picture("3o!")


def test_a_small_file_that_unpacks_to_a_large_one_is_not_read_for_a_drag(user, tmp_path):
    (tmp_path / "packed.rle.gz").write_bytes(gzip.compress(b"#C a\n" * 200_000 + b"o!"))
    user.find("Patterns").dragged.emit(library.entries([tmp_path])[-1])
    assert "too large to drag" in user.notice()


def test_every_feature_at_once_beyond_the_range_of_floats(user, qtbot):
    far, canvas = 10**400, user.canvas
    hand = Hand(canvas, qtbot)
    user.load(f"#CXRLE Pos={far},-{far} Gen={far}\nx = 12, y = 12\nbo$2bo$3o8$10b2o$10b2o!")
    user.press("O", "E", "C", "P", "I")
    hand.settle()
    hand.drag((far + 1, -far), keys=SHIFT)
    user.wait(lambda: user.selection.aim is not None, timeout=20_000)
    for key in ("A", "D", "Shift+F", "Space", "[", "Ctrl+Shift+C", "N", "Shift+Left", "M", "F"):
        user.press(key)
        user.wait(lambda: not user.context.busy, timeout=30_000)
        hand.settle()
        user.window.grab()
    assert user.pattern().generation > far
    assert not any("went wrong" in text for text in user.notices.texts)


def test_the_window_fits_a_small_screen_whatever_is_open(user):
    user.load(GLIDER)
    user.press("Ctrl+A")
    sizes = {top.minimumSizeHint().toTuple() for top in everything(user)}
    assert [(width, height) for width, height in sizes if width > 1024 or height > 700] == []


def test_dialogs_and_popups_leave_nothing_behind(user):
    def objects_after_a_round():
        user.load(GLIDER)
        user.press("Ctrl+A")
        for top in everything(user):
            top.grab()
        user.choose("tour")
        user.pattern()
        for tab in user.context.tabs.all[:]:
            user.context.tabs.remove(tab)
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        # Qt keeps the dividers of panels that have closed.
        return sum(
            "splitter" not in each.objectName() for each in user.window.findChildren(QObject)
        )

    assert objects_after_a_round() >= objects_after_a_round()
