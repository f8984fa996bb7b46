"""Keeps one tab in its recovery file. Its writer stores each edit; a timer adds the rest."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer

from lifeapp.document.recovery import TabFile
from lifeapp.document.recovery_writer import RESTS, Failure, RecoveryWriter, WriteRequest, work_in
from lifeapp.ui.common.tab_view import view_of
from lifeapp.ui.tab import Tab
from lifeapp.ui.tabs import Tabs

#: Seconds between writes of the generation and the view, and between tries after a failure.
_INTERVAL = 2.0
#: Seconds until a write after another pattern is opened, after its first edit and after typing.
_SHORT_INTERVAL = 0.3
#: Seconds that quitting spends on a generation, which can always be computed again.
_QUITTING_SECONDS = 0.2


class Autosave(QObject):
    def __init__(self, tabs: Tabs, file_for: Callable[[object], TabFile], tab: Tab) -> None:
        """`file_for` is as for RecoveryWriter."""
        super().__init__(tab)
        self._tabs, self._tab, session = tabs, tab, tab.session
        self._writer = RecoveryWriter(
            file_for, lambda failure: session.post(partial(self._note_outcome, failure))
        )
        #: The part that cannot wait long, and all that is stored, as of the timer's last write.
        self._asked_urgent, self._asked = self._urgent_part(), object()
        self._is_writing = self._has_failed = False
        self._cost = 0.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._keep_if_changed)
        changes = session.frame_changed, session.speed_changed, tab.tools.tool_changed
        for signal in (*changes, tab.drafts_changed, tabs.changed):
            signal.connect(self._schedule)
        session.submit_quietly(self._writer.watch)

    def keep_for_quitting(self) -> Future[Failure | None]:
        self._writer.deadline = time.perf_counter() + _QUITTING_SECONDS
        return self._keep(closing=False)

    def keep_now(self, then: Callable[[Failure | None], object]) -> None:
        self._writer.deadline, post = None, self._tab.session.post
        self._keep(closing=False).add_done_callback(lambda done: post(partial(then, done.result())))

    def keep_as_closed(self) -> Future[Failure | None]:
        self._timer.stop()
        return self._keep(closing=True)

    def release(self) -> None:
        """Finish writing, and leave the file for the next start."""
        self._timer.stop()
        self._writer.release()

    def _extras(self) -> dict[str, Any]:
        tabs, tab = self._tabs, self._tab
        is_beside = tab.is_shown and tab is not tabs.current
        place = {"place": tabs.all.index(tab), "current": tab is tabs.current}
        others = {"beside": is_beside, "preview": tab.is_preview, "drafts": dict(tab.drafts)}
        return view_of(tab) | place | others

    def _urgent_part(self) -> object:
        frame = self._tab.session.frame
        return frame.details.identity, frame.edited, dict(self._tab.drafts)

    def _schedule(self, *_: object) -> None:
        if self._is_writing or self._tab not in self._tabs.all:
            return
        is_urgent = self._urgent_part() != self._asked_urgent and not self._has_failed
        seconds = _SHORT_INTERVAL if is_urgent else max(_INTERVAL, RESTS * self._cost)
        if not self._timer.isActive() or self._timer.remainingTime() > 1000 * seconds:
            self._timer.start(round(1000 * seconds))

    def _keep_if_changed(self) -> None:
        frame = self._tab.session.frame
        now = work_in(frame), frame.edited, frame.revision, self._tab.selection.area, self._extras()
        if self._has_failed or now != self._asked:
            self._asked_urgent, self._asked, self._is_writing = self._urgent_part(), now, True
            self.keep_now(partial(self._finish, time.perf_counter()))

    def _finish(self, started: float, failure: Failure | None) -> None:
        self._is_writing, self._cost = False, time.perf_counter() - started
        self._note_outcome(failure)

    def _note_outcome(self, failure: Failure | None) -> None:
        if failure and not self._has_failed:
            text = f"This tab is not being kept for recovery, so save your work. {failure.reason}"
            self._tab.notices.show_failure(text)
        self._has_failed = failure is not None
        self._schedule()

    def _keep(self, closing: bool) -> Future[Failure | None]:
        request = WriteRequest(self._extras(), closing, self._tab.is_temporary)
        self._tab.session.submit_quietly(partial(self._writer.keep, request))
        return request.done
