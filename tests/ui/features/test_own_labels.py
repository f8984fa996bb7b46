"""Labels and arrows that the user makes, and posts that bring their own."""

import json

import pytest
from PySide6.QtWidgets import QApplication

import lifeapp
from lifeapp.core.labels import Label
from lifeapp.core.progress import unwatched
from lifeapp.core.rect import Rect
from lifeapp.document.document import Document
from lifeapp.document.speeds import Speed
from lifeapp.document.state_json import from_json, to_json
from lifeapp.ui.features.export.marks import marks_on
from tests.ui.hand import Hand

GLIDER = "x = 3, y = 3\nbo$2bo$3o!"
TWO = '#C [[ LABEL 1 1 4 "a" LABEL 9 -3 4 "far" ]]\nx = 11, y = 3\nbo7b2o$2bo6b2o$3o!'


@pytest.fixture
def hand(user, qtbot):
    return Hand(user.canvas, qtbot)


def labels(user):
    return [(each.text, *each.area[:2]) for each in user.pattern().labels]


def select(user, area):
    user.tab.selection.set(area)
    user.pattern()


def test_a_label_is_added_moved_edited_and_deleted(user, hand):
    user.load(GLIDER)
    cells = user.pattern().cells
    user.choose("add-label")
    hand.drag((5, -4))
    user.type("<b>Hi</b>")
    user.press("Return")
    assert labels(user) == [("<b>Hi</b>", 5, -4)] and user.frame.modified
    hand.drag((5, -4), (7, 3))
    assert labels(user) == [("<b>Hi</b>", 7, 3)]
    hand.drag((7, 3))
    user.type("Bye")
    user.press("Return")
    assert labels(user) == [("Bye", 7, 3)]
    hand.drag((7, 3))
    user.answer("Delete")
    assert labels(user) == [] and user.pattern().cells == cells
    user.press("Ctrl+Z", "Ctrl+Z")
    assert labels(user) == [("<b>Hi</b>", 7, 3)]


def test_an_arrow_is_drawn_and_dragged_by_either_end_or_whole(user, hand):
    user.load(GLIDER)
    user.choose("add-arrow")
    for drag, head, tail in [
        (((-8, 5), (-2, 5)), (-2, 5), (-6, 0)),
        (((-2, 5), (0, 5)), (0, 5), (-8, 0)),
        (((-4, 5), (-4, 6)), (0, 6), (-8, 0)),
        (((-8, 6), (-8, 2)), (0, 6), (-8, -4)),
    ]:
        hand.drag(*drag)
        assert user.pattern().labels == (Label("", Rect(*head, 1, 1), tail=tail),)
    hand.drag((0, 6))
    user.press("Up", "Return")
    assert labels(user) == []


def test_escape_gives_up_adding(user, hand):
    user.load(GLIDER)
    user.choose("add-label")
    user.press("Esc")
    hand.drag((6, 6))
    assert (6, 6) in user.pattern()


def test_a_rephased_spaceship_takes_its_labels_along(user):
    user.load(f'#C [[ LABEL 1 1 4 "a" ]]\n{GLIDER}')
    user.press("Ctrl+A", *"SSSSSSSS")
    assert labels(user) == [("a", -1, -1)]
    user.press("Shift+W")
    user.type("48")
    user.press("Return")
    assert labels(user) == [("a", 11, 11)]


def test_a_selection_carries_its_own_labels_past_others(user):
    user.load(TWO.replace("LABEL 9 -3", "LABEL 1 -1"))
    select(user, Rect(0, 0, 3, 3))
    user.press("Alt+Up", "Alt+Up", "Alt+Up", "Alt+Up")
    assert labels(user) == [("a", 1, -3), ("far", 1, -1)]
    user.press("Ctrl+Z")
    [(_, *top), _] = labels(user)
    assert top[1] > -3 and (top[0], top[1] - 1) in user.pattern()
    user.press("Ctrl+A", "X")
    assert [place[:2] for place in labels(user)] == [("a", 9), ("far", 9)]


def test_cut_and_paste_take_labels_along(user, hand):
    user.load(TWO)
    select(user, Rect(0, 0, 3, 3))
    user.press("Ctrl+X")
    assert labels(user) == [("far", 9, -3)]
    user.press("Ctrl+V")
    user.wait(lambda: user.tab.tools.stamp.floating)
    hand.drag((4, 6))
    assert labels(user) == [("far", 9, -3), ("a", 4, 6)]


def test_copying_everything_gives_the_whole_post(user):
    whole = f'#N Ship\n#O Me\n#C It flies. [[ GRID ]]\n#C [[ LABEL 1 1 4 "a" ]]\n{GLIDER}'
    user.load("#CXRLE Pos=50,0\n" + whole.replace("LABEL 1", "LABEL 51"))
    QApplication.clipboard().clear()
    user.press("Ctrl+C")
    user.wait(lambda: "!" in QApplication.clipboard().text())
    assert lifeapp.parse(QApplication.clipboard().text()) == lifeapp.parse(whole)


def test_a_post_sets_the_view_and_speed_and_stops(user):
    user.load(f"#C [[ ZOOM 8 X 10 Y -5 GPS 50 STEP 7 STOP 10 ]]\n{GLIDER}")
    assert user.canvas.camera.zoom == 3 and user.session.speed == Speed(50, 7)
    assert (user.canvas.camera.x, user.canvas.camera.y) == (11, -4)
    user.press("Return")
    user.wait(lambda: user.frame.generation > 0 and not user.session.playing)
    assert user.pattern().generation == 10
    user.press("Return")
    user.wait(lambda: user.frame.generation > 10)


def test_a_post_loops(user):
    user.load(f"#C [[ STEP 2 LOOP 5 ]]\n{GLIDER}")
    seen = [0]
    user.session.frame_changed.connect(lambda frame: seen.append(frame.generation))
    user.press("Return")
    user.wait(lambda: seen != sorted(seen))
    assert max(seen) <= 5


def test_the_script_has_a_field_of_its_own(user):
    user.load(f"#C Old [[ GRID ]]\n{GLIDER}")
    user.press("Ctrl+I")
    user.dialog()
    assert user.find("Comments").toPlainText() == "Old"
    user.find("Comments").setPlainText("New")
    user.answer("Apply")
    assert user.pattern().description == "New\n[[ GRID ]]"


def test_an_arrow_alone_is_painted_on_exported_pictures(user):
    user.load(f"#C [[ ARROW -5 0 -1 0 4 ]]\n{GLIDER}")
    marks = marks_on(user.canvas)
    layer = user.on_document(lambda document: marks(user.canvas.camera, document.engine, unwatched))
    assert layer.getpixel(user.canvas.point_of(-3, 0).toTuple())[3] == 255


def test_recovery_keeps_labels_and_their_undo():
    document, gate, nodes = Document(), lifeapp.load("not-gate"), []
    document.load(gate)
    document.relabel("Add Label", (Label('say "hi"', Rect(10**30, 0, 1, 1)),))
    stored = to_json(document.state, lambda node: nodes.append(node) or len(nodes) - 1, len)
    again = Document()
    again.restore(from_json(json.loads(json.dumps(stored)), nodes.__getitem__, ()))
    assert again.labels == document.labels and again.modified
    again.undo()
    assert again.labels == gate.labels
