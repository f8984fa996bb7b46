"""Verdicts in Larger than Life, where things can move more than a cell in a generation."""

from dataclasses import replace

import pytest

from lifeapp import formats, identify, load, parse
from lifeapp.rules import parse_rule
from tests import golly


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
