"""The script's process: it runs what the window sends, and sends back what is printed."""

import ast
import codeop
import io
import pydoc
import rlcompleter
import runpy
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import chdir, suppress
from itertools import count, takewhile
from pathlib import Path
from queue import SimpleQueue
from textwrap import dedent
from typing import Any

import lifeapp
from lifeapp.core.errors import LifeError
from lifeapp.core.processes import ParentLink
from lifeapp.scripting.messages import (
    CompletionRequest,
    Completions,
    Printed,
    RunRequest,
    RunResult,
    ScriptReply,
    StopRequest,
)
from lifeapp.scripting.tab import ScriptTab

_FILE_NAME = "<console>"
_LONGEST_WRITE = 100_000


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, send: Callable[[Printed], None], is_error: bool) -> None:
        self._send, self._is_error = send, is_error

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() takes a str, not {type(text).__name__}")
        self._send(Printed(str(text[-_LONGEST_WRITE:]), self._is_error))
        return len(text)


class Interpreter:
    def __init__(self, link: ParentLink) -> None:
        self._link = link
        self._waiting = SimpleQueue[RunRequest | CompletionRequest | None]()
        self._names: dict[str, Any] = {"__name__": "__main__", "lifeapp": lifeapp}
        self._tab: ScriptTab | None = None
        self._sending = threading.RLock()
        self._can_stop = self._must_stop = False

    def serve(self) -> None:
        sys.stdout, sys.stderr = _Stream(self._send, False), _Stream(self._send, True)
        sys.displayhook = self._display
        pydoc.pager = pydoc.plainpager
        signal.signal(signal.SIGINT, self._stop_if_asked)
        threading.Thread(target=self._listen, daemon=True).start()
        while (request := self._waiting.get()) is not None:
            if isinstance(request, RunRequest):
                self._send(self._run(request))
            else:
                self._send(self._complete(request.word))

    def _listen(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                request = self._link.receive()
                self._must_stop = isinstance(request, StopRequest)
                if not self._must_stop:
                    self._waiting.put(request)
                elif sys.platform == "win32":
                    signal.raise_signal(signal.SIGINT)
                else:  # Only a signal to the main thread wakes it from a sleep.
                    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
        self._waiting.put(None)

    def _stop_if_asked(self, *_: object) -> None:
        if self._can_stop and self._must_stop:
            self._must_stop = False
            raise KeyboardInterrupt

    def _send(self, reply: ScriptReply) -> None:
        """A stop waits for the end of the message, as half of one would break the pipe."""
        if threading.current_thread() is not threading.main_thread():
            with self._sending:
                return self._link.send(reply)
        could_stop, self._can_stop = self._can_stop, False
        with self._sending:
            self._link.send(reply)
        self._can_stop = could_stop
        return self._stop_if_asked()

    def _run(self, request: RunRequest) -> RunResult:
        # One object serves every run, so that a name for it stays good.
        tab = self._tab = self._tab or ScriptTab(request.tab)
        tab._copy, tab._opened = request.tab, []
        self._names["tab"] = tab
        failed = False
        try:
            try:
                self._can_stop = True
                self._stop_if_asked()
                if isinstance(request.source, Path):
                    _run_file(request.source, tab)
                elif not self._run_typed(dedent(request.source)):
                    return RunResult(needs_more=True)
            finally:
                self._can_stop = False
        except KeyboardInterrupt:
            failed = True
        except BaseException as error:
            if failed := not (isinstance(error, SystemExit) and not error.code):
                self._send(Printed(_report(error), is_error=True))
        is_kept = not failed and tab._copy is not request.tab
        return RunResult(tab._copy if is_kept else None, tuple(tab._opened), failed)

    def _run_typed(self, source: str) -> bool:
        """Say whether the source was complete. The value of a last expression is shown."""
        with suppress(SyntaxError):  # Several statements were pasted, or `parse` will say why.
            if codeop.compile_command(source, _FILE_NAME) is None:
                return False
        body = ast.parse(source, _FILE_NAME).body
        last = [body.pop()] if body and isinstance(body[-1], ast.Expr) else []
        exec(compile(ast.Module(body, []), _FILE_NAME, "exec"), self._names)
        if last:
            exec(compile(ast.Interactive(last), _FILE_NAME, "single"), self._names)
        return True

    def _display(self, value: Any) -> None:
        if value is not None:
            self._names["_"] = value
            print(repr(value))
            if hasattr(type(value), "_repr_png_") and isinstance(png := value._repr_png_(), bytes):
                self._send(Printed(png))

    def _complete(self, word: str) -> Completions:
        names = {"tab": ScriptTab} | self._names
        completer = rlcompleter.Completer(names)
        found = takewhile(bool, (completer.complete(word, index) for index in count()))
        return Completions(word, sorted({str(name).rstrip("():") for name in found}))


def _run_file(path: Path, tab: ScriptTab) -> None:
    """The modules beside it are forgotten afterwards, so that the next run reads them anew."""
    folder, search_path, modules = path.parent, list(sys.path), set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        with chdir(folder):
            runpy.run_path(str(path), {"lifeapp": lifeapp, "tab": tab}, "__main__")
    finally:
        sys.path[:] = search_path
        for name in set(sys.modules) - modules:
            if Path(getattr(sys.modules[name], "__file__", None) or "").parent == folder:
                del sys.modules[name]


def _report(error: BaseException) -> str:
    """A traceback from the user's code on. One for a wrong argument ends there too."""
    report = traceback.TracebackException.from_exception(error)
    ours = (__file__, "<frozen runpy>", runpy.__file__, ast.__file__)
    package = str(Path(lifeapp.__file__).parent)
    hidden = (*ours, package) if isinstance(error, LifeError | TypeError) else ours
    frames = [frame for frame in report.stack if not frame.filename.startswith(hidden)]
    is_one_line = [(frame.filename, frame.lineno) for frame in frames] == [(_FILE_NAME, 1)]
    report.stack[:] = [] if is_one_line else frames
    return "".join(report.format()).replace(f"{LifeError.__module__}.", "")
