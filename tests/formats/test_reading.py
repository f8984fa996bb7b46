import bz2
import gzip
import lzma
import re

import pytest

from lifeapp import formats
from lifeapp.core.errors import FormatError, LifeError
from lifeapp.core.rect import Rect
from lifeapp.formats import items
from tests import golly
from tests.pictures import GLIDER, cells

RLE = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
PICTURE = GLIDER + "\n"
HISTORICAL_LIFE = (
    "#MCell 4.20\n#GAME Rules table\n"
    "#RULE 1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"
)


@pytest.mark.parametrize(
    "text",
    [
        RLE.replace("\n", "\r"),
        RLE.replace("\n", "\r\r\n"),
        RLE.replace("\n", "\u2028"),
        RLE.replace("\n", "\n\n") + "\x1a",
        RLE.replace(" ", "\u00a0"),
        RLE.replace("$", "$\u200b"),
        RLE.replace("$", " $\n#C between rows!\n"),
        RLE.replace(", rule", ",\nrule"),
        "#C a stray \0\n" + RLE + "\0" * 500,
        RLE.replace(",", ""),
        RLE.replace("B3/S23", ""),
        RLE.replace("B3/S23", "B3/S23, h = 2, v = 1"),
        RLE.replace("B3/S23", "B3/S23 #C [[ ZOOM 4 ]]"),
        RLE.replace("B3/S23", "Conway's Life"),
        "#C x = 1, y = 1, rule = B2/S\n" + RLE,
        "Code: Select all\n\n" + RLE + "Nice, isn't it?",
        "> " + RLE.replace("\n", "\n> "),
        f"Try this!\n```rle\n{RLE}```\n",
        "Try this: `bo$2bo$3o!`",
        '"bo$2bo$3o!"',
        f"[code]{PICTURE}[/code]",
        "x = 3, y = 3 bo$2bo$3o!",
        "#N Glider\nbo$2bo$3o",
        ".A$2.A$3A!",
        "\n\n" + PICTURE + "\n\n",
        "#N Glider\n#\n#C small\n" + PICTURE,
        PICTURE + "! a closing comment\n",
        PICTURE.replace(".", " "),
        PICTURE.replace("O", "X"),
        ". O .\n. . O\nO O O\n",
        "#P 0 0\n.*\n..*\n***\n",
        "1 0\n2 1\n0 2\n1 2\n2 2",
        "#Life 1.06\n#D note\n\n 1\t0\n2, 1\n0 2\n+1 2\n2 2\n2 2\n",
        "#MCell 4.20\n#GAME Life\n#RULE 23\n#RULE /3\n#L .A$2.\n#L A$3A\n",
        "xq4_456",
        "\u200e" + RLE.replace("$", "$\u2060"),
        PICTURE.replace("\n", "\r\r\n"),
        f"[code=text]{PICTURE}[/code]",
        f"```text \n{PICTURE}```",
        f"~~~\n{PICTURE}~~~",
        f"Found in\n1969.\n\n{PICTURE}",
        f"<pre>{PICTURE}</pre>",
        ".O…\n..O…\nOOO…\n",
        RLE.replace("!", "12\n!"),
        "! dblife\n.O\n2.O\n3O\n",
        ".O\n2.O\n3O\n",
        "#N Glider x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "#C converted from\n#Life 1.05\n" + RLE,
        "#C first\n#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
    ],
)
def test_a_glider_as_people_write_it(text):
    pattern = formats.parse(text).pattern
    assert (pattern.cells, str(pattern.rule)) == (cells(GLIDER), "B3/S23")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", ["#N Zoë’s café\n" + RLE, "!Name: Zoë’s café\n" + PICTURE])
def test_encodings(text, encoding):
    pattern = formats.read_bytes(text.encode(encoding)).pattern
    assert (pattern.cells, pattern.name) == (cells(GLIDER), "Zoë’s café")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 3, y = 3\nbo$\n#C note\n2bo?$3o!", "Line 4: “?” is not"),
        ("x = 3, y = 3\n" + "bo$\n" * 200_000 + "é!", "Line 200002: “é” is not"),
        ("x = 3, y = 3, rule = B3/S23\n", "ends after the header"),
        ("x = 3, y = 3, rule = B3/S23\n.A$2.B!", "letter B (state 2)"),
        ("x = 3, y = 3, rule = LifeHistory\nAG!", "LifeHistory has 7 states"),
        ("x = 3, y = 3\nbo$12", "ends after the count 12"),
        ("#CXRLE Pos=1.5,2\n" + RLE, "Line 1: “Pos=1.5,2”"),
        ("post\n[code]\nx = 1, y = 1\nC![/code]", "Line 4: The letter C"),
        ("!Name: x\n.O\n.O?\n", "Line 3: “?”"),
        ("! dblife\n2.O\nO.12\n", "Line 2: “2” is not"),
        ("!only a comment", "no rows"),
        ("#Life 1.05\n#P 1\n*", "Line 2: “#P 1”"),
        ("#Life 1.06\n1 2\n\n3\n", "Line 4: “3”"),
        ("#MCell 4.20\n#GAME Margolus\n#RULE MS,D0\n#L A", "Line 3: The rule is of MCell’s “Marg"),
        ("#MCell 4.20\n#D note\n#L A$\n#L ?", "Line 4: “?”"),
        ("[M2]\n*$\n5 1 0 0 0", "Line 3: Node 1 has level 3, not 4"),
        ("[M2]\n.........*$", "Line 2: “.........*$”"),
        ("[M2]\n*$\n\n#C note\n4 1 0 0 0\n5 0 3 0 0", "Line 6: Node 3 is used, but not defined"),
        ("#C first\n[M2]\n1 0 0 0 2", "Line 3: State 2"),
        ("[M2]\n1 0 0 0 2", "Line 2: State 2"),
        ("[M2]\n*$\n#R B36/S23\n4 1 0 0 0", "Line 3: The rule must come before"),
        ("xs5_33", "should hold 5 cells, not 4"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "not an apgcode that holds cells"),
        ("PK\x03\x04", "zip archive"),
        ("1984", "No pattern format"),
        ("Well\n...\n...\n* * *\nthat is all", "No pattern format"),
        ("Look:\n.O.\n..O\nO?O\nThe end", "Line 4: “?”"),
        (RLE.replace("$", "\u200c$"), "Line 2: “<U+200C>” is not"),
        ("{\\rtf1\\ansi " + RLE, "rich text"),
        ("https://example.org/glider.rle\n", "web address"),
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_names_the_cause_and_the_line(text, message):
    with pytest.raises(LifeError, match=re.escape(message)):
        formats.parse(text)


def test_files_that_cannot_be_read(tmp_path):
    with pytest.raises(FormatError, match=r"Cannot open .*absent\.rle: No such file"):
        formats.read(tmp_path / "absent.rle")
    with pytest.raises(FormatError, match="damaged or cut off"):
        formats.read_bytes(gzip.compress(RLE.encode())[:-9])
    for pack in bz2.compress, lzma.compress:
        with pytest.raises(FormatError, match="unpack it"):
            formats.read_bytes(pack(RLE.encode()))
    with pytest.raises(FormatError, match="an image"):
        formats.read_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")


def test_comments_before_among_and_after_the_data_are_kept():
    text = "#N One\n#O Two\n#C three\n#C   four\n#five\nx = 1, y = 1\n#D six\no! seven\neight"
    pattern = formats.parse(text).pattern
    assert (pattern.name, pattern.author) == ("One", "Two")
    assert pattern.description == "three\n  four\nfive\nsix\nseven\neight"


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("x = 3, y = 3, rule = B3/S23\nbo$2bo", "may be cut off"),
        (RLE + RLE, "more than one pattern"),
        (f"[code]{RLE}[/code] or [code]{RLE}[/code]", "more than one pattern"),
        ("Both bo$2bo$3o! and 2o$2o! do", "more than one pattern"),
        (f"A block:\nOO\nOO\nAnd a glider:\n{PICTURE}", "more than one pattern"),
        (f"One:\n{PICTURE}Another:\n{PICTURE}", "more than one pattern"),
        ("x = 3, y = 3\nbo$2bo$3o\nbo", "“bo” at its end was read as cells"),
        (RLE + "#C [[ ZOOM 4\n#C PASTE 2o$2o! 9 9 ]]", "adds cells with PASTE"),
        ("#MCell 4\n#RULE 23/3\n#L ABC", "above 1 were given state 1"),
        (PICTURE.replace("\n", "\n\n"), "double-spaced"),
        ("[M2]\n*$\n.*$\n4 0 0 2 0\n", "may be cut off"),
    ],
)
def test_what_may_be_missing_is_pointed_out(text, notice):
    (given,) = formats.parse(text).notices
    assert notice in given


@pytest.mark.parametrize(
    ("text", "rule", "states"),
    [
        ("x=0,y=0,rule=LifeHistory\nABCDE!", "LifeHistory", [1, 2, 3, 4, 5]),
        ("x=0,y=0,rule=B36/S23History\nAFC!", "B36/S23History", [1, 6, 3]),
        ("x=0,y=0,rule=lifesuper\nMNW2pA!", "LifeSuper", [13, 14, 23, 25, 25]),
        ("[M2]\n#R LifeHistory\n1 0 0 1 6\n1 0 0 3 2\n2 0 0 1 2", "LifeHistory", [1, 6, 3, 2]),
        (f"{HISTORICAL_LIFE}\n#L ABCDE", "LifeHistory", [1, 2, 3, 4, 5]),
        (f"{HISTORICAL_LIFE},0\n#L ABCEH", "LifeHistory", [1, 2, 5, 3, 4]),
    ],
)
def test_marks_are_kept_but_are_not_live(text, rule, states):
    reading = formats.parse(text)
    pattern = reading.pattern
    left, top, width, _ = pattern.bounds
    assert [pattern.cells.state_at(left + x, top) for x in range(width)] == states
    assert (str(pattern.rule), reading.notices) == (rule, ())
    live = {(left + x, top) for x, state in enumerate(states) if state % 2}
    assert (set(pattern), len(pattern)) == (live, len(live))
    assert {(left + x, top) for x in range(width) if (left + x, top) in pattern} == live


@pytest.mark.parametrize(
    ("name", "text", "rewritable"),
    [
        ("a.rle", "#C note\n" + RLE + "more notes", True),
        ("a.RLE", RLE, True),
        ("a.cells", PICTURE, True),
        ("a.lif", "#Life 1.06\n1 2\n", True),
        ("a.mc", "[M2]\n*$\n4 1 0 0 0\n", True),
        ("a.cells", RLE, False),
        ("a.rle.gz", RLE, False),
        ("a", RLE, False),
        ("a.rle", "Look:\n" + RLE, False),
        ("a.rle", RLE + RLE, False),
        ("a.rle", RLE.replace("3o", "3y"), False),
        ("a.rle", RLE.replace("B3/S23", "LifeHistory"), True),
        ("a.lif", "#Life 1.05\n#P 0 0\n*\n", False),
        ("a.lif", "#Life 1.06\n#D note\n1 2\n", False),
    ],
)
def test_a_file_is_rewritable_only_if_saving_drops_nothing(tmp_path, name, text, rewritable):
    (tmp_path / name).write_text(text)
    assert formats.read(tmp_path / name).rewritable is rewritable
    assert not formats.parse(text).rewritable


def test_the_centre_of_a_macrocell_root_is_one_row_down():
    assert set(formats.parse("[M2]\n$$$$$$$*$\n4 0 1 0 0").pattern) == {(0, 0)}
    higher = "".join(f"{level} {level - 3} 0 0 0\n" for level in range(4, 10))
    assert set(formats.parse(f"[M2]\n*$\n{higher}").pattern) == {(-256, -255)}


def test_states_beyond_the_alphabet():
    rle = formats.parse("x=0,y=0,rule=/2/256\nX2pA.yOop!").pattern
    assert [rle.cells.state_at(x, 0) for x in range(7)] == [24, 25, 25, 0, 255, 1, 1]
    mcell = formats.parse("#MCell 4\n#GAME Generations\n#RULE /2/256\n#L X2aA.jO").pattern
    assert [mcell.cells.state_at(x, 0) for x in range(5)] == [24, 25, 25, 0, 255]


@pytest.mark.parametrize(
    ("text", "rule", "corner"),
    [
        ("x = 3, y = 3, rule = B3/S23:T8,7\nbo$2bo$3o!", "B3/S23:T8,7", (-1, -1)),
        ("x = 0, y = 0, rule = B3/S23:P8,7\nbo$2bo$3o!", "B3/S23:P8,7", (-4, -3)),
        ("#MCell 4\n#BOARD 60x40\n#WRAP 1\n#L .A$2.A$3A", "B3/S23:T60,40", (-1, -1)),
    ],
)
def test_a_bounded_grid_centres_its_pattern(text, rule, corner):
    pattern = formats.parse(text).pattern
    assert (str(pattern.rule), pattern.bounds) == (rule, Rect(*corner, 3, 3))


def test_a_cube_of_impossible_size_is_refused_in_one_sentence(tmp_path):
    (tmp_path / "a.rle3").write_text("3D version=1 size=2\nx=1 y=1 z=1\no!")
    with pytest.raises(LifeError, match=r"^\S+a\.rle3, line 1: The rule is 3D, so .* like :T30\.$"):
        formats.read(tmp_path / "a.rle3")


#: Bare RLE, broken in the middle of a row and of a count.
WRAPPED = "bo10bo$2bo1\n0bo$3o\n8b3o!\n"
TWO_GLIDERS = ".O..........O\n..O..........O\nOOO........OOO"


@pytest.mark.parametrize(
    "text",
    [
        f"Try this:\n{WRAPPED}Nice!",
        f"Ann wrote:\n{WRAPPED}".replace("\n", "\n> "),
        f"x = 14,\ny = 3,\nrule = B3/S23\n{WRAPPED}",
        f"x = , y = , rule = B3/S23\n{WRAPPED}",
        f"x = 14, y = 3, rule = B3/S23\n{WRAPPED}".replace("\n", "\v"),
        f"x = 14, y = 3, rule = B3/S23\n{WRAPPED}".replace("\n", "\x85"),
    ],
)
def test_wrapped_rle_without_a_usual_header_is_read_whole(text):
    assert formats.parse(text).pattern.cells == cells(TWO_GLIDERS)


def test_damage_in_bare_rle_is_refused_rather_than_skipped():
    with pytest.raises(FormatError, match="Line 2: “=” is not a cell"):
        formats.parse("Try this:\n" + WRAPPED.replace("\n", "=\n"))


@pytest.mark.parametrize(
    "header",
    [
        "rule = B36/S23, x = 3, y = 3\n",
        "y = 3, x = 3, rule = B36/S23\n",
        "x = 3, rule = B36/S23\n",
        "x: 3, y: 3, rule: B36/S23\n",
        "Rule: HighLife\n\n",
        "x = 3, y = 3, rules = 23/36\n",
        'x = 3, y = 3, rule = "B36/S23"\n',
        "#N All on one line x = 3, y = 3, rule = B36/S23 ",
        "#r 23/36\nTry this: ",
    ],
)
def test_an_odd_header_still_gives_its_rule(header):
    pattern = formats.parse(header + "bo$2bo$3o!").pattern
    assert (pattern.cells, str(pattern.rule)) == (cells(GLIDER), "B36/S23")


@pytest.mark.parametrize("mark", ["", "> ", "\t"])
@pytest.mark.parametrize(
    "pattern",
    [
        PICTURE,
        "#Life 1.05\n#D a note\n#P 0 0\n.*\n..*\n***\n",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
        "#MCell 4.20\n#L .A$2.A$3A\n",
        "[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    ],
)
def test_any_format_between_lines_of_prose(pattern, mark):
    lines = "".join(mark + line for line in pattern.splitlines(keepends=True))
    found = formats.parse(f"Hello...\nHere it is:\n\n{lines}\nIt has period 4.\n").pattern
    assert found.cells == cells(GLIDER, *found.bounds[:2])


@pytest.mark.parametrize("size", range(1, 12))
def test_the_pieces_may_end_anywhere_in_an_item(monkeypatch, size):
    monkeypatch.setattr(items, "_PIECE", size)
    assert formats.parse(WRAPPED).pattern.cells == cells(TWO_GLIDERS)
    many = formats.parse("x=0,y=0,rule=/2/256\n12pA10$.yO!").pattern.cells
    assert dict(many.states()) == {(x, 0, 0): 25 for x in range(12)} | {(1, 10, 0): 255}


@pytest.mark.parametrize("header", ["", "x = 9, y = 3\n"])
@pytest.mark.parametrize(
    "words", ["\nbob", " bob", "\n\nbo", "\nyou too", "\nThanks, bob", "\n\nsorry!", "\nBob\n"]
)
def test_words_after_data_with_no_end_mark_are_not_cells(header, words):
    reading = formats.parse(f"{header}bo$2bo$3o{words}")
    assert (reading.pattern.cells, reading.pattern.description) == (cells(GLIDER), words.strip())
    assert "taken to end before" in reading.notices[0]


@pytest.mark.parametrize("ending", ["$\nooo", "$o\noo!", "$2\nbo!", "$o\nxy!", "$\nA.A!"])
def test_a_last_line_of_letters_alone_may_be_data(ending):
    reading = formats.parse("x = 3, y = 3\nbo$2bo" + ending)
    assert (2, 2) in reading.pattern and not reading.notices


@pytest.mark.parametrize(
    "text", ["..oo$$o.o\no$o\n", "! counts\n5k10h@!\n2.2O20.O.O\nO10.O\n", "! x\n12O3.O\n\n.O"]
)
def test_pictures_agree_with_golly(tmp_path, text):
    (tmp_path / "a.txt").write_text(text)
    assert golly.at_origin(formats.parse(text).pattern.cells) == golly.run(tmp_path / "a.txt", 0)


@pytest.mark.parametrize("mark", ["#C", "!"])
@pytest.mark.parametrize("prose", ["", "Look at this:\n"])
@pytest.mark.parametrize(
    "pattern", ["[M2]\n*$\n4 1 0 0 0", "#Life 1.05\n#P 0 0\n*", "#Life 1.06\n1 0", "#MCell 4\n#L A"]
)
def test_comments_above_a_formats_first_line_are_kept(pattern, prose, mark):
    found = formats.parse(f"{prose}#N One\n{mark} two\n\n{pattern}\n").pattern
    assert (len(found), found.name, found.description) == (1, "One", "two")


def test_a_file_on_one_line_keeps_its_comments_and_states():
    text = "#N One #O Two #C three x = 2, y = 2, rule = /2/30 pA B$.A! #C [[ ZOOM 4 ]]"
    pattern = formats.parse(text).pattern
    assert (pattern.name, pattern.author) == ("One", "Two")
    assert pattern.description == "three\n[[ ZOOM 4 ]]"
    assert dict(pattern.cells.states()) == {(0, 0, 0): 25, (1, 0, 0): 2, (1, 1, 0): 1}


@pytest.mark.parametrize(
    "text",
    [
        f"Look:\n{RLE}[[ ZOOM 4 ]]\nNice, isn't it?",
        f"Look: [[ ZOOM 4 ]]\n{RLE}",
        f"{RLE}#C [[ ZOOM 4 ]]\n\n#C [[ ZOOM 8 ]]\n{RLE}",
    ],
)
def test_a_script_amid_prose_is_kept(text):
    assert formats.parse(text).pattern.description == "[[ ZOOM 4 ]]"
