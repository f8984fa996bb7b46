"""`lifeapp soups` and `lifeapp.soups` on this machine's cores."""

import json
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from functools import reduce
from operator import add
from pathlib import Path

import pytest
from click.testing import CliRunner

import lifeapp
from lifeapp.cli import main
from lifeapp.core.grid import SQUARE
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Cancelled, unwatched
from lifeapp.engines.evolution import Evolution
from lifeapp.rules import LIFE, parse_rule
from lifeapp.search.soups import running
from lifeapp.search.soups.batches import SoupBatch, count_batch
from lifeapp.search.soups.samples import appearance_of
from lifeapp.search.soups.search import SoupSearch
from lifeapp.search.soups.switch_engines import switch_engine_in
from lifeapp.search.soups.tally import SoupTally
from lifeapp.search.soups.tally_file import read_tally, write_tally
from tests.processes import descendants, survivors

HERE = Path(__file__).parent
SEARCH = SoupSearch("k_test", LIFE, "C1")
PULSAR = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"


class WorkerInThisProcess:
    """It saves the seconds that a new process takes to load the kernel."""

    def __init__(self, count):
        self._batches = []
        self.count, self.submit, self.close = lambda: count, self._batches.append, lambda: None

    def take(self, wait):
        return count_batch(self._batches.pop(0))


def counts_of(numbers, search=SEARCH):
    return count_batch(SoupBatch(search, numbers)).counts


def soups(*arguments):
    return CliRunner().invoke(main, ["soups", *map(str, arguments)])


def test_the_census_is_apgluxes():
    expected = json.loads((HERE / "apgluxe-k_test-20000.json").read_text())
    # apgluxe takes 40 boats for gliders: docs/performance.md says why.
    expected |= {"xs5_253": expected["xs5_253"] + 40, "xq4_153": expected["xq4_153"] - 40}
    result = json.loads(soups("-n", "2e4", "--seed", "k_test", "--workers", 2, "--json").stdout)
    rows = {row["apgcode"]: row for row in result.pop("census")}
    assert {code: row["count"] for code, row in rows.items()} == expected
    assert (rows[PULSAR]["name"], rows[PULSAR]["samples"][0]) == ("pulsar", "k_test613")
    assert rows["xq4_6frc"]["samples"][0] == "k_test402"
    del result["longest"]
    assert result == {"soups": 20000, "seed": "k_test", "rule": "B3/S23", "symmetry": "C1"}


def test_the_longest_lived_are_those_that_identify_finds():
    lifespans = {
        seed: lifeapp.identify(lifeapp.soup(seed), seconds=100).lifespan
        for seed in map(SEARCH.seed_of, range(14))
    }
    found = SoupTally(SEARCH, counts_of(range(14))).longest
    assert [(soup.seed, soup.lifespan) for soup in found] == Counter(lifespans).most_common(10)


@pytest.mark.parametrize(("rule", "symmetry"), [("Life", "C1"), ("HighLife", "D2_x")])
def test_counts_add_up_alike_in_any_batches_and_any_order(rule, symmetry):
    search, chance = SoupSearch("a", parse_rule(rule), symmetry), random.Random(1)
    cuts = [0, *sorted(chance.sample(range(1, 200), 4)), 200]
    parts = [counts_of(numbers, search) for numbers in map(range, cuts, cuts[1:])]
    chance.shuffle(parts)
    assert reduce(add, parts) == counts_of(range(200), search)


def test_a_switch_engine_is_named_and_pointed_out_where_it_starts():
    [(code, sighting)] = counts_of(range(95146, 95147)).objects.items()
    assert sighting.name == "block-laying switch engine"
    row = appearance_of(SEARCH, "k_test95146", code, unwatched)
    published = lifeapp.parse("bobo$o$bo2bo$3b3o!")
    forms = [
        lifeapp.Pattern.from_cells([each.apply(*cell) for cell in published])
        for each in SQUARE.symmetries
    ]
    for laps in -1, 0, 1, 40:
        generation = row.generation + 48 * laps
        ring = row.spots[0].bounds(generation)
        cells = lifeapp.soup("k_test95146").advanced(generation).cells.cropped(ring)
        ringed = lifeapp.Pattern.of(Pattern(cells, LIFE))
        assert any(map(ringed.find, forms)) == (laps >= 0)


def test_a_switch_engine_is_found_among_its_gliders():
    row = switch_engine_in(Evolution(lifeapp.load("glider-producing-switch-engine")))
    assert row.spots[0].motion.speed == "c/12" and row.generation < 1000


def test_a_bounded_grid_is_searched():
    search = SoupSearch.of("a", parse_rule("B/S012345678:P16,16"), "C1")
    assert counts_of(range(2), search).longest == ((0, 0), (0, 1))


def test_exploding_soups_are_counted_as_such():
    objects = counts_of(range(3), SoupSearch("a", parse_rule("B2/S"), "C1")).objects
    assert {code: each.total for code, each in objects.items()} == {"zz_EXPLOSIVE": 3}


def test_an_object_is_pointed_out_in_the_generation_when_it_appears():
    row = appearance_of(SEARCH, "k_test402", "xq4_6frc", unwatched)
    ship = lifeapp.Pattern.of(row.specimen())
    universe = lifeapp.Universe(lifeapp.soup("k_test402"), engine="cells")
    universe.step(row.generation - 1)
    assert not universe.pattern.find(ship.advanced(3))
    universe.step()
    assert (0, 0) in universe.pattern.find(ship)
    assert lifeapp.identify(ship).apgcode == "xq4_6frc"


def test_a_killed_search_carries_on_and_counts_no_soup_twice(tmp_path, monkeypatch):
    path = tmp_path / "search.json"
    command = ["soups", "-n", "1e9", "--seed", "k_test", "--workers", "1", "-o", str(path)]
    with subprocess.Popen([sys.executable, "-m", "lifeapp", *command]) as search:
        try:
            while search.poll() is None and not (path.exists() and read_tally(path).soups):
                time.sleep(0.02)
            workers = descendants(search.pid)
        finally:
            search.kill()
    assert workers and not survivors(workers)
    monkeypatch.setattr(running, "LocalWorkers", WorkerInThisProcess)
    total = read_tally(path).soups + 300
    tally = lifeapp.soups(total, path=path, workers=1)
    assert tally == read_tally(path) == SoupTally(SEARCH, counts_of(range(total)))


def test_a_cancelled_search_leaves_no_process():
    before, workers = descendants(), set()

    def cancel(fraction):
        if fraction:
            workers.update(descendants() - before)
            raise Cancelled

    with pytest.raises(Cancelled):
        lifeapp.soups(1e9, workers=1, progress=cancel)
    assert workers and not survivors(workers, 0)


def test_a_tally_that_outgrows_its_limit_is_saved_and_stops(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "LocalWorkers", WorkerInThisProcess)
    monkeypatch.setattr(running, "MAX_TALLY_BYTES", 1)
    result = soups("-n", "1e9", "--seed", "k_test", "--workers", 1, "-o", tmp_path / "a.json")
    assert (result.exit_code, "tally is full" in result.stderr) == (1, True)
    assert "block" in result.stdout
    assert len(read_tally(tmp_path / "a.json").census) > 1


def test_a_file_of_version_1_opens(tmp_path):
    path = shutil.copy(HERE / "search-version-1.json", tmp_path)
    assert lifeapp.soups(20, path=path) == SoupTally(SEARCH, counts_of(range(20)))
    result = soups("-n", 5, "-o", path)
    assert "already holds 20 soups" in result.stderr
    assert result.stdout.startswith("20 soups (seed k_test, rule B3/S23, symmetry C1) left ")


def test_a_file_keeps_its_rule_table(tmp_path):
    table = "@RULE Own\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0\n"
    (tmp_path / "Own.rule").write_text(table)
    tally = lifeapp.soups(0, rule=tmp_path / "Own.rule")
    (tmp_path / "Own.rule").unlink()
    write_tally(tally, tmp_path / "a.json")
    assert read_tally(tmp_path / "a.json") == tally


STORED = (HERE / "search-version-1.json").read_text()


@pytest.mark.parametrize(
    ("text", "arguments", "reason"),
    [
        (STORED, ["--seed", "other"], "another search"),
        (STORED, ["-r", "HighLife"], "another search"),
        (STORED, ["--symmetry", "D8_1"], "another search"),
        (STORED.replace('"version": 1', '"version": 2'), [], "later version"),
        (STORED.replace('"soups": 20', '"soups": 2'), [], "damaged"),
        (STORED.replace('"name": "block"', '"name": 4'), [], "damaged"),
        (STORED[:-20], [], "damaged"),
        ("bo$2bo$3o!", [], "not a soup search"),
        ("[" * 100_000, [], "not a soup search"),
    ],
    ids=range(9),
)
def test_a_file_that_is_not_this_searchs_is_left_alone(tmp_path, text, arguments, reason):
    (tmp_path / "a.json").write_text(text)
    result = soups("-n", 100, "-o", tmp_path / "a.json", *arguments)
    assert (result.exit_code, reason in result.stderr) == (1, True)
    assert (tmp_path / "a.json").read_text() == text


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["-n", "1e30"], "from 0 to"),
        (["-n", 5, "--workers", 0], "from 1 to"),
        (["-n", 5, "--workers", 1, "--scheduler", "nonsense://"], "not both"),
        (["-n", 5, "--seed", "a" * 201], "at most 200"),
        (["-n", 5, "-o", "no/such/folder.json"], "Cannot save"),
        (["-n", 5, "-o", "."], "not a soup search"),
    ],
)
def test_bad_input_is_refused(arguments, reason, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = soups(*arguments)
    assert (result.exit_code, reason in result.stderr) == (1, True)
