import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

import lifeapp
from lifeapp import formats
from lifeapp.cli import main
from lifeapp.render.palette import DARK
from lifeapp.rules import LIFE
from tests.engines.running import soup
from tests.export.looking import cornered, frames_of, life, squares_in


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def render(arguments, input=None):
    return CliRunner().invoke(main, ["render", *arguments.split()], input, catch_exceptions=False)


def test_options():
    result = render("acorn -o a.GIF -g 1e1 --frames 3 --step 5 --cell-size 7 --theme dark")
    assert (result.exit_code, result.stderr) == (0, "")
    frames, acorn = frames_of("a.GIF"), lifeapp.load("acorn")
    expected = [cornered(life(acorn, generation)) for generation in (10, 15, 20)]
    assert [squares_in(frame, 7, DARK.live) for frame in frames] == expected
    height, width, _ = frames[0].shape
    assert result.stdout == f"a.GIF: {width} × {height} pixels, 3 frames\n"


def test_labels_are_drawn_unless_refused():
    post = '#C [[ LABEL 0 -30 8 "Far above" ]]\nx = 2, y = 2\n2o$2o!'
    render("- -o a.png --cell-size 10", post)
    render("- -o b.png --cell-size 10 --no-labels", post)
    assert len(frames_of("a.png")[0]) > 300 > len(frames_of("b.png")[0])


def test_another_rule():
    assert render("- -r B2/S -g 1 -o a.png", "2o!").exit_code == 0
    assert squares_in(frames_of("a.png")[0], 40) == {(0, 0), (1, 0), (0, 2), (1, 2)}


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("glider -o a.jpg", 1, "must end in .png, .svg or .gif"),
        ("glider -o nowhere/a.png", 1, "cannot be written"),
        ("glider -o a.png -r 3D4,5/5 -g 1e9", 1, "flat worlds only"),
        ("diehard -o a.png -g 130", 1, "no live cells at generation 130"),
        ("glider -o a.png --cell-size 1e100", 1, "would fit"),
        ("glider -o a.gif --frames 1e100", 1, "would fit"),
        ("glider -o a.gif --frames 0", 2, "at least 1"),
        ("glider -o a.svg --frames 2", 2, "Only a GIF"),
        ("glider", 2, "--output"),
    ],
)
def test_refusals(arguments, status, words):
    result = render(arguments)
    assert (result.exit_code, result.stdout, os.listdir()) == (status, "", [])
    assert words in result.stderr


def test_it_needs_no_qt():
    command = [sys.executable, "-X", "importtime", "-m", "lifeapp", "render", "toad", "-o", "a.gif"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "PIL" in imports and "PySide6" not in imports
    assert len(frames_of("a.gif")) == 2


@pytest.mark.parametrize("arguments", ["-o a.png -g 1", "-o a.gif --frames 2"])
def test_the_memory_budget(arguments):
    formats.write(lifeapp.Pattern(soup(4000, 4000, density=0.02), LIFE), "soup.rle")
    result = render(f"soup.rle --memory 1 {arguments}")
    assert result.exit_code == 1
    assert "memory budget of 1 MB" in result.stderr
