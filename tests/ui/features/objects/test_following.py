from fractions import Fraction

from lifeapp import library
from lifeapp.core.motion import Motion
from lifeapp.core.rect import Rect
from lifeapp.ui.common.opening import show_reading
from tests.ui.features.objects.scenes import BLOCK, GLIDER, at, go_to, show
from tests.ui.features.objects.test_panel import click_row, lists
from tests.ui.hand import Hand

#: It moves south-west.
MIRRORED = [(-x, y) for x, y in GLIDER]


def follow(user):
    user.press("Shift+F")
    user.wait(lambda: user.session.follow_velocity is not None, timeout=60_000)
    return user.session.follow_velocity


def middle(user):
    return user.canvas.camera.x, user.canvas.camera.y


def test_the_camera_keeps_up_through_time_and_zoom_until_a_pan(user, qtbot):
    session, frames = user.session, []
    show(user, GLIDER)
    assert follow(user) == Motion(4, (1, 1))
    Hand(user.canvas, qtbot).settle()
    session.frame_changed.connect(frames.append)
    for generation in (1, 400, 399, 0):
        go_to(user, generation)
        assert middle(user) == (Fraction(6 + generation, 4),) * 2
    assert all(frame.picture.pixels.sum() == 5 for frame in frames)
    Hand(user.canvas, qtbot).wheel((5, 5), -1)
    assert session.follow_velocity
    assert middle(user) == (1.5, 1.5)
    user.press("Left")
    assert session.follow_velocity is None


def test_a_collision_ends_it(user):
    show(user, GLIDER + at(BLOCK, 20, 20))
    follow(user)
    go_to(user, 400)
    user.wait(lambda: user.session.follow_velocity is None)
    assert middle(user)[0] < 20


def test_the_pointer_or_the_selection_says_which(user, qtbot):
    show(user, at(GLIDER, 5, 0) + at(MIRRORED, -5, 0))
    Hand(user.canvas, qtbot).move((-6, 1))
    assert follow(user) == Motion(4, (-1, 1))
    user.press("Shift+F")
    assert user.session.follow_velocity is None
    user.selection.set(Rect(4, -1, 5, 5))
    assert follow(user) == Motion(4, (1, 1))


def test_a_row_of_the_census_says_which(user):
    show(user, BLOCK + at(GLIDER, 9000, 0))
    user.press("I")
    lists(user, "block: 1", "glider: 1")
    click_row(user, 1)
    user.click("Follow")
    assert user.session.follow_velocity == Motion(4, (1, 1))
    assert middle(user) == (9001.5, 1.5)


def test_where_objects_are_not_told_apart_the_whole_is_followed(user, qtbot):
    show_reading(user.context, library.resolve("brians-brain-butterfly").reading)
    user.pattern()
    drift, start = follow(user), middle(user)
    go_to(user, 10 * drift.period + 1)
    qtbot.wait(200)
    assert user.session.follow_velocity == drift
    assert middle(user) != start


def test_without_a_spaceship_nothing_is_followed(user):
    show(user, BLOCK)
    user.press("Shift+F")
    user.pattern()
    user.pattern()
    assert not user.context.actions["follow"].isChecked()
