"""Run by the Python of a fresh install: it must be complete, and independent of the checkout."""

import json
import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

import lifeapp
from lifeapp.cli import main
from lifeapp.core.folders import shipped

CHECKOUT = Path(__file__).resolve().parent.parent


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def check_data():
    package = Path(lifeapp.__file__).resolve().parent
    assert package.is_relative_to(Path(sys.prefix).resolve()), package
    for name in ("patterns", "resources", "docs"):
        assert shipped(name) == package / name, f"{name} is not installed"
        missing = files_in(CHECKOUT / name) - files_in(shipped(name))
        assert not missing, missing


def check_command():
    program = Path(sys.executable).with_name("lifeapp")
    output = subprocess.check_output([program, "run", "acorn", "-g", "5206", "--json"])
    assert json.loads(output)["population"] == 633, output


def check_window():
    """Start as the command does, and quit once a window shows the pattern's name."""
    shown, errors, event_loop = [], [], QApplication.exec

    def look():
        windows = [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
        shown.extend(window for window in windows if "Gosper" in window.windowTitle())
        if shown:
            QApplication.exit()

    def short_event_loop(*_):
        timer = QTimer(interval=500, timeout=look)
        timer.start()
        QTimer.singleShot(60_000, QApplication.exit)
        return event_loop()

    QApplication.exec = short_event_loop
    sys.excepthook = lambda kind, error, traceback: errors.append(error)
    try:
        main(["gosper-glider-gun"])
    except SystemExit as end:
        assert not end.code, end.code
    finally:
        sys.excepthook = sys.__excepthook__
    assert not errors, errors
    assert shown, "No window showed the pattern"


check_data()
check_command()
check_window()
