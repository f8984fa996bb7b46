"""Changing worlds, through the document, Python and the command line."""

import json

import pytest
from click.testing import CliRunner

import lifeapp
from lifeapp.cli.run import command as run
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.document.document import Document
from lifeapp.document.recovery_log import RecoveryLog
from lifeapp.rules import LIFE, NAMED_RULES, parse_rule
from lifeapp.rules.lifelike import LifeLike
from tests.pictures import GLIDER, cells

ROW = cells("O" * 10, -5, 0)


def opened(layout, spelling):
    document = Document()
    document.load(Pattern(layout, parse_rule(spelling)))
    return document


@pytest.mark.parametrize(
    ("layout", "old", "new", "left", "loss"),
    [
        (ROW, "Life:T10", "Life:T7", 7, "3 cells outside the grid"),
        (ROW, "Life", "Life:P9,0", 9, "1 cell outside the grid"),
        (Cells.of({(0, 0, 0): 1, (1, 0, 0): 3}), "345/2/4", "/2/3", 1, "1 cell in states above 2"),
        (
            Cells.of({(0, 0, 0): 1, (0, 0, 9): 1}),
            "3D4/5",
            "W30",
            1,
            "1 cell outside the slice z = 0",
        ),
        (Cells.of({(0, 0, 0): 1, (0, 0, 9): 1}), "3D4/5", "3D4/5:T9", 1, "1 cell outside the grid"),
        (
            ROW | Cells.of({(0, 1, 0): 2}),
            "/2/3:T10",
            "Life:S8",
            8,
            "1 cell in states above 1 and 2 cells outside the grid",
        ),
    ],
)
def test_a_change_of_rule_says_what_it_cuts_off_and_can_be_undone(layout, old, new, left, loss):
    document = opened(layout, old)
    assert document.set_rule(parse_rule(new)) == f"Cut off {loss}."
    assert document.cells.population == left
    document.undo()
    assert (document.cells, document.rule) == (layout, parse_rule(old))


def test_a_pattern_that_fits_is_brought_into_a_new_grid():
    document = opened(cells(GLIDER, 500, 500), "Life")
    assert document.set_rule(parse_rule("Life:T8")) is None
    assert document.cells == cells(GLIDER, -1, -1)


def test_a_3d_pattern_that_fits_is_brought_into_a_new_cube():
    document = opened(Cells.of({(0, 0, 50): 1, (0, 0, 52): 1}), "3D4/5")
    assert document.set_rule(parse_rule("3D4/5:T3")) is None
    assert set(document.pattern) == {(0, 0, -1), (0, 0, 1)}


def test_an_odd_elementary_rule_starts_its_time_at_the_top_row():
    document = opened(cells("O", 3, -7), "Life")
    assert document.set_rule(parse_rule("W129")) is None
    assert set(document.pattern) == {(3, 0)}


def test_drawing_outside_the_grid_is_no_change():
    document = opened(ROW, "Life:T10")
    assert document.edit("Draw", ROW | cells("O", 5, 0)) == "Cut off 1 cell outside the grid."
    assert (document.cells, document.undo_name) == (ROW, None)


@pytest.mark.parametrize("spelling", ["B03/S23", "345/2/4:K12*,10", "W45", "3D4,5/2", "B34/S34L"])
def test_stepping_back_finds_the_same_cells(spelling):
    document, history = opened(cells("OOO\nO.O"), spelling), []
    for generation in range(6):
        document.go_to(generation)
        history.append(document.cells)
    document.go_to(3)
    assert document.cells == history[3] != history[5]


def test_python_warns_of_the_loss():
    with pytest.warns(UserWarning, match="Cut off 2 cells outside the grid"):
        assert lifeapp.Universe(Pattern(ROW, LIFE), rule="Life:T8").population == 8


def test_the_command_line_warns_of_the_loss():
    result = CliRunner().invoke(run, ["blinker", "-g", "0", "-r", "Life:P2", "--json"])
    assert result.stderr == "Warning: Cut off 2 cells outside the grid.\n"
    assert json.loads(result.stdout)["population"] == 1


def test_the_command_line_reports_slices_and_backgrounds():
    def report(*arguments):
        return json.loads(CliRunner().invoke(run, [*arguments, "--json"]).stdout)

    assert report("block", "-g", "1", "-r", "3D/1F")["slices"] == [-1, 1]
    assert report("rule-30", "-g", "6", "-r", "W45")["background"] == [1, 5, 2]
    assert "background" not in report("rule-30", "-g", "6")


@pytest.mark.parametrize(
    "named",
    [each for each in NAMED_RULES if not isinstance(each.rule, LifeLike)],
    ids=lambda named: str(named.rule),
)
def test_recovery_brings_back_every_world(named, tmp_path):
    document = opened(cells(GLIDER), f"{named.rule}:T12{',0' * bool(named.rule.area)}")
    document.go_to(3)
    RecoveryLog(tmp_path / "recovery").write(document.state, {})
    recovered = Document()
    recovered.restore(RecoveryLog(tmp_path / "recovery").read()[0])
    assert recovered.pattern == document.pattern
