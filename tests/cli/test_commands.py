import json
import os
import pty
import signal
import subprocess
import sys
import termios
import zipfile
from decimal import Decimal

import pytest
from click.testing import CliRunner

import lifeapp
from lifeapp.cli import main
from tests.pictures import GLIDER, points
from tests.small_table import MARCH, MARCH_WEST

PROGRAM = [sys.executable, "-m", "lifeapp"]
ENDLESS = ["run", "glider", "-g", "1e15", "--engine", "cells"]


def call(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)


def as_json(*arguments, input=None):
    result = call(*arguments, "--json", input=input)
    assert (result.exit_code, result.stderr) == (0, "")
    return json.loads(result.stdout, parse_int=Decimal)


def test_run():
    assert as_json("run", "-", "-g", "4", "-r", "23/36", input="bo$2bo$3o!") == {
        "generation": 4,
        "population": 5,
        "rule": "B36/S23",
        "bounds": [1, 1, 3, 3],
    }
    assert call("run", "glider", "-g", "8").stdout.splitlines() == [
        "generation  8",
        "population  5",
        "rule        B3/S23",
        "bounds      3 × 3 at (2, 2)",
    ]


def test_numbers_of_any_size():
    result = as_json("run", "diehard", "-g", "1e5000")
    assert (result["generation"], result["bounds"]) == (10**5000, None)
    assert "1" + "0" * 5000 in call("run", "diehard", "-g", "1e5000").stdout


def test_converting_warns_of_what_is_lost(tmp_path):
    result = call("run", "glider", "-g", "0", "-r", "HighLife", "-o", tmp_path / "a.cells")
    assert result.exit_code == 0
    assert result.stderr.startswith("Warning:") and "rule" in result.stderr
    assert set(lifeapp.load(tmp_path / "a.cells")) == points(GLIDER)


@pytest.mark.parametrize("output", ["a.xyz", "missing/a.rle", "folder.rle", "x" * 300 + ".rle"])
def test_an_unusable_output_is_refused_before_the_run(output, tmp_path):
    (tmp_path / "folder.rle").mkdir()
    result = call(*ENDLESS, "-o", tmp_path / output)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert os.listdir(tmp_path) == ["folder.rle"]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("run gosper -g 1", 1, "gosper-glider-gun"),
        ("gosper", 1, "gosper-glider-gun"),
        ("run glider -g 1 -r B3/S239", 1, "digit 9"),
        ("run - -g 1", 1, "empty"),
        ("run glider -g 1e6 -r B1/S1 --engine cells --memory 1", 1, "budget of 1 MB"),
        ("run glider -g soon", 2, "not a count"),
        ("run glider -g -1", 2, "not a count"),
        ("run glider", 2, "-g"),
        ("run glider -g 1 --engine steam", 2, "cells"),
        ("rnu glider -g 1", 2, "rnu"),
    ],
)
def test_mistakes(arguments, status, cause):
    result = call(*arguments.split())
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in result.stderr.splitlines()[-1]


def test_patterns():
    first = as_json("patterns", "glider", "gun")[0]
    assert first.keys() == {"id", "name", "category", "rule", "description"}
    assert (first["id"], first["rule"]) == ("gosper-glider-gun", "B3/S23")
    assert as_json("patterns", "zzzz") == []
    listed = [line.split()[0] for line in call("patterns").stdout.splitlines()]
    assert listed == [entry["id"] for entry in as_json("patterns")]


def test_rules():
    seeds = next(rule for rule in as_json("rules") if rule["name"] == "Seeds")
    assert seeds["rule"] == "B2/S"
    assert seeds["description"] in call("rules").stdout


def test_without_a_command_the_window_opens(monkeypatch, tmp_path):
    opened, file = [], tmp_path / "a.cells"
    file.write_text(GLIDER)
    monkeypatch.setattr(
        "lifeapp.ui.app.main", lambda *arguments, **_: opened.append(arguments) or 7
    )
    assert [call(*arguments).exit_code for arguments in ([], ["toad"], [file])] == [7, 7, 7]
    assert [(reading and len(reading.pattern), *origin) for reading, *origin, _ in opened] == [
        (None, None, None),
        (6, None, "toad"),
        (5, file, None),
    ]


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*PROGRAM, "rules"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert result.stderr == b""


def test_a_terminal_gets_a_progress_bar_and_ctrl_c_stops_the_run(tmp_path):
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with subprocess.Popen(
        [*PROGRAM, *ENDLESS, "-o", tmp_path / "a.rle"],
        stderr=terminal,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        shown = b""
        try:
            while b"Running" not in shown:
                shown += os.read(screen, 1000)
            process.send_signal(signal.SIGINT)
            while b"with 5 cells" not in shown:
                shown += os.read(screen, 1000)
            assert process.wait(30) == 130
        finally:
            process.kill()
            os.close(screen)
    assert b"Stopped at generation" in shown
    assert os.listdir(tmp_path) == []


def test_a_rule_file_serves_a_pattern_that_names_it(tmp_path):
    table = "n_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n020002"
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/Spread.rule").write_text(f"@RULE Spread\n@TABLE\n{table}")
    (tmp_path / "seed.rle").write_text("x = 1, y = 1, rule = Spread\nB!")
    (tmp_path / "rules/other.rle").write_text("x = 1, y = 1, rule = WireWorld\nB!")
    run = ["run", "-g", "1", "--engine", "cells"]
    missing = call(*run, tmp_path / "seed.rle")
    assert missing.exit_code == 1
    assert f"no Spread.rule in {tmp_path}" in missing.stderr
    by_path = as_json(*run, tmp_path / "seed.rle", "-r", tmp_path / "rules/Spread.rule")
    assert (by_path["rule"], by_path["population"]) == ("Spread", 5)
    assert as_json(*run, tmp_path / "rules/other.rle", "-r", "Spread") == by_path


def test_a_rule_is_looked_for_in_the_patterns_own_text_and_archive(tmp_path):
    walker = "x = 1, y = 1, rule = March\nA!\n"
    (tmp_path / "inline.rle").write_text(walker + MARCH)
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("walker.rle", walker)
        archive.writestr("March.rule", MARCH)
        archive.writestr("Back.rule", MARCH_WEST)
    run = ["run", "-g", "3", "--engine", "cells"]
    assert as_json(*run, tmp_path / "inline.rle", "-r", "March:T4")["bounds"] == [-1, 0, 1, 1]
    assert as_json(*run, tmp_path / "all.zip", "-r", "Back")["bounds"] == [-3, 0, 1, 1]
