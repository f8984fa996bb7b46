"""Runs the window's one search at a time, in a process of its own."""

import math
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QAbstractButton

from lifeapp.core.errors import reason_for
from lifeapp.search.running import RunningSearch
from lifeapp.ui.context import Context

Report = TypeVar("Report")

_POLL_MS = 30


class SearchEnding(NamedTuple):
    is_stopped: bool = False
    #: The reason, if it failed.
    failure: str = ""


class _Job(NamedTuple):
    search: RunningSearch[Any]
    reported: Callable[[Any], object]
    ended: Callable[[SearchEnding], object]
    started: float
    seconds: float


class SearchRunner(QObject):
    #: A search has started or ended.
    changed = Signal()
    #: Many times a second while one runs.
    ticked = Signal()

    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self._job: _Job | None = None
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._take_reports)
        self.changed.connect(context.actions.refresh)
        context.window.closing.connect(self._end_process)

    @property
    def is_running(self) -> bool:
        return self._job is not None

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._job.started if self._job else 0

    @property
    def fraction(self) -> float:
        """The share of its time limit that has passed, or 0 if it has none."""
        return self.elapsed / self._job.seconds if self._job else 0

    def start(
        self,
        search: Callable[[], Iterable[Report]],
        reported: Callable[[Report], object],
        ended: Callable[[SearchEnding], object],
        seconds: float = math.inf,
    ) -> None:
        """`search` is as for RunningSearch. `ended` is called once, unless the window closes."""
        self.stop()
        self._job = _Job(
            RunningSearch(search, seconds), reported, ended, time.perf_counter(), seconds
        )
        self._poll.start()
        self.changed.emit()

    def stop(self) -> None:
        self._finish(SearchEnding(is_stopped=True))

    def enable_while_idle(self, button: QAbstractButton) -> None:
        """For a button that starts a search, lest it cut another short."""
        button.setEnabled(not self.is_running)
        self.changed.connect(lambda: button.setEnabled(not self.is_running))

    def _take_reports(self) -> None:
        if not (job := self._job):
            return
        try:
            for report in job.search.take():
                job.reported(report)
        except Exception as error:
            self._finish(SearchEnding(failure=reason_for(error)))
        if job is not self._job:
            return
        if job.search.has_ended:
            self._finish(SearchEnding())
            return
        self.ticked.emit()

    def _finish(self, ending: SearchEnding) -> None:
        if job := self._end_process():
            self.changed.emit()
            job.ended(ending)

    def _end_process(self) -> _Job | None:
        job, self._job = self._job, None
        self._poll.stop()
        if job:
            job.search.end()
        return job
