"""Writes one tab's recovery file, on a thread of its own.

An edit goes from the document's thread straight to that one, so it waits for no later command,
for no other tab and not for the window.
"""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from lifeapp.core.errors import reason_for
from lifeapp.core.progress import Cancelled, cancellable
from lifeapp.document.document import Document, DocumentState
from lifeapp.document.frame import Frame
from lifeapp.document.recovery import TabFile
from lifeapp.document.state_json import Json

#: A write slows the next edits, so it is followed by a rest so many times as long.
RESTS = 10
#: Seconds that an edit waits for that rest, at most.
_LONGEST_REST = 0.5


class Failure(NamedTuple):
    reason: str
    #: Whether the design, or text that was typed, is in no file.
    is_unsaved: bool


@dataclass(eq=False)
class WriteRequest:
    """One write. The fields after `done` are filled in on the document's thread."""

    #: The view, the drafts and so on. With None, as after an edit, the file keeps those it has.
    extras: Json | None
    closing: bool = False
    #: Whether the tab is worth a file only once it has been edited.
    is_temporary: bool = False
    done: Future[Failure | None] = field(default_factory=Future)
    work: object = None
    is_unsaved: bool = False
    #: None for a tab that is not worth a file.
    state: DocumentState | None = None


def work_in(source: Document | Frame) -> object:
    """A value that changes with anything that could not be computed again."""
    steps = source.undo_name, source.redo_name
    return source.timeline, source.details, source.details.identity, source.modified, steps


def _drafts_in(extras: Json | None) -> object:
    return (extras or {}).get("drafts", {})


class RecoveryWriter:
    def __init__(
        self,
        file_for: Callable[[object], TabFile],
        edit_failed: Callable[[Failure], object],
    ) -> None:
        """`file_for` gets the identity of the tab's pattern. Both are called on other threads."""
        self._file_for, self._edit_failed = file_for, edit_failed
        #: Set for quitting: the time after which a write that holds no new work is given up.
        self.deadline: float | None = None
        self._thread = ThreadPoolExecutor(1, "lifeapp autosave")
        self._stop_resting = threading.Event()
        self._releasing, self._is_released = threading.Lock(), False
        # Only the document's thread changes these two.
        self._latest: WriteRequest | None = None
        self._latest_work: object = None
        # Only the writing thread changes the rest.
        self._file: TabFile | None = None
        self._identity: object = None
        self._kept_work: object = None
        self._rested_at = 0.0

    def watch(self, document: Document) -> None:
        """On the document's thread: from now on, write each edit."""
        document.after_command = self._keep_if_edited

    def keep(self, request: WriteRequest, document: Document) -> None:
        """On the document's thread. A request that is `closing` must be the last."""
        if request.closing:
            document.after_command = None
        self._take_state(request, document)
        self._stop_resting.set()
        if request.closing:
            self._thread.shutdown(wait=False)

    def release(self) -> None:
        """Finish writing, and leave the file for the next start."""
        with self._releasing:
            self._is_released = True
        self._stop_resting.set()
        self._thread.shutdown()
        if self._file:
            self._file.release()

    def _keep_if_edited(self, document: Document) -> None:
        def report(done: Future[Failure | None]) -> None:
            if failure := done.result():
                self._edit_failed(failure)

        if document.edited and work_in(document) != self._latest_work:
            request = WriteRequest(None)
            request.done.add_done_callback(report)
            self._take_state(request, document)

    def _take_state(self, request: WriteRequest, document: Document) -> None:
        request.work, request.is_unsaved = work_in(document), document.modified
        # An edit may have to overrule one that is waiting, even if the file has the same work.
        with self._attempting(request, None if request.extras is None else self._check_deadline):
            if not document.is_blank and (document.edited or not request.is_temporary):
                request.state = document.state
            has_drafts = bool(_drafts_in(request.extras))
            if request.state and request.closing and (document.file_differs or has_drafts):
                # This may be the only copy that is left, so it must not make way for others.
                request.state = request.state._replace(edited=True, is_saved=False)
            self._latest, self._latest_work = request, request.work
            with self._releasing:
                if not self._is_released:
                    self._thread.submit(self._store, request)

    def _store(self, request: WriteRequest) -> None:
        if request.extras is None:
            self._stop_resting.wait(self._rested_at - time.perf_counter())
            if request is not self._latest:
                return
        self._stop_resting.clear()
        started = time.perf_counter()
        with self._attempting(request, partial(self._check_wanted, request)):
            self._write(request)
            self._kept_work = request.work
            request.done.set_result(None)
        ended = time.perf_counter()
        self._rested_at = ended + min(RESTS * (ended - started), _LONGEST_REST)
        if self._file and request.state and self._kept_work is request.work and not request.closing:
            with suppress(Cancelled), cancellable(partial(self._check_idle, request)):
                self._file.compact(request.state)

    @contextmanager
    def _attempting(
        self, request: WriteRequest, check: Callable[[], None] | None
    ) -> Iterator[None]:
        """Ends the request if the block fails. `check` may cancel one that holds no new work."""
        is_new, has_new_drafts = request.work != self._kept_work, self._has_new_drafts(request)
        try:
            with cancellable(None if is_new or has_new_drafts or request.closing else check):
                yield
        except Cancelled:
            request.done.set_result(None)
        except Exception as error:
            is_unsaved = has_new_drafts or (request.is_unsaved and is_new)
            request.done.set_result(Failure(reason_for(error), is_unsaved))

    def _has_new_drafts(self, request: WriteRequest) -> bool:
        drafts, file = _drafts_in(request.extras), self._file
        return bool(drafts) and drafts != _drafts_in(file.extras if file else None)

    def _write(self, request: WriteRequest) -> None:
        state = request.state
        identity, outdated = state and state.details.identity, None
        if identity is not self._identity:
            outdated, self._identity = self._file, identity
            self._file = self._file_for(identity) if state else None
        if outdated:
            outdated.discard()
        if state and self._file:
            extras = self._file.extras if request.extras is None else request.extras
            (self._file.close if request.closing else self._file.keep)(state, extras)

    def _check_deadline(self) -> None:
        if self.deadline and time.perf_counter() > self.deadline:
            raise Cancelled

    def _check_wanted(self, request: WriteRequest) -> None:
        """Writing a huge generation must hold up neither quitting nor an edit."""
        self._check_deadline()
        if request is not self._latest and request.work != self._latest_work:
            raise Cancelled

    def _check_idle(self, request: WriteRequest) -> None:
        if self.deadline:
            raise Cancelled
        self._check_wanted(request)
