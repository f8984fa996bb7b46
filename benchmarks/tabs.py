"""What tabs, undo and recovery cost, and how soon Esc and Quit take effect. Needs Xvfb and Golly.

xvfb-run -s "-noreset -screen 0 1440x900x24" python benchmarks/tabs.py [PART...]

The parts are memory, undo and stopping. Each case runs in a process of its own.
"""

import multiprocessing
import os
import re
import sys
import tempfile
import time
from collections.abc import Callable
from multiprocessing.queues import SimpleQueue
from pathlib import Path

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from window import run_for

from lifeapp import formats, library
from lifeapp.core.arrays import from_array
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.formats import Reading
from lifeapp.rules import parse_rule
from lifeapp.ui import app
from lifeapp.ui.common.opening import show_reading

METAPIXEL = "/usr/share/golly/Patterns/HashLife/metapixel-p216-gun.mc.gz"


class User:
    def __init__(self) -> None:
        [self.window] = (top for top in QApplication.topLevelWidgets() if hasattr(top, "context"))
        self.context = self.window.context
        self.window.activateWindow()

    def press(self, *keys: str) -> None:
        for stroke in (QKeySequence(key)[0] for key in keys):
            QTest.keyClick(self.context.tab.canvas, stroke.key(), stroke.keyboardModifiers())

    def open(self, pattern: Pattern) -> None:
        show_reading(self.context, Reading(pattern))
        self.settle()
        run_for(1)

    def settle(self) -> None:
        done = []
        self.context.tab.session.after(lambda: done.append(True))
        while not done or self.context.busy:
            run_for(0.002)


def soup(side: int, rule: str = "Life") -> Pattern:
    live = np.random.default_rng(1).integers(2, size=(side, side), dtype=bool)
    return Pattern(Cells.flat(from_array(live)), parse_rule(rule))


def megabytes() -> int:
    return int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1]) >> 10


def bytes_written() -> int:
    return int(re.search(r"write_bytes: (\d+)", Path("/proc/self/io").read_text())[1])


def twenty_tabs(user: User) -> None:
    def add() -> None:
        user.open(library.find("gosper-glider-gun").pattern())
        user.context.tab.session.go_to(3000)
        user.settle()

    add()
    run_for(3)
    before = megabytes()
    for _ in range(20):
        add()
    run_for(2)
    print(
        f"  20 more tabs, each a gun at generation 3,000: {megabytes() - before} MB (target: 100)"
    )


def edits_during_play(user: User) -> None:
    user.open(soup(4096))
    session = user.context.tab.session

    def edit(x: int) -> None:
        session.submit(lambda doc: doc.edit("Draw", doc.cells.painted(Bitmap.of([(x, -9)]), 1)))
        user.settle()

    for count in range(1, 481):
        session.step(1)
        edit(count)
        if count in (60, 240, 360, 480):
            in_undo = session.frame.history_size >> 20
            print(
                f"  {count} edits of a running 4096² soup: undo {in_undo} MB, all {megabytes()} MB"
            )
    run_for(10)
    written = [bytes_written()]
    for x in range(5):
        edit(-x)
        run_for(3)
        written.append(bytes_written())
    print("  five more strokes write, in KB:", *(np.diff(written) >> 10))


def copying(user: User) -> None:
    user.open(formats.read(METAPIXEL).pattern)
    user.press("Ctrl+C")
    run_for(0.05)


def copying_a_soup(user: User) -> None:
    user.open(soup(6480))
    user.press("Ctrl+C")
    run_for(0.5)


def nudging(user: User) -> None:
    user.open(soup(6480))
    user.press("Ctrl+A")
    for _ in range(75):
        user.press("Alt+Right")
        run_for(0.005)


def turning(user: User) -> None:
    user.open(soup(6480))
    user.press("Ctrl+A", *[">"] * 75)
    run_for(0.5)


def seeds(user: User) -> None:
    user.open(soup(10_000, "Seeds"))
    user.context.tab.session.go_to(10**6)
    run_for(5)


def hashlife(user: User) -> None:
    user.open(formats.read(METAPIXEL).pattern)
    user.context.tab.session.go_to(10**12)
    run_for(10)


def exporting(user: User) -> None:
    user.open(soup(2048))
    user.press("Ctrl+E")
    while not QApplication.activeModalWidget():
        run_for(0.01)
    QApplication.activeModalWidget().accept()
    run_for(1)
    user.window.activateWindow()
    run_for(0.1)


STOPPED = {
    "copying metapixel-p216-gun": copying,
    "copying 21 million cells": copying_a_soup,
    "75 nudges of them": nudging,
    "75 turns of them": turning,
    "a jump in Seeds, from 50 million cells": seeds,
    "a jump of 10^12 in metapixel-p216-gun": hashlife,
    "exporting a GIF of the 2048² soup": exporting,
}


def run_case(case: Callable[[User], None], key: str, times: SimpleQueue) -> None:
    """Starts as the command does. It reports when the key was pressed, and when it had worked."""

    def use() -> None:
        case(user := User())
        times.put(time.perf_counter())
        user.press(key)
        if key == "Esc":
            user.settle()
        times.put(time.perf_counter())
        user.window.close()

    start = app.freeze_imports
    app.freeze_imports = lambda: (start(), QTimer.singleShot(1000, use))
    app.main()


def measure(case: Callable[[User], None], key: str = "Esc") -> tuple[float, float]:
    """Seconds from the key until it has worked, and until the process has ended."""
    processes = multiprocessing.get_context("spawn")
    os.environ.setdefault("XDG_CACHE_HOME", str(Path.home() / ".cache"))  # The compiled kernels.
    with tempfile.TemporaryDirectory(prefix="lifeapp-tabs-") as home:
        os.environ.update(
            {f"LIFEAPP_{kind}_DIR": home for kind in ("CONFIG", "DATA", "STATE")}, HOME=home
        )
        process = processes.Process(
            target=run_case, args=(case, key, times := processes.SimpleQueue())
        )
        process.start()
        process.join()
        ended, pressed, worked = time.perf_counter(), times.get(), times.get()
    return worked - pressed, ended - pressed


def main(parts: list[str]) -> None:
    for name, case in {"memory": twenty_tabs, "undo": edits_during_play}.items():
        if name in parts:
            measure(case)
    if "stopping" in parts:
        print(f"{'Seconds (target: 0.5)':44}     Esc   Quit: kept   ended")
        for name, case in STOPPED.items():
            escape, (kept, ended) = measure(case)[0], measure(case, "Ctrl+Q")
            print(f"  {name:42}{escape:8.2f}{kept:13.2f}{ended:8.2f}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or ["memory", "undo", "stopping"])
