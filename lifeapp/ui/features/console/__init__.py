"""The Python console, and running a script. Their code is loaded on first use."""

import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize

from lifeapp.ui.common.file_dialogs import ask_for_script
from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.style.deferred import Deferred

if TYPE_CHECKING:
    from lifeapp.ui.features.console.panel import ConsolePanel


def install(context: Context) -> list[Action]:
    @cache
    def console() -> "ConsolePanel":
        from lifeapp.ui.features.console.panel import ConsolePanel

        return ConsolePanel(context)

    panel = context.window.add_panel("Console", Deferred(console, QSize(600, 220)), "bottom")

    def is_running() -> bool:
        return bool(console.cache_info().currsize) and console().runner.is_running

    def toggle() -> None:
        panel.set_open(panel.isHidden())
        if not panel.isHidden():
            console().setFocus()

    def run(path: Path) -> None:
        panel.set_open(True)
        console().runner.run(path)

    def stop() -> None:
        console().stop()

    return [
        Action(
            "show-console",
            "Python Console",
            toggle,
            "View",
            80,
            # On macOS, Qt's Ctrl is Command, and Command+` goes to the next window.
            ("Meta+`" if sys.platform == "darwin" else "Ctrl+`",),
            checked=lambda: not panel.isHidden(),
        ),
        Action(
            "run-script",
            "Run Script…",
            lambda: ask_for_script(context, run),
            "File",
            40,
            enabled=lambda: not is_running(),
        ),
        Action(
            "stop-script",
            "Stop Script",
            stop,
            keys=("Esc",),
            enabled=is_running,
            overrides=True,
        ),
    ]
