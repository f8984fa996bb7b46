"""Child processes that end at once when told to, and never outlive their parent.

Only private pipes lead to one. It is a new interpreter that imports nothing of the main script, so,
unlike with `multiprocessing`, that needs no guard and no file.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, NamedTuple, Self

from lifeapp.core import watchdog

_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _serve; _serve()"


class ProcessEnded(NamedTuple):
    """The last message from every child."""


class ParentLink:
    """The child's ends of the pipes."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing

    def receive(self) -> Any:
        """Wait for the next message. It raises EOFError if the parent has gone."""
        return pickle.load(self._incoming)

    def send(self, message: object) -> None:
        _send(self._outgoing, message)


class ChildProcess:
    """Calls `serve` in a new process: a module's function, or a `partial` of one.

    `receive` is called with each message on another thread, and last with ProcessEnded.
    """

    def __init__(
        self, serve: Callable[[ParentLink], object], receive: Callable[[Any], object]
    ) -> None:
        self._child = _start_python(["-c", _START, *map(str, sys.path)], subprocess.PIPE)
        self._watchdog = _start_python(
            ["-I", "-S", watchdog.__file__, str(self._child.pid)], subprocess.DEVNULL
        )
        self._unsent = SimpleQueue[object]()
        self.send(serve)
        threading.Thread(target=self._write, daemon=True).start()
        threading.Thread(target=self._read, args=(receive,), daemon=True).start()

    def send(self, message: object) -> None:
        """It returns at once, however large the message or busy the child."""
        self._unsent.put(message)

    def end(self) -> None:
        """End it and the processes that it has started."""
        if self._child.returncode is None:  # Until it is waited for, its id is not reused.
            watchdog.kill_with_children(self._child.pid)
        self._unsent.put(ProcessEnded())
        with self._watchdog:
            self._watchdog.kill()
        self._child.kill()
        self._child.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.end()

    def _write(self) -> None:
        assert self._child.stdin
        with suppress(OSError), self._child.stdin as pipe:
            while not isinstance(message := self._unsent.get(), ProcessEnded):
                _send(pipe, message)

    def _read(self, receive: Callable[[Any], object]) -> None:
        assert self._child.stdout
        # Besides the pipe's end, a message may hold a class that only the child knows.
        with self._child.stdout as pipe, suppress(Exception):
            while True:
                receive(pickle.load(pipe))
        receive(ProcessEnded())


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_python(arguments: list[str], output: int) -> subprocess.Popen[bytes]:
    """In a group of its own, so that Ctrl+C in a terminal is for the parent alone."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        [sys.executable, *arguments],
        stdin=subprocess.PIPE,
        stdout=output,
        start_new_session=True,
        creationflags=flags,
    )


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))  # Whole or not at all, as half would break the pipe.
    pipe.flush()


def _serve() -> None:
    # The copies are not inherited: a grandchild that kept a pipe open would hide a crash.
    with open(os.dup(0), "rb") as incoming, open(os.dup(1), "wb") as outgoing:
        with open(os.devnull, "r+b") as nothing:
            os.dup2(nothing.fileno(), 0)
            os.dup2(2 if sys.stderr else nothing.fileno(), 1)
        del sys.argv[1:]
        link = ParentLink(incoming, outgoing)
        try:
            link.receive()(link)
        except (EOFError, BrokenPipeError):  # The parent has gone.
            os._exit(1)
