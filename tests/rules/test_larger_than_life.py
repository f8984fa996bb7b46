"""Larger than Life's spellings, and its definition on the plain engine against Golly."""

import json
import re
from pathlib import Path

import pytest

from lifeapp import engines, formats
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LimitError, RuleError
from lifeapp.core.grid import HEXAGONAL, SQUARE, TRIANGULAR
from lifeapp.core.limits import MEGABYTE
from lifeapp.core.progress import Cancelled, cancellable
from lifeapp.engines.kernels import package_for
from lifeapp.rules import parse_rule
from lifeapp.rules.tables import counts, is_flat, is_uniform, tables
from tests import golly
from tests.cancelling import cancel_after
from tests.rules.sampling import after, soup

#: Soups, and what Golly 5.1 makes of them, without their positions.
CASES = json.loads(Path(__file__).with_name("larger_than_life.json").read_text())
BOSCO = "R5,C0,M1,S34..58,B34..45,NM"
ALGORITHM = "Larger than Life"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["rule"])
def test_soups_end_as_in_golly_5(case):
    rule = parse_rule(case["rule"])
    start, end = (formats.parse(case[key]).pattern for key in ("start", "end"))
    ours = after(start.cells, rule, case["generations"], "cells")
    assert golly.at_origin(ours) == golly.at_origin(end.cells)
    assert str(rule) == re.search(r"rule = (\S+)", case["end"])[1]


@pytest.mark.parametrize(
    "spelling",
    [
        "R2,C0,M1,S7..12,B7..9,NM:T11,8",
        "R3,C5,M0,S6..12,B5..9,NN:P13,14",
        "R3,C0,M1,S12..18,B13..15,NC:T6,11",
        "R4,C3,M1,S0..30,B20..34,NM",
        # Golly 3 does not emulate B0, so even generations of a flashing torus are the true ones.
        "R2,C0,M1,S3..12,B0..9,NM:T12,12",
        "R2,C0,M0,S2..6,B0..5,NN:T12,12",
    ],
)
def test_soups_end_as_in_bgolly(spelling):
    rule = parse_rule(spelling)
    expected = golly.run(soup(rule), 4, spelling, ALGORITHM)
    assert expected and golly.at_origin(after(soup(rule), rule, 4, "cells")) == expected


@pytest.mark.parametrize(
    ("spelling", "same"),
    [
        ("R1,C0,S2-3,B0,3", "B03/S23"),
        ("R1,C0,S0-4,6-8,B0-4,7-8", "B0123478/S01234678"),
        ("R1,C0,S2-3,B0,3,NW111101111", "B03/S23"),
        ("R1,C0,M1,S3..4,B3..3,NM", "B3/S23"),
        ("R1,C4,S3-5,B2", "345/2/4"),
        ("R1,C0,S3-4,B2,NH", "B2/S34H"),
        ("R1,C0,M0,S3..4,B4..6,NL", "B456/S34L"),
        ("R2,C0,S3-4,B4-6,N@07FDC0L", "B456/S34L"),
    ],
)
def test_rules_of_range_one_act_as_their_usual_spellings(spelling, same):
    rule, usual = parse_rule(spelling), parse_rule(same)
    assert after(soup(rule), rule, 5, "cells") == after(soup(rule), usual, 5, "cells")


@pytest.mark.parametrize(
    ("spelling", "written"),
    [
        ("5,34,45,34,58", BOSCO),
        ("r5, c2, m1, s34..58, b34..45, nm", BOSCO),
        ("R2,C1,S9,6-8,12,7,B,NM", "R2,C0,S6-9,12,B"),
        ("R2,C3,S,B7-8,n+", "R2,C3,S,B7-8,N+"),
        ("R1,C3,S3-4,B4-6,NL", "R1,C3,S3-4,B4-6,NL"),
        ("R1,C3,S4,B5,NW121202121,01fh", "R1,C3,S4,B5,NW121202121,01FH"),
        (f"{BOSCO}:T30,", f"{BOSCO}:T30,30"),
        (f"{BOSCO}:P0,7", f"{BOSCO}:P10,10"),
        ("R2,C0,S5,B5,NL:T2,20", "R2,C0,S5,B5,NL:T8,20"),
        ("B3/S23:T30,", "B3/S23:T30,30"),
    ],
)
def test_rules_are_written_as_golly_writes_them(spelling, written):
    assert str(parse_rule(spelling)) == written
    assert parse_rule(written) == parse_rule(spelling)


def test_the_neighbourhood_decides_the_grid():
    shapes = {"NC": SQUARE, "N3": HEXAGONAL, "N@891891H": HEXAGONAL, "N@891891L": TRIANGULAR}
    assert {shape: parse_rule(f"R2,C0,S2,B2,{shape}").grid for shape in shapes} == shapes


@pytest.mark.parametrize(
    ("spelling", "cause"),
    [
        ("R501,C0,S2,B3", "range from 1 to 500"),
        ("R0,C0,S2,B3", "range from 1 to 500"),
        ("R251,C0,S2,B3,NL", "range from 1 to 250"),
        ("R51,C0,S2,B3,NG", "range from 1 to 50"),
        ("R2,C257,S2,B3", "256 states"),
        ("R2,C0,S25,B3", "up to 24"),
        ("R2,C0,M2,S2..3,B3..3,NM", "M1"),
        ("R2,C0,M1,S5..3,B3..3,NM", "rising"),
        ("R2,C0,S2,B3,NQ", "neighbourhood “NQ”"),
        ("R2,C0,S2,B3,N@89189", "6 hexadecimal digits"),
        ("R1,C0,S2,B3,NW1111", "9 or 18 hexadecimal digits"),
        ("R1,C3,S2,B3,NW111101111,01", "each of its 3 states"),
        ("R2,C3,S2,B0", "two states"),
        ("R1,C3,S2,B8,NW111101111,120", "two states"),
        ("R5,C0,M1,S34..58", "write it like"),
        ("5,34,45,34", "write it like"),
        (f"{BOSCO}:K30*,30", "plane"),
        (f"{BOSCO}:T30+1,30", "plain torus"),
    ],
)
def test_a_refusal_gives_the_cause(spelling, cause):
    with pytest.raises(RuleError, match=cause):
        parse_rule(spelling)


def test_long_spellings():
    custom = f"R500,C0,S1,B1,N@{'A' * 250_500}"
    assert str(parse_rule(custom)) == custom
    assert str(formats.parse(f"x = 1, y = 1, rule = {custom}\no!").pattern.rule) == custom
    assert parse_rule(custom).neighbourhood.size == 501_000
    chain = BOSCO + "Super" * 5000
    for spelling in custom + "A", custom * 2, chain, f"R{'9' * 5000},C0", f"{BOSCO}:T{'9' * 5000}":
        with pytest.raises(RuleError) as refusal:
            parse_rule(spelling)
        assert len(str(refusal.value)) < 300


@pytest.mark.parametrize(
    "shape", ["NX", "NG", "N3", "N@F0", "NW123401323", "NW111101111,02", "NL", "NW111101111L"]
)
def test_the_kernels_of_range_one_take_no_unusual_shape(shape):
    for rule in map(parse_rule, (f"R1,C0,M0,S2..3,B{least}..2,{shape}" for least in (0, 2))):
        assert not (is_flat(rule) or is_uniform(rule) or tables(rule) or counts(rule))
        assert not package_for("hashlife", rule)


def test_the_plain_engine_can_be_cancelled_and_keeps_its_budget_at_range_500():
    rule, cell = parse_rule("R500,C0,S1,B1,NN"), Cells.of({(0, 0, 0): 1})
    engine = engines.create("cells", memory_budget=50 * MEGABYTE)
    engine.load(cell, rule)
    with pytest.raises(LimitError):
        engine.advance(1)
    engine.memory_budget = 1000 * MEGABYTE
    with cancellable(cancel_after(2)), pytest.raises(Cancelled):
        engine.advance(1)
    assert (engine.generation, engine.cells()) == (0, cell)
