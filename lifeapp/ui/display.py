"""Connects to the screen, or says what is missing. Left alone, Qt would abort the process."""

from __future__ import annotations

import builtins
import os
import re
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

_ON_LINUX = (
    "On Debian or Ubuntu, install what Qt needs with:\n"
    "  sudo apt install libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon0 \\\n"
    "    fonts-dejavu-core libx11-xcb1 libxcb-cursor0 libxcb-icccm4 libxcb-image0 \\\n"
    "    libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-xkb1 \\\n"
    "    libxkbcommon-x11-0"
)
_ADVICE = {
    "linux": _ON_LINUX,
    "win32": "Qt needs Windows 10 or later, and Microsoft's Visual C++ Redistributable. "
    "If you have both, install lifeapp again.",
    "darwin": "This Qt may need a later macOS. Update macOS, or install lifeapp again.",
}
_USE_A_DESKTOP = (
    "Start lifeapp from a desktop session or through “ssh -X”. "
    "The commands in “lifeapp --help” need no display."
)


class NoDisplay(Exception):
    """The message says what to do."""


def connect() -> QApplication:
    chosen = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))
    if sys.platform == "linux" and not chosen:
        raise NoDisplay(f"There is no display to open the window on. {_USE_A_DESKTOP}")
    plain_import = builtins.__import__
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise NoDisplay(f"Qt could not be loaded ({error}). {_advice()}") from error
    # For its optional `__feature__`, PySide would read the source of every module imported later.
    builtins.__import__ = plain_import
    said: list[str] = []

    def listen(kind: QtMsgType, _: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            # Qt aborts as soon as this returns, and no exception can pass through it.
            print(f"Error: {_explain(said)}", file=sys.stderr, flush=True)
            os._exit(1)
        said.append(message)

    qInstallMessageHandler(listen)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    for message in said:
        print(message, file=sys.stderr)
    return application


def show_error(message: str) -> None:
    """On standard error, and in a box if there is a screen."""
    print(f"Error: {message}", file=sys.stderr)
    with suppress(NoDisplay):
        connect()
        from PySide6.QtCore import Qt
        from PySide6.QtWidgets import QMessageBox

        box = QMessageBox(QMessageBox.Icon.Critical, "lifeapp", message)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()


def _advice() -> str:
    return _ADVICE.get(sys.platform, "Install Qt 6 from your system's packages.")


def _explain(said: list[str]) -> str:
    log = "\n".join(said)
    x11, wayland = os.environ.get("DISPLAY", ""), os.environ.get("WAYLAND_DISPLAY", "")
    if "could not connect to display" in log or ("wl_display" in log and not x11):
        return f"The display “{x11 or wayland}” does not answer. {_USE_A_DESKTOP}"
    if unknown := re.search('Could not find the Qt platform plugin "(.*?)"', log):
        return f"Qt has no platform called “{unknown[1]}”. Unset QT_QPA_PLATFORM and try again."
    return f"A system library that the window needs is missing. {_advice()}\nQt said: {log}"
