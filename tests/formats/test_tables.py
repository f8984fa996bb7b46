"""Rule tables that come with a pattern, and saving without losing them."""

import textwrap
from dataclasses import replace

import pytest

from lifeapp import Universe, formats
from lifeapp.core.errors import LimitError, MissingTable, RuleError
from lifeapp.core.pattern import Pattern
from lifeapp.formats import inline_tables
from lifeapp.rules import read_rule_file, read_table
from tests import golly
from tests.formats.test_archives import zipped
from tests.pictures import GLIDER, cells

TABLE = """@RULE Ripen

Every cell in state 1 turns to state 2. For example:
x = 1, y = 1, rule = Ripen
A!

@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}
var b=a
var c=a
var d=a
1,a,b,c,d,2
"""
RLE = "#N Fruit\nx = 3, y = 3, rule = Ripen\n.A$2.A$3A!\n"


def assert_ripens(pattern):
    universe = Universe(pattern, engine="cells")
    universe.step()
    assert (str(pattern.rule), pattern.cells) == ("Ripen", cells(GLIDER))
    assert universe.pattern.cells.in_state(2) == cells(GLIDER).occupied()


@pytest.mark.parametrize(
    "text",
    [
        RLE + TABLE,
        TABLE + RLE,
        (RLE + "\n" + TABLE).replace("\n", "\r\n"),
        textwrap.indent(RLE + TABLE, "    "),
        textwrap.indent(RLE + TABLE, "> "),
        f"Look:\n[code]{RLE}{TABLE}[/code]\nThanks",
        f"The rule: [code]{TABLE.rstrip()}[/code]\nA pattern: [code]{RLE}[/code]",
        f"[code]\n{TABLE}[/code][code]{RLE}[/code]",
        f"[code]{RLE}[/code][code]{TABLE}[/code]",
        f"```\n{RLE}```\nneeds\n```text\n{TABLE}```\nto run.",
    ],
)
def test_a_table_in_the_text(text):
    reading = formats.parse(text)
    assert_ripens(reading.pattern)
    assert (reading.pattern.name, reading.pattern.description) == ("Fruit", "")
    assert not reading.notices and not reading.is_table


@pytest.mark.parametrize("text", [TABLE, f"My rule:\n[code]{TABLE}[/code]\nEnjoy"])
def test_a_table_by_itself(text):
    reading = formats.parse(text)
    assert reading.is_table and not reading.pattern
    assert reading.pattern.rule == read_table(TABLE)


def test_a_rule_file_keeps_its_path_and_is_not_saved_over(tmp_path):
    (path := tmp_path / "Ripen.rule").write_text(TABLE)
    reading = formats.read(path)
    assert (reading.is_table, reading.rewritable, reading.pattern.rule.path) == (True, False, path)


def test_a_missing_table_may_be_given_or_put_beside_the_pattern(tmp_path):
    (path := tmp_path / "a.rle").write_text(RLE)
    with pytest.raises(MissingTable) as missing:
        formats.read(path)
    assert missing.value.name == "Ripen" and str(tmp_path) in missing.value.places
    assert_ripens(formats.read(path, tables={"Ripen.rule": TABLE.encode()}).pattern)
    (tmp_path / "Ripen.rule").write_text(TABLE)
    assert_ripens(formats.read(path).pattern)


def test_a_table_in_an_archive_is_the_one_nearest_the_pattern():
    other = TABLE.replace("d,2", "d,0")
    files = {"new/Ripen.rule": TABLE, "new/a.rle": RLE, "old/Ripen.rule": other}
    assert_ripens(formats.read_bytes(zipped(files)).pattern)
    assert formats.read_bytes(zipped({"Ripen.rule": TABLE})).is_table


@pytest.mark.parametrize("above", [RLE, "Try it:\n\n[code]\n"])
def test_a_fault_is_reported_on_its_line_of_the_whole_text(above):
    with pytest.raises(RuleError, match=r"^Line 18: In the table Ripen, "):
        formats.parse(above + TABLE.replace("d,2", "d,7"))


def test_a_table_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(inline_tables, "MAX_RULE_BYTES", 2**20)
    with pytest.raises(LimitError, match="Ripen is over the limit of 1 MB"):
        formats.parse(RLE + TABLE + "#" * 2**20)


def test_a_table_that_the_pattern_does_not_use_is_pointed_out(tmp_path):
    (tmp_path / "a.rle").write_text(RLE.replace("Ripen", "Life") + TABLE)
    reading = formats.read(tmp_path / "a.rle")
    assert "Ripen was left out" in reading.notices[0] and not reading.rewritable


@pytest.mark.parametrize("grid", ["", ":T9,9"])
def test_a_table_from_the_text_is_saved_and_copied_with_the_pattern(tmp_path, grid):
    pattern = formats.parse(RLE.replace("Ripen", "Ripen" + grid) + TABLE).pattern
    formats.write(pattern, tmp_path / "a.rle")
    again = formats.read(tmp_path / "a.rle")
    assert (again.pattern, again.rewritable) == (pattern, True)
    assert formats.parse(formats.clipboard_text(pattern)).pattern == pattern
    assert formats.losses(pattern, tmp_path / "a.rle") == []
    assert formats.losses(pattern, tmp_path / "a.mc") == ["rule table"]
    vast = replace(pattern, cells=pattern.cells | pattern.cells.moved(10**20, 0))
    if not grid:
        assert formats.parse(formats.clipboard_text(vast)).pattern == vast


def test_a_table_in_a_file_is_written_only_where_its_name_would_not_find_it(tmp_path):
    (tmp_path / "Ripen.rule").write_text(TABLE)
    (away := tmp_path / "away").mkdir()
    (away / "Ripen.rule").write_text(TABLE.replace("d,2", "d,0"))
    pattern = Pattern(cells(GLIDER), read_rule_file(tmp_path / "Ripen.rule"))
    for folder in tmp_path, away:
        formats.write(pattern, folder / "a.rle")
        assert formats.read(folder / "a.rle").pattern == pattern
        assert ("@RULE" in (folder / "a.rle").read_text()) == (folder == away)
        assert formats.losses(pattern, folder / "a.mc") == ["rule table"] * (folder == away)


def test_a_table_named_like_a_spelling_cannot_be_saved(tmp_path):
    pattern = Pattern(cells(GLIDER), read_table(TABLE.replace("Ripen", "LifeHistory")))
    assert formats.losses(pattern, tmp_path / "a.rle") == ["rule table"]


def test_golly_reads_past_a_table_that_we_append(tmp_path):
    text = (golly.pattern_file("../Rules") / "Langtons-Loops.rule").read_text()
    pattern = Pattern(cells(GLIDER), read_table(text))
    formats.write(pattern, tmp_path / "a.rle")
    assert "@TABLE" in (tmp_path / "a.rle").read_text()
    assert golly.run(tmp_path / "a.rle", 0, algorithm="RuleLoader") == pattern.cells
