"""Panels, pop-ups and captions on a small screen."""

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QTreeView

from lifeapp import library
from lifeapp.ui.canvas.caption import Slot
from lifeapp.ui.common.opening import open_entry
from tests.pictures import GLIDER, cells
from tests.ui.driver import Driver
from tests.ui.features.test_aiming import choose
from tests.ui.hand import Hand

GLIDER_3D = "3D version=1 size=30 pos=15,15,22\nx=3 y=3 z=2 rule=3D5..7/6\nbo$2bo$3o/bo$2bo$3o!"


@pytest.fixture
def canvas(user):
    user.window.resize(1024, 700)
    lay_out()
    return user.canvas


@pytest.fixture
def hand(canvas, qtbot):
    return Hand(canvas, qtbot)


@pytest.fixture
def gun(user, hand):
    open_entry(user.context, library.find("gosper-glider-gun"))
    user.pattern()
    hand.settle()


def lay_out():
    """Each round of layout asks for the next through the event loop."""
    for _ in range(8):
        QTest.qWait(1)


def press(user, *keys):
    for key in keys:
        user.press(key)
        lay_out()


def on_screen(widget):
    return QRect(widget.mapToGlobal(QPoint()), widget.size())


def test_panels_leave_an_edited_pattern_in_sight(user, canvas, hand, gun):
    hand.drag(QPoint(canvas.width() // 2, canvas.height() - 60))
    bounds, zoom = user.pattern().bounds, canvas.camera.zoom
    press(user, "I", "P")
    assert canvas.visible_cells().intersection(bounds) == bounds
    assert canvas.camera.zoom < zoom


def test_panels_leave_a_close_look_alone(user, canvas, hand, gun):
    press(user, "]", "]", "]")
    hand.settle()
    before = canvas.camera
    press(user, "I", "P")
    assert (canvas.camera.x, canvas.camera.zoom) == (before.x, before.zoom)


@pytest.mark.parametrize("key", ["I", "K"])
def test_no_panel_or_control_widens_the_window(user, canvas, key):
    press(user, key, "P", "Shift+F1")
    user.load("x = 2, y = 1, rule = /2/256\n2A!")
    lay_out()
    assert user.window.size().toTuple() == (1024, 700)
    states, speed = on_screen(user.find("State to draw")), on_screen(user.find("Speed"))
    assert states.right() <= on_screen(user.canvas).right() and not states.intersects(speed)


def test_a_squeezed_panel_grows_back(user, canvas):
    panel = user.find("library")
    width = panel.width()
    press(user, "I")
    assert panel.width() < width
    press(user, "I")
    assert panel.width() == width
    press(user, "I")
    user.window.resize(1400, 700)
    user.wait(lambda: panel.width() == width)


def test_a_dragged_width_is_the_one_that_comes_back(user, canvas, launch, qtbot):
    panel, window = user.find("library"), user.window
    start, goal = QPoint(panel.width(), 300), QPoint(350, 300)
    QTest.mousePress(window, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(window, goal)
    user.wait(lambda: panel.width() == 350)
    QTest.mouseRelease(window, Qt.MouseButton.LeftButton, pos=goal)
    press(user, "I")
    window.close()
    again = Driver(launch(), qtbot)
    press(again, "I")
    assert again.find("library").width() == 350


def test_the_cubes_come_back_when_their_place_is_free(user):
    user.load(GLIDER_3D)
    press(user, "I", "K")
    assert not user.shows("Slice")
    press(user, "K")
    assert user.shows("Slice")
    press(user, "3", "I", "I")
    assert not user.shows("Slice")


def test_the_cubes_do_not_come_back_to_a_flat_world(user):
    user.load(GLIDER_3D)
    press(user, "I")
    user.load("3o!")
    press(user, "I")
    assert not user.shows("Slice")


def test_the_rule_picker_hangs_from_its_button_and_the_cells_step_aside(user):
    user.window.setGeometry(0, 0, 1024, 600)  # The offscreen platform's screen is 800 wide.
    user.load("3o!")
    canvas = user.canvas
    press(user, "F9")
    before = canvas.camera
    press(user, "R")
    picker, button = on_screen(QApplication.activePopupWidget()), on_screen(user.find("Rule"))
    assert 0 < picker.top() - button.bottom() < 12
    assert picker.left() <= button.left() and button.center().x() < picker.right()
    assert canvas.mapToGlobal(canvas.point_of(0, 0)).x() > picker.right()
    user.press("Esc")
    user.wait(lambda: canvas.camera == before)


def test_a_floating_spaceship_has_one_caption(user, canvas):
    user.load("2o$2o!")
    user.tools.stamp.pick_up(cells(GLIDER))
    user.wait(lambda: "lane" in canvas.captions.get(Slot.TOP, ""))
    assert "flip" in canvas.captions[Slot.TOP] and list(canvas.captions) == [Slot.TOP]


def test_no_stripe_shows_through_a_caption(user, canvas, hand):
    user.load("$$".join(["200o"] * 100) + "!")
    press(user, "]", "]")
    hand.settle()
    canvas.flash("\N{NO-BREAK SPACE}" * 40)
    image, middle = canvas.grab().toImage(), canvas.width() // 2
    inside = {image.pixelColor(middle + x, y).name() for x in range(40) for y in range(30, 50)}
    assert inside == {user.context.theme.palette.background}


def test_the_columns_of_the_file_dialog_are_not_cut(user, tmp_path):
    (tmp_path / "mine.rle").write_text("o!" * 300)
    user.press("Ctrl+O")
    dialog = user.dialog()
    dialog.setDirectory(str(tmp_path))
    files = dialog.findChild(QTreeView)
    user.wait(lambda: files.model().rowCount(files.rootIndex()) == 2)
    user.wait(lambda: all(files.columnWidth(n) >= files.sizeHintForColumn(n) for n in (1, 3)))
    dialog.reject()


def test_a_line_divides_the_results_of_collisions_from_the_ways(user):
    choose(user, "pond")
    lay_out()
    divider = user.find("divider")
    top = divider.grab().toImage().pixelColor(divider.width() // 2, 0)
    assert top.name() == user.context.theme.colours.line


def test_every_menu_fits_under_the_bar_of_a_small_screen(user):
    menus = user.window.menuBar().findChildren(QMenu)
    rows = {menu.title(): sum(not row.isSeparator() for row in menu.actions()) for menu in menus}
    assert rows["&View"] > 10 and max(rows.values()) <= 24, rows
