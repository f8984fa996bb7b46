import base64
import random

import pytest

import lifeapp
from lifeapp import LifeError
from lifeapp.rules import LIFE, parse_rule
from lifeapp.search.sat import parents
from lifeapp.search.sat.clauses import implications
from lifeapp.search.sat.parents import parent_search
from lifeapp.search.sat.patterns import table_at
from tests.search.sat.searching import after, last

#: No symmetry at all, and empty space stays empty.
LOPSIDED = "MAP" + base64.b64encode(b"\0" + random.Random(1).randbytes(63)).decode().rstrip("=")
#: Nicolay Beluchenko's of 2006, from the Life Lexicon.
ORPHAN = (
    "2bob3o$2obob5obo$obob2obobo$b4obob3o$obob2ob3obo$b3ob2obobo$2bo3b3o2bo$bob2obobobo$"
    "3ob4obobo$2ob4o3bo$bobob2o2bo$b2obo2b2obo!"
)


def test_life_takes_the_190_clauses_of_knuths_encoding():
    assert len(implications(table_at(LIFE, 0))) == 190


@pytest.mark.parametrize("generations", [1, 2])
@pytest.mark.parametrize(
    "rule", ["B3/S23", "B2-a/S12", "B2/S013V", "B013/S2", "B0123478/S01234678", LOPSIDED]
)
def test_what_has_a_past_gets_one_that_becomes_it_exactly(rule, generations):
    start = lifeapp.parse("2obo$b3o$o2bo!").with_rule(rule).moved(-(10**30), 7)
    drawing = after(start, 3)
    parent = last(parent_search(drawing, generations, 2)).pattern
    assert drawing and set(after(parent, generations)) == set(drawing)


def test_a_block_comes_from_three_cells(monkeypatch):
    monkeypatch.setattr(parents, "_THINNING_SECONDS", 30)
    monkeypatch.setattr(parents, "_MOST_THINNING_SECONDS", 30)
    assert last(parent_search(lifeapp.load("block"), 1, 2)).pattern.population == 3


@pytest.mark.parametrize("generations", [1, 2])
def test_a_published_orphan_has_no_parent_anywhere(generations):
    answer = last(parent_search(lifeapp.parse(ORPHAN), generations, 1))
    assert answer.found is False and answer.as_dict()["everywhere"] and "orphan" in answer.summary


def test_too_narrow_a_margin_proves_nothing_beyond_it():
    blinker = lifeapp.parse("3o!")
    answer = last(parent_search(blinker, 1, 0))
    assert answer.found is False and not answer.as_dict()["everywhere"]
    assert last(parent_search(blinker, 1, 1)).found


def test_a_drawing_may_be_impossible_only_with_empty_space_around_it():
    """Under this rule a live cell always has a live neighbour."""
    answer = last(parent_search(lifeapp.parse("o!").with_rule("B12345678/S012345678"), 1, 1))
    assert answer.as_dict()["everywhere"] and "space around it is empty" in answer.summary


def test_marks_do_not_count():
    drawing = lifeapp.parse("x = 4, y = 2, rule = LifeHistory\nACBD$2A!")
    parent = last(parent_search(drawing, 1, 1)).pattern
    assert parent.rule == LIFE and set(after(parent, 1)) == {(0, 0), (1, 0), (0, 1), (1, 1)}


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        ("/2/3", "3 states"),
        ("B2/S34H", "not on a plane of squares"),
        ("W30", "not on a plane of squares"),
        ("R5,C0,M1,S34..58,B34..45,NM", "beyond the nearest eight"),
        ("B3/S23:T20,20", "without edges: try B3/S23"),
    ],
)
def test_others_are_refused(rule, reason):
    with pytest.raises(LifeError, match=reason):
        parent_search(lifeapp.parse("o!").with_rule(rule), 1, 1)


def test_the_size_that_a_refusal_names_is_the_largest_that_does():
    def corners(side):
        return lifeapp.Pattern.from_cells([(0, 0), (side - 1, side - 1)])

    for side in 100, 10**15:
        with pytest.raises(LifeError, match="99 × 99 would do"):
            parent_search(corners(side), 1, 4)
    parent_search(corners(99), 1, 4)
    with pytest.raises(LifeError, match="at any size"):
        parent_search(corners(2), 10**9, 4)


def test_a_wrong_answer_is_never_given(monkeypatch):
    other = parse_rule("B1/S")
    monkeypatch.setattr(parents, "table_at", lambda _, phase: table_at(other, phase))
    with pytest.raises(RuntimeError, match="does not become"):
        last(parent_search(lifeapp.parse("3o$obo$3o!"), 1, 0))
