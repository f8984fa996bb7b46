"""Runs commands and scripts one after another, and brings their results to the tabs."""

from collections import deque
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue

from PySide6.QtCore import QObject, QTimer, Signal

from lifeapp.core.pattern import Pattern
from lifeapp.core.processes import ChildProcess, ProcessEnded
from lifeapp.document.document import Document
from lifeapp.scripting.changes import ScriptStart, apply_changes, changes_pattern, copy_for_script
from lifeapp.scripting.messages import (
    CompletionRequest,
    Completions,
    Printed,
    RunRequest,
    RunResult,
    ScriptReply,
    StopRequest,
    TabCopy,
)
from lifeapp.scripting.process import start_script_process
from lifeapp.ui.common.tab_choice import open_in_tab
from lifeapp.ui.context import Context
from lifeapp.ui.tab import Tab

_POLL_MS = 30
#: A script that has not stopped so long after it was asked to is killed.
_GRACE_MS = 1500
#: Of the writes between two polls, only so many of the latest are shown.
_MOST_WRITES = 10_000


class ScriptRunner(QObject):
    #: With a line or a path that is about to run.
    started = Signal(object)
    #: With a list of Printed.
    printed = Signal(object)
    completed = Signal(object)
    #: With a sentence on what became of a run.
    reported = Signal(str)
    #: `is_running` or `lines` is another.
    changed = Signal()

    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self._context = context
        #: The lines of the statement that is being typed.
        self.lines: list[str] = []
        self._waiting = deque[str | Path]()
        self._process: ChildProcess | None = None
        self._output, self._replies = deque[Printed](), SimpleQueue[ScriptReply]()
        #: The tab of the present run, and its copy once that has been made.
        self._tab: Tab | None = None
        self._start: ScriptStart | None = None
        #: Counts the runs that have ended, so that a late answer for one is ignored.
        self._ended = 0
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._take_replies)
        self._grace = QTimer(self, interval=_GRACE_MS, singleShot=True)
        self._grace.timeout.connect(self._kill)
        context.window.closing.connect(self._end_process)
        context.tabs.removing.connect(self._abandon_copy)

    @property
    def is_running(self) -> bool:
        return self._tab is not None

    def run(self, source: str | Path) -> None:
        self._waiting.append(source)
        self._run_next()

    def complete(self, word: str) -> None:
        if not self.is_running:
            self._started_process().send(CompletionRequest(word))

    def stop(self) -> None:
        self._waiting.clear()
        if not self._start:
            self.reported.emit("Stopped.")
            self._finish()
        elif self._process and not self._grace.isActive():
            self._process.send(StopRequest())
            self._grace.start()

    def _run_next(self) -> None:
        if self.is_running or not self._waiting:
            return
        source, ended = self._waiting.popleft(), self._ended
        self.started.emit(source)
        if isinstance(source, str):
            self.lines.append(source if source.strip() else "")  # A blank line ends a block.
            source = "\n".join(self.lines)

        def send(start: ScriptStart) -> None:
            if ended == self._ended:
                self._started_process().send(RunRequest(source, start.copy))
                self._start = start

        self._tab = self._context.tab
        self._tab.session.read(copy_for_script, send, self._finish)
        self.changed.emit()

    def _abandon_copy(self, tab: Tab) -> None:
        """A closed tab gives no answer."""
        if tab is self._tab and not self._start:
            self.stop()

    def _started_process(self) -> ChildProcess:
        if not self._process:
            # New queues, as the thread of an ended process may still fill the old ones.
            output = self._output = deque[Printed](maxlen=_MOST_WRITES)
            replies = self._replies = SimpleQueue[ScriptReply]()
            self._process = start_script_process(
                lambda reply: (
                    output.append(reply) if isinstance(reply, Printed) else replies.put(reply)
                )
            )
            self._poll.start()
        return self._process

    def _take_replies(self) -> None:
        try:
            reply = self._replies.get_nowait()
        except Empty:
            reply = None
        if self._output:
            self.printed.emit([self._output.popleft() for _ in range(len(self._output))])
        if isinstance(reply, Completions):
            self.completed.emit(reply)
        elif isinstance(reply, RunResult):
            self._take_result(reply)
        elif isinstance(reply, ProcessEnded):
            self._lose_process("Python has ended unexpectedly.")

    def _take_result(self, result: RunResult) -> None:
        tab, start, self._start = self._tab, self._start, None
        assert tab and start
        is_stopped = self._grace.isActive()
        self._grace.stop()
        if is_stopped:
            self.reported.emit("Stopped. The tab is as it was.")
        if result.tab and not is_stopped:
            self._apply(tab, start, result.tab)
        for pattern in result.opened:
            self._open(pattern)
        self._finish(needs_more=result.needs_more and not is_stopped)

    def _apply(self, tab: Tab, start: ScriptStart, end: TabCopy) -> None:
        """The next run's copy is made after this, as a session keeps its commands in order."""

        def open_instead(reason: str) -> None:
            self.reported.emit(f"{reason} while the script ran, so its result is in a new tab.")
            self._open(end.pattern, select=False)

        def apply(document: Document) -> None:
            if not apply_changes(document, start, end):
                tab.session.post(partial(open_instead, "The pattern was edited"))
            elif changes_pattern(start, end):
                tab.session.pause()
                if not start.copy.pattern.cells:
                    tab.session.post(tab.canvas.fit)

        if tab in self._context.tabs.all:
            tab.selection.submit(apply)
        elif changes_pattern(start, end):
            open_instead("The tab was closed")

    def _open(self, pattern: Pattern, *, select: bool = True) -> None:
        focused = self._context.window.focusWidget()
        tab = open_in_tab(self._context, lambda doc: doc.load_unsaved(pattern), select=False)
        if select:
            self._context.tabs.select(tab)
            if focused and focused.inherits("QLineEdit"):
                focused.setFocus()

    def _kill(self) -> None:
        self._lose_process("Stopped by force.")

    def _lose_process(self, what: str) -> None:
        self._end_process()
        self.reported.emit(f"{what} The tab is as it was, but the console’s variables are gone.")
        self._finish()

    def _end_process(self) -> None:
        self._ended += 1
        self._waiting.clear()
        self._poll.stop()
        self._grace.stop()
        if self._process:
            self._process.end()
        self._process = None

    def _finish(self, *, needs_more: bool = False) -> None:
        self._tab = self._start = None
        self._ended += 1
        if not needs_more:
            self.lines.clear()
        self.changed.emit()
        self._run_next()
