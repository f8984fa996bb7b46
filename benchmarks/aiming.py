"""How quickly the window names a collision's outcome, and what that costs a drag. Needs Xvfb.

xvfb-run -s "-noreset -screen 0 2560x1440x24" python benchmarks/aiming.py

Golly has no counterpart: it does not look ahead.
"""

import subprocess
import sys
import time
from statistics import median

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from window import TimedWindow, run_for, timed_window

import lifeapp
from lifeapp.analysis.collisions import catalogue
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.rules import LIFE
from lifeapp.ui.features.aiming.overlay import AimingOverlay

#: Generations by which the catalogue's gliders are moved back, to a usual distance for aiming.
RUN_UP = 40


def report(label: str, seconds: list[float]) -> None:
    middle, longest = 1000 * median(seconds), 1000 * max(seconds)
    print(f"  {label:44}median {middle:6.1f} ms   longest {longest:6.1f} ms")


def hold(window: TimedWindow, held: Cells, rest: Cells) -> None:
    window.open(Pattern(held | rest, LIFE))
    selection = window.tab.selection
    selection.submit(lambda document: selection.aimer.hold(held, document))
    run_for(0.1)


def retries(window: TimedWindow, overlay: AimingOverlay) -> None:
    print("From a lane key to the painted outcome, for each two-glider collision (target: 100)")
    delays = []
    for collision in catalogue():
        held, other = (Cells.flat(each.after(-RUN_UP).bitmap) for each in collision.gliders)
        hold(window, held.moved(-1, 0), other)
        earlier, began = window.tab.selection.aim, time.perf_counter()
        QTest.keyClick(window.canvas, Qt.Key.Key_D)
        while window.tab.selection.aim is earlier or not (
            (forecast := overlay.forecast) and forecast.prospect.outcome
        ):
            run_for(0.001)
        window.canvas.repaint()
        delays.append(time.perf_counter() - began)
        if forecast.ghost != collision.ending.cells:
            sys.exit(f"The ghost is not the {collision.result}.")
    report("all 71", delays)
    print(f"  {sum(delay > 0.1 for delay in delays)} took longer than the target")


def drags(window: TimedWindow) -> None:
    print("From a move of the mouse to the painted drag (target: 16)")
    canvas, glider = window.canvas, lifeapp.parse("bo$2bo$3o!").cells.moved(-30, -20)
    targets = {"a glider": lifeapp.parse("3o$o$bo!"), "a gun": lifeapp.load("gosper-glider-gun")}
    for name, target in targets.items():
        for aiming in (False, True):
            hold(window, glider, target.cells)
            if not aiming:
                window.tab.selection.submit(window.tab.selection.aimer.drop)
                run_for(0.1)
            x, y, _, _ = glider.bounds
            QTest.mousePress(canvas, Qt.MouseButton.LeftButton, pos=canvas.point_of(x, y))
            delays = []
            for step in range(100):
                began = time.perf_counter()
                place = QPointF(canvas.point_of(x + step % 20, y + step // 20))
                window.tab.tools.move(place, Qt.KeyboardModifier.NoModifier)
                canvas.repaint()
                delays.append(time.perf_counter() - began)
                run_for(0.008)
            window.tab.tools.cancel_drag()
            QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton)
            report(f"a glider at {name}, {'with' if aiming else 'without'} aiming", delays)


def command() -> None:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "lifeapp", "collisions"], check=True, capture_output=True)
    print(f"lifeapp collisions: {time.perf_counter() - began:.1f} s")


if __name__ == "__main__":
    with timed_window() as window:
        overlay = window.tab.findChild(AimingOverlay)
        retries(window, overlay)
        drags(window)
    command()
