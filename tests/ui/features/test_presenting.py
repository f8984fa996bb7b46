import pytest

from tests.ui.driver import Driver
from tests.ui.test_layout import GLIDER_3D, lay_out, press

PARTS = ("Toolbar", "Transport", "library", "objects", "timeline")


def layout(user):
    lay_out()
    sizes = {name: user.find(name).size() for name in PARTS if user.shows(name)}
    return sizes, user.window.size(), user.canvas.font().pointSize(), user.window.isFullScreen()


def test_the_mouse_leads_in_works_the_large_controls_and_leads_out(user):
    user.load("3o!")
    press(user, "P")
    before, type_size = layout(user), user.canvas.font().pointSize()
    user.click("present")
    assert layout(user)[0] == {} and user.window.isFullScreen()
    assert user.canvas.font().pointSize() > 1.4 * type_size
    user.click("forward")
    user.wait(lambda: user.find("presented-generation").text().split()[-1:] == ["1"])
    press(user, "I")
    user.click("Stop presenting")
    assert layout(user) == before


def test_escape_pauses_first_and_leaves_next(user):
    user.load("3o!")
    press(user, "F11", "Return", "Esc")
    assert user.window.is_presenting and not user.session.playing
    user.pattern()
    press(user, "Esc")
    assert not user.window.is_presenting


@pytest.mark.parametrize("keys", [(), ("F9", "P")])
def test_quitting_while_presenting_keeps_the_layout_from_before(user, launch, qtbot, keys):
    press(user, *keys)
    shown = set(layout(user)[0])
    press(user, "F11")
    user.window.close()
    again = Driver(launch(), qtbot)
    assert set(layout(again)[0]) == shown and not again.window.isFullScreen()


def test_a_panel_that_waits_for_its_place_goes_on_waiting(user):
    user.load(GLIDER_3D)
    press(user, "I", "F11")
    assert not user.shows("Slice")
    press(user, "F11", "I")
    assert user.shows("Slice")
