"""Golly's command-line program as an oracle. Nothing here uses lifeapp's own readers or writers.

Whatever needs Golly skips the test when it is missing, or fails it when CI is set.
"""

import os
import re
import shutil
import subprocess
import tempfile
from itertools import groupby
from pathlib import Path

import pytest

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells, Layer

_PATTERNS = Path("/usr/share/golly/Patterns")
_MARKS = [".", *(a + b for a in ["", *"pqrstuvwxy"] for b in "ABCDEFGHIJKLMNOPQRSTUVWX")]


def require():
    if not shutil.which("bgolly") or not _PATTERNS.is_dir():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("needs bgolly and its patterns, from Debian's golly package")


def pattern_file(name):
    """An installed file or folder, such as "Life/Breeders/breeder.lif"."""
    require()
    return _PATTERNS / name


def run(source, generations, rule=None, algorithm="QuickLife", tables=None):
    """What a file, or Cells under `rule`, become. bgolly writes no position: see `at_origin`."""
    require()
    with tempfile.TemporaryDirectory() as folder:
        result = Path(folder, "result.rle")
        if isinstance(source, Cells):
            text = f"x = 0, y = 0, rule = {rule or 'B3/S23'}\n{_encoded(source)}!\n"
            source = Path(folder, "source.rle")
            source.write_text(text)
        options = [
            "-s",
            f"{tables or _PATTERNS.parent / 'Rules'}/",
            *(["-r", str(rule)] if rule else []),
        ]
        command = ["bgolly", "-q", "-q", "-a", algorithm, "-m", str(generations), *options]
        subprocess.run(
            [*command, "-o", result, source], check=True, capture_output=True, timeout=120
        )
        return at_origin(decoded(result.read_text()))


def at_origin(cells):
    """Moved so that the corner of its bounds is (0, 0), as the results of `run` are."""
    return cells.moved(-cells.bounds.x, -cells.bounds.y) if cells else cells


def _encoded(cells):
    states = {(x, y): state for (x, y, _), state in at_origin(cells).states()}
    marks = "bo" if set(states.values()) <= {1} else _MARKS
    runs, last_y = [], 0
    for y, row in groupby(sorted(states, key=lambda cell: cell[::-1]), lambda cell: cell[1]):
        runs.append(f"{y - last_y}$" if y else "")
        last_y, next_x = y, 0
        for x, _ in row:
            runs.append((f"{x - next_x}{marks[0]}" if x > next_x else "") + marks[states[x, y]])
            next_x = x + 1
    return "\n".join(filter(None, runs))


def decoded(text):
    body = "".join(line for line in text.splitlines() if not line.startswith(("#", "x ")))
    places, x, y = {}, 0, 0
    for digits, mark in re.findall(r"(\d*)([bo.$]|[p-y]?[A-X])", body):
        count = int(digits or 1)
        if mark == "$":
            x, y = 0, y + count
            continue
        if mark not in "b.":
            prefix = " pqrstuvwxy".index(mark[:-1])
            state = 1 if mark == "o" else 24 * prefix + ord(mark[-1]) - ord("A") + 1
            places.setdefault(state, []).extend((x + step, y) for step in range(count))
        x += count
    return Cells({Layer(0, state): Bitmap.of(cells) for state, cells in places.items()})
