"""How quickly the window draws, answers, edits and starts. Needs Xvfb, xdotool and Golly.

xvfb-run -s "-noreset -screen 0 2560x1440x24" python benchmarks/window.py [PART...]

The parts are start, frames, worlds, states, input and edits.
"""

import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from statistics import median, quantiles
from tempfile import mkdtemp
from timeit import repeat

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from workloads import SCRATCH, SOUP

from lifeapp import formats
from lifeapp.core.arrays import from_array
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.core.raster import rasterise
from lifeapp.core.rect import Rect
from lifeapp.document.document import Document
from lifeapp.document.frame import capture
from lifeapp.document.soups import random_states, soup_for
from lifeapp.document.speeds import SPEEDS, nearest_speed
from lifeapp.rules import LIFE, parse_rule, read_table
from lifeapp.ui.app import _SWITCH_INTERVAL, freeze_imports
from lifeapp.ui.window import MainWindow

ZOOMS = (-6, -2, -1, -0.5, 0, 1, 2.3, 4.3, 7)
EDIT_KEYS = {
    "flip": "X",
    "rotate": ">",
    "nudge": "Alt+Right",
    "advance alone": "Ctrl+Space",
    "invert": "Shift+I",
    "random fill": "Ctrl+5",
    "clear inside": "Del",
    "undo": "Ctrl+Z",
    "copy": "Ctrl+C",
    "paste": "Ctrl+V",
    "put down": "Return",
}
#: A rule in which nothing changes, with a colour and an icon for each of 256 states.
_COLOURFUL = """@RULE Colourful
@TABLE
n_states:256
neighborhood:vonNeumann
symmetries:none
@COLORS
255 0 0 0 255 255
@ICONS
circles
"""


class TimedWindow(MainWindow):
    """The whole window, around a canvas of 1920×1080."""

    def __init__(self) -> None:
        #: Seconds on the clock, and of this thread's processor time.
        self.paints: list[tuple[float, float]] = []
        self.failures: list[str] = []
        super().__init__()
        self.tab = self.context.tab
        self.canvas, self.session = self.tab.canvas, self.tab.session
        self.session.notice.connect(lambda text, failed: failed and self.failures.append(text))
        self.canvas.setFixedSize(1920, 1080)
        self.show()
        self.activateWindow()

    def event(self, event: QEvent) -> bool:
        began, worked = time.perf_counter(), time.thread_time()
        handled = super().event(event)
        if event.type() == QEvent.Type.UpdateRequest:
            self.paints.append((time.perf_counter() - began, time.thread_time() - worked))
        return handled

    def on_document(self, command: Callable[[Document], object]) -> object:
        results: list[object] = []
        self.session.submit(command, results.append)
        while not results and not self.failures:
            run_for(0.002)
        if self.failures:
            sys.exit(self.failures[0])
        return results[0]

    def open(self, pattern: Pattern) -> None:
        self.session.submit(
            lambda document: document.load(pattern), lambda _: self.session.loaded.emit()
        )
        self.on_document(lambda document: document.engine.population)
        run_for(0.3)


def frames(window: TimedWindow) -> None:
    print("\nThe 2048² soup at 60 generations a second, in ms (target: 16 on either thread)")
    print("    zoom   paint  95th pc      CPU   raster  frames/s")
    canvas, session, soup = window.canvas, window.session, formats.read(SOUP.path).pattern
    shown: list[None] = []
    # Frames that were kept would grow the heap, and slow later paints with page faults.
    session.frame_changed.connect(lambda _: shown.append(None))
    session.set_speed(nearest_speed(60))
    for zoom in ZOOMS:
        window.open(soup)
        canvas.navigator.steer(canvas.camera.zoomed(zoom))
        session.play()
        run_for(0.2)
        window.paints.clear()
        shown.clear()
        run_for(1.5)
        (paints, work), rate = zip(*window.paints, strict=True), len(shown) / 1.5
        raster = window.on_document(lambda document: _raster_seconds(document, window))
        figures = (median(paints), quantiles(paints, n=20)[-1], median(work), raster)
        print(f"{canvas.camera.label:>8}", *map(_ms, figures), f"{rate:9.0f}")


def worlds(window: TimedWindow) -> None:
    print("\nPanning over a soup on a 1024² torus, CPU time to paint, in ms (target: 16)")
    print(f"{'zoom':20}", *(f"{2**zoom:8.2f}" for zoom in ZOOMS))
    for name in ("B3/S23", "345/2/4", "B2/S34H", "B456/S34L"):
        rule = parse_rule(f"{name}:T1024,1024")
        window.open(Pattern(soup_for(rule, 1), rule))
        medians = [_panning_seconds(window, zoom) for zoom in ZOOMS]
        print(f"{name:20}", *map(_ms, medians))


def states(window: TimedWindow) -> None:
    print("\nA 1024² soup of 256 states, in ms of CPU time (target: 16 on either thread)")
    print("    zoom    paint   raster  from cells")
    canvas, area = window.canvas, Rect(-512, -512, 1024, 1024)
    soup = random_states(area, 255 / 256, 1, 256)
    window.open(Pattern(soup, read_table(_COLOURFUL)))
    for zoom in ZOOMS:
        paint, view = _panning_seconds(window, zoom), window.session.frame.picture.viewport
        raster = window.on_document(lambda document, view=view: _work(capture, document, view))
        print(f"{canvas.camera.label:>8}", *map(_ms, (paint, raster, _work(rasterise, soup, view))))


def _panning_seconds(window: TimedWindow, zoom: float) -> float:
    """The median processor time of a paint, near the origin."""
    canvas = window.canvas
    canvas.navigator.steer(canvas.camera.zoomed(zoom).centred(canvas.shape.centre(0, 0)))
    window.on_document(lambda _: None)
    window.paints.clear()
    while len(window.paints) < 9:
        canvas.navigator.steer(canvas.camera.panned(3, 2))
        run_for(0.02)
    return median(work for _, work in window.paints)


def _work(function: Callable[..., object], *arguments: object) -> float:
    return median(repeat(lambda: function(*arguments), timer=time.thread_time, number=1))


def answers(window: TimedWindow) -> None:
    print("\nFrom when a click is due until it is painted, in ms (target: 50)")
    print(f"{'the engine is':28} median    worst")
    canvas, session, soup = window.canvas, window.session, formats.read(SOUP.path).pattern
    session.set_speed(SPEEDS[-1])
    for doing, start in {
        "idle": session.stop,
        "playing at full speed": session.play,
        "going to generation 10^9": lambda: session.go_to(10**9),
    }.items():
        window.open(soup)
        canvas.navigator.steer(canvas.camera.zoomed(2))
        start()
        delays = []
        for _ in range(40):
            due = time.perf_counter() + 0.06
            run_for(0.06)
            point = QPoint(random.randrange(1920), random.randrange(1080))
            QTest.mousePress(canvas, Qt.MouseButton.LeftButton, pos=point)
            canvas.repaint()
            delays.append(time.perf_counter() - due)
            QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=point)
        print(f"{doing:26}", _ms(median(delays)), _ms(max(delays)))


def edits(window: TimedWindow) -> None:
    live = np.random.RandomState(1).rand(4473, 4473) < 0.5
    print(f"\nEditing {live.sum():,} cells, nearly all selected, in ms (target: 1,000)")
    print(f"{'':14}    until shown  longest freeze")
    window.open(Pattern(Cells.flat(from_array(live)), LIFE))
    window.tab.selection.set(Rect(1, 1, 4471, 4471))
    beats: list[float] = []
    heart = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    heart.timeout.connect(lambda: beats.append(time.perf_counter()))
    heart.start()
    for name, key in EDIT_KEYS.items():
        run_for(0.2)
        beats[:] = [time.perf_counter()]
        stroke = QKeySequence(key)[0]
        QTest.keyClick(window.canvas, stroke.key(), stroke.keyboardModifiers())
        window.on_document(lambda _: None)
        while window.context.busy:
            run_for(0.002)
        window.canvas.repaint()
        beats.append(time.perf_counter())
        freeze = max(later - earlier for earlier, later in pairwise(beats))
        print(f"{name:20}", _ms(beats[-1] - beats[0]), " " * 6, _ms(freeze))


def start() -> None:
    print("\nFrom launch, median of 9, in ms (target: 1.5× Golly's)")
    commands = {"Golly": ["/usr/games/golly"], "lifeapp": [sys.executable, "-m", "lifeapp"]}
    runs = [[_start_seconds(*entry) for entry in commands.items()] for _ in range(10)]
    for index, moment in enumerate(("To a visible window", "To a click that has drawn")):
        golly, ours = (median(run[program][index] for run in runs[1:]) for program in (0, 1))
        print(f"{moment:26}Golly {_ms(golly)}   lifeapp {_ms(ours)}   {ours / golly:.1f}×")


def run_for(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop, loop.quit)
    loop.exec()


def _raster_seconds(document: Document, window: TimedWindow) -> float:
    viewport, times = window.session.frame.picture.viewport, []
    for _ in range(5):
        document.go_to(document.generation + 1)
        began = time.perf_counter()
        capture(document, viewport)
        times.append(time.perf_counter() - began)
    return median(times)


def _start_seconds(title: str, command: list[str]) -> tuple[float, float]:
    """Until the window is visible, and until its title marks the cell that a click has drawn."""

    def xdotool(*arguments: str) -> str:
        return subprocess.run(["xdotool", *arguments], capture_output=True, text=True).stdout

    # A new state folder has no drawing to recover.
    home = {"HOME": SCRATCH.name} if title == "Golly" else {}
    home["LIFEAPP_STATE_DIR"] = mkdtemp(dir=SCRATCH.name)
    began = time.perf_counter()
    with subprocess.Popen(command, env=os.environ | home, stderr=subprocess.DEVNULL) as app:
        while not (windows := xdotool("search", "--onlyvisible", "--name", title)):
            if app.poll() is not None:
                sys.exit(f"{title} did not start.")
            time.sleep(0.01)
        window, visible = windows.split()[-1], time.perf_counter() - began
        xdotool("mousemove", "--window", window, "600", "350", "click", "--delay", "0", "1")
        while not {"*", "•"} & set(xdotool("getwindowname", window)):
            if time.perf_counter() - began > 10:
                app.kill()
                sys.exit(f"{title} did not take the click.")
            time.sleep(0.01)
        drawn = time.perf_counter() - began
        app.kill()
    time.sleep(0.2)
    return visible, drawn


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:8.1f}"


def use_scratch_home() -> None:
    for kind in ("CONFIG", "DATA", "STATE"):
        os.environ[f"LIFEAPP_{kind}_DIR"] = os.path.join(SCRATCH.name, kind)


@contextmanager
def timed_window() -> Iterator[TimedWindow]:
    use_scratch_home()
    sys.setswitchinterval(_SWITCH_INTERVAL)
    application = QApplication([])
    window = TimedWindow()
    try:
        freeze_imports()
        # Wait for the kernels, which a first run has to compile.
        window.on_document(lambda _: Document("tiles"))
        yield window
    finally:
        window.close()
        application.quit()


def main() -> None:
    chosen = sys.argv[1:] or ["start", "frames", "worlds", "states", "input", "edits"]
    if "start" in chosen:
        use_scratch_home()
        start()
    with timed_window() as window:
        parts = {
            "frames": frames,
            "worlds": worlds,
            "states": states,
            "input": answers,
            "edits": edits,
        }
        for name, measure in parts.items():
            if name in chosen:
                measure(window)


if __name__ == "__main__":
    main()
