"""Keeps the answer to a question about the document up to date, in the background."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from lifeapp.core.progress import Progress
from lifeapp.document.document import Document
from lifeapp.ui.jobs import LatestJob
from lifeapp.ui.tab import Tab

#: Seconds for which a question waits, in case another follows at once.
_DEBOUNCE = 0.05
#: During play or a drag, work rests for this many times as long as it has run.
_RESTS_PER_RUN = 3
_LONGEST_PAUSE = 0.05


class Question(NamedTuple):
    #: When the topic changes, the work in progress is cancelled.
    topic: object
    #: When only this changes during play, the work in progress is finished first.
    moment: object
    #: Runs on the document's thread, so it must be quick.
    fetch: Callable[[Document], Any]
    #: Runs on a thread of its own, with what was fetched. Without it, that is the answer.
    work: Callable[[Any, Progress], object] | None = None


class Query(QObject):
    """Nothing runs while the tab is hidden, or while `question` gives None."""

    #: The topic has changed, so the last answer no longer holds.
    outdated = Signal()
    answered = Signal(object)
    failed = Signal(str)

    def __init__(
        self,
        tab: Tab,
        question: Callable[[], Question | None],
        interval: float = 0,
        *,
        eager: bool = False,
    ) -> None:
        """An `eager` query asks at once, during a drag too, and always finishes a moment.

        It also asks again after a time in which no answer was wanted.
        """
        super().__init__(tab)
        #: During play, at least this many seconds pass between one answer and the next.
        self.interval = interval
        self._tab, self._question, self._eager = tab, question, eager
        self._topic: object = None
        self._running: Question | None = None
        #: The topic and the moment of the last answer.
        self._answered_for: tuple[object, object] | None = None
        self._job = LatestJob(tab.tasks)
        self._started = self._cost = 0.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._ask)
        tab.session.frame_changed.connect(self.review)
        tab.session.playing_changed.connect(self._review_at_once)
        tab.tools.dragging_changed.connect(self.review)
        tab.shown_changed.connect(self.review)

    @property
    def fraction(self) -> float:
        return task.fraction if (task := self._job.running) else 0

    def review(self, *_: object) -> None:
        """Call it whenever the question may have changed. Frames do so by themselves."""
        question = self._question() if self._tab.is_shown else None
        playing = self._tab.session.playing
        if question is None:
            self._drop()
            self._answered_for = None if self._eager else self._answered_for
            return
        is_stale = self._running and self._running.moment != question.moment
        if question.topic != self._topic:
            self._drop()
            self._topic, self._answered_for, self._cost = question.topic, None, 0
            self.outdated.emit()
        elif is_stale and not (playing or self._eager):
            self._drop()
        if not (self._running or self._timer.isActive() or self._answered_for == question[:2]):
            rest = max(self.interval, self._cost) if playing and self._answered_for else 0
            self._timer.start(round(1000 * max(rest, 0 if self._eager else _DEBOUNCE)))

    def forget(self) -> None:
        """Ask again, even if the question is the same."""
        self._topic = None
        self.review()

    def _review_at_once(self) -> None:
        self._timer.stop()
        self.review()

    def _drop(self) -> None:
        self._timer.stop()
        self._job.cancel()
        self._running = None

    def _ask(self) -> None:
        if (self._eager or not self._tab.canvas.dragging) and (question := self._question()):
            self._running, self._started = question, time.perf_counter()
            fail = partial(self._finish, question, self.failed.emit, "The cells could not be read.")
            self._tab.session.read(question.fetch, partial(self._work, question), fail)

    def _work(self, question: Question, fetched: object) -> None:
        answer, work = partial(self._finish, question, self.answered.emit), question.work
        if not work:
            answer(fetched)
        elif question is self._running:
            fail = partial(self._finish, question, self.failed.emit)
            self._job.start(None, lambda told: work(fetched, self._throttled(told)), answer, fail)

    def _finish(self, question: Question, tell: Callable[[Any], object], result: object) -> None:
        if question is self._running:
            self._running = None
            self._answered_for, self._cost = question[:2], time.perf_counter() - self._started
            tell(result)
            self.review()

    def _throttled(self, progress: Progress) -> Progress:
        """Python runs one thread at a time, and play and drawing come first."""
        resumed = time.perf_counter()

        def report(fraction: float) -> None:
            nonlocal resumed
            progress(fraction)
            if self._tab.session.playing or self._tab.canvas.dragging:
                time.sleep(min(_RESTS_PER_RUN * (time.perf_counter() - resumed), _LONGEST_PAUSE))
            resumed = time.perf_counter()

        return report
