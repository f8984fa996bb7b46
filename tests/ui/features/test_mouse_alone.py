"""Aiming and the right-click menus, with no key pressed."""

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lifeapp import identify, library
from lifeapp.core.rect import Rect
from lifeapp.ui.common.opening import open_entry
from lifeapp.ui.features.annotations.overlay import PatternLabels
from tests.ui.hand import RIGHT, Hand

TWO_GLIDERS = "bo$2bo$3o10$14b2o$13b2o$15bo!"


@pytest.fixture
def hand(user, qtbot):
    user.load(TWO_GLIDERS)
    (hand := Hand(user.canvas, qtbot)).settle()
    return hand


def pick(user, text):
    user.wait(lambda: QApplication.activePopupWidget() is not None)
    menu = QApplication.activePopupWidget()
    [action] = (action for action in menu.actions() if action.text() == text)
    user.click(menu, menu.actionGeometry(action).center())
    user.pattern()


def aim(user, hand):
    hand.drag((1, 2), button=RIGHT)
    pick(user, "Select and Aim")
    user.wait(lambda: user.shows("Aiming"))


def test_two_gliders_are_made_into_a_pond_by_buttons_and_pictures(user, hand):
    aim(user, hand)
    place = user.find("Aiming").pos()
    user.click("One Lane Left")
    user.pattern()
    assert user.find("Aiming").pos() == place
    user.wait(lambda: "pond" in user.find("Lane -2").toolTip(), timeout=60_000)
    assert not user.find("Lane -2").icon().isNull()
    user.click("Lane -2")
    assert [tally.label for tally in identify(user.pattern()).census] == ["pond"]
    user.wait(lambda: "pond" in user.find("This lane").toolTip(), timeout=60_000)
    user.click("Stop Aiming")
    user.wait(lambda: not user.shows("Aiming") and not user.shows("Nearby outcomes"))


def test_the_controls_cover_neither_glider(user, hand):
    aim(user, hand)
    user.wait(lambda: bool(user.find("This lane").toolTip()), timeout=60_000)
    points = [user.canvas.point_of(*cell) for cell in user.pattern()]
    for name in ("Aiming", "Nearby outcomes"):
        assert not any(map(user.find(name).geometry().contains, points))


def test_in_a_small_view_the_strip_covers_neither_a_glider_nor_the_caption(user, hand):
    canvas = user.canvas
    canvas.setFixedSize(720, 400)
    hand.settle()
    canvas.navigator.fit(canvas.shape.box(Rect(-6, -4, 26, 22)), glide=False)
    aim(user, hand)
    caption = QRect(260, 26, 200, 30)
    for outcome in ("honey farm", "traffic light", "pond"):
        user.choose("lane-left")
        points = [canvas.point_of(*cell) for cell in user.pattern()]
        user.wait(lambda o=outcome: o in user.find("This lane").toolTip(), timeout=60_000)
        strip = user.find("Nearby outcomes").geometry()
        assert not strip.intersects(caption)
        assert not any(map(strip.contains, points))


def test_the_controls_grow_with_their_text_when_presenting(user, hand):
    aim(user, hand)
    bar = user.find("Aiming")
    width = bar.width()
    user.choose("present")
    user.wait(lambda: width < bar.width() == bar.sizeHint().width())


def test_the_controls_follow_a_change_of_theme_or_key(user, hand):
    def is_picture_dark():
        picture = user.find("Lane -2").icon().pixmap(38).toImage()
        return None if picture.isNull() else picture.pixelColor(1, 1).lightness() < 128

    user.choose("theme-light")
    aim(user, hand)
    user.click("One Lane Left")
    user.wait(lambda: is_picture_dark() is False, timeout=60_000)
    user.choose("theme-dark")
    user.wait(lambda: is_picture_dark() is True, timeout=20_000)
    [lane_left] = (row for row in user.context.actions.rows if row.id == "lane-left")
    user.context.actions.remap(lane_left, ["Ctrl+7"])
    assert user.find("One Lane Left").toolTip() == user.context.actions["lane-left"].toolTip()


def test_a_right_drag_pans_and_opens_no_menu(user, hand):
    before = user.canvas.point_of(0, 0)
    hand.drag(before, before + QPoint(40, 0), button=RIGHT)
    user.pattern()
    assert user.canvas.point_of(0, 0) == before + QPoint(40, 0)
    assert QApplication.activePopupWidget() is None


def test_an_object_is_copied_asked_about_followed_and_opened(user, hand):
    hand.drag((14, 12), button=RIGHT)
    pick(user, "Copy")
    assert QApplication.clipboard().text().endswith("b2o$2o$2bo!\n")
    hand.drag((14, 12), button=RIGHT)
    pick(user, "What Is This?")
    user.wait(
        lambda: user.shows("Verdict") and user.find("Verdict").text() == "Glider", timeout=60_000
    )
    hand.settle()
    hand.drag((1, 2), button=RIGHT)
    pick(user, "Follow")
    user.wait(lambda: user.session.follow_velocity is not None, timeout=60_000)
    assert user.session.follow_velocity.displacement == (1, 1)
    hand.settle()
    user.wait(lambda: user.selection.aim is None and user.selection.area is None)
    hand.drag((1, 2), button=RIGHT)
    pick(user, "Open in a Tab")
    user.wait(lambda: len(user.context.tabs.all) == 2 and len(user.pattern()) == 5)


def test_a_row_of_the_census_has_a_menu(user, hand):
    user.click("show-objects")
    user.click("Now")
    user.wait(lambda: user.find("Census").count() == 1, timeout=60_000)
    QTest.mouseClick(user.find("Census").viewport(), Qt.MouseButton.RightButton, pos=QPoint(60, 20))
    pick(user, "Select and Aim")
    assert user.selection.area[2:] == (3, 3)


def test_a_gate_says_that_its_answer_is_on_its_way(user):
    open_entry(user.context, library.find("and-gate"))
    labels = user.tab.findChild(PatternLabels)
    user.wait(lambda: labels.values.get("B") is True)
    assert not labels.is_pending
    labels.toggle(labels.labels[1])
    user.wait(lambda: labels.is_pending)
    user.session.go_to(60)
    user.wait(lambda: user.frame.generation == 60)
    labels.toggle(labels.labels[0])
    user.wait(lambda: labels.values["A"] is False)
    user.choose("reset")
    user.wait(lambda: labels.values["A"] and labels.is_pending)
    user.session.go_to(420)
    user.wait(lambda: not labels.is_pending and not labels.values["A AND B"], timeout=30_000)


def test_every_entry_opens_at_its_own_speed_and_stays_in_sight(user):
    """After two seconds' worth of play, each following whatever came before it."""
    lost = []
    for entry in library.entries():
        open_entry(user.context, entry)
        user.wait(lambda entry=entry: user.frame.details.library_id == entry.id, timeout=60_000)
        user.pattern()
        speed = user.session.speed
        assert speed.steps_per_second * speed.stride == (entry.speed or 10), entry.id
        goal = user.frame.generation + min(2 * (entry.speed or 10), 1000)
        user.session.go_to(goal)
        user.wait(lambda goal=goal: user.frame.generation == goal, timeout=60_000)
        bounds, seen = user.frame.bounds, user.canvas.visible_cells()
        is_whole = bounds and seen.intersection(bounds) == bounds
        if bounds and not (is_whole or (entry.view and seen.intersection(bounds))):
            lost.append(entry.id)
    assert lost == [] and len(user.context.tabs.all) == 1


def test_the_view_follows_a_glider_until_the_user_pans(user):
    def is_in_sight_at(generation):
        user.session.go_to(generation)
        user.wait(lambda: user.frame.generation == generation, timeout=30_000)
        return user.canvas.visible_cells().intersection(user.frame.bounds) is not None

    open_entry(user.context, library.find("glider"))
    user.pattern()
    zoom = user.canvas.camera.zoom
    assert is_in_sight_at(1000) and user.canvas.camera.zoom == zoom
    user.press("Left")
    assert not is_in_sight_at(2000)


def test_the_view_stays_with_a_gun_once_its_stream_is_long(user):
    open_entry(user.context, library.find("gosper-glider-gun"))
    gun = user.pattern().bounds
    user.session.go_to(3000)
    user.wait(lambda: user.frame.generation == 3000, timeout=30_000)
    assert user.canvas.camera.zoom == 2 and user.canvas.visible_cells().intersection(gun) == gun
