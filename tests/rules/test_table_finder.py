"""Finding a table by its name, and the other files that go with it."""

import os
import re
import sys
from pathlib import Path

import pytest

from lifeapp.core.errors import MissingTable, RuleError
from lifeapp.rules import (
    LIFE,
    Surroundings,
    parse_rule,
    read_rule_file,
    read_table,
    rule_from,
    user_rule_folder,
)

BODY = "n_states:{}\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n"


def text_of(name, states=2):
    return f"@RULE {name}\n@TABLE\n{BODY.format(states)}"


def write(folder, name, text):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text)
    return folder / name


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE", "APPDATA", "LIFEAPP_DATA_DIR"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    monkeypatch.delenv("LIFEAPP_RULES", raising=False)
    return tmp_path / "home"


def test_the_places_are_tried_in_order(tmp_path, home, monkeypatch):
    listed = [tmp_path / "first", tmp_path / "second"]
    monkeypatch.setenv("LIFEAPP_RULES", os.pathsep.join(map(str, listed)))
    folders = [tmp_path, *listed, user_rule_folder(), home / "golly-5.0/Rules"]
    paths = [write(folder, "Sand.rule", text_of("Sand", n)) for n, folder in enumerate(folders, 3)]
    own = Surroundings({"Sand.rule": text_of("Sand").encode()}, tmp_path)
    assert (parse_rule("Sand", own).states, parse_rule("Sand", own).path) == (2, None)
    for states, path in enumerate(paths, 3):
        rule = parse_rule("Sand", Surroundings(folder=tmp_path))
        assert (rule.states, rule.path) == (states, path)
        path.unlink()
    with pytest.raises(MissingTable, match=re.escape(f"no Sand.rule in {tmp_path}, ")) as missing:
        parse_rule("Sand:T9,9", Surroundings(folder=tmp_path))
    assert missing.value.name == "Sand"
    assert [each for each in map(Path, missing.value.places) if each in folders] == folders


@pytest.mark.parametrize(
    ("platform", "folder"),
    [
        ("linux", ".golly/Rules"),
        ("darwin", "Library/Application Support/Golly/Rules"),
        ("darwin", "Applications/golly-5.0-mac/Rules"),
        ("win32", "Golly/Rules"),
        ("win32", "Downloads/golly-5.0-win-64bit/Rules"),
    ],
)
def test_golly_is_found_on_each_system(platform, folder, home, monkeypatch):
    path = write(home / folder, "Sand.rule", text_of("Sand"))
    monkeypatch.setattr("shutil.which", lambda program: None)
    monkeypatch.setattr(sys, "platform", platform)
    assert parse_rule("Sand").path == path


def test_ones_own_table_replaces_a_name_but_no_spelling(home):
    names = ("Maze", "WireWorld", "Life", "B3S23", "W999")
    near = Surroundings({f"{name}.rule": text_of(name, 9).encode() for name in names})
    assert [parse_rule(name, near).states for name in names] == [9, 9, 2, 2, 9]
    write(home / "golly/Rules", "Maze.rule", text_of("Maze", 9))
    assert parse_rule("Maze").states == 2


def test_a_rule_takes_its_files_name_and_a_grid(tmp_path):
    write(tmp_path, "Sand.rule", text_of("Draft"))
    rule = parse_rule("sand:t10,8", Surroundings(folder=tmp_path))
    assert str(rule) == "Sand:T10,8"
    assert read_table(rule.unbounded.text) == rule.unbounded


@pytest.mark.parametrize("name", ["inner/Sand", "../Sand", "{}/Sand", "{}/Sand.rule", "Sand.rule"])
def test_a_name_is_never_a_path(name, tmp_path, monkeypatch):
    for folder in (tmp_path, tmp_path / "here", tmp_path / "here/inner"):
        write(folder, "Sand.rule", text_of("Sand"))
    monkeypatch.chdir(tmp_path / "here")
    with pytest.raises(RuleError):
        parse_rule(name.format(tmp_path), Surroundings(folder=tmp_path / "here"))


def test_a_user_may_give_a_path(tmp_path):
    path = write(tmp_path / "my rules", "Sand (1).rule", text_of("Sand"))
    assert rule_from(path) == rule_from(str(path)) == read_table(text_of("Sand"))
    assert str(rule_from(f"{path}:P5,6")) == "Sand:P5,6"
    assert rule_from("23/3") == LIFE
    with pytest.raises(RuleError, match=r"gone\.rule” cannot be read"):
        rule_from(str(tmp_path / "gone.rule"))


def test_an_unknown_name_suggests_tables_and_named_rules():
    write(user_rule_folder(), "Sandpile.rule", text_of("Sandpile"))
    for typed, meant in (("Sandpiel", "Sandpile"), ("WireWord", "WireWorld")):
        with pytest.raises(MissingTable, match=f"nearest name is {meant}"):
            parse_rule(typed)


def test_shared_sections_become_part_of_the_text(tmp_path):
    write(tmp_path, "Sand-shared.rule", "@RULE Sand-shared\n@COLORS\n1 1 1 1\n@ICONS\ncircles")
    path = write(tmp_path, "Sand-fine.rule", text_of("Sand-fine") + "@COLORS\n1 2 2 2")
    rule = read_rule_file(path)
    assert rule.appearance.colours[1] == "#020202" and rule.appearance.icons[1]
    assert read_table(rule.text).appearance == rule.appearance


def test_a_file_without_a_table_restyles_a_later_rule(tmp_path):
    write(user_rule_folder(), "Sand.rule", text_of("Sand") + "@COLORS\n1 1 1 1\n@NAMES\n1 grain")
    for name, state_name in (("Sand", "grain"), ("WireWorld", "electron head")):
        write(tmp_path, f"{name}.rule", f"@RULE {name}\n@COLORS\n1 2 2 2")
        rule = parse_rule(name, Surroundings(folder=tmp_path))
        assert (rule.appearance.colours[1], rule.appearance.names[1]) == ("#020202", state_name)
        assert read_table(rule.text).appearance == rule.appearance


def test_old_files_become_one_text(tmp_path):
    path = write(tmp_path, "Old.table", BODY.format(3))
    write(tmp_path, "Old.colors", "gradient = 0 0 9 0 0 7\ncolor = 2 1 2 3  words")
    rows = ["X" * 15 + "." * 15] * 15 + ["." * 15 + "X" * 15] * 7
    strings = ["30 22 2 1", ". c #000000", "X c #FFFFFF", *rows]
    write(tmp_path, "Old.icons", "/* XPM */\n{\n" + "".join(f'"{each}",\n' for each in strings))
    rule = parse_rule("Old", Surroundings(folder=tmp_path))
    assert rule == read_rule_file(path) == read_table(rule.text)
    assert rule.transition(0, [1, 0, 0, 0]) == (4, "0,1,0,0,0,1")
    colours, _, icons = read_table(rule.text).appearance
    assert colours == ("", "#000009", "#010203")
    shades = [[(icon.side, set(icon.pixels)) for icon in sizes] for sizes in icons]
    assert shades == [[], [(7, {0}), (15, {255})], [(7, {255}), (15, {0})]]
    write(tmp_path, "Old.table", BODY.format(3) + "0,1")
    with pytest.raises(RuleError, match=r"Old\.table, line 5: "):
        read_rule_file(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    data = (text_of("Sand") + "@NAMES\n1 café").encode(encoding)
    assert parse_rule("Sand", Surroundings({"Sand.rule": data})).appearance.names[1] == "café"


def test_a_relative_folder_of_rules_gives_a_path_that_outlasts_a_change_of_folder(
    tmp_path, monkeypatch
):
    path = write(tmp_path / "rules", "Sand.rule", text_of("Sand"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LIFEAPP_RULES", "rules")
    assert parse_rule("Sand").path == path


def test_a_file_that_defines_no_rule_is_named(tmp_path):
    write(tmp_path, "Sand.rule", "@RULE Sand\n@COLORS\n1 2 3 4")
    with pytest.raises(MissingTable, match=r"Sand\.rule has neither a @TABLE nor a @TREE"):
        parse_rule("Sand", Surroundings(folder=tmp_path))
    with pytest.raises(RuleError, match=r"^Page\.rule must start with @RULE"):
        read_rule_file(write(tmp_path, "Page.rule", "<html>"))
