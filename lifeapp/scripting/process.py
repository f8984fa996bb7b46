"""Starting, talking to and ending the script's process. Only private pipes lead to it."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue

from lifeapp.scripting.messages import ProcessEnded, ScriptReply, ScriptRequest


class ScriptProcess:
    """`receive` is called on another thread, and last with ProcessEnded."""

    def __init__(self, receive: Callable[[ScriptReply], None]) -> None:
        spawning = multiprocessing.get_context("spawn")
        their_requests, requests = spawning.Pipe(duplex=False)
        replies, their_replies = spawning.Pipe(duplex=False)
        self._script = spawning.Process(target=_serve, args=(their_requests, their_replies))
        with their_requests, their_replies:
            self._script.start()
        # A thread could not do this: a script may hold the GIL for ever.
        self._watchdog = spawning.Process(target=_watch, args=(self._script.pid,), daemon=True)
        self._watchdog.start()
        self._unsent = SimpleQueue[ScriptRequest | None]()
        threading.Thread(target=self._write, args=(requests,), daemon=True).start()
        threading.Thread(target=_read, args=(replies, receive), daemon=True).start()

    def send(self, request: ScriptRequest) -> None:
        """It returns at once, however large the pattern or busy the script."""
        self._unsent.put(request)

    def end(self) -> None:
        """End it and the processes that it has started. Call it once."""
        assert self._script.pid
        _kill_with_children(self._script.pid)
        self._unsent.put(None)
        for process in self._script, self._watchdog:
            process.kill()
            process.join()

    def _write(self, requests: Connection) -> None:
        with requests, suppress(OSError):
            while (request := self._unsent.get()) is not None:
                requests.send(request)


def _read(replies: Connection, receive: Callable[[ScriptReply], None]) -> None:
    # Besides the pipe's end, a reply may hold a class that only the script knows.
    with replies, suppress(Exception):
        while True:
            receive(replies.recv())
    receive(ProcessEnded())


def _serve(requests: Connection, replies: Connection) -> None:
    _leave_process_group()
    if sys.platform != "win32":  # A child that kept the pipe open would hide a crash.
        for connection in requests, replies:
            os.set_inheritable(connection.fileno(), False)
    from lifeapp.scripting.interpreter import Interpreter  # The watchdog does without numpy.

    Interpreter(requests, replies).serve()


def _watch(script: int) -> None:
    """End the script when the window's process has ended, in whatever way."""
    _leave_process_group()
    window = multiprocessing.parent_process()
    assert window
    window.join()
    _kill_with_children(script)


def _leave_process_group() -> None:
    """Ctrl+C in the window's terminal is for the window alone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setsid()


def _kill_with_children(process: int) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            command = ["taskkill", "/F", "/T", "/PID", str(process)]
            subprocess.run(command, capture_output=True, creationflags=subprocess.CREATE_NO_WINDOW)
        else:
            os.killpg(process, signal.SIGKILL)
