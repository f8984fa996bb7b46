"""Keeps one tab in its recovery file: at once after an edit, and now and then otherwise."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QTimer

from lifeapp.core.errors import reason_for
from lifeapp.core.progress import Cancelled, cancellable
from lifeapp.document.document import Document, DocumentState
from lifeapp.document.frame import Frame
from lifeapp.document.recovery import TabFile
from lifeapp.ui.common.tab_view import view_of
from lifeapp.ui.tab import Tab
from lifeapp.ui.tabs import Tabs

#: Seconds between writes when only the generation or the view has changed, and after a failure.
_INTERVAL = 2.0
#: A write slows the next edits, so it is followed by a rest so many times as long.
_RESTS = 10
#: Seconds that an edit waits for that rest, at most.
_LONGEST_EDIT_WAIT = 0.7
#: Seconds that quitting spends on a generation, which can always be computed again.
_QUITTING_SECONDS = 0.2


class Failure(NamedTuple):
    reason: str
    #: Whether the design is in no file.
    is_unsaved: bool


@dataclass
class _Order:
    """One write, on its way from the window's thread to the document's and then to the disk."""

    extras: dict[str, Any]
    closing: bool
    done: Future[Failure | None] = field(default_factory=Future)
    work: object = None
    is_unsaved: bool = False
    #: None for a tab that is not worth a file.
    state: DocumentState | None = None


class Autosave(QObject):
    """The state is taken on the document's thread, and written on the recovery thread."""

    def __init__(
        self, tabs: Tabs, thread: Executor, new_file: Callable[[object], TabFile], tab: Tab
    ) -> None:
        """`new_file` is called on the recovery thread, with the identity of the tab's pattern."""
        super().__init__(tab)
        self._tabs, self._tab, self._thread, self._new_file = tabs, tab, thread, new_file
        #: The work, and all else that is stored, as of the last write that was asked for.
        self._asked_work, self._asked_rest = _work_in(tab.session.frame), object()
        self._is_writing = self._has_failed = False
        self._cost = 0.0
        self._deadline: float | None = None
        # Only the recovery thread changes these three.
        self._file: TabFile | None = None
        self._identity: object = None
        self._kept_work: object = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._keep_if_changed)
        changes = tab.session.frame_changed, tab.session.speed_changed, tab.tools.tool_changed
        for signal in (*changes, tab.drafts_changed, tabs.changed):
            signal.connect(self._schedule)

    def keep_for_quitting(self) -> Future[Failure | None]:
        self._deadline = time.perf_counter() + _QUITTING_SECONDS
        return self._keep(closing=False)

    def keep_now(self, then: Callable[[Failure | None], object]) -> None:
        self._deadline, post = None, self._tab.session.post
        self._keep(closing=False).add_done_callback(lambda done: post(partial(then, done.result())))

    def keep_as_closed(self) -> Future[Failure | None]:
        self._timer.stop()
        return self._keep(closing=True)

    def release(self) -> None:
        """On the recovery thread: leave the file for the next start."""
        if self._file:
            self._file.release()

    def _extras(self) -> dict[str, Any]:
        tabs, tab = self._tabs, self._tab
        is_beside = tab.is_shown and tab is not tabs.current
        place = {"place": tabs.all.index(tab), "current": tab is tabs.current}
        others = {"beside": is_beside, "preview": tab.is_preview, "drafts": dict(tab.drafts)}
        return view_of(tab) | place | others

    def _schedule(self, *_: object) -> None:
        if self._is_writing or self._tab not in self._tabs.all:
            return
        is_edit = _work_in(self._tab.session.frame) != self._asked_work and not self._has_failed
        rest = (
            min(_RESTS * self._cost, _LONGEST_EDIT_WAIT)
            if is_edit
            else max(_INTERVAL, _RESTS * self._cost)
        )
        if not self._timer.isActive() or self._timer.remainingTime() > 1000 * rest:
            self._timer.start(round(1000 * rest))

    def _keep_if_changed(self) -> None:
        frame = self._tab.session.frame
        now = _work_in(frame), (frame.revision, self._tab.selection.area, self._extras())
        if self._has_failed or now != (self._asked_work, self._asked_rest):
            (self._asked_work, self._asked_rest), self._is_writing = now, True
            self.keep_now(partial(self._finish, time.perf_counter()))

    def _finish(self, started: float, failure: Failure | None) -> None:
        if failure and not self._has_failed:
            text = f"This tab is not being kept for recovery, so save your work. {failure.reason}"
            self._tab.notices.show_failure(text)
        self._is_writing, self._has_failed = False, failure is not None
        self._cost = time.perf_counter() - started
        self._schedule()

    def _keep(self, closing: bool) -> Future[Failure | None]:
        order = _Order(self._extras(), closing)
        self._tab.session.submit_quietly(partial(self._take, order))
        return order.done

    def _take(self, order: _Order, document: Document) -> None:
        """On the document's thread."""
        order.work, order.is_unsaved = _work_in(document), document.modified
        with self._attempting(order):
            if not document.is_blank and (document.edited or not self._tab.is_temporary):
                order.state = document.state
            if order.state and order.closing and (document.file_differs or order.extras["drafts"]):
                # This may be the only copy that is left, so it must not make way for others.
                order.state = order.state._replace(edited=True, is_saved=False)
            self._thread.submit(self._store, order)

    def _store(self, order: _Order) -> None:
        """On the recovery thread."""
        with self._attempting(order):
            self._write(order.state, order.extras, order.closing)
            self._kept_work = order.work
            order.done.set_result(None)
        if self._file and order.state and self._kept_work is order.work and not order.closing:
            with suppress(Cancelled), cancellable(self._check_quitting):
                self._file.compact(order.state, order.extras)

    @contextmanager
    def _attempting(self, order: _Order) -> Iterator[None]:
        """Ends the order if the block fails. Quitting may cancel one that holds no new work."""
        is_new = order.work != self._kept_work
        try:
            with cancellable(None if is_new or order.closing else self._check_deadline):
                yield
        except Cancelled:
            order.done.set_result(None)
        except Exception as error:
            order.done.set_result(Failure(reason_for(error), order.is_unsaved and is_new))

    def _write(self, state: DocumentState | None, extras: dict[str, Any], closing: bool) -> None:
        identity, outdated = state and state.details.identity, None
        if identity is not self._identity:
            outdated, self._identity = self._file, identity
            self._file = self._new_file(identity) if state else None
        if outdated:
            outdated.discard()
        if state and self._file:
            (self._file.close if closing else self._file.keep)(state, extras)

    def _check_quitting(self) -> None:
        if self._deadline:
            raise Cancelled

    def _check_deadline(self) -> None:
        if self._deadline and time.perf_counter() > self._deadline:
            raise Cancelled


def _work_in(source: Document | Frame) -> object:
    """It changes with anything that could not be computed again."""
    steps = source.undo_name, source.redo_name
    return source.timeline, source.details, source.details.identity, source.modified, steps
