"""Forecasts in circuits. The Lexicon gives what each part does, and the engines confirm it."""

import pytest

import lifeapp
from lifeapp.analysis.circuits.shapes import middle
from lifeapp.analysis.picking import whole_at
from lifeapp.analysis.rephasing import rephased
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LifeError
from lifeapp.rules import LIFE, parse_rule
from tests.analysis.scenes import cells_of, escaped, evolved, forecast, hold, load
from tests.pictures import BLOCK, GLIDER, R_PENTOMINO, cells

GUN = load("p60-gun")
SNARK = load("snark", 71, 52)
GUNS = {"gosper-glider-gun": 30, "p60-gun": 60, "simkin-glider-gun": 120, "mwss-gun": 46}


def test_the_one_lane_that_works_is_told_from_those_that_wreck_the_snark():
    for lane in range(-2, 3):
        snark = SNARK.moved(lane, 0)
        name = forecast(snark, GUN).outcome.name
        survives = any(not snark - evolved(snark | GUN, age) for age in range(900, 960, 10))
        assert survives == (lane == 0)
        assert name.startswith("reflects the stream south-west" if survives else "is destroyed at")


def test_the_paths_lead_from_the_gun_to_the_snark_and_away():
    outcome = forecast(SNARK, GUN).outcome
    assert outcome.report.detail == (
        "every part survives; one glider leaves south-west every 60 generations"
    )
    arriving, leaving = sorted(outcome.paths, key=lambda path: path.length is None)
    assert (arriving.direction, leaving.direction) == ("south-east", "south-west")
    assert GUN.bounds.holds(*middle(arriving.ship))
    assert SNARK.bounds.holds(*middle(arriving.ship.after(arriving.length)))
    due = cells_of(leaving.ship.after(200))
    assert not due - evolved(SNARK | GUN, leaving.times[0] + 600 + 200)


def test_a_part_is_destroyed_in_the_first_generation_in_which_it_is_changed_for_good():
    snark = SNARK.moved(2, 0)
    generation = int(forecast(snark, GUN).outcome.name.split()[-1])
    before = evolved(snark | GUN, generation - 1)
    alone = evolved(GUN, generation)
    assert not snark - before
    assert evolved(before, 1, engine="cells") != snark | alone


def test_one_glider_that_wrecks_what_is_held_is_told_with_a_subject():
    glider = cells(GLIDER, 10, 10)
    snark = load("snark", 20, 22)
    assert snark - evolved(snark | glider, 2000)
    outcome = forecast(snark, glider).outcome
    assert outcome.name.startswith("is destroyed at generation")
    assert outcome.report.detail.startswith("leaves ")
    block = cells(BLOCK, 20, 21)
    assert block - evolved(block | glider, 2000)
    assert forecast(block, glider).outcome.report.detail.startswith("the block is destroyed at")


def test_the_loss_of_another_part_is_told():
    block = cells(BLOCK, 50, 97)
    report = forecast(SNARK, GUN | block).outcome.report
    assert block - evolved(SNARK | GUN | block, 900)
    assert not report.works and block.bounds in report.destroyed
    assert "the block is destroyed at generation" in report.headline + report.detail


def test_a_glider_that_gets_away_before_the_streams_meet_is_told():
    gun = load("gosper-glider-gun")
    other = rephased(LIFE.grid.flip_x(gun).moved(102, -1), LIFE, 0, -33)
    report = forecast(other, gun).outcome.report
    assert len(escaped(gun | other, 1500)) == 1
    assert report.headline == "both streams vanish"
    assert report.detail == "every part survives; after 1 glider, nothing leaves"


def test_a_part_beside_the_stream_is_not_in_the_way_and_one_far_off_has_no_report():
    assert forecast(cells(BLOCK, 80, 40), GUN).outcome.name == "is not in the way"
    assert forecast(cells(BLOCK, -80, 90), GUN).outcome.report is None


def test_one_glider_is_reflected():
    outcome = forecast(load("snark"), cells(GLIDER, -15, -13)).outcome
    assert outcome.name == "reflects the glider south-west"


def test_a_glider_that_is_fired_at_a_gun_destroys_it():
    gun, glider = load("gosper-glider-gun"), cells(GLIDER, -21, -17)
    assert escaped(gun | glider, 2000) == escaped(gun | glider, 2300)
    assert forecast(glider, gun).outcome.name.startswith("the gun is destroyed at generation")


def test_streams_that_cross_far_from_their_guns_are_followed_there():
    other = LIFE.grid.flip_x(GUN).moved(300, 3)
    prospect = forecast(other, GUN)
    assert prospect.contact.place.y > 100
    before = prospect.contact.generation - 1
    assert evolved(GUN | other, before) == evolved(GUN, before) | evolved(other, before)
    assert evolved(GUN | other, before + 1) != evolved(GUN, before + 1) | evolved(other, before + 1)


@pytest.mark.parametrize("name", GUNS)
def test_a_gun_is_picked_up_whole_from_any_of_its_pieces(name):
    gun, bystander = load(name), cells(BLOCK, -9, -8)
    for x, y in sorted(gun.occupied())[::6]:
        found = whole_at(gun | bystander, LIFE, x, y)
        assert (cells_of(found), found.period) == (gun, GUNS[name])


def test_a_part_from_the_library_is_picked_up_whole_even_beside_another():
    snark, beside = LIFE.grid.turn(load("snark"), True), load("eater", 3, 2)
    assert cells_of(whole_at(snark | beside, LIFE, *min(snark.occupied()))) == snark


@pytest.mark.parametrize("name", GUNS)
def test_a_gun_is_rephased_with_its_stream(name):
    early, late = (evolved(load(name), age) for age in (130, 207))
    assert rephased(early, LIFE, 0, 77) == late
    assert rephased(late, LIFE, 0, -77) == early


def test_what_only_throws_off_a_glider_is_no_gun():
    assert hold(cells(R_PENTOMINO)) is None
    assert hold(load("herschel")) is None


@pytest.mark.parametrize("name", ["pulsar", "lwss", "snark-loop", "eight-gliders-gun", "frog"])
def test_rewinding_is_undone_by_running(name):
    pattern = lifeapp.load(name)
    earlier = rephased(pattern.cells, pattern.rule, 0, -301)
    assert earlier != pattern.cells
    assert evolved(earlier, 301, pattern.rule) == pattern.cells


def test_rephasing_refuses_what_it_cannot_do_truly():
    parting = cells(GLIDER, 10, 10) | LIFE.grid.flip_x(cells(GLIDER, 0, 10))
    with pytest.raises(LifeError, match=r"would touch \d+ generations back"):
        rephased(parting, LIFE, 0, -100)
    with pytest.raises(LifeError, match="do not repeat"):
        rephased(load("diehard"), LIFE, 0, -1)
    assert rephased(Cells(), LIFE, 0, 5) == Cells()


@pytest.mark.parametrize("grid", ["T30,24", "K30*,24", "C30,24", "S26"])
def test_contact_on_a_grid_with_joined_edges_is_that_of_the_plain_engine(grid):
    rule, glider = parse_rule(f"B3/S23:{grid}"), cells(GLIDER, 4, -5)
    block = cells(BLOCK, *evolved(glider, 72, rule, "cells").bounds[:2])
    contact = forecast(glider, block, rule).contact
    before = evolved(glider | block, contact.generation - 1, rule, "cells")
    assert before == evolved(glider, contact.generation - 1, rule, "cells") | block
    assert evolved(before, 1, rule, "cells") != evolved(before - block, 1, rule, "cells") | block


def test_the_path_on_a_torus_is_drawn_in_stretches_that_end_at_the_contact():
    prospect = forecast(cells(GLIDER, 4, -5), cells(BLOCK, -14, -11), parse_rule("B3/S23:T40,30"))
    first, *_, last = sorted(prospect.outcome.paths, key=lambda path: path.times)
    assert cells_of(first.ship) == cells(GLIDER, 4, -5)
    assert prospect.contact.place.grown(5).holds(*middle(last.ship.after(last.length)))


def test_a_glider_goes_round_a_torus_for_ever_and_is_stopped_by_a_wall():
    glider, block = cells(GLIDER), cells(BLOCK, 8, -6)
    assert forecast(glider, block, parse_rule("B3/S23:T30,30")).outcome.name == "misses"
    walled = parse_rule("B3/S23:P30,30")
    outcome = forecast(glider, block, walled).outcome
    assert outcome.name.startswith("block at generation")
    assert outcome.ghost | block == evolved(glider | block, 200, walled, "cells")
