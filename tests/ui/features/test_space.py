import os
import shutil
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from tests.ui.driver import Driver
from tests.ui.hand import SHIFT, Hand

#: Life's glider, two cells thick, in the slices 7 and 8.
GLIDER = "3D version=1 size=30 pos=15,15,22\nx=3 y=3 z=2 rule=3D5..7/6\nbo$2bo$3o/bo$2bo$3o!"
CELLS = {(x, y, z) for x, y in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] for z in (7, 8)}


@pytest.fixture
def canvas(user):
    user.load(GLIDER)
    user.wait(lambda: user.canvas.z == 8)
    return user.canvas


@pytest.fixture
def hand(canvas, qtbot):
    hand = Hand(canvas, qtbot)
    hand.settle()
    return hand


def test_the_panel_comes_and_goes_with_the_third_dimension(user, canvas):
    assert user.shows("Slice")
    user.load("bo$2bo$3o!")
    assert (user.shows("Slice"), canvas.z) == (False, 0)
    user.press(".")
    assert canvas.z == 0


def test_each_tab_has_its_own_slice(user, canvas):
    user.press(".", "Ctrl+N")
    user.load("bo$2bo$3o!")
    assert not user.shows("Slice")
    user.press("Ctrl+Tab")
    user.wait(lambda: user.shows("Slice") and user.canvas.z == 9)


def test_without_opengl_a_line_says_why(user, canvas):
    user.wait(lambda: user.shows("space-note"))
    assert "offscreen platform cannot show OpenGL" in user.find("space-note").text()


def test_keys_and_slider_change_the_slice_within_the_cube(user, canvas):
    user.press(",", ",", ",", ".")
    assert canvas.z == 6
    user.press(*"." * 20)
    assert canvas.z == 14
    slider = user.find("Slice")
    user.click(slider, QPoint(2, slider.height() // 2))
    assert canvas.z == slider.value() - 15 < 14


def test_neighbouring_slices_show_faintly(user, canvas, hand):
    live, empty = hand.colour_at((1, 0)), hand.colour_at((0, 0))
    user.press(".")
    hand.settle()
    assert hand.colour_at((1, 0)) not in (live, empty)
    user.press(".")
    hand.settle()
    assert hand.colour_at((1, 0)) == empty


def test_drawing_changes_one_slice_and_can_be_undone(user, hand):
    hand.drag((1, 0))
    user.press(".")
    hand.drag((1, 0), (2, 0))
    assert set(user.pattern()) == CELLS - {(1, 0, 8)} | {(1, 0, 9), (2, 0, 9)}
    user.press("Ctrl+Z", "Ctrl+Z")
    assert set(user.pattern()) == CELLS


def test_stepping_on_and_back(user, canvas):
    user.press(*["Space"] * 4)
    user.wait(lambda: user.frame.generation == 4)
    assert set(user.pattern()) == {(x + 1, y + 1, z) for x, y, z in CELLS}
    for _ in range(4):
        user.choose("back")
    user.wait(lambda: user.frame.generation == 0)
    assert set(user.pattern()) == CELLS


@pytest.mark.parametrize("keys", ["", ",,,,,"])
def test_a_selection_is_copied_through_every_slice_and_pasted_in_sight(user, canvas, hand, keys):
    QApplication.clipboard().clear()
    hand.drag((0, 0), (2, 2), keys=SHIFT)
    user.press("Ctrl+X")
    user.wait(lambda: QApplication.clipboard().text().startswith("3D"))
    assert not user.pattern()
    user.press(*keys, "Ctrl+V")
    user.wait(lambda: user.tools.stamp.floating)
    hand.drag((1, 1))
    assert set(user.pattern()) == {(x, y, z - len(keys)) for x, y, z in CELLS}


def test_a_floating_paste_follows_the_slice(user, canvas, hand):
    user.press("Ctrl+C", "Ctrl+V")
    user.wait(lambda: user.tools.stamp.floating)
    user.press(*"....")
    hand.drag((1, 1))
    assert set(user.pattern()) == CELLS | {(x, y, z + 4) for x, y, z in CELLS}


def test_it_is_saved_and_reopened(user, canvas, tmp_path):
    user.press("Ctrl+S")
    user.pick_file(tmp_path / "glider")
    user.wait((tmp_path / "glider.rle3").exists)
    saved = user.pattern()
    user.load("o!")
    user.press("Ctrl+O")
    user.pick_file(tmp_path / "glider.rle3")
    user.wait(lambda: canvas.z == 8)
    assert (user.pattern().cells, user.pattern().rule) == (saved.cells, saved.rule)


def test_it_is_recovered(user, hand, launch, qtbot):
    hand.drag((0, 0))
    drawn = user.pattern()
    user.window.close()
    user = Driver(launch(), qtbot)
    user.wait(lambda: user.shows("Slice") and user.canvas.z == 8)
    assert user.pattern() == drawn


def test_the_cubes_on_a_real_display():
    if not shutil.which("xvfb-run") and not os.environ.get("CI"):
        pytest.skip("Xvfb is not installed")
    xvfb = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x800x24"]
    tests = [sys.executable, "-m", "pytest", "-q", "tests/ui/features/with_opengl.py"]
    environment = os.environ | {"QT_QPA_PLATFORM": "xcb"}
    result = subprocess.run(
        xvfb + tests, env=environment, capture_output=True, text=True, timeout=120
    )
    assert result.returncode == 0, result.stdout + result.stderr
