"""A short visit to the real window, for scripts/platforms. It leaves pictures where it is run."""

import argparse
import faulthandler
import os
import sys
import tempfile
import time
import traceback
from collections.abc import Callable

import PySide6
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from lifeapp import library
from lifeapp.ui import display
from lifeapp.ui.common.opening import open_entry
from lifeapp.ui.features.view3d.panel import CubesPanel
from lifeapp.ui.window import MainWindow

PATIENCE = 120

errors: list[str] = []


def pause(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def expect(what: str, has_happened: Callable[[], object]) -> None:
    deadline = time.perf_counter() + PATIENCE
    while not has_happened():
        if errors or time.perf_counter() > deadline:
            sys.exit(f"FAILED: {what}")
        pause(0.1)
    print("ok:", what, flush=True)


def visit(window: MainWindow, has_clipboard: bool) -> None:
    context = window.context

    def press(key: str) -> None:
        row = next(row for row in context.actions.rows if key in row.keys and row.enabled())
        context.actions[row.id].trigger()

    expect("the window shows", lambda: window.windowHandle().isExposed())
    open_entry(context, library.find("gosper-glider-gun"))
    expect("the gun opens", lambda: context.frame and context.frame.population == 36)
    if has_clipboard:
        QApplication.clipboard().clear()
        press("Ctrl+A")
        pause(1)
        press("Ctrl+C")
        expect("it is copied", lambda: "24bo$22bobo$" in QApplication.clipboard().text())
    context.tab.session.play()
    expect("it plays", lambda: context.frame.generation > 30)
    context.tab.session.stop()
    context.tab.session.go_to(30 * 10**9)
    expect("it jumps", lambda: context.frame.population == 36 + 5 * 10**9)
    window.grab().save("gun.png")

    open_entry(context, library.find("3d-glider"))
    expect("the 3D view starts", lambda: (cubes := window.findChild(CubesPanel)) and cubes.view)
    view = window.findChild(CubesPanel).view
    expect("it has OpenGL", view.isValid)
    pause(3)
    view.grabFramebuffer().save("cubes.png")


def report(*error: object) -> None:
    errors.append("".join(traceback.format_exception(*error)))
    print(errors[-1], file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-desktop-settings", action="store_true", help="Wine 8 has none")
    parser.add_argument("--no-clipboard", action="store_true", help="a headless Weston has none")
    options = parser.parse_args()
    QGuiApplication.setDesktopSettingsAware(not options.no_desktop_settings)
    faulthandler.dump_traceback_later(4 * PATIENCE, exit=True)
    sys.excepthook = report
    with tempfile.TemporaryDirectory(prefix="lifeapp-smoke-") as home:
        for kind in ("CONFIG", "DATA", "STATE"):
            os.environ[f"LIFEAPP_{kind}_DIR"] = home
        application = display.connect()
        print(sys.version.split()[0], "Qt", PySide6.__version__, application.platformName())
        window = MainWindow()
        window.show()
        try:
            visit(window, not options.no_clipboard)
        finally:
            window.close()
            window.shut_down()
    sys.exit(bool(errors))


if __name__ == "__main__":
    main()
