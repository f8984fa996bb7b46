"""Snap. Repeat times are the Lexicon's, and an engine runs each circuit that is built."""

import pytest

from lifeapp.analysis.circuits.placement import NoPlacement
from lifeapp.analysis.circuits.snap import snap
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Cancelled, cancellable
from lifeapp.rules import LIFE, parse_rule
from tests.analysis.scenes import cells_of, escaped, evolved, forecast, hold, load
from tests.pictures import BLOCK, GLIDER, cells

GUN = load("p60-gun")
#: Of period 120, and flipped so that it too fires south-east.
SLOW_GUN = LIFE.grid.flip_x(LIFE.grid.flip_y(load("simkin-glider-gun")))


def snapped(held, rest, rule=LIFE):
    return cells_of(snap(hold(held, rule), Pattern(rest, rule)).held)


def test_a_gun_a_snark_and_an_eater():
    snark = snapped(load("snark", 80, 45), GUN)
    assert set(escaped(GUN | snark, 1200)) == {"south-west"}
    eater = snapped(load("eater", 45, 95), GUN | snark)
    circuit = evolved(GUN | snark | eater, 600)
    assert evolved(circuit, 60, engine="cells") == circuit
    assert forecast(eater, GUN | snark).outcome.name == "eats the stream"


def test_snapping_again_gives_the_other_way_and_then_the_first():
    first = snapped(load("snark", 80, 45), GUN)
    second = snapped(first, GUN)
    assert set(escaped(GUN | second, 1200)) == {"north-east"}
    assert set(escaped(GUN | snapped(second, GUN), 1200)) == {"south-west"}


@pytest.mark.parametrize(
    ("name", "says", "share"),
    [
        ("p6-bumper", "reflects the stream", 1),
        ("p5-bouncer", "reflects the stream", 1),
        ("cc-semi-snark", "reflects every second glider", 2),
    ],
)
def test_a_part_is_turned_and_rephased_to_suit_a_stream_that_is_under_way(name, says, share):
    running = evolved(GUN, 443)
    held, cleared = snap(hold(load(name, 70, 50)), Pattern(running, LIFE))
    for ship in cleared:
        running -= cells_of(ship)
    assert forecast(cells_of(held), running).outcome.name.startswith(says)
    early, late = (evolved(running | cells_of(held), age) for age in (600, 1800))
    assert late.population - early.population == 5 * 20 // share


def test_an_object_that_is_not_in_the_library_under_another_rule():
    rule = parse_rule("B38/S23")
    long_hook = cells("OO....\nO.O...\n..O...\n..O.OO\n...O.O", 40, 28)
    glider = cells(GLIDER)
    placed = snapped(long_hook, glider, rule)
    assert evolved(placed | glider, 300, rule, "cells") == placed


@pytest.mark.parametrize("grid", ["T60,60", "P60,60"])
def test_an_eater_is_snapped_on_a_bounded_grid(grid):
    rule, glider = parse_rule(f"B3/S23:{grid}"), cells(GLIDER, -20, -20)
    eater = snapped(load("eater", 8, -4), glider, rule)
    assert evolved(eater | glider, 300, rule, "cells") == eater


@pytest.mark.parametrize(
    ("part", "gun", "reason"),
    [
        ("snark", "gosper-glider-gun", "too fast for this Snark.* needs 43 .* gets 30"),
        ("syringe", "p60-gun", "too fast for this syringe.* needs 78 .* gets 60"),
        ("p8-bouncer", "p60-gun", "out of step.* 60 .* its period, 8"),
        ("block", "p60-gun", "On no lane does this block survive a glider"),
        ("fx77", "p60-gun", "takes a Herschel, and none comes out near here"),
    ],
)
def test_it_says_why_there_is_no_place(part, gun, reason):
    with pytest.raises(NoPlacement, match=reason):
        snapped(load(part, 65, 50), load(gun))


def test_it_needs_a_stream_nearby():
    with pytest.raises(NoPlacement, match="No spaceship passes near here"):
        snapped(load("snark", -150, 150), GUN)


def test_it_can_be_cancelled_in_the_middle_of_its_trials():
    checks = iter(range(300))

    def check():
        if next(checks, None) is None:
            raise Cancelled

    held = hold(load("p15-bumper", 70, 50))
    with cancellable(check), pytest.raises(Cancelled):
        snap(held, Pattern(cells(GLIDER, 40, 20), LIFE))


def test_a_herschel_track_is_built_part_by_part():
    circuit = SLOW_GUN
    last = snapped(load("syringe", 50, 50), circuit)
    assert forecast(last, circuit).outcome.report.detail.startswith("its Herschel needs a conduit")
    syringe = last
    for name in ("fx77", "nw31"):
        circuit |= last
        last = snapped(load(name, *last.bounds[:2]), circuit)
    assert forecast(last, circuit).outcome.report.works
    circuit |= last
    assert forecast(syringe, circuit - syringe).outcome.name == "turns the stream into Herschels"
    early, late = (evolved(circuit, age) for age in (1200, 2400))
    assert early.cropped(circuit.bounds) == late.cropped(circuit.bounds)
    assert late.population > early.population


@pytest.mark.parametrize("is_opposed", [False, True])
def test_two_guns_are_made_to_annihilate(is_opposed):
    other = LIFE.grid.flip_x(GUN)
    other = LIFE.grid.flip_y(other).moved(150, 105) if is_opposed else other.moved(150, 3)
    assert forecast(other, GUN).outcome.name != "both streams vanish"
    other = snapped(other, GUN)
    assert forecast(other, GUN).outcome.name == "both streams vanish"
    early, late = (evolved(GUN | other, age) for age in (900, 1500))
    assert early.population == late.population


def test_a_gun_is_brought_to_the_lane_of_a_part():
    snark = load("snark", 70, 58)
    gun = snapped(GUN, snark)
    assert forecast(gun, snark).outcome.name == "the Snark reflects the stream south-west"
    assert set(escaped(gun | snark, 1200)) == {"south-west"}


def test_a_gun_that_points_at_nothing_stays():
    with pytest.raises(NoPlacement, match="Point it at one"):
        snapped(GUN, cells(BLOCK, -40, -40))
