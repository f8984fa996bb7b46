"""The objects of one generation, and what they are called."""

import random

import numpy as np
import pytest

import lifeapp
from lifeapp.analysis import census_of, identify, object_at, objects_in
from lifeapp.analysis.census import groups_in
from lifeapp.analysis.names import GROUPS, IN_LIFE
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.rect import Rect
from lifeapp.core.words import counted, plural_of
from lifeapp.engines.cells import next_generation
from lifeapp.engines.light.board import Board
from lifeapp.engines.light.logic import logic_of
from lifeapp.rules import LIFE, parse_rule
from tests.pictures import BLINKER, BLOCK, GLIDER, R_PENTOMINO, cells


def labels(contents, rule=LIFE):
    return sorted(each.label for each in objects_in(contents, rule))


def phases(source, count):
    universe = lifeapp.Universe(lifeapp.load(source), engine="cells")
    for _ in range(count):
        yield universe.pattern.cells
        universe.step()


@pytest.mark.parametrize(
    "rule",
    [
        "B3/S23",
        "B2/S",
        "B/S",
        "B3/S2-i34q",
        "B2/S34H",
        "B13/S012V",
        "B017/S1",
        "B0123478/S01234678",
    ],
)
def test_a_board_steps_as_the_plain_engine_does(rule):
    rule, chance = parse_rule(rule), random.Random(1)
    places = [(x, y) for x in range(20) for y in range(20) if chance.random() < x / 20]
    board = Board.of(np.array(places), 2)
    for generation in (0, 1):
        after = board._replace(bits=logic_of(rule).step(board.bits, board.stride, generation))
        expected = next_generation({(x, y, 0): 1 for x, y in places}, rule, generation)
        assert {(x, y, 0) for x, y in after.points.tolist()} == expected.keys()


@pytest.mark.parametrize(
    ("source", "period", "name"),
    [
        ("pulsar", 3, "pulsar"),
        ("pentadecathlon", 15, "pentadecathlon"),
        ("hwss", 4, "heavyweight spaceship"),
        ("xp30_32aczw8kqrqk8zzzy033", 30, "queen bee shuttle"),
        ("xs10_32qr", 1, "block on table"),
        ("xs6_39c", 1, "aircraft carrier"),
    ],
)
def test_an_object_is_one_piece_in_every_phase(source, period, name):
    for phase in phases(source, period):
        assert labels(phase) == [name]
        (x, y, _), _ = next(phase.states())
        assert object_at(phase, LIFE, x, y).bitmap == phase.occupied()


def test_neighbours_that_do_not_interact_are_parted():
    assert labels(cells("OO.OO\nOO.OO")) == ["block", "block"]
    assert labels(cells(BLINKER) | cells(BLINKER, 0, 4)) == ["blinker", "blinker"]


def test_neighbours_that_interact_in_another_phase_are_active():
    assert labels(cells(BLINKER) | cells(BLINKER, 0, 3)) == ["active"]


def test_what_is_still_changing_is_active():
    scene = cells(R_PENTOMINO) | cells(GLIDER, -12, -12) | cells(BLOCK, 10, 0)
    assert labels(scene) == ["active", "block", "glider"]


def test_every_cell_of_a_soup_is_in_one_object():
    chance = random.Random(2)
    soup = Bitmap.of((x, y) for x in range(90) for y in range(90) if chance.random() < 0.4)
    universe = lifeapp.Universe(lifeapp.Pattern(Cells.flat(soup), LIFE))
    universe.step(200)
    found = [cell for each in objects_in(universe.pattern.cells, LIFE) for cell in each.bitmap]
    assert sorted(found) == sorted(universe.pattern)


def test_a_click_looks_only_nearby():
    far = 10**40
    scene = cells(GLIDER, -far, 0) | Cells.flat(Bitmap.filled(Rect(0, 0, far, far)))
    assert object_at(scene, LIFE, -far + 1, 1).name == "glider"
    assert object_at(scene, LIFE, -far + 9, 1) is None
    assert object_at(scene, LIFE, 500, 500).kind == "active"


def test_an_object_moves_along_its_path_and_back():
    first, *_, last = phases("glider", 8)
    assert objects_in(first, LIFE)[0].after(7).bitmap == last.occupied()
    assert objects_in(last, LIFE)[0].after(-7).bitmap == first.occupied()


@pytest.mark.parametrize(
    ("count", "noun", "words"),
    [
        (1, "loaf", "1 loaf"),
        (1200, "loaf", "1,200 loaves"),
        (2, "block on table", "2 blocks on table"),
        (2, "bakery", "2 bakeries"),
        (1, "2c/5 spaceship", "1 × 2c/5 spaceship"),
    ],
)
def test_counting_in_words(count, noun, words):
    assert counted(count, noun) == words


def test_a_plural_may_begin_with_a_number():
    assert plural_of("5c/6 spaceship") == "5c/6 spaceships"


def test_other_worlds_have_no_objects():
    assert labels(cells(BLOCK), parse_rule("345/2/4")) == []


def test_each_name_is_filed_under_the_code_of_one_object():
    for code, name in IN_LIFE.items():
        verdict = identify(lifeapp.load(code))
        assert (verdict.apgcode, verdict.name, len(verdict.objects)) == (code, name, 1)


@pytest.mark.parametrize(("code", "name"), GROUPS.items())
def test_groups_are_found_in_any_phase_and_orientation(code, name):
    for phase in phases(code, 2):
        scene = LIFE.grid.turn(phase, clockwise=True) | cells(BLOCK, 50, 50)
        objects = objects_in(scene, LIFE)
        (group,) = groups_in(objects)
        assert (group.name, len(group.objects)) == (name, len(objects) - 1)
        assert sum(len(tally.objects) for tally in census_of(objects)) == len(objects)
