"""Building a circuit in the window."""

# The fixtures come from the tests of aiming.
# ruff: noqa: F401, F811

import math
import threading

import pytest
from PySide6.QtGui import QGuiApplication

from lifeapp import formats
from lifeapp.core.labels import Label
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import check_cancelled
from lifeapp.core.rect import Rect
from lifeapp.rules import LIFE, parse_rule
from tests.analysis.scenes import escaped, evolved, load
from tests.pictures import BLOCK, GLIDER, cells
from tests.ui.features.test_aiming import canvas, hand, outcome, overlay, show
from tests.ui.hand import SHIFT

GUN = load("p60-gun")
MISPLACED = load("snark", 73, 52)


@pytest.fixture
def pick(user, hand):
    def pick(part):
        hand.drag(min(part.occupied()), keys=SHIFT)
        user.wait(lambda: user.selection.area == part.bounds, timeout=30_000)

    return pick


def changed(user, before):
    user.wait(lambda: user.pattern().cells != before, timeout=30_000)
    return user.pattern().cells


def test_a_snark_is_snapped_by_its_button_and_undone_in_one_step(user, show, pick, outcome):
    show(GUN | MISPLACED)
    pick(MISPLACED)
    assert outcome().startswith("is destroyed at generation")
    user.wait(lambda: user.shows("Snap into Place"))
    assert not user.shows("Forward Along Its Path")
    user.click("Snap into Place")
    assert set(escaped(changed(user, GUN | MISPLACED), 900)) == {"south-west"}
    assert outcome() == "reflects the stream south-west"
    user.press("Ctrl+Z")
    assert user.pattern().cells == GUN | MISPLACED


def test_snap_goes_back_to_before_the_wreck(user, show, pick):
    show(GUN | MISPLACED)
    pick(MISPLACED)
    user.session.go_to(500)
    user.wait(lambda: user.frame.generation == 500)
    user.press("Q")
    user.wait(lambda: user.frame.generation == 0, timeout=30_000)
    assert set(escaped(user.pattern().cells, 900)) == {"south-west"}


def test_a_nudge_after_the_wreck_is_another_try(user, show, pick, outcome):
    show(GUN | MISPLACED)
    pick(MISPLACED)
    outcome()
    user.session.go_to(500)
    user.wait(lambda: user.frame.generation == 500)
    user.press("Alt+Left")
    again = user.pattern()
    assert (again.generation, again.cells) == (0, GUN | MISPLACED.moved(-1, 0))


@pytest.mark.parametrize("is_put_down", [False, True])
def test_a_pasted_eater_is_snapped(user, hand, show, outcome, is_put_down):
    corner = cells(BLOCK, 20, 80)
    show(GUN | corner)
    QGuiApplication.clipboard().setText(formats.to_text(Pattern(load("eater"), LIFE)))
    hand.move((66, 40))
    user.press("Ctrl+V")
    assert outcome() != "eats the stream"
    if is_put_down:
        hand.drag((66, 40))
    before = user.pattern().cells
    user.press("Q")
    built = changed(user, before)
    assert (outcome(), user.tools.stamp.floating) == ("eats the stream", False)
    assert (built.population, escaped(built, 900)) == (GUN.population + 4 + 7, [])


def marks_in(part):
    """Three labels that are not in a line, each on a live cell."""
    return tuple(Label(str(at), Rect(*at, 1, 1)) for at in sorted(part.occupied())[::17][:3])


def test_labels_stay_on_their_cells_when_a_part_is_snapped_and_turned(user, show, pick):
    show(GUN | MISPLACED)
    other = Label("Gun", Rect(0, 0, 1, 1))
    user.session.submit(lambda document: document.relabel("Add", (other, *marks_in(MISPLACED))))
    pick(MISPLACED)
    built = GUN | MISPLACED
    for key in "QQD":
        user.press(key)
        built = changed(user, built)
        stays, *moved = user.pattern().labels
        assert (stays, len(moved)) == (other, 3)
        assert all(label.area[:2] in (built - GUN).occupied() for label in moved)


@pytest.mark.parametrize("is_put_down", [False, True])
def test_a_pasted_part_is_snapped_with_its_labels(user, hand, show, outcome, is_put_down):
    show(GUN)
    beside = Label("In", Rect(-3, 0, 1, 1))
    part = Pattern(load("snark"), LIFE, labels=(beside, *marks_in(load("snark"))))
    QGuiApplication.clipboard().setText(formats.to_text(part))
    hand.move((80, 60))
    user.press("Ctrl+V")
    outcome()
    if is_put_down:
        hand.drag((80, 60))
    before = user.pattern().cells
    user.press("Q")
    snark = (changed(user, before) - GUN).occupied()
    places = [label.area[:2] for label in user.pattern().labels]
    assert all(place in snark for place in places[1:])
    assert [math.dist(places[0], each) for each in places] == pytest.approx(
        [math.dist(beside.area[:2], label.area[:2]) for label in part.labels]
    )


def test_the_bar_keeps_clear_of_notices(user, show, pick, outcome):
    show(GUN | MISPLACED)
    pick(MISPLACED)
    outcome()
    user.notices.clear()
    user.notices.show("The stream is too fast for this Snark. " * 3)
    notice, canvas = user.find(user.notices.texts[0]), user.canvas
    for _ in range(canvas.height() // 20):
        canvas.navigator.steer(canvas.camera.panned(0, 10))
        assert not user.find("Aiming").geometry().intersects(notice.geometry())


def test_a_stream_that_is_too_fast_is_named_and_nothing_moves(user, show, pick):
    world = load("gosper-glider-gun") | MISPLACED
    show(world)
    pick(MISPLACED)
    user.press("Q")
    user.wait(lambda: any("Snark" in text for text in user.notices.texts), timeout=30_000)
    assert any(text.startswith("The stream is too fast") for text in user.notices.texts)
    assert user.pattern().cells == world


def test_escape_stops_the_search_and_keeps_the_part_in_hand(user, show, pick, monkeypatch):
    started, ended = threading.Event(), threading.Event()

    def endless(*_):
        started.set()
        try:
            while not ended.wait(0.01):
                check_cancelled()
        finally:
            ended.set()

    monkeypatch.setattr("lifeapp.analysis.circuits.snap.snap_part", endless)
    show(GUN | MISPLACED)
    pick(MISPLACED)
    user.press("Q")
    user.wait(started.is_set, timeout=30_000)
    user.press("Esc")
    user.wait(ended.is_set)
    assert (user.pattern().cells, user.selection.area) == (GUN | MISPLACED, MISPLACED.bounds)


def test_a_gun_is_picked_up_rephased_and_snapped_against_another(user, show, pick, outcome):
    other = evolved(LIFE.grid.flip_x(GUN).moved(150, 3), 60)
    show(GUN | other)
    pick(other)
    user.press("W", "W", "D")
    assert user.pattern().cells == GUN | evolved(other, 2).moved(1, 0)
    assert outcome() != "both streams vanish"
    before = user.pattern().cells
    user.press("Q")
    built = changed(user, before)
    assert outcome() == "both streams vanish"
    assert evolved(built, 900).population == evolved(built, 1500).population


def test_a_salvo_is_rewound_by_a_key_and_by_a_number(user, show):
    salvo = load("eight-gliders-gun")
    show(salvo)
    user.press("Ctrl+A", "S", "Shift+W")
    user.dialog()
    user.type("-99")
    user.press("Return")
    rewound = user.pattern()
    assert (rewound.generation, evolved(rewound.cells, 100)) == (0, salvo)
    user.wait(lambda: user.selection.area == rewound.bounds)


def test_what_does_not_repeat_is_not_rephased(user, show):
    show(load("diehard"))
    user.press("Ctrl+A", "S")
    user.wait(lambda: any("do not repeat" in text for text in user.notices.texts), timeout=30_000)
    assert user.pattern().cells == load("diehard")


def test_a_forecast_goes_round_a_torus(show, pick, outcome):
    rule, glider, block = parse_rule("B3/S23:T30,30"), cells(GLIDER, 4, 4), cells(BLOCK, -6, -6)
    show(glider | block, rule)
    pick(glider)
    assert not evolved(glider | block, 200, rule, "cells")
    assert outcome() == "both vanish"
