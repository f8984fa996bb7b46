"""Golly's own files, read where they are installed, and our files read by Golly."""

import re
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from lifeapp import Universe, formats
from lifeapp.core.arrays import from_array
from lifeapp.core.cells import Cells, Layer
from lifeapp.core.pattern import Pattern
from lifeapp.rules import LIFE, parse_rule
from lifeapp.rules.lifelike import LifeLike
from tests import golly
from tests.pictures import GLIDER, cells

SOUP = Cells.flat(from_array(np.random.RandomState(1).rand(90, 150) < 0.4, -70, -3))
SOUP |= cells(GLIDER, 10, 100)
HOSTILE = "OOO\n3o$3o!\rx = 1, y = 1, rule = B2/S\n" + "3O$" * 10_000


def in_golly(path, generation, *options):
    command = ["bgolly", "-a", "HashLife", "-m", str(generation), *options, path]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=True).stdout


def readings(path):
    try:
        return [formats.read(path)]
    except formats.SeveralPatterns as several:
        return [formats.read(path, member=name) for name in several.names]


def test_every_pattern_of_golly_opens_and_the_plain_ones_run_to_their_populations():
    compared = 0
    for path in sorted(golly.pattern_file("").rglob("*.*")):
        if path.suffix == ".lua" or path.name == "unit-fraction-orthogonal-spaceships.zip":
            continue
        for pattern in (reading.pattern for reading in readings(path)):
            assert pattern
            if type(pattern.rule) is not LifeLike or path.suffix == ".zip":
                continue
            # The few patterns of millions of cells are only opened, to keep this quick.
            if pattern.population < 1_000_000:
                universe = Universe(pattern, engine="tiles")
                universe.step(8)
                pattern = universe.pattern
            printed = in_golly(path, pattern.generation, "-i", "8")
            population = re.findall(r"^[\d,]+: ([\d,]+)$", printed, re.MULTILINE)[-1]
            assert pattern.population == int(population.replace(",", "")), path
            compared += 1
    assert compared >= 170


@pytest.mark.parametrize("board", ["8x8", "9x8", "8x11"])
@pytest.mark.parametrize("rows", [".A$2.A$3A", "2A$2A", "$2.2A$2.A"])
def test_golly_places_an_mcell_board_as_we_do(tmp_path, board, rows):
    golly.require()
    (tmp_path / "a.mcl").write_text(f"#MCell 4.20\n#BOARD {board}\n#WRAP 1\n#L {rows}\n")
    in_golly(tmp_path / "a.mcl", 0, "-o", tmp_path / "back.mc")
    assert formats.read(tmp_path / "back.mc").pattern == formats.read(tmp_path / "a.mcl").pattern


@pytest.mark.parametrize("name", ["a.rle", "a.rle.gz", "a.mc", "a.mc.gz", "a.cells", "a.lif"])
@pytest.mark.parametrize("description", ["", HOSTILE], ids=["bare", "commented"])
def test_golly_reads_what_we_write(tmp_path, name, description):
    pattern = Pattern(SOUP, parse_rule("B36/S23"), name=description, description=description)
    formats.write(pattern, tmp_path / name)
    rule = LIFE if "rule" in formats.losses(pattern, name) else pattern.rule
    assert golly.run(tmp_path / name, 8, algorithm="HashLife") == golly.run(SOUP, 8, rule)


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.lif"])
def test_golly_agrees_on_position_and_generation(tmp_path, name):
    golly.require()
    pattern = Pattern(SOUP, LIFE, generation=0 if name == "a.lif" else 10**12)
    formats.write(replace(pattern, name="Soup"), tmp_path / name)
    in_golly(tmp_path / name, 0, "-o", tmp_path / "back.mc")
    assert formats.read(tmp_path / "back.mc").pattern == pattern


@pytest.mark.parametrize("name", ["a.rle", "a.mc"])
@pytest.mark.parametrize(
    ("spelling", "algorithm"), [("345/2/20", "Generations"), ("LifeHistory", "RuleLoader")]
)
def test_golly_reads_our_many_states(tmp_path, name, spelling, algorithm):
    rule = parse_rule(spelling)
    states = np.random.RandomState(1).randint(rule.states, size=(70, 90))
    layout = Cells({Layer(0, n): from_array(states == n) for n in range(1, rule.states)})
    formats.write(Pattern(layout, rule), tmp_path / name)
    assert golly.run(tmp_path / name, 0, algorithm=algorithm) == layout
