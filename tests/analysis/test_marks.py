"""Analysis of patterns with marks: it sees the live cells, unless an obstacle acts on them."""

import random

import pytest

import lifeapp
from lifeapp.analysis import Budget, identify, object_at, objects_in
from lifeapp.analysis.census_rows import census_now
from lifeapp.analysis.outcome import prospects
from lifeapp.analysis.spaceships import find_ship
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import unwatched
from lifeapp.core.rect import Rect
from lifeapp.document import gates
from lifeapp.document.aiming import Aimer, shift_lane
from lifeapp.document.document import Document
from lifeapp.document.editor import Editor
from lifeapp.library import find
from lifeapp.rules import LIFE, parse_rule
from tests.pictures import BLINKER, BLOCK, GLIDER, R_PENTOMINO, cells
from tests.rules.sampling import after

HISTORY = parse_rule("LifeHistory")
BUDGET = Budget(600, seconds=600)


def in_state(state, picture, x=0, y=0):
    return Cells().painted(cells(picture, x, y).occupied(), state)


def judged(contents, rule="LifeHistory"):
    return identify(Pattern(contents, parse_rule(rule)), budget=BUDGET)


def opened(contents):
    document = Document("cells")
    document.load(Pattern(contents, HISTORY))
    return document


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper", "LifeHistory:T12"])
def test_trails_and_marks_do_not_change_the_verdict(rule):
    marked = in_state(2, "OOOOO\nOOOOO", -2, -1) | in_state(4, BLOCK, 4, 4) | in_state(3, GLIDER)
    verdict = judged(marked, rule)
    assert verdict.as_dict() == judged(cells(GLIDER), str(parse_rule(rule).unmarked)).as_dict()
    assert verdict.name == "glider"


def test_marks_alone_are_nothing():
    assert judged(in_state(2, BLOCK) | in_state(6, "O", 9)).kind == "empty"


def test_a_spaceship_that_leaves_boundary_cells_behind_has_its_speed():
    verdict = judged(cells(GLIDER) | in_state(6, "OOO", -4, -4))
    assert (verdict.name, verdict.displacement, verdict.final_population) == ("glider", (1, 1), 5)
    assert "clear of the cells in state 6" in verdict.summary


def test_a_spaceship_that_heads_for_boundary_cells_is_followed_to_its_end():
    start = cells(GLIDER) | in_state(6, "O" * 30, 10, 25)
    verdict = judged(start)
    before, end = (after(start, HISTORY, verdict.lifespan - n, "cells") for n in (1, 0))
    assert verdict.kind == "dies" and HISTORY.live(before) and not HISTORY.live(end)


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper", "LifeInvestigator"])
def test_the_plain_engine_bears_out_verdicts_among_obstacles(rule):
    parsed, chance, periods = parse_rule(f"{rule}:P9,9"), random.Random(rule), set()
    obstacles = range(2, 21) if "Investigator" in rule else [6]
    for _ in range(5):
        states = [0] * 12 + [1] * 8 + [chance.choice(obstacles)]
        places = [(x, y, 0) for x in range(-3, 4) for y in range(-3, 4)]
        start = Cells.of({place: chance.choice(states) for place in places})
        verdict = identify(Pattern(start, parsed), budget=Budget(150, seconds=600))
        if motion := verdict.motion or verdict.ending:
            ages = (verdict.lifespan + cycles * motion.period for cycles in (0, 1, 3))
            assert len({parsed.live(after(start, parsed, age, "cells")) for age in ages}) == 1
            periods.add(motion.period)
    assert periods


def test_what_obstacles_hold_in_place_has_a_period_but_no_census():
    verdict = judged(cells("O") | in_state(4, ".O\nOO"), "LifeInvestigator")
    assert (verdict.kind, verdict.final_population, verdict.census) == ("still life", 1, ())
    assert "cells in state 4 keep objects from being told apart" in verdict.summary


def test_a_glider_does_not_hide_what_distant_obstacles_give_birth_to():
    contents = cells(GLIDER) | in_state(9, "O", -30, -30)
    verdict = identify(Pattern(contents, parse_rule("LifeInvestigator")), budget=Budget(100))
    assert verdict.kind == "unknown"


def test_periods_are_even_among_obstacles_if_the_background_flashes():
    verdict = judged(cells("O") | in_state(6, "O", 5), "B01245678/SHistory:P20,20")
    assert verdict.period == 2


def test_objects_beside_boundary_cells_are_not_named():
    contents = cells(BLOCK) | cells(BLINKER, 20, 0) | in_state(6, "O", 21, 2) | in_state(6, "O", 3)
    census = census_now(Pattern(contents, HISTORY), unwatched)
    assert [row.name for row in census.rows] == ["block"]
    assert "3 cells still changing, or too near cells in state 6" in census.note
    assert [object_at(contents, HISTORY, x, 0).name for x in (0, 21)] == ["block", None]


def test_a_forecast_sees_through_marks_but_not_boundary_cells():
    [glider] = objects_in(cells(GLIDER), LIFE)

    def outcome(rest, rule):
        return [*prospects(glider, Pattern(rest, rule))][-1].outcome.name

    block = cells(BLOCK, 10, 10)
    assert outcome(in_state(2, R_PENTOMINO, 5, 5) | block, HISTORY) == outcome(block, LIFE)
    assert "state 6" in outcome(block | in_state(6, "O", 5, 5), HISTORY)


def test_aiming_moves_the_spaceship_and_leaves_the_marks():
    mark = in_state(4, "O", -1, -1)
    document, aimer = opened(mark | cells(GLIDER) | cells(BLOCK, 10, 10)), Aimer(Editor())
    document.selection = Rect(-1, -1, 5, 5)
    aimer.retry("Lane", shift_lane(1), document)
    assert document.cells == mark | cells(GLIDER, 1, 0) | cells(BLOCK, 10, 10)


def test_a_marked_spaceship_can_be_followed_and_its_trail_is_not_taken_for_it():
    document = opened(in_state(3, GLIDER))
    ship = find_ship(document.pattern, (0, 0), unwatched)
    document.go_to(2)
    assert ship.is_in(document.engine, HISTORY)
    assert not ship.is_in(opened(in_state(2, GLIDER)).engine, HISTORY)


def test_gates_are_read_and_toggled_among_trails():
    labels, plain = find("not-gate").labels, lifeapp.load("not-gate").cells
    trails = Cells().painted(cells("\n".join(["O" * 300] * 300), -100, -100).occupied(), 2)
    document, switch = opened(trails | plain), next(each for each in labels if each.switch)
    expected = {each: each.value(plain.occupied()) for each in labels if each.has_value}
    assert gates.read(labels, document.engine, HISTORY) == expected
    gates.toggle(switch, document)
    assert HISTORY.live(document.cells) == switch.toggled(plain)


def test_a_table_has_periods_and_speeds(tmp_path):
    path = tmp_path / "East.rule"
    table = "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n2,0,0,0,0,0\n"
    path.write_text(f"@RULE East\n@TABLE\n{table}0,0,0,0,2,1\n")
    verdict = lifeapp.identify(lifeapp.Universe(lifeapp.parse("o!"), rule=path).pattern)
    assert (verdict.kind, verdict.period, verdict.displacement) == ("spaceship", 2, (1, 0))
