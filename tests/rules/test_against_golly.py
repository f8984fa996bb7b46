"""The definitions, on the plain engine, against bgolly on random soups."""

import base64
import random
import re
import subprocess

import numpy as np
import pytest

from lifeapp.rules import parse_rule
from tests import golly
from tests.rules.sampling import FAMILIES, after, soup, spellings

GRIDS = [
    *("P9,8", "P0,7", "P8,0", "T9,8", "T9,0", "T0,8", "T1,5", "T2,2", "C9,8", "S9", "S8"),
    *("T9+4,8", "T9-2,8", "T8,9+3", "T8,9-4", "K9*,8", "K9,8*", "K8*+1,9", "K9,8*+1", "K9*+1,8"),
]


def algorithm(rule):
    return "Generations" if rule.states > 2 else "QuickLife"


def check(spelling, generations, seed=1):
    rule = parse_rule(spelling)
    start = soup(rule, seed)
    expected = golly.run(start, generations, spelling, algorithm(rule))
    assert golly.at_origin(after(start, rule, generations, "cells")) == expected, spelling
    assert parse_rule(str(rule)) == rule


@pytest.mark.parametrize("family", FAMILIES)
def test_random_rules(family):
    for seed, spelling in enumerate(spellings(family, 4)):
        check(spelling, 4 + seed, seed)


@pytest.mark.parametrize("grid", GRIDS)
def test_random_rules_on_bounded_grids(grid):
    chance = random.Random(grid)
    for family in ("counts", "map", "countsH", "strobing", "inverse", "generations", "wolfram"):
        check(f"{FAMILIES[family](chance)}:{grid}", 5)


def test_each_of_hensels_letters():
    """A soup hides a few rare arrangements, but never among this many cells."""
    known = ["ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"]
    for count, letters in enumerate(known, 1):
        for letter in letters:
            rule = parse_rule(f"B{count}{letter}/S{count}{letter}")
            start = soup(rule, side=32)
            result = after(start, rule, 1, "cells")
            assert result
            assert golly.at_origin(result) == golly.run(start, 1, rule), rule


def hexagon_letter(ring):
    """From the definitions: o for one run of cells, p for a shape that a turn keeps, else m."""
    runs = sum(ring[index] > ring[index - 1] for index in range(6))
    is_kept = any(ring == ring[turn:] + ring[:turn] for turn in (2, 3))
    return "o" if runs == 1 else "p" if is_kept else "m"


@pytest.mark.parametrize("term", [f"{count}{letter}" for count in "234" for letter in "omp"])
@pytest.mark.parametrize("states", [2, 4])
def test_each_hexagonal_letter_agrees_with_the_equal_map_rule(term, states):
    def lives(block):
        ring = [block >> bit & 1 for bit in (7, 3, 0, 1, 5, 8)]  # Clockwise from north.
        return f"{sum(ring)}{hexagon_letter(ring)}" == term or (block & 16 and sum(ring) == 1)

    table = np.packbits([bool(lives(block)) for block in range(512)])
    equal = "MAP" + base64.b64encode(table).decode().rstrip("=") + "/4" * (states > 2)
    rule = parse_rule(f"1{term}/{term}/{states}H")
    start = soup(rule, side=24)
    expected = golly.run(start, 2, equal, algorithm(rule))
    assert golly.at_origin(after(start, rule, 2, "cells")) == expected


def test_rules_are_spelt_as_golly_spells_them(tmp_path):
    golly.require()
    grids = [*GRIDS, "t30", "c5", "K30,20", "K30*+3,20", "T30+35,20", "T30-35,20", "T0,0"]
    texts = [spellings(family, 1)[0] for family in FAMILIES] + spellings("letters", 20)
    texts += ["B3", "S23", "B2-a", "B3H", "S23V", "B2-3/S", "B3/S2-"]
    for text in texts + [f"23/3:{grid}" for grid in grids]:
        rule, source, result = parse_rule(text), tmp_path / "in.rle", tmp_path / "out.rle"
        source.write_text(f"x = 1, y = 1, rule = {text}\no!\n")
        command = ["bgolly", "-a", algorithm(rule), "-m", "0", "-o", result, source]
        subprocess.run(command, check=True, capture_output=True, timeout=60)
        assert str(rule) == re.findall(r"rule = (\S+)", result.read_text())[0]
