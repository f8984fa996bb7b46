import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from lifeapp.analysis.outcome import prospects
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.core.rect import Rect
from lifeapp.formats import Reading
from lifeapp.rules import LIFE, parse_rule
from lifeapp.ui.common.opening import show_reading
from lifeapp.ui.features.aiming.hover_hint import HoverHint
from lifeapp.ui.features.aiming.overlay import AimingOverlay
from tests.pictures import BLINKER, BLOCK, GLIDER, cells
from tests.ui.hand import SHIFT, Hand

#: The two make a pond: they touch at generation 8, and it is there at 13.
HELD, OTHER = cells(GLIDER), cells("O.O\nOO.\n.O.", 8, 0)
POND = "pond at generation 13"


@pytest.fixture
def canvas(window):
    return window.context.tab.canvas


@pytest.fixture
def hand(canvas, qtbot):
    return Hand(canvas, qtbot)


@pytest.fixture
def overlay(canvas):
    return next(each for _, each in canvas.overlays if isinstance(each, AimingOverlay))


@pytest.fixture
def show(user, hand):
    def show(world, rule=LIFE):
        show_reading(user.context, Reading(Pattern(world, rule)), preview=True)
        user.pattern()
        hand.settle()

    return show


@pytest.fixture
def outcome(user, overlay):
    def outcome():
        user.pattern()
        user.wait(
            lambda: bool(overlay.forecast and overlay.forecast.prospect.outcome), timeout=30_000
        )
        return overlay.forecast.prospect.outcome.name

    return outcome


@pytest.fixture
def aimed(show, hand, outcome):
    show(HELD | OTHER)
    hand.drag((1, 1), keys=SHIFT)
    assert outcome() == POND


def events(user):
    return [(mark.generation, mark.kind) for mark in user.frame.timeline.marks()]


def run_to(user, generation):
    user.press("N")
    user.wait(lambda: user.frame.generation == generation)


def test_a_click_picks_up_a_whole_object_unless_it_is_the_pencils(user, hand, canvas, show):
    show(HELD | OTHER)
    hand.drag((9, 1), keys=SHIFT)
    user.wait(lambda: user.selection.area == Rect(8, 0, 3, 3))
    hand.drag((1, 0))
    assert user.pattern().cells == (HELD | OTHER) - cells("O", 1, 0)
    user.press("Ctrl+Z", "Ctrl+A", "F4")
    hand.drag((1, 0))
    user.wait(lambda: user.selection.area == Rect(0, 0, 3, 3))


def test_a_newcomer_is_told_to_pick_up_a_spaceship_until_they_have(user, qtbot, hand, canvas, show):
    hint = user.tab.findChild(HoverHint)
    show(HELD | cells(BLOCK, 10))
    hand.move((1, 1))
    user.wait(lambda: hint.ship is not None)
    assert hint.ship.name == "glider"
    hand.move((10, 0))
    qtbot.wait(500)
    assert hint.ship is None
    hand.drag((1, 1), keys=SHIFT)
    user.pattern()
    user.press("Esc")
    hand.move((2, 1))
    qtbot.wait(500)
    assert (user.selection.aim, hint.ship) == (None, None)


def test_a_picked_object_leaves_behind_what_shares_its_rectangle(user, hand, show):
    canoe = cells("......OO\n.......O\n......O.\n.....O..\n....O...\n...O....\nO.O.....\nOO......")
    show(canoe | cells(BLOCK))
    hand.drag((7, 0), keys=SHIFT)
    user.pattern()
    user.press("Alt+Right")
    assert user.pattern().cells == canoe.moved(1, 0) | cells(BLOCK)


def test_the_outcome_is_drawn_as_a_ghost_until_the_object_is_let_go(user, hand, canvas, aimed):
    background, in_the_pond = canvas.scene.palette.background, (2, 5)
    assert hand.colour_at(in_the_pond) != background
    user.press("Esc")
    assert user.pattern().cells == HELD | OTHER
    assert hand.colour_at(in_the_pond) == background


def test_a_spaceship_is_aimed_across_a_trail(user, show, hand, outcome):
    trail = Cells().painted(cells("OOOO\nOOOO", 2, 2).occupied(), 2) - HELD - OTHER
    show(trail | HELD | OTHER, parse_rule("LifeHistory"))
    hand.drag((1, 1), keys=SHIFT)
    assert outcome() == POND
    user.press("D")
    assert (outcome(), user.pattern().cells) == ("both vanish", trail | HELD.moved(1, 0) | OTHER)


def test_keys_shift_the_lane_and_the_phase(user, aimed, outcome):
    user.press("D")
    assert (outcome(), user.pattern().cells) == ("both vanish", HELD.moved(1, 0) | OTHER)
    user.press("A", "S", "S", "S", "S")
    assert user.pattern().cells == HELD.moved(-1, -1) | OTHER
    user.press("W", "W", "W", "W")
    assert outcome() == POND


@pytest.mark.parametrize(
    ("key", "changed"), [("D", HELD.moved(1, 0)), ("Y", cells("OOO\n..O\n.O."))]
)
def test_one_key_retries_after_the_collision_has_been_played(user, aimed, key, changed):
    user.press("+", "+", "+", "Return")
    user.wait(lambda: user.frame.generation > 13)
    user.press(key)
    again = user.pattern()
    assert (again.generation, again.cells) == (0, changed | OTHER)
    assert not user.session.playing


def test_a_retry_after_both_have_vanished_keeps_the_earlier_history(user, show, hand, outcome):
    show(HELD.moved(1, 0) | OTHER)
    user.press("Space")
    hand.settle()
    hand.drag((2, 2), keys=SHIFT)
    assert outcome() == "both vanish"
    user.session.go_to(60)
    user.wait(lambda: user.frame.population == 0)
    user.press("A")
    assert (outcome(), user.frame.generation, user.frame.timeline.start) == (POND, 1, 0)


def test_the_outcome_follows_a_drag_before_it_is_dropped(user, hand, aimed, outcome):
    hand.press((1, 1))
    hand.move((2, 1))
    assert outcome() == "both vanish"
    hand.move((1, -9))
    assert (outcome(), events(user)) == ("misses", [(8, "contact"), (13, "settled")])
    hand.release((1, -9))
    assert (outcome(), events(user)) == ("misses", [])


def test_places_that_a_drag_has_left_are_not_worked_out(hand, overlay, aimed, outcome, monkeypatch):
    gate, asked = threading.Event(), []

    def slow(held, rest, progress, _):
        asked.append(held.y)
        gate.wait(10)
        return prospects(held, rest, progress)

    monkeypatch.setattr("lifeapp.ui.features.aiming.forecaster.prospects", slow)
    hand.press((1, 1))
    for y in range(0, -10, -1):
        hand.move((1, y))
        assert overlay.forecast is None
    gate.set()
    assert (outcome(), asked) == ("misses", [-1, -10])


def test_a_stamp_is_aimed_while_it_floats_and_after(user, hand, canvas, show, outcome):
    show(OTHER)
    QGuiApplication.clipboard().setText("bo$2bo$3o!")
    hand.move((1, 1))
    user.press("Ctrl+V")
    assert outcome() == POND
    user.press("S", "S", "S", "S", "D", "Return")
    assert user.pattern().cells == HELD.moved(0, -1) | OTHER
    user.press("Space", "A", "W", "W", "W", "W")
    assert (outcome(), user.pattern().cells) == (POND, HELD | OTHER)


def test_next_event_stops_before_contact_and_then_at_settling(user, aimed):
    run_to(user, 7)
    run_to(user, 13)
    assert user.frame.population == 8


def test_next_event_puts_a_floating_stamp_down(user, hand, canvas, show):
    show(OTHER)
    QGuiApplication.clipboard().setText("bo$2bo$3o!")
    hand.move((1, 1))
    user.press("Ctrl+V")
    user.wait(lambda: user.tools.stamp.floating)
    run_to(user, 7)
    assert (user.frame.population, user.tools.stamp.floating) == (10, False)


def test_next_event_needs_nothing_held(user, show):
    show(HELD | OTHER)
    user.click("next-event")
    user.wait(lambda: user.frame.generation == 7)
    run_to(user, 13)
    assert events(user) == [(8, "contact"), (13, "settled")]


def test_an_edit_takes_away_the_events_that_it_forestalls(user, hand, aimed):
    run_to(user, 7)
    hand.drag((0, -6))
    user.pattern()
    assert events(user) == [(7, "edit")]
    user.press("Ctrl+Z")
    user.pattern()
    assert events(user) == [(8, "contact"), (13, "settled")]


@pytest.mark.parametrize("rule", ["B2/S/C3", "W110", "3D4,5/5"])
def test_other_worlds_show_nothing_and_keep_their_cells(user, hand, overlay, show, rule):
    show(cells(BLINKER) | cells(BLINKER, 8), parse_rule(rule))
    before = user.pattern().cells
    hand.drag((1, 0), keys=SHIFT)
    user.press("D", "A", "W", "S")
    assert (user.pattern().cells, overlay.forecast) == (before, None)


def choose(user, result):
    user.press("K")
    results = user.find("Results")
    user.wait(lambda: results.count() > 0, timeout=60_000)
    (item,) = results.findItems(f"{result}:", Qt.MatchFlag.MatchStartsWith)
    results.scrollToItem(item)
    user.click(results.viewport(), results.visualItemRect(item).center())


def test_choosing_a_result_gives_two_gliders_that_make_it(user, outcome):
    choose(user, "pond")
    assert outcome().startswith("pond at")
    first, ways = user.pattern(), user.find("Ways")
    user.click(ways.viewport(), ways.visualItemRect(ways.item(1)).center())
    assert outcome().startswith("pond at")
    assert (ways.count(), len(first), len(user.pattern())) == (2, 10, 10)
    assert user.pattern().cells != first.cells


def test_results_that_take_more_gliders_are_listed_too(user):
    choose(user, "pulsar")
    user.wait(lambda: user.pattern().name == "3 gliders make the pulsar")
    assert (len(user.pattern()), user.shows("Ways")) == (15, False)


def test_a_result_opens_with_all_of_it_in_view(user, canvas, overlay, outcome):
    choose(user, "pi-heptomino")
    outcome()
    ghost = overlay.forecast.ghost.bounds
    assert canvas.visible_cells().intersection(ghost) == ghost


def test_a_spaceship_on_hexagons_is_aimed_and_turned(user, show, hand, outcome):
    ship = cells("OO...\n.OOO.\nOOOOO\n..OO.\n..O.O", 0, 18)
    other = cells("O.O..\n.OO..\nOOOOO\n.OOO.\n...OO")
    show(ship | other, parse_rule("B245/S345H"))
    hand.drag((2, 20), keys=SHIFT)
    user.wait(lambda: user.selection.aim is not None)
    user.press(">")
    assert outcome() == "misses"
    user.press("<")
    assert user.pattern().cells == ship | other
