import threading
import weakref
import zipfile

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QTabBar

from lifeapp import formats, library
from lifeapp.core.limits import MEGABYTE
from lifeapp.ui.common.opening import open_entry, open_file, open_in_background
from tests.pictures import GLIDER, points
from tests.ui.hand import Hand


@pytest.fixture
def draw(user, qtbot):
    def draw(*cells):
        Hand(user.canvas, qtbot).settle()
        Hand(user.canvas, qtbot).drag(*cells)
        return set(user.pattern())

    return draw


def browse(user, *ids):
    for id in ids:
        open_entry(user.context, library.find(id))
    return user.titles()


def test_the_first_screen_has_no_tab_bar(user):
    assert not user.shows("Tabs")
    user.press("Ctrl+T")
    assert user.shows("Tabs") and user.canvas.hasFocus()


def test_a_tab_that_has_scrolled_off_has_no_close_button(user):
    user.press(*["Ctrl+T"] * 12)
    bar = user.find("Tabs")
    first, last = (bar.tabButton(index, QTabBar.ButtonPosition.RightSide) for index in (0, 12))
    user.wait(lambda: last.isVisible() and not first.isVisible())
    user.press("Ctrl+Tab")
    user.wait(first.isVisible)


def test_each_tab_has_its_own_cells_undo_time_view_and_speed(user, draw):
    def everything():
        return user.pattern(), user.canvas.camera.zoom, user.session.speed, user.selection.area

    draw((0, 0), (2, 0))
    user.press("Space", "[", "+", "Ctrl+A")
    first = everything()
    user.press("Ctrl+N")
    draw((5, 5))
    second = everything()
    assert all(a != b for a, b in zip(first, second, strict=True))
    user.press("Ctrl+Z", "Ctrl+Z")
    assert not user.pattern()
    user.press("Ctrl+Tab")
    assert everything() == first
    user.press("Ctrl+Shift+Tab", "Ctrl+Y")
    assert everything() == second


def test_a_new_tab_has_the_rule_of_the_last(user):
    user.load("x = 1, y = 1, rule = B36/S23\no!")
    user.press("Ctrl+N")
    assert (str(user.pattern().rule), len(user.pattern())) == ("B36/S23", 0)


def test_a_hidden_tab_pauses(user):
    user.load(GLIDER)
    first = user.session
    user.press("Return", "Ctrl+N", "Ctrl+Tab")
    assert user.session is first and not first.playing


def test_browsing_reuses_one_tab_until_it_is_edited(user, draw):
    assert browse(user, "glider", "acorn", "block") == ["Block"]
    draw((5, 5))
    assert browse(user, "glider", "acorn") == ["Block •", "Acorn"]
    user.press("Ctrl+Tab")
    assert browse(user, "toad") == ["Block •", "Toad"] and user.tab.title == "Toad"


@pytest.mark.parametrize("way", ["library", "file", "clipboard", "soup", "tour", "collision"])
@pytest.mark.parametrize("start", ["blank", "preview"])
def test_nothing_that_opens_replaces_a_stroke_even_one_still_on_its_way(
    user, qtbot, tmp_path, way, start
):
    (tmp_path / "a.rle").write_text("3o!")
    QApplication.clipboard().setText("3o!")
    if way == "collision":
        user.press("K")
        user.wait(lambda: user.find("Results").count() > 0, timeout=60_000)
    if start == "preview":
        browse(user, "block")
    first, hand = user.tab, Hand(user.canvas, qtbot)
    hand.settle()
    with user.document_held_up():
        hand.drag((5, 5))
        {
            "library": lambda: open_entry(user.context, library.find("glider")),
            "file": lambda: open_file(user.context, tmp_path / "a.rle"),
            "clipboard": lambda: user.press("Ctrl+Shift+O"),
            "soup": lambda: user.press("Ctrl+Shift+R"),
            "tour": lambda: user.press("Shift+F1"),
            "collision": lambda: user.click(user.find("Results").viewport(), QPoint(60, 20)),
        }[way]()
        user.wait(lambda: not user.context.tasks.shown)
    user.wait(lambda: user.tab is not first and len(user.pattern()) > 2)
    user.context.tabs.select(first)
    assert (5, 5) in user.pattern()


def test_a_slow_file_opens_behind_the_work_begun_since(user, qtbot):
    released = threading.Event()
    open_in_background(
        user.context, "it", lambda _, **__: released.wait(30) and formats.parse("#N Slow\no!")
    )
    Hand(user.canvas, qtbot).drag((0, 0))
    released.set()
    user.wait(lambda: user.titles() == ["Untitled •", "Slow"])
    assert user.tab.title == "Untitled •" and "another tab" in user.notices.texts[-1]


def test_an_open_file_is_not_opened_twice(user, tmp_path):
    (tmp_path / "a.rle").write_text("3o!")
    for _ in range(2):
        open_file(user.context, tmp_path / "a.rle")
        user.pattern()
        user.press("Ctrl+N")
    assert user.titles() == ["a.rle", "Untitled", "Untitled 2"]


def test_a_copy_reaches_another_tab_without_going_through_text(user, qtbot, monkeypatch):
    user.load(GLIDER)
    user.press("Ctrl+C")
    user.wait(lambda: "bo$2bo$3o!" in QApplication.clipboard().text())
    monkeypatch.delattr(formats, "parse")
    user.press("Ctrl+N", "Ctrl+V")
    user.wait(lambda: user.tools.stamp.floating)
    Hand(user.canvas, qtbot).drag((1, 1))
    assert set(user.pattern()) == points(GLIDER)


def test_tabs_are_reordered_by_keys_and_by_dragging(user):
    for name in "ABC":
        user.press("Ctrl+N")
        user.load(f"#N {name}\no!")
    user.press("Ctrl+Shift+PgUp")
    assert user.titles() == ["Untitled", "A", "C", "B"]
    bar = user.find("Tabs")
    start, end = bar.tabRect(0).center() - QPoint(20, 0), bar.tabRect(3).center()
    QTest.mousePress(bar, Qt.MouseButton.LeftButton, pos=start)
    for x in range(start.x(), end.x(), 10):
        QTest.mouseMove(bar, QPoint(x, start.y()))
    QTest.mouseRelease(bar, Qt.MouseButton.LeftButton, pos=end)
    assert user.titles() == ["A", "C", "B", "Untitled"] == [bar.tabText(i) for i in range(4)]
    assert (user.tab.title, bar.currentIndex()) == ("Untitled", 3)


def test_the_mouse_duplicates_and_closes_tabs(user):
    browse(user, "glider")
    user.click("new")
    bar = user.find("Tabs")
    bar.customContextMenuRequested.emit(bar.tabRect(0).center())
    menu = bar.findChild(QMenu)
    user.click(menu, menu.actionGeometry(menu.actions()[0]).center())
    user.wait(lambda: user.titles() == ["Glider", "Glider (copy) •", "Untitled"])
    QTest.mouseClick(bar, Qt.MouseButton.MiddleButton, pos=bar.tabRect(0).center())
    user.wait(lambda: user.titles() == ["Glider (copy) •", "Untitled"])


def test_a_duplicate_of_a_pattern_in_an_archive_is_named_as_a_copy(user, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "all.zip", "w") as archive:
        archive.writestr("one.rle", "3o!")
    open_file(user.context, path)
    user.pattern()
    user.choose("duplicate-tab")
    user.wait(lambda: len(user.titles()) == 2 and not user.frame.is_blank)
    assert user.titles() == ["one.rle", "one.rle (copy) •"]


def test_a_pattern_is_compared_with_an_edited_copy(user, qtbot, draw):
    browse(user, "glider")
    original = user.tab
    user.press("Ctrl+\\")
    user.wait(lambda: len(user.context.tabs.shown) == 2)
    copy = user.tab
    draw((-3, -3), (-2, -3), (-2, -2), (-3, -2))
    user.press(*["Space"] * 4, "[", "Left")
    user.wait(lambda: original.session.frame.generation == copy.session.frame.generation == 4)
    Hand(copy.canvas, qtbot).settle()
    cameras = [(c.x, c.y, c.zoom) for c in (original.canvas.camera, copy.canvas.camera)]
    assert cameras[0] == cameras[1] and original.session.frame.population == 5
    user.click(original.canvas)
    assert user.tab is original and not user.frame.edited
    user.press("B")
    user.wait(lambda: copy.session.frame.generation == 3)
    user.press("Ctrl+\\")
    assert not copy.canvas.isVisible() and not user.context.actions["link-time"].isChecked()


def test_links_end_with_their_pair_and_browsing_leaves_the_pair_alone(user):
    browse(user, "glider")
    user.press("Ctrl+\\")
    user.wait(user.context.actions["link-time"].isChecked)
    assert browse(user, "block") == ["Glider", "Glider (copy) •", "Block"]
    assert not user.context.actions["link-time"].isChecked()


def test_escape_stops_a_linked_tab_that_lags(user):
    user.load(GLIDER)
    user.choose("engine-cells")
    slow = user.session
    user.press("Ctrl+N", "Ctrl+\\")
    user.click("link-time")
    user.session.go_to(10**12)
    user.wait(lambda: slow.frame.progress is not None, timeout=30_000)
    user.press("Esc")
    user.wait(lambda: slow.frame.progress is None)


def test_a_jump_waits_while_its_tab_is_hidden(user):
    user.load(GLIDER)
    with user.document_held_up():
        user.session.go_to(400)
        first = user.session
        user.press("Ctrl+N")
    user.pattern()
    assert first.frame.generation == 0
    user.press("Ctrl+Tab")
    user.wait(lambda: first.frame.generation == 400, timeout=30_000)


def test_the_tour_speaks_only_under_its_own_tab(user):
    user.load(GLIDER)
    user.press("Shift+F1", "Ctrl+Tab")
    assert not user.shows("Tour")
    user.press("Ctrl+Tab")
    assert user.shows("Tour")


def test_a_notice_undoes_in_its_own_tab(user, draw):
    draw((0, 0), (2, 0))
    user.press("Space")
    edited, first = draw((5, 5)), user.tab
    user.press("Ctrl+R", "Ctrl+N", "Ctrl+\\")
    drawn, second = draw((1, 1)), user.tab
    user.click(first.canvas.findChildren(QPushButton)[-1])
    assert (user.tab, set(user.pattern())) == (first, edited)
    assert second.session.frame.population == len(drawn)


def test_the_tabs_share_the_budgets(user):
    def budgets(tab):
        found = []
        tab.session.read(lambda d: (d.engine.memory_budget, d.checkpoints.budget), found.append)
        user.wait(lambda: bool(found))
        return [budget // MEGABYTE for budget in found[0]]

    first = user.tab
    user.press("Ctrl+N", "Ctrl+\\")
    assert budgets(first) == budgets(user.tab) == [1024, 256]
    user.press("Ctrl+\\")
    user.wait(lambda: budgets(first)[1] == 0)
    assert budgets(user.tab) == [2048, 512]


def test_a_closed_tab_is_freed(user):
    user.press("Ctrl+N", "I", "P", "O", "E", "C")
    browse(user, "and-gate")
    user.press("Ctrl+A", "Ctrl+C", "Ctrl+V", "Space", "R", "Esc", "Ctrl+\\")
    documents = [weakref.ref(user.on_document(lambda document: document)), weakref.ref(user.tab)]
    user.press("Ctrl+W")

    def is_freed():
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return [each() for each in documents] == [None, None]

    user.wait(is_freed, timeout=15_000)
