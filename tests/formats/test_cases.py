"""Files as people save and paste them. In cases.json, `cells` are measured from their corner."""

import gzip
import json
import random
from collections import Counter
from pathlib import Path

import pytest

from lifeapp import Universe, formats
from lifeapp.core.errors import LifeError
from lifeapp.core.limits import MAX_LISTED_SPAN

FOLDER = Path(__file__).with_name("cases")
CASES = json.loads(FOLDER.with_suffix(".json").read_text("utf-8"))


def each(cases):
    return pytest.mark.parametrize("case", list(cases), ids=lambda case: case["file"])


def after_8(pattern):
    universe = Universe(pattern, engine="cells")
    universe.step(8)
    return universe.pattern


def test_every_file_has_a_stated_result():
    assert {path.name for path in FOLDER.iterdir()} == {case["file"] for case in CASES}


@each(case for case in CASES if "rule" in case and not case.get("or_notice"))
def test_a_file_gives_its_pattern(case):
    path = FOLDER / case["file"]
    pattern = formats.read(path).pattern
    left, top = pattern.rule.live(pattern.cells).bounds[:2] if pattern else (0, 0)
    assert sorted([x - left, y - top] for x, y in pattern) == case["cells"]
    assert str(pattern.rule) == case["rule"]
    assert [left, top] == case.get("top_left", [left, top])
    assert pattern.generation == case.get("generation", 0)
    assert pattern.name == case.get("name", pattern.name)
    later = after_8(pattern)
    assert later.population == case["population_after_8"]
    if "state_1_after_8" in case:
        assert Counter(state for _, state in later.cells.states())[1] == case["state_1_after_8"]
    data = path.read_bytes()
    assert formats.read_bytes(gzip.compress(data)).pattern == pattern
    assert formats.parse(formats.to_text(pattern)).pattern == pattern


@each(case for case in CASES if case.get("or_notice"))
def test_cells_that_a_script_would_add_are_pointed_out(case):
    (notice,) = formats.read(FOLDER / case["file"]).notices
    assert "PASTE" in notice


@each(case for case in CASES if "keeps" in case)
def test_saving_keeps_text(case):
    saved = formats.to_text(formats.read(FOLDER / case["file"]).pattern)
    assert all(text in saved for text in case["keeps"])


@each(case for case in CASES if "refuse" in case)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(case):
    with pytest.raises(LifeError) as refusal:
        formats.read(FOLDER / case["file"])
    name, _, cause = str(refusal.value).partition(case["file"])
    assert name == f"{FOLDER / case['file']}".removesuffix(case["file"])
    for words in case["refuse"]:
        assert words in cause


SPLINTERS = [
    *(bytes([mark]) for mark in b"\n\r\0\xff !#$.*-,=/:09bopyAFXz"),
    *b"99999999999999 999999999999999999999 History [code] ``` &#99999999; &#; \xc2\xa0".split(),
    *(b"\n#CXRLE Pos=", b"\n#P ", b"\n#R ", b"\n#G ", b"\n#L ", b"\n1 0 1 0 1\n", b"\n5 3 3 0 0\n"),
]


def damaged(data, others, chance):
    for _ in range(chance.randint(1, 4)):
        start = chance.randint(0, len(data))
        other = chance.choice(others)
        patch = chance.choice([b"", *chance.sample(SPLINTERS, 3), other[chance.randint(0, 40) :]])
        data = data[:start] + patch + data[start + chance.choice([0, 0, 1, 3, 1000]) :]
    return data


def test_a_damaged_file_is_refused_or_gives_a_pattern_that_can_be_saved():
    chance = random.Random(1)
    files = [(FOLDER / case["file"]).read_bytes() for case in CASES]
    outcomes = Counter()
    for data in files * 40:
        try:
            pattern = formats.read_bytes(damaged(data, files, chance)).pattern
        except LifeError:
            outcomes["refused"] += 1
            continue
        outcomes["read"] += 1
        if not pattern or max(pattern.bounds[2:]) < MAX_LISTED_SPAN:
            assert formats.parse(formats.to_text(pattern)).pattern == pattern
    assert min(outcomes["read"], outcomes["refused"]) > 300
