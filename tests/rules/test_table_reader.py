"""The text of .rule files: what tables and trees do, how they look, and how they are refused."""

import pickle
import random
import zipfile

import numpy as np
import pytest

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells, Layer
from lifeapp.core.errors import LimitError, RuleError
from lifeapp.core.progress import Cancelled, cancellable
from lifeapp.rules import parse_rule, read_rule_file, read_table
from lifeapp.rules.rule_files import compiler
from lifeapp.rules.rule_files.symmetries import LAYOUTS
from tests import golly
from tests.cancelling import cancel_after
from tests.rules.sampling import after

TREE = (
    "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3"
)


def table(body, states=3, neighbourhood="vonNeumann", symmetries="none"):
    """The body starts on line 6."""
    head = f"n_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetries}"
    return f"@RULE T\n@TABLE\n{head}\n{body}\n"


def dense_soup(states, side):
    """Of every state, at densities that rise from left to right."""
    chance = np.random.RandomState(1)
    array = chance.randint(0, states, (side, side))
    array[chance.rand(side, side) > np.linspace(0.1, 1.2, side)] = 0
    places = {state: np.argwhere(state == array.T).tolist() for state in range(1, states)}
    return Cells({Layer(0, state): Bitmap.of(cells) for state, cells in places.items()})


def assert_runs_as_golly(rule, tables=None, side=24, algorithm="RuleLoader"):
    cells = dense_soup(rule.states, side)
    expected = golly.run(cells, 2, rule, algorithm, tables)
    assert golly.at_origin(after(cells, rule, 2, "cells")) == expected


def random_table(neighbourhood, symmetries):
    chance, size = random.Random(neighbourhood + symmetries), LAYOUTS[neighbourhood].size
    names = chance.sample("abcdefghijkl", 12)
    sizes = [2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4]
    lines = [
        f"var {n}={set(chance.sample(range(4), k))}" for n, k in zip(names, sizes, strict=True)
    ]
    lines += [f"var m={{3,{names[0]},0}}", "0," * size + "0"]
    for _ in range(12):
        # Golly expands every permutation, so those lines have few different entries.
        few = chance.sample(names, 3) if symmetries == "permute" else names
        words = chance.choices([*few, "m", "0", "1"], k=size)
        lines.append(",".join([*words, chance.choice([*words, "2", "3"])]))
    return table("\n".join(lines), 4, neighbourhood, symmetries)


KINDS = [(name, symmetry) for name, layout in LAYOUTS.items() for symmetry in layout.symmetries]


@pytest.mark.parametrize(("neighbourhood", "symmetries"), KINDS)
def test_every_neighbourhood_and_symmetry_runs_as_in_golly(neighbourhood, symmetries, tmp_path):
    (tmp_path / "T.rule").write_text(random_table(neighbourhood, symmetries))
    assert_runs_as_golly(read_rule_file(tmp_path / "T.rule"), tmp_path)


def test_permute_with_overlapping_variables_runs_as_in_golly(tmp_path):
    variables = "var a={0,1}\nvar b={1,2}\nvar c={2,3}\nvar d={1,2,3}\nvar e={0,3}\n"
    body = variables + "1,a,b,c,d,e,0,2\nd,a,b,c,e,1,2,0\n0,a,b,c,d,e,3,1"
    (tmp_path / "T.rule").write_text(table(body, 4, "hexagonal", "permute"))
    assert_runs_as_golly(read_rule_file(tmp_path / "T.rule"), tmp_path, 40)


def test_a_table_compiled_in_batches_is_the_same(monkeypatch, tmp_path):
    monkeypatch.setattr(compiler, "_BATCH_BRANCHES", 200)
    (tmp_path / "T.rule").write_text(random_table("Moore", "rotate4") + "# Not in the cache.")
    assert_runs_as_golly(read_rule_file(tmp_path / "T.rule"), tmp_path)


def test_all_of_gollys_rules_run_as_in_golly():
    paths = sorted(golly.pattern_file("../Rules").glob("*.rule"))
    assert len(paths) > 40
    for path in paths:
        assert_runs_as_golly(read_rule_file(path), side=16)
        assert parse_rule(path.stem).states == read_rule_file(path).states


def test_the_rules_in_gollys_archives_run_as_in_golly(tmp_path):
    for archive in map(zipfile.ZipFile, golly.pattern_file("").rglob("*.zip")):
        with archive:
            names = [name for name in archive.namelist() if name.endswith(".rule")]
            archive.extractall(tmp_path, [name for name in names if "/" not in name])
    paths = sorted(tmp_path.iterdir())
    assert len(paths) >= 6
    for path in paths:
        assert_runs_as_golly(read_rule_file(path), tmp_path, 16)


def test_permute_is_not_written_out_for_each_order():
    lines = "\n".join(f"0,{','.join(str(n + k) for k in range(8))},{n}" for n in range(1, 60))
    rule = read_table(table(lines, 70, "Moore", "permute"))  # 59 × 40,320 orders.
    assert rule.next_state(0, [14, 9, 12, 7, 8, 13, 11, 10], 0) == 7
    assert rule.next_state(0, [14, 9, 12, 7, 8, 13, 11, 11], 0) == 0


def test_256_states():
    every = ",".join(map(str, range(256)))
    variables = "".join(f"var {name}={{{every}}}\n" for name in "abcde")
    rule = read_table(table(variables + "a,b,c,d,e,e", 256))
    assert rule.next_state(200, [1, 255, 3, 4], 0) == 255  # Neighbours are in reading order.


@pytest.mark.parametrize(("neighbourhood", "symmetries"), KINDS)
def test_the_line_that_applies_is_the_first_to_give_the_outcome(neighbourhood, symmetries):
    text, chance = random_table(neighbourhood, symmetries), random.Random(1)
    rule, lines = read_table(text), text.splitlines()
    for _ in range(3):
        state, *around = chance.choices([0, 0, 1, 1, 2, 3], k=rule.neighbourhood.size + 1)
        number, line = rule.transition(state, around) or (len(lines) + 1, None)
        assert line is None or line == lines[number - 1]
        before, through = (read_table("\n".join(lines[:end])) for end in (number - 1, number))
        assert before.next_state(state, around, 0) == state
        assert through.next_state(state, around, 0) == rule.next_state(state, around, 0)


def test_a_transition_is_given_without_its_comment():
    rule = read_table(table("var a={1,2}\n\n0,a,0,0,0,a  # Falls.", symmetries="rotate4"))
    assert rule.transition(0, [0, 0, 2, 0]) == (8, "0,a,0,0,0,a")
    assert rule.transition(0, [0, 1, 2, 0]) is None
    assert read_table(TREE).transition(1, [0] * 4) is None


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(",", " ").replace(":", ": "),
        lambda text: text.replace(",", ",\xa0").replace("={", "{"),
        lambda text: "    " + text.replace("\n", "\n    "),
        lambda text: text + "@OTHER\nwords\n@TABLE\nwords",
    ],
)
def test_a_table_may_be_typed_in_other_ways(retyped):
    rule = read_table(retyped(table("var a={1,2}\n0,a,0,0,0,a")))
    assert rule.next_state(0, [2, 0, 0, 0], 0) == 2
    assert rule.transition(0, [2, 0, 0, 0])[0] == 7


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (table("0,1,0,0,1"), "line 6: a transition needs 6 entries .* has 5"),
        (table("01001"), "line 6: a transition needs 6"),
        (table("\n0,1,0,0,3,1"), "line 7: there is no state 3"),
        (table("0,1,x,0,0,1"), "line 6: “x” is neither a state nor a variable"),
        (table("var a={1,2}\n0,1,0,0,0,a"), "line 7: the next state “a” is a variable"),
        (table("var a={1,7}"), "line 6: there is no state 7"),
        (table("var a={}"), "line 6: the variable “a” has no states"),
        (table("010001\nn_states:2"), "line 7: n_states cannot change"),
        (table("", states=257), "line 3: n_states must be from 2 to 256"),
        (table("", neighbourhood="Margolus"), "line 4: neighborhood must be one of vonNeumann"),
        (table("", symmetries="rotate8"), "line 5: symmetries must be one of .*not “rotate8”"),
        (table("010001\n000002"), "line 7: empty space would turn to state 2"),
        ("@RULE T\n@TABLE\nn_states:2\n010001", "line 4: the table needs a line “neighborhood:”"),
        (TREE.replace("1 0 1", "1 1 1"), "line 2: empty space would turn to state 1"),
        (TREE.replace("1 0 1", "1 0 2"), "line 6: a next state must be below 2"),
        (TREE.replace("3 1 1", "3 1"), "line 8: a node needs 3 numbers"),
        (TREE.replace("3 1 1", "3 1 4"), "line 8: a branch leads to a node not listed above"),
        (TREE.replace("3 1 1", "3 1 0"), "line 8: each branch must lead to a node whose depth"),
        (TREE.replace("5 3 3", "4 2 2"), "line 10: the last node is the root"),
        (TREE.replace("5 3 3", "6 3 3"), "line 10: a node's depth must be from 1 to 5"),
        (TREE.replace("=5", "=6"), "line 5: num_nodes is 6, but the tree lists 5"),
        (TREE.replace("=4", "=6"), "line 4: num_neighbors must be 4 or 8"),
        ("@RULE T\n@COLORS", "T.rule has neither a @TABLE nor a @TREE"),
        (TREE.replace("@RULE T", "@RULE ../T"), "cannot name a rule"),
        (TREE.replace("@RULE T", ""), "must start with @RULE"),
    ],
)
def test_a_fault_is_given_with_its_line(text, message):
    with pytest.raises(RuleError, match=message):
        read_table(text)


def wide_table(transitions):
    every = ",".join(map(str, range(256)))
    return table("".join(f"var {n}={{{every}}}\n" for n in "abcdefgh") + transitions, 256, "Moore")


@pytest.mark.parametrize(
    ("transitions", "limit"),
    [
        ("1,a,a,b,b,c,c,d,d,2", "2,000,000 transitions"),
        # The first four neighbours must all be remembered, which takes 256 ** 4 nodes.
        ("1,a,b,c,d,a,e,f,g,2\n1,a,b,c,d,e,b,f,g,3\n1,a,b,c,d,e,f,c,g,4", "16,000,000 branches"),
    ],
)
def test_a_table_past_a_limit_is_refused(transitions, limit):
    with pytest.raises(LimitError, match=f"T.rule is too large.*{limit}"):
        read_table(wide_table(transitions))


@pytest.mark.parametrize("line", ["\n", "#\r", "@NAMES\n"])
def test_lines_that_say_nothing_count_towards_the_limit(line):
    with pytest.raises(LimitError, match="more than 500,000 lines"):
        read_table(table("010001\n") + line * 500_000)


def test_compiling_can_be_cancelled():
    with pytest.raises(Cancelled), cancellable(cancel_after(20)):
        read_table(wide_table("1,a,a,b,b,c,d,e,f,2"))


def test_a_rule_is_a_value_that_is_compiled_once():
    rule, again = read_table(table("010001")), read_table(table("010001"))
    assert rule == again == pickle.loads(pickle.dumps(rule)) != read_table(table("010002"))
    assert rule.diagram is again.diagram


def appearance(sections, states=4):
    return read_table(table("", states) + sections).appearance


def test_colours():
    assert appearance("").colours == ()
    listed = appearance("@COLORS\n0 48 48 48 grey\n# 3 1 1 1\n2 0 128 255\n9 1 2 3\nwords")
    assert listed.colours == ("#303030", "#ff0000", "#0080ff", "#ffff00")
    gradient = appearance("@COLORS\n1 9 9 9\n0 0 200  200 0 0 blue to red\n3 1 2 3")
    assert gradient.colours == ("", "#0000c8", "#640064", "#010203")


def test_names():
    names = appearance("@NAMES\n0 dead\n2  live wire  # A comment.\n7 spare").names
    assert names == ("dead", "", "live wire", "")


def xpm(colour, *icons):
    rows = "".join(f'"{row * 7}"\n' for icon in icons for row in icon)
    head = f'"7 {7 * len(icons)} 2 1"\n/* colours */\n". c #000000"\n"# c {colour}"'
    return f"XPM\n{head}\n{rows}"


def test_icons_from_a_picture():
    none, [first], [second], [third] = appearance(
        "@ICONS\n" + xpm("#FFFFFF", "#......", "......#")
    ).icons
    assert (none, first.side, first.is_grey, third) == ((), 7, True, second)
    assert first.pixels == b"\xff" * 21 + bytes(126) == second.pixels[::-1]
    [red] = appearance("@ICONS\n" + xpm("#FFFF00000000", "#......")).icons[1]
    assert (red.pixels[:3], red.is_grey) == (b"\xff\0\0", False)
    assert appearance("@ICONS\n" + xpm("#FFFFFF", "#...?..")).icons == ()


@pytest.mark.parametrize(
    ("name", "corners"),
    [("circles", "...."), ("diamonds", "...."), ("hexagons", "#..#"), ("triangles", "..#.")],
)
def test_icons_by_name(name, corners):
    icons = appearance(f"@ICONS\n{name}").icons[1]
    assert [icon.side for icon in icons] == [7, 15, 31]
    pixels = np.frombuffer(icons[2].pixels, np.uint8)[::3].reshape(31, 31)
    assert "".join(".#"[int(pixel > 200)] for pixel in pixels[3::24, 3::24].flat) == corners
    assert pixels[17, 13] == 255
