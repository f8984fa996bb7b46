"""The console: a transcript over a prompt."""

from pathlib import Path

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QWidget

from lifeapp.scripting.messages import Completions
from lifeapp.ui.context import Context
from lifeapp.ui.features.console.command_input import CommandInput
from lifeapp.ui.features.console.runner import ScriptRunner
from lifeapp.ui.features.console.transcript import Transcript
from lifeapp.ui.style.layouts import column, row
from lifeapp.ui.style.widgets import button, label

_WELCOME = """\
Python, with “lifeapp” imported. “tab” is the current tab; see help(tab), or try:
tab.pattern |= lifeapp.load("glider").moved(20, 0)"""


class ConsolePanel(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._actions, self.runner = context.actions, ScriptRunner(context, self)
        self._transcript = Transcript(context.theme)
        self._input, self._prompt = CommandInput(self._transcript), label(role="muted")
        self._stop = button("Stop")
        self._stop.clicked.connect(self.stop)
        for widget in self._transcript, self._input, self._prompt:
            widget.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        prompt = row(self._prompt, self._input, self._stop)
        column(self._transcript, prompt, on=self, margins=(8, 8, 8, 8), spacing=6)
        self.setFocusProxy(self._input)
        self._transcript.setFocusProxy(self._input)
        self._transcript.add_line(_WELCOME, "muted")
        self._input.sigExecuteCmd.connect(self.runner.run)
        self._input.completion_wanted.connect(self.runner.complete)
        self.runner.started.connect(self._echo)
        self.runner.printed.connect(self._transcript.add_output)
        self.runner.reported.connect(self._report)
        self.runner.completed.connect(self._complete)
        self.runner.changed.connect(self._show_state)
        self._show_state()

    def stop(self) -> None:
        self.runner.stop()
        if self.isVisible():
            self.setFocus()

    def _echo(self, source: str | Path) -> None:
        if isinstance(source, Path):
            self._transcript.add_line(f"Run {source.name}", "accent")
        else:
            text = source.replace("\n", "\n... ")
            self._transcript.add_line(f"{self._prompt.text()} {text}", "accent")

    def _report(self, sentence: str) -> None:
        self._transcript.add_line(sentence, "muted")

    def _complete(self, found: Completions) -> None:
        is_wanted = found.word == self._input.word
        if is_wanted and not self._input.complete(found.names) and len(found.names) > 1:
            self._report("  ".join(name.rpartition(".")[2] for name in found.names))

    def _show_state(self) -> None:
        self._stop.setEnabled(self.runner.is_running)
        if self.runner.is_running:
            hint = " ".join(["Running…", *self._actions.hints(["[stop-script] stops it."])])
        else:
            self._prompt.setText("..." if self.runner.lines else ">>>")
            hint = "Tab indents. An empty line ends a block." if self.runner.lines else ""
        self._input.setPlaceholderText(hint)
        self._actions.refresh()
