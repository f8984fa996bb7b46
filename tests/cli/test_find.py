import json
import signal
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

import lifeapp
from lifeapp.cli import main
from tests.processes import descendants, survivors

ENDLESS = "oscillator --period 19 --size 16x16"


def find(words, *more, **options):
    return CliRunner().invoke(main, ["find", *words.split(), *map(str, more)], **options)


def test_a_parent_is_printed_in_its_place():
    drawing = lifeapp.load("glider").moved(-30, 12)
    result = find("parent - -g 2 -r HighLife", input=drawing.to_rle())
    parent = lifeapp.parse(result.stdout)
    assert str(parent.rule) == "B36/S23" and set(parent.advanced(2)) == set(drawing)
    assert "in 2 generations" in result.stderr


def test_only_what_is_found_is_saved(tmp_path):
    search, first = "spaceship --period 4 --shift -1,1 --size 4x4 --json -o", tmp_path / "1.rle"
    assert json.loads(find(search, first).stdout)["found"] is True
    assert lifeapp.identify(lifeapp.load(first)).apgcode == "xq4_153"
    result = find(search, tmp_path / "2.rle", "--unlike", first)
    assert result.exit_code == 0 and json.loads(result.stdout)["found"] is False
    assert list(tmp_path.iterdir()) == [first]


def test_a_format_that_drops_the_rule_is_warned_of(tmp_path):
    result = find("oscillator --period 2 --size 3x3 -r HighLife -o", tmp_path / "found.cells")
    assert "drops the pattern's rule" in result.stderr


def test_out_of_time_is_not_none_exists():
    answer = json.loads(find(f"{ENDLESS} --seconds 0.3 --json").stdout)
    assert answer["found"] is None and answer["rle"] is None


@pytest.mark.parametrize(
    ("words", "status", "reason"),
    [
        ("oscillator --period 3 --size 500x500", 1, "61 × 61 would do"),
        ("oscillator --period 3 --size 5", 2, "like 7x6"),
        ("completion block -r /2/3", 1, "two-state"),
        ("parent block --seconds nan", 2, "more than 0"),
        (f"{ENDLESS} -o result.doc", 1, "doc"),
    ],
)
def test_refusals(words, status, reason):
    result = find(words)
    assert result.exit_code == status and reason in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="It sends POSIX signals.")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_an_interrupted_or_killed_command_leaves_no_process(name, status):
    start = (
        "import signal, lifeapp.cli; signal.signal(signal.SIGINT, signal.default_int_handler); "
        "lifeapp.cli.main()"
    )
    with subprocess.Popen([sys.executable, "-c", start, "find", *ENDLESS.split()]) as command:
        while len(family := descendants(command.pid)) < 2 or not any(
            each.cpu_times().user > 0.2 for each in family
        ):
            assert command.poll() is None
            time.sleep(0.02)
        command.send_signal(getattr(signal, name))
    assert command.returncode == status and not survivors(family)
