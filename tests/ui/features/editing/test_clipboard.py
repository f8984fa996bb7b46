import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from lifeapp.render.palette import DARK, LIGHT
from tests.pictures import GLIDER, points
from tests.ui.hand import LEFT, PLAIN, SHIFT


@pytest.fixture
def paste(user, canvas):
    def paste(text):
        QApplication.clipboard().setText(text)
        user.press("Ctrl+V")
        user.wait(lambda: user.tools.stamp.floating)

    return paste


def test_cut_puts_plain_rle_on_the_clipboard(user, hand):
    QApplication.clipboard().clear()
    user.load("#CXRLE Pos=5,5\nx = 7, y = 3\nbo$2bo3bo$3o!")
    hand.drag((4, 4), (8, 8), keys=SHIFT)
    user.press("Ctrl+X")
    user.wait(lambda: bool(QApplication.clipboard().text()))
    assert QApplication.clipboard().text() == "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    assert (set(user.pattern()), user.frame.undo_name) == ({(11, 6)}, "Cut")


def test_a_paste_straight_after_a_copy_gets_that_copy(user, hand, canvas):
    QApplication.clipboard().setText("9o!")
    hand.drag((0, 0), (2, 0))
    user.press("Ctrl+C", "Ctrl+V")
    user.wait(lambda: user.tools.stamp.floating)
    hand.drag((1, 5))
    assert set(user.pattern()) == points("OOO") | points("OOO", 0, 5)


def test_a_stamp_shows_under_the_pointer_and_escape_drops_it(user, hand, canvas, paste):
    paste(GLIDER)
    hand.move((5, 5))
    assert hand.colour_at((4, 4)) in (LIGHT.background, DARK.background)
    assert hand.colour_at((5, 4)) != hand.colour_at((4, 4))
    user.press("Esc")
    assert (user.tools.name, len(user.pattern())) == ("draw", 0)


def test_a_stamp_is_put_down_many_times_and_changed_between(user, hand, canvas, paste):
    paste("bo$2bo$3o!")
    hand.drag((-9, 1), keys=SHIFT)
    user.press("X")
    hand.drag((1, 1), keys=SHIFT)
    user.press("X", "Ctrl+Space", "Alt+Down")
    hand.drag((9, 1))
    assert set(user.pattern()) == (
        points(GLIDER, -10, 0) | points(".O.\nO..\nOOO") | points("O.O\n.OO\n.O.", 8, 1)
    )
    assert (user.tools.name, user.frame.undo_name) == ("draw", "Paste")


@pytest.mark.parametrize(("keys", "expected"), [([], "OOOO"), (["R"], "O.OO")])
def test_merging_and_replacing(user, hand, paste, keys, expected):
    hand.drag((1, 0), (3, 0))
    paste("obo!")
    user.press(*keys)
    hand.move((1, 0))
    user.press("Return")
    assert set(user.pattern()) == points(expected)


def test_text_that_is_no_pattern_is_explained(user, canvas):
    QApplication.clipboard().setText("Dear Sir or Madam,")
    user.press("Ctrl+V")
    assert "format" in user.notice()
    assert not user.tools.stamp.floating


def test_a_pattern_of_another_rule_says_so(user, paste):
    paste("x = 3, y = 1, rule = B36/S23\n3o!")
    assert "HighLife" in user.notice()


@pytest.mark.parametrize("dropped", [True, False])
def test_dragged_text_is_placed_and_selected_where_it_is_dropped(user, hand, canvas, dropped):
    text = QMimeData()
    text.setText("3o!")
    details = QPointF(canvas.point_of(4, 4)), Qt.DropAction.CopyAction, text, LEFT, PLAIN
    QApplication.sendEvent(canvas, QDragEnterEvent(*details))
    user.wait(lambda: user.tools.stamp.floating)
    QApplication.sendEvent(canvas, QDropEvent(*details) if dropped else QDragLeaveEvent())
    assert set(user.pattern()) == (points("OOO", 3, 4) if dropped else set())
    assert user.selection.area == user.frame.bounds and not user.tools.stamp.floating
