"""Works out a held object's future in the background, for the latest place only."""

import threading
import time
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QTimer, Signal

from lifeapp.analysis import LifeObject
from lifeapp.analysis.fast_verdicts import speed_up_verdicts
from lifeapp.analysis.outcome import Outcome, Prospect, prospects
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.ui.jobs import LatestJob
from lifeapp.ui.tab import Tab

#: Seconds after which a part of the answer is shown. Sooner, the label would flicker in a drag.
_PARTIAL_AFTER = 0.06
#: The work waits while the window handles these events, for at most so many seconds at a time.
_URGENT, _LONGEST_WAIT = (QEvent.Type.MouseMove, QEvent.Type.Paint), 0.05


class Shot(NamedTuple):
    """What a forecast is for: the object that is being aimed, and all the other cells."""

    held: LifeObject
    rest: Pattern


class Forecast(NamedTuple):
    shot: Shot
    prospect: Prospect
    ghost: Cells


class Forecaster(QObject):
    """A request waits until the one before has shown something, so a drag never starves it."""

    changed = Signal()

    def __init__(self, tab: Tab) -> None:
        super().__init__(tab.canvas)
        self._tab = tab
        #: It may be for an earlier shot than the one last asked for.
        self.forecast: Forecast | None = None
        self._wanted: Shot | None = None
        self._job = LatestJob(tab.tasks)
        self._working: Shot | None = None
        self._window_is_idle = threading.Event()
        self._idle_timer = QTimer(self, singleShot=True, interval=0)
        self._idle_timer.timeout.connect(self._window_is_idle.set)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _URGENT:
            self._wait_for_idle_window()
        return False

    def ask(self, shot: Shot | None) -> None:
        self._wanted = shot
        if shot is None:
            self._stop()
            self.forecast = None
        else:
            self._start_if_free()

    def _start_if_free(self) -> None:
        shot, busy_with = self._wanted, self._working
        has_shown = self.forecast is not None and self.forecast.shot is busy_with
        if shot and shot is not busy_with and (has_shown or not busy_with):
            self._wait_for_idle_window()
            self._tab.canvas.installEventFilter(self)
            work, failed = partial(self._work, shot), partial(self._fail, shot)
            self._working = shot
            self._job.start(None, work, self._show, failed)

    def _wait_for_idle_window(self) -> None:
        """Make the work wait until the window is idle, as Python runs one thread at a time."""
        self._window_is_idle.clear()
        self._idle_timer.start()

    def _stop(self) -> None:
        self._tab.canvas.removeEventFilter(self)
        self._job.cancel()
        self._working = None

    def _work(self, shot: Shot, progress: Progress) -> Forecast:
        latest, posted, due = Prospect(), None, time.perf_counter() + _PARTIAL_AFTER

        def report(fraction: float) -> None:
            nonlocal posted
            self._window_is_idle.wait(_LONGEST_WAIT)
            progress(fraction)
            if latest is not posted and time.perf_counter() > due:
                posted = latest
                self._tab.session.post(partial(self._show, Forecast(shot, latest, Cells())))

        speed_up_verdicts()
        for prospect in prospects(*shot, report, self._tab.session.frame.memory_budget):
            latest = prospect
        return Forecast(shot, latest, latest.outcome.ghost if latest.outcome else Cells())

    def _fail(self, shot: Shot, reason: str) -> None:
        self._show(Forecast(shot, Prospect(outcome=Outcome(reason)), Cells()))

    def _show(self, forecast: Forecast) -> None:
        if self._working is forecast.shot:
            self.forecast = forecast
            self._start_if_free()
            self.changed.emit()
