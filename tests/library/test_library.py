import gzip
from pathlib import Path

import pytest

from lifeapp import LifeError, Universe, formats, library
from lifeapp.core.folders import shipped
from lifeapp.rules import NAMED_RULES, parse_rule

GLIDER = "#N My glider\n#C Drawn on Sunday.\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n"


def test_the_indexes_and_the_files_agree():
    entries = library.entries()
    files = set(shipped("patterns").glob("*/*")) - set(shipped("patterns").glob("*/index.toml"))
    assert sorted(entry.path for entry in entries) == sorted(files)
    assert len({entry.id for entry in entries}) == len(entries)
    for entry in entries:
        pattern = entry.pattern()
        assert (pattern.name, str(pattern.rule)) == (entry.name, entry.rule)
        assert pattern.description == entry.description != ""


def test_the_public_ids_are_there():
    public = """block boat blinker toad glider lwss r-pentomino diehard acorn gosper-glider-gun
        block-laying-switch-engine infinite-growth-10-cell infinite-growth-5x5
        infinite-growth-1-row highlife-replicator puffer-train space-rake breeder block-pull
        block-push not-gate and-gate or-gate adder primer unit-cell turing-machine
        universal-constructor"""
    assert [id for id in public.split() if not library.find(id)] == []


def test_every_view_shows_some_of_its_pattern():
    framed = [entry for entry in library.entries() if entry.view]
    assert [entry.id for entry in framed if not entry.pattern().cells.cropped(entry.view)] == []


@pytest.mark.parametrize("named", NAMED_RULES, ids=lambda named: named.name)
def test_every_named_rule_has_a_start_that_does_something(named):
    start = library.start_for(named.rule).pattern()
    assert start.rule == named.rule
    universe = Universe(start)
    universe.step(61)
    assert universe.population and universe.pattern.cells != start.cells


def test_the_tagged_start_is_preferred_and_an_unknown_rule_has_none():
    assert library.start_for(parse_rule("Life")).id == "r-pentomino"
    assert library.start_for(parse_rule("B37/S14")) is None


@pytest.mark.parametrize("rule", ["125/36", "245/3", "245/36"])
def test_oscillators_and_spaceships_in_other_rules(rule):
    kinds = {entry.kind for entry in library.search(rule, library.entries())}
    assert kinds >= {"oscillator", "spaceship"}


def test_a_user_folder(tmp_path):
    (tmp_path / "ships").mkdir()
    (tmp_path / "ships" / "a.rle").write_text(GLIDER)
    (tmp_path / "packed.rle.gz").write_bytes(gzip.compress(GLIDER.encode()))
    (tmp_path / "wide.rle").write_text("x = 0, y = 0, rule = B2/S\n" + "ob" * 50_000 + "!")
    (tmp_path / "page.rle").write_text("<html>Not found</html>")
    (tmp_path / "broken.rle.gz").write_bytes(b"\x1f\x8b\x08 cut")
    (tmp_path / "gone.rle").symlink_to("nowhere")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG")
    own = library.entries([tmp_path, tmp_path, tmp_path / "missing"])[len(library.entries()) :]
    assert [(entry.name, entry.category, entry.rule, len(entry.pattern())) for entry in own] == [
        ("packed", tmp_path.name, "B36/S23", 5),
        ("wide", tmp_path.name, "B2/S", 50_000),
        ("My glider", "ships", "B36/S23", 5),
    ]
    assert library.resolve(own[-1].id).path == own[-1].path


def test_a_changed_file_is_listed_anew(tmp_path):
    for name in ("First", "The second"):
        (tmp_path / "a.rle").write_text(f"#N {name}\nx = 1, y = 1\no!")
        assert library.entries([tmp_path])[-1].name == name


def test_listing_reports_progress(tmp_path):
    for name in ("a.rle", "b.rle"):
        (tmp_path / name).write_text(GLIDER)
    fractions = []
    library.entries([tmp_path], fractions.append)
    assert fractions[-2:] == [0, 0.5]


def test_listing_reads_no_large_file(tmp_path, monkeypatch):
    (tmp_path / "wide.rle").write_text("ob" * 50_000 + "!")
    monkeypatch.delattr(formats, "read")
    assert library.entries([tmp_path])[-1].name == "wide"


def test_a_file_wins_over_an_id_but_a_folder_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("block").write_text(GLIDER)
    Path("toad").mkdir()
    file, entry = library.resolve("block"), library.resolve("toad")
    assert (len(file.reading.pattern), file.path) == (5, Path("block"))
    assert (len(entry.reading.pattern), entry.path) == (6, None)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gosper", "did you mean gosper-glider-gun"),
        ("acron", "did you mean acorn"),
        ("qqqq", "lifeapp patterns"),
        ("", "lifeapp patterns"),
        ("no/such.rle", "no file “no/such.rle”"),
    ],
)
def test_an_unknown_name(name, message):
    with pytest.raises(LifeError, match=message):
        library.resolve(name)


def test_a_user_folder_lists_3d_patterns(tmp_path):
    (tmp_path / "pair.rle3").write_text("3D version=1 size=30\nx=1 y=1 z=2 rule=3D4,5/5\no/o!")
    entry = library.entries([tmp_path])[-1]
    assert (entry.name, len(entry.pattern())) == ("pair", 2)


@pytest.mark.parametrize(
    ("header", "rule"),
    [
        ("x = 1, y = 1, rule = b3/s23", "B3/S23"),
        ("x = 1, y = 1, rule = 23/36", "B36/S23"),
        ("  X = 1, Y = 1, RULE = S23/B36:t30", "B36/S23:T30,30"),
        ("#C x = 1, y = 1, rule = B2/S\nx = 1, y = 1", "B3/S23"),
        ("x = 1, y = 1, rule = Unknown-table", "Unknown-table"),
        ("x = 1, y = 1, rule = B9/S", "B9/S"),
    ],
)
def test_the_rule_of_a_file_that_is_listed_unread_has_its_usual_spelling(tmp_path, header, rule):
    (tmp_path / "a.rle.gz").write_bytes(gzip.compress(f"{header}\no!".encode()))
    assert library.entries([tmp_path])[-1].rule == rule
