"""Starts the window. Qt is imported late, so that a missing library gets an explanation."""

from __future__ import annotations

import gc
import os
import signal
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from lifeapp.core.folders import shipped
from lifeapp.ui import display

if TYPE_CHECKING:
    from lifeapp.formats import Reading

#: Seconds for which a busy worker may keep the window's thread waiting, at each call out of Qt.
_SWITCH_INTERVAL = 0.0002
#: Seconds that cancelled work gets to end after the window has closed.
_LAST_WAIT = 0.1


def freeze_imports() -> None:
    """Searching Qt's objects for garbage, and later numba's, would stop the window for 0.1 s."""
    from lifeapp.engines import warmup

    gc.freeze()
    warmup.load_in_background("tiles").add_done_callback(lambda _: gc.freeze())


def main(
    reading: Reading | None = None,
    path: Path | None = None,
    library_id: str | None = None,
    digest: str | None = None,
    *,
    unsettled: Path | None = None,
) -> int:
    """Show the window until it is closed, and return the exit status.

    `unsettled` is a file to open that raises a question, such as which of its patterns is meant.
    """
    # Starting makes many objects and almost no garbage, so looking for any is wasted time.
    gc.disable()
    try:
        application = display.connect()
    except display.NoDisplay as problem:
        print(f"Error: {problem}", file=sys.stderr)
        return 1
    from PySide6.QtCore import QTimer
    from PySide6.QtGui import QIcon

    from lifeapp.engines import warmup
    from lifeapp.ui.common.opening import open_path, show_reading
    from lifeapp.ui.window import MainWindow

    sys.setswitchinterval(_SWITCH_INTERVAL)
    application.setApplicationName("lifeapp")
    application.setDesktopFileName("lifeapp")
    application.setWindowIcon(QIcon(str(shipped("resources") / "lifeapp.svg")))
    # Loading kernels on another thread would slow the window's first frame.
    load_kernels = warmup.postpone()
    window = MainWindow()
    window.opened.connect(load_kernels)
    if reading:
        show_reading(window.context, reading, path, library_id, digest, preview=bool(library_id))
    if unsettled:
        window.opened.connect(lambda: open_path(window.context, unsettled))
    window.show()
    freeze_imports()
    gc.enable()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, window.close))
    # Python handles a signal only while it runs, and an idle Qt never calls it.
    heartbeat = QTimer(window, interval=250)
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    try:
        status = application.exec()
    finally:
        window.close()
        window.shut_down()
    _leave_if_held_up(status)
    return status


def _leave_if_held_up(status: int) -> None:
    """All that must be stored has been. What is still running was cancelled, and is of no use."""
    from lifeapp.ui.jobs import have_ended

    ours = [thread for thread in threading.enumerate() if thread.name.startswith("lifeapp")]
    if not have_ended([thread for thread in ours if not thread.daemon], _LAST_WAIT):
        os._exit(status)
