import os
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from lifeapp import formats
from lifeapp.core.arrays import from_array
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells, Layer
from lifeapp.core.errors import FormatError
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Cancelled
from lifeapp.core.rect import Rect
from lifeapp.rules import LIFE, parse_rule
from tests import golly
from tests.pictures import GLIDER, cells

FULL = Pattern(cells(GLIDER, -5, 7), parse_rule("B36/S23"), 12, "Glider", "Me", "Two\nlines")
TRICKS = ["\n", "\r", " ", "&#", "&#;", "&#10;", "!", "#", "[code]", "```", "Name:", "\u00a0", "> "]
TRICKS += [
    "x = 1, y = 1, rule = B2/S",
    "3o$",
    "OOO",
    "#CXRLE Gen=4",
    "XRLE",
    *("#CSYNTH", "#MCELL", "#LIFE 1.06", "#P 1 2", "#R /2", "#G 5", "#FRAME", "\n@RULE a\n"),
    "\ud800",
    "\0",
    "\x1a",
]
TEXTS = st.lists(st.sampled_from(TRICKS) | st.text(max_size=5), max_size=8).map("".join)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("saved")


def reopened(pattern, path):
    formats.write(pattern, path)
    reading = formats.read(path)
    assert reading.rewritable and not reading.notices
    return reading.pattern


def soup(width, height, density=0.5, x=0, y=0):
    return Cells.flat(from_array(np.random.RandomState(1).rand(height, width) < density, x, y))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.rle",
            "#CXRLE Pos=-5,7 Gen=12\n#N Glider\n#O Me\n#C Two\n#C lines\n"
            "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n",
        ),
        ("a.cells", "!Name: Glider\n!Author: Me\n! Two\n! lines\n.O.\n..O\nOOO\n"),
        ("a.lif", "#Life 1.06\n-4 7\n-3 8\n-5 9\n-4 9\n-3 9\n"),
    ],
)
def test_the_text_written(tmp_path, name, text):
    formats.write(FULL, tmp_path / name)
    assert (tmp_path / name).read_bytes() == text.encode()


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.lif", "a.cells", "a.rle.gz", "a.MC.GZ"])
@pytest.mark.parametrize(
    "layout",
    [
        Cells(),
        cells("O", -64, -64),
        cells("O", 63, 63),
        soup(700, 300, x=-333, y=-65),
        soup(140_000, 1, 0.9),
        soup(300, 300, 0.001, x=5000),
        Cells.flat(Bitmap.filled(Rect(-70, 3, 140_000, 2))),
    ],
)
def test_cells_come_back(folder, name, layout):
    expected = golly.at_origin(layout) if name == "a.cells" else layout
    assert reopened(Pattern(layout, LIFE), folder / name).cells == expected


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.cells"])
@given(TEXTS, TEXTS, TEXTS)
@example("😀" * 4001, "a" * 1998 + "\r b", " \n" + "a" * 2000 + " " * 2001 + "&#;\n\n")
@example("😀" * 1999 + "a😀", "a " * 9000, "#TAG" + " " * 20_000 + "b" * 4001 + " \n" + "c" * 8001)
def test_any_text_comes_back_and_stays_a_comment(folder, name, title, author, description):
    pattern = Pattern(cells(GLIDER), LIFE, 0, title, author, description)
    assert reopened(pattern, folder / name) == pattern


@pytest.mark.parametrize("name", ["a.rle", "a.mc"])
def test_position_and_generation_of_any_size(folder, name):
    pattern = replace(FULL, cells=cells(GLIDER, -(10**400), 10**30 + 1), generation=10**9000)
    assert reopened(pattern, folder / name) == pattern


def test_a_vast_pattern_stays_a_tree(folder):
    pattern = Pattern(Cells.flat(Bitmap.filled(Rect(-7, -(2**90), 10**40, 10**30))), LIFE)
    assert reopened(pattern, folder / "a.mc") == pattern
    assert (folder / "a.mc").stat().st_size < 50_000


@pytest.mark.parametrize("name", ["a.rle", "a.mc"])
@pytest.mark.parametrize("rule", ["/2/3", "/2/256", "/2/30:T400,400"])
def test_many_states_come_back(folder, name, rule):
    rule = parse_rule(rule)
    states = np.random.RandomState(1).randint(rule.states, size=(66, 20)).repeat(2, axis=1)
    layers = {
        Layer(0, state): from_array(states == state, -9, 0) for state in range(1, rule.states)
    }
    pattern = Pattern(Cells(layers), rule)
    assert reopened(pattern, folder / name) == pattern


@pytest.mark.parametrize("name", ["a.rle", "a.mc"])
@pytest.mark.parametrize(
    "rule", ["R2,C2,S2-3,B3,N#", "R2,C3,S,B3,N*:T40,40", "R2,C2,S2,B3,N@891891", "LifeInvestigator"]
)
def test_rules_with_signs_in_their_spellings_come_back(folder, name, rule):
    pattern = Pattern(cells(GLIDER), parse_rule(rule))
    assert reopened(pattern, folder / name) == pattern


def test_a_pattern_of_many_tiles_comes_back(folder):
    pattern = Pattern(Cells.flat(Bitmap.of((70 * n, n % 200) for n in range(20_000))), LIFE)
    assert reopened(pattern, folder / "a.rle") == pattern


def test_rle_lines_are_short_and_end_with_whole_items():
    chance = random.Random(1)
    far = Bitmap.of((chance.randrange(10**17), chance.randrange(50)) for _ in range(200))
    pattern = Pattern(soup(600, 600) | Cells.flat(far), LIFE)
    text = formats.to_text(pattern)
    assert all(len(line) <= 70 and line[-1] in "bo$!" for line in text.splitlines()[1:])
    assert "oo" not in text.replace("\n", "")
    assert formats.parse(text).pattern == pattern


def test_losses():
    assert formats.losses(FULL, "a.rle") == formats.losses(FULL, "a.mc.gz") == []
    assert formats.losses(FULL, "a.cells") == ["rule", "position", "generation"]
    assert formats.losses(FULL, "a.lif") == ["rule", "generation", "name", "author", "comments"]
    assert formats.losses(Pattern(cells(GLIDER), LIFE), "a.cells") == []
    assert formats.losses(Pattern(Cells.of({(0, 0, 0): 2}), LIFE), "a.cells") == ["states"]


@pytest.mark.parametrize("name", ["a.cells", "a.lif"])
def test_a_format_of_two_states_gets_the_live_cells_without_the_marks(folder, name):
    pattern = formats.parse("x = 0, y = 0, rule = LifeHistory\nBCD$2.E$3AF!").pattern
    assert formats.losses(pattern, name) == ["rule", "marks"]
    assert reopened(pattern, folder / name).cells == cells(GLIDER)


@pytest.mark.parametrize(
    ("rule", "x", "names"),
    [
        ("B3/S23", 2**31 - 3, []),
        ("B3/S23", 2**31 - 2, ["a.rle", "a.lif"]),
        ("B3/S23", -(2**31) - 1, ["a.rle", "a.lif"]),
        ("B03/S23", 0, ["a.mc"]),
        ("B03/S238", 0, []),
        ("W45", 0, ["a.rle", "a.mc"]),
        ("W30", 0, []),
        ("W30History", 0, ["a.rle", "a.mc"]),
        ("B03/S23Super", 0, ["a.rle", "a.mc"]),
        ("B2/S34HHistory", 0, []),
        ("B2o/S2m34H", 0, ["a.rle", "a.mc"]),
        ("B456/S34L", 0, ["a.rle", "a.mc"]),
        ("R2,C0,S3-4,B4-6,NL", 0, []),
    ],
)
def test_what_golly_could_not_open_is_a_loss(rule, x, names):
    pattern = Pattern(cells(GLIDER, x, 0), parse_rule(rule))
    every = ["a.rle", "a.mc", "a.lif", "a.cells"]
    assert [name for name in every if "Golly" in str(formats.losses(pattern, name))] == names


@pytest.mark.parametrize("name", ["a.rle", "a.mc"])
def test_tags_stay_whole_and_long_scripts_break_between_words(folder, name):
    script = ["[[", "PASTET", *map(str, range(6000)), "]]"]
    text = f"#CSYNTH 4 gliders\n#LLAB 1\n#C {' '.join(script)}\nx = 1, y = 1\no!"
    formats.write(formats.parse(text).pattern, folder / name)
    lines = (folder / name).read_text().splitlines()
    assert {"#CSYNTH 4 gliders", "#LLAB 1"} <= set(lines) and max(map(len, lines)) < 10_000
    assert [word for line in lines if line[:3] == "#C " for word in line[3:].split()] == script


def test_a_short_line_may_go_on_too():
    assert formats.parse("#C ab&#;\n#C cd\nx = 1, y = 1\no!").pattern.description == "abcd"


def test_an_unknown_extension_is_refused(tmp_path):
    with pytest.raises(FormatError, match=r"must end in one of \.rle"):
        formats.write(FULL, tmp_path / "a.png")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["a.rle", "a.mc.gz", "a.cells", "a.lif"])
def test_a_cancelled_save_leaves_the_old_file(tmp_path, name):
    def cancel(fraction):
        raise Cancelled

    (tmp_path / name).write_text("old")
    with pytest.raises(Cancelled):
        formats.write(FULL, tmp_path / name, cancel)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_failed_save_leaves_the_old_file_and_says_why(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "a.rle").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(FormatError, match=r"Cannot save .*a\.rle: No space left on device\."):
        formats.write(FULL, tmp_path / "a.rle")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
    with pytest.raises(FormatError, match="No such file or directory"):
        formats.write(FULL, tmp_path / "absent" / "a.rle")


def test_saving_keeps_permissions_and_follows_a_link(tmp_path):
    target, link = tmp_path / "target.rle", tmp_path / "link.rle"
    target.touch()
    target.chmod(0o640)
    link.symlink_to(target.name)
    formats.write(FULL, link)
    assert link.is_symlink() and target.stat().st_mode & 0o777 == 0o640
    assert formats.read(target).pattern == FULL
