"""Verdicts in Larger than Life, where things can move more than a cell in a generation."""

from dataclasses import replace

import pytest

from lifeapp import formats, identify, load, parse
from lifeapp.analysis.outcome import next_contact
from lifeapp.analysis.pieces import points_of
from lifeapp.core.cells import Cells
from lifeapp.engines.light.board import Board, bitmap_of
from lifeapp.engines.light.logic import logic_of
from lifeapp.rules import parse_rule
from tests import golly
from tests.engines.running import after, soup

BLOCK = parse(f"x = 6, y = 6, rule = 5,34,45,34,58\n{'6o$' * 6}!")


@pytest.mark.parametrize(
    ("name", "period", "speed"),
    [("Jitterbug.rle", 40, "c/10"), ("R100-NN-bug.rle", 10, "17c/2")],
)
def test_spaceships_have_the_speeds_that_their_files_state(name, period, speed):
    verdict = identify(formats.read(golly.pattern_file(f"Larger-than-Life/{name}")).pattern)
    motion = verdict.motion or verdict.ending
    assert (motion.period, motion.speed) == (period, speed)


def test_a_spaceship_of_over_a_cell_a_generation_on_a_torus():
    bug = load("bugsmovie-bug")
    verdict = identify(replace(bug, rule=parse_rule(f"{bug.rule}:T80,80")))
    assert (verdict.kind, verdict.period, verdict.displacement) == ("spaceship", 11, (-12, 0))


def test_periods_are_even_where_empty_space_flashes():
    # Empty space is all that changes: the stored cell is the same in every generation.
    verdict = identify(parse("x = 1, y = 1, rule = R2,C0,S,B0-1,24\no!"))
    assert (verdict.kind, verdict.period) == ("oscillator", 2)


@pytest.mark.parametrize(
    ("spelling", "symmetries"),
    [
        ("R3,C0,M1,S9..18,B10..16,NC", 8),
        ("R3,C0,S3-5,B2-3,N3", 6),
        ("R2,C0,S3-14,B6-12,NW7E65D338F26FCF48BCD08D857", 1),
        ("R2,C0,M1,S3..12,B0..9,NM", 8),
    ],
)
def test_boards_step_as_the_plain_engine_does(spelling, symmetries):
    rule, start = parse_rule(spelling), soup(9, 9)
    logic, board = logic_of(rule), Board.of(points_of(start.occupied(), (0, 0)), 3 * rule.distance)
    for generation in range(3):
        board = board._replace(bits=logic.step(board.bits, board.stride, generation))
    assert Cells.flat(bitmap_of(board.points, 0, 0)) == after("cells", start, 3, rule)
    assert len(logic.symmetries) == symmetries


def test_the_first_gun_of_boscos_rule():
    gun = formats.read(golly.pattern_file("Larger-than-Life/BugGun.rle")).pattern
    verdict = identify(replace(gun, rule=gun.rule.unbounded))
    assert (verdict.kind, verdict.period) == ("gun", 166)
    assert [str(tally) for tally in verdict.output] == ["1 × 5c/6 spaceship"]


@pytest.mark.parametrize("across", range(8, 22, 2))
def test_a_bug_escapes_only_if_it_passes_out_of_range_of_a_block(across):
    bug, block = load("boscos-bug"), BLOCK.cells.moved(across, -100)
    both = replace(bug, cells=bug.cells | block)

    def is_undisturbed(generations):
        alone = after("tiles", bug.cells, generations, bug.rule)
        return after("tiles", both.cells, generations, bug.rule) == alone | block

    if contact := next_contact(both):
        assert is_undisturbed(contact.generation - 1) and not is_undisturbed(contact.generation)
        assert identify(both).lifespan != 0
    else:
        assert is_undisturbed(300)
        labels = sorted(tally.label for tally in identify(both).census)
        assert labels == ["36-cell still life", "5c/6 spaceship"]
    assert across > 8 or contact
    assert across < 20 or not contact
