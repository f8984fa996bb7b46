import pytest

from lifeapp import Universe
from lifeapp.ui.features.annotations.overlay import PatternLabels
from lifeapp.ui.features.tour.stops import STOPS
from tests.ui.driver import Driver
from tests.ui.hand import Hand

OWN = "#N Mine\nx = 5, y = 1\n5o!"


def title(user):
    user.pattern()
    return user.find("tour-title").text() if user.shows("tour-title") else None


def test_the_tour_is_offered_once_and_takes_neither_keys_nor_clicks(launch, qtbot):
    first = Driver(launch(), qtbot)
    assert first.shows("tour-offer") and first.canvas.hasFocus()
    Hand(first.canvas, qtbot).drag((0, 0))
    assert first.pattern().population == 1
    first.window.close()
    assert not Driver(launch(), qtbot).shows("tour-offer")


def test_the_mouse_leads_there_and_back_and_the_canvas_keeps_the_keyboard(user):
    user.click("tour-offer")
    user.click("Next stop")
    assert title(user) == "Still lifes" and not user.shows("tour-offer")
    user.click("Previous stop")
    user.wait(user.canvas.hasFocus)
    user.press("Space")
    assert (title(user), user.pattern().generation) == ("The rules", 1)
    user.click("End the tour")
    assert title(user) is None and not user.pattern()


def test_the_keys_pass_every_stop_and_then_all_is_as_it_was(user, qtbot):
    user.load(OWN)
    Hand(user.canvas, qtbot).drag((0, 3))
    user.press("Space", "F5", "[", "+")
    before = user.pattern(), user.canvas.camera, user.session.speed
    user.press("Shift+F1", "PgUp")
    for stop in STOPS:
        assert title(user) == stop.title
        assert user.canvas.visible_cells().intersection(user.frame.bounds) == user.frame.bounds
        user.press("Space", "PgDown")
    assert title(user) is None
    assert (user.pattern(), user.canvas.camera, user.session.speed) == before
    assert user.frame.modified and user.tools.name == "pan"
    assert not user.context.actions["explain"].isChecked()
    user.press("Ctrl+Z")
    assert user.pattern().population == 5


@pytest.mark.parametrize(("index", "period"), [(1, 1), (2, 6)])
def test_patterns_in_a_row_do_not_disturb_each_other(index, period):
    universe = Universe(STOPS[index].pattern(), engine="cells")
    universe.step(period)
    assert set(universe.pattern) == set(STOPS[index].pattern())


def test_the_last_stop_is_a_gate_that_a_click_switches(user, qtbot):
    user.press("Shift+F1", *["PgDown"] * (len(STOPS) - 1))
    labels = user.tab.findChild(PatternLabels)
    user.wait(lambda: labels.values.get("A AND B") is True)
    (plate,) = (plate for label, _, plate in labels.placed() if label.text == "A")
    Hand(user.canvas, qtbot).drag(plate.center().toPoint())
    user.wait(lambda: labels.values["A"] is False)
    user.session.step(300)
    user.wait(lambda: labels.values["A AND B"] is False, timeout=30_000)


def test_escape_stops_play_first_and_ends_the_tour_next(user):
    user.press("Shift+F1", "Return", "Esc")
    assert title(user) == "The rules" and not user.session.playing
    user.press("Esc")
    assert title(user) is None


def test_a_stop_fills_the_canvas_and_marks_its_button_while_presenting_too(user):
    def marks(name):
        button = user.find(name)
        middle = button.mapTo(user.window.centralWidget(), button.rect().center())
        return user.shows("tour-marker") and user.find("tour-marker").geometry().contains(middle)

    user.press("Shift+F1")
    assert title(user) == "The rules" and user.canvas.visible_cells().height <= 11
    user.wait(lambda: marks("forward"))
    user.click("Next stop")
    user.wait(lambda: marks("play"))
    user.press("F11")
    user.wait(lambda: marks("play"))
    user.click("End the tour")
    user.wait(lambda: not user.shows("tour-marker"))


def test_the_timeline_opens_beside_the_tour(user):
    user.press("Shift+F1", "P", "PgDown")
    assert title(user) == "Still lifes" and user.shows("Timeline")


def test_the_tour_leaves_no_advice_to_play_an_empty_world(user):
    user.press("Shift+F1")
    assert title(user) == "The rules"
    before = user.frame
    user.session.submit(lambda _: None)  # One more frame of the stop is on its way.
    with user.document_held_up():
        user.choose("tour")
        user.wait(lambda: user.frame is not before)
    assert not user.pattern() and user.notices.texts == []


def test_a_pattern_opened_during_the_tour_stays(user):
    user.press("Shift+F1")
    user.load(OWN)
    user.press("Shift+F1")
    assert user.pattern().name == "Mine"


def test_quitting_during_the_tour_keeps_the_users_pattern(launch, qtbot):
    first = Driver(launch(), qtbot)
    first.load(OWN)
    first.press("Shift+F1", "PgDown")
    first.window.close()
    second = Driver(launch(), qtbot)
    second.wait(lambda: second.frame.population > 0)
    assert (second.pattern().name, title(second)) == ("Mine", None)
