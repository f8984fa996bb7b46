"""Remakes docs/images by working the real window.

xvfb-run -s "-screen 0 1440x900x24" python scripts/screenshots.py [NAME...]
"""

import os
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageQt
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListWidget, QWidget

from lifeapp import formats
from lifeapp.core.rect import Rect
from lifeapp.engines import warmup
from lifeapp.library import find
from lifeapp.ui.common.opening import open_entry, show_reading
from lifeapp.ui.window import MainWindow

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
#: The size of a window that can still be read in the width of Help's page.
SMALL = 900, 480
#: A picture, and the milliseconds for which an animation shows it.
Frames = Iterator[tuple[Image.Image, int]]


class Stage:
    def __init__(self, theme: str, width: int = 1200, height: int = 720) -> None:
        self.window = MainWindow()
        self.context = self.window.context
        self.context.theme.choose(theme)
        self.window.resize(width, height)
        self.window.show()
        self.window.activateWindow()
        self.settle()

    def resize(self, width: int, height: int) -> None:
        self.window.resize(width, height)
        self.settle()

    def open(self, library_id: str, generation: int = 0) -> None:
        open_entry(self.context, find(library_id))
        self.settle()
        self.context.tab.session.go_to(generation)
        self.settle()

    def press(self, *keys: str, seconds: float = 1) -> None:
        for key in keys:
            stroke = QKeySequence(key)[0]
            QTest.keyClick(self.context.tab.canvas, stroke.key(), stroke.keyboardModifiers())
            self.settle(seconds)

    def settle(self, seconds: float = 1) -> None:
        """Until there has been no new frame, and no work in the background, for so long."""
        session, frame, since = self.context.tab.session, None, 0.0
        while time.perf_counter() - since < seconds or frame is None:
            loop = QEventLoop()
            QTimer.singleShot(20, loop.quit)
            loop.exec()
            if session.frame is not frame or _tasks_are_running():
                frame, since = session.frame, time.perf_counter()

    def picture(self, part: QWidget | None = None) -> Image.Image:
        self.context.tab.notices.clear()
        return ImageQt.fromqpixmap((part or self.window).grab()).convert("RGB")


def _tasks_are_running() -> bool:
    """Those that the window does not show too, and the loading of kernels."""
    return any(thread.name.endswith(("task", "kernels")) for thread in threading.enumerate())


def draw(stage: Stage) -> Frames:
    stage.resize(*SMALL)
    canvas = stage.context.tab.canvas
    for cell in (0, -2), (1, -1), (-1, 0), (0, 0), (1, 0):
        QTest.mouseClick(canvas, Qt.MouseButton.LeftButton, pos=canvas.point_of(*cell))
    stage.press("]")
    yield stage.picture(), 0


def library(stage: Stage) -> Frames:
    stage.resize(*SMALL)
    stage.press("Ctrl+F")
    QTest.keyClicks(stage.window.focusWidget(), "gosper")
    stage.open("gosper-glider-gun", 60)
    yield stage.picture(), 0


def aiming(stage: Stage) -> Frames:
    stage.resize(SMALL[0], 560)
    stage.press("F9", "K")
    lists = stage.window.findChildren(QListWidget)
    results = next(each for each in lists if each.accessibleName() == "Results")
    [loaf] = results.findItems("loaf:", Qt.MatchFlag.MatchStartsWith)
    results.scrollToItem(loaf)
    place = results.visualItemRect(loaf).center()
    QTest.mouseClick(results.viewport(), Qt.MouseButton.LeftButton, pos=place)
    stage.settle(3)
    yield stage.picture(), 0


def states(stage: Stage) -> Frames:
    stage.resize(*SMALL)
    stage.press("F9")
    stage.open("wireworld-xor-gate")
    yield stage.picture(), 0


def window(stage: Stage) -> Frames:
    stage.open("gosper-glider-gun", 106)
    stage.press("I", "O")
    yield stage.picture(), 0


def timeline(stage: Stage) -> Frames:
    stage.press("F9", "P", "I")
    stage.open("r-pentomino", 1200)
    stage.context.tab.session.go_to(420)
    stage.press("C", "F")
    yield stage.picture(), 0


def gate(stage: Stage) -> Frames:
    stage.open("and-gate", 300)
    yield stage.picture(), 0


def tabs(stage: Stage) -> Frames:
    stage.press("F9")
    stage.open("gosper-glider-gun")
    stage.press("Ctrl+\\")
    canvas, bounds = stage.context.tab.canvas, stage.context.frame.bounds
    QTest.mouseClick(
        canvas, Qt.MouseButton.LeftButton, pos=canvas.point_of(bounds.x + 18, bounds.y + 7)
    )
    stage.context.tab.session.go_to(95)
    stage.press("[")
    yield stage.picture(), 0


def cubes(stage: Stage) -> Frames:
    stage.press("F9")
    stage.open("3d-glider")
    yield stage.picture(), 0


def collisions(stage: Stage) -> Frames:
    canvas = stage.context.tab.canvas
    show_reading(stage.context, formats.parse("bo$2bo$3o10$14b2o$13b2o$15bo!"))
    canvas.setFixedSize(720, 400)
    stage.settle()
    canvas.navigator.fit(canvas.shape.box(Rect(-6, -4, 26, 22)), glide=False)
    stage.settle()
    shift = Qt.KeyboardModifier.ShiftModifier
    QTest.mouseClick(canvas, Qt.MouseButton.LeftButton, shift, canvas.point_of(1, 2))
    stage.settle(3)
    yield stage.picture(canvas), 1500
    for key in "AAA":
        stage.press(key)
        yield stage.picture(canvas), 1300
    stage.press("N")
    yield stage.picture(canvas), 800
    for _ in range(8):
        stage.press("Space", seconds=0.3)
        yield stage.picture(canvas), 250
    yield stage.picture(canvas), 1500


SCENES = {
    draw: "light",
    library: "light",
    aiming: "light",
    states: "dark",
    window: "dark",
    timeline: "dark",
    gate: "light",
    tabs: "light",
    cubes: "dark",
    collisions: "dark",
}


def main(chosen: list[str]) -> None:
    application = QApplication([])
    warmup.load("tiles")
    for scene, theme in SCENES.items():
        if chosen and scene.__name__ not in chosen:
            continue
        with tempfile.TemporaryDirectory(prefix="lifeapp-screenshots-") as home:
            for kind in ("CONFIG", "DATA", "STATE"):
                os.environ[f"LIFEAPP_{kind}_DIR"] = os.path.join(home, kind)
            application.setStyleSheet("")  # As in a fresh start.
            stage = Stage(theme)
            try:
                (first, *rest), durations = zip(*scene(stage), strict=True)
            finally:
                stage.window.close()
        path = IMAGES / scene.__name__
        if rest:
            first.save(path.with_suffix(".gif"), append_images=rest, duration=durations, loop=0)
        else:
            indexed = first.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)
            indexed.save(path.with_suffix(".png"), optimize=True)
    application.quit()


if __name__ == "__main__":
    main(sys.argv[1:])
