import pytest

from lifeapp.core.cells import Cells
from lifeapp.rules import parse_rule, read_table
from lifeapp.rules.reasons import reason
from tests.pictures import R_PENTOMINO, cells
from tests.small_table import MARCH


@pytest.mark.parametrize(
    ("rule", "x", "y", "words"),
    [
        (
            "Life",
            1,
            1,
            "Live, with 4 live neighbours: dies of overcrowding. Survival needs 2 or 3.",
        ),
        ("Life", 1, 2, "Live, with 2 live neighbours: survives. Survival needs 2 or 3."),
        ("Life", 0, 0, "Empty, with 3 live neighbours: a cell is born. Birth needs 3."),
        ("Life", 3, 0, "Empty, with 1 live neighbour: stays empty. Birth needs 3."),
        ("Seeds", 1, 2, "Live, with 2 live neighbours: dies. In this rule nothing survives."),
    ],
)
def test_the_reason_gives_the_count_and_what_the_rule_needs(rule, x, y, words):
    assert reason(cells(R_PENTOMINO), parse_rule(rule), 0, (x, y, 0)) == words


def test_other_worlds_are_explained_by_their_true_states():
    dot = Cells.of({(0, 0, 0): 1})
    assert reason(dot, parse_rule("B03/S23"), 1, (1, 0, 0)).endswith("Birth needs 5 or 6.")
    assert reason(dot, parse_rule("W45"), 0, (1, 1, 0)) == (
        "The three cells above are live, dead, dead: W45 makes this one dead."
    )


@pytest.mark.parametrize(
    ("rule", "ending"),
    [
        ("B2a/S", "a cell is born. The arrangement is 2a, and the rule has B2a."),
        ("B2-a/S", "stays empty. The arrangement is 2a, and the rule lacks B2a."),
        ("/2a/3", "The arrangement is 2a, and the rule has B2a."),
        ("B2o/SH", "a cell is born. The arrangement is 2o, and the rule has B2o."),
    ],
)
def test_a_non_totalistic_rule_names_the_letter(rule, ending):
    domino = Cells.of({(0, 0, 0): 1, (1, 0, 0): 1})
    assert reason(domino, parse_rule(rule), 0, (1, 1, 0)).endswith(ending)


@pytest.mark.parametrize("distance", [2, 20])
def test_larger_than_life_gives_the_count_across_a_torus(distance):
    rule = parse_rule(f"R{distance},C0,M1,S3..5,B7..7,NM:T50,50")
    corners = Cells.of({(-25, -25, 0): 1, (24, 24, 0): 1, (24, -25, 0): 1, (0, 0, 0): 1})
    assert reason(corners, rule, 0, (24, 24, 0)) == (
        "Live, with a count of 3, itself included: survives. Survival needs 3 to 5."
    )


def test_marks_count_by_whether_they_are_live_and_a_boundary_overrules():
    rule, row = parse_rule("LifeHistory"), {(0, 0, 0): 5, (1, 0, 0): 3, (2, 0, 0): 1, (1, 1, 0): 4}
    assert reason(Cells.of(row), rule, 0, (1, 1, 0)).startswith(
        "Empty, with 3 live neighbours: a cell is born. Birth needs 3. It becomes state 3"
    )
    assert "survives" in reason(Cells.of(row), rule, 0, (1, 0, 0))
    assert "overrules" in reason(Cells.of(row | {(1, -1, 0): 6}), rule, 0, (1, 0, 0))


def test_a_table_gives_its_line_or_else_the_neighbours():
    rule, pair = read_table(MARCH), Cells.of({(0, 0, 0): 1, (0, 1, 0): 2})
    assert reason(pair, rule, 0, (0, 0, 0)) == (
        "State 1: walker. It becomes state 2 (<b>wall</b>), by line 8 of the table:\n1,0,0,2,0,2"
    )
    assert reason(pair, rule, 0, (1, 1, 0)).endswith("from the top, are 0, 0, 0, 2.")
