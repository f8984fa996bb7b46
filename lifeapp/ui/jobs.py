"""Work that would freeze the window: each task gets a thread, progress and a way to cancel."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from lifeapp.core.errors import reason_for
from lifeapp.core.progress import Cancelled, Progress, cancellable
from lifeapp.document.commands import QUICK

T = TypeVar("T")


class _Poster(QObject):
    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def _call(self, call: Callable[[], object]) -> None:
        call()


_POSTER = _Poster()


def post(call: Callable[[], object]) -> None:
    """From any thread: call it soon on the window's thread."""
    _POSTER.posted.emit(call)


@dataclass(eq=False)
class Task:
    #: Such as "Opening breeder.rle". Without one, the user neither sees nor cancels the task.
    label: str | None
    #: Whether closing the window lets it finish.
    essential: bool = False
    fraction: float = 0.0
    cancelled: bool = False
    started: float = field(default_factory=time.perf_counter)

    def cancel(self) -> None:
        """The work stops at its next report or check, and no callback follows."""
        self.cancelled = True

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def report(self, fraction: float) -> None:
        self.check()
        self.fraction = fraction


class Tasks(QObject):
    #: A task with a label has started or ended.
    changed = Signal()
    #: With the reason, for a task that was given no `failed`.
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._threads: dict[Task, threading.Thread] = {}
        self._latest: dict[str, LatestJob] = {}

    @property
    def shown(self) -> list[Task]:
        return [task for task in self._threads if task.label and not task.cancelled]

    def latest(self, purpose: str) -> "LatestJob":
        """The one job for that purpose."""
        return self._latest.setdefault(purpose, LatestJob(self))

    def is_running(self, task: Task) -> bool:
        return task in self._threads

    def start(
        self,
        label: str | None,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
        *,
        essential: bool = False,
    ) -> Task:
        """Callbacks arrive on the window's thread."""
        task, fail = Task(label, essential), failed or self.failed.emit

        def run() -> None:
            outcome: Callable[[], object] | None = None
            try:
                with cancellable(task.check):
                    outcome = partial(done, work(task.report))
            except Cancelled:
                pass
            except Exception as error:
                outcome = partial(fail, reason_for(error))
            post(partial(self._finish, task, outcome))

        self._threads[task] = threading.Thread(target=run, name="lifeapp task")
        self._threads[task].start()
        if label:
            self.changed.emit()
        return task

    def cancel_shown(self) -> None:
        """An essential task that has only just begun is spared, as Esc was not meant for it."""
        for task in self.shown:
            if not task.essential or time.perf_counter() - task.started > QUICK:
                task.cancel()
        self.changed.emit()

    def close(self) -> None:
        """Cancel all but the essential tasks, and wait for those. No callback follows."""
        for task in self._threads:
            task.cancelled |= not task.essential
        self.wait_for_essential()
        self._threads = {}

    def wait_for_essential(self, seconds: float | None = None) -> bool:
        """Say whether they have ended."""
        essential = [thread for task, thread in self._threads.items() if task.essential]
        return have_ended(essential, seconds)

    def _finish(self, task: Task, outcome: Callable[[], object] | None) -> None:
        if self._threads.pop(task, None):
            if task.label:
                self.changed.emit()
            if outcome and not task.cancelled:
                outcome()


def have_ended(threads: list[threading.Thread], seconds: float | None) -> bool:
    """Wait for the threads, for at most so long in all."""
    started = time.perf_counter()
    for thread in threads:
        thread.join(None if seconds is None else max(0, started + seconds - time.perf_counter()))
    return not any(thread.is_alive() for thread in threads)


class LatestJob:
    """Runs one task at a time. The latest request wins: starting a task cancels the one before."""

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._task: Task | None = None

    @property
    def running(self) -> Task | None:
        task = self._task
        return task if task and self._tasks.is_running(task) and not task.cancelled else None

    def start(
        self,
        label: str | None,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        self.cancel()
        self._task = self._tasks.start(label, work, done, failed)

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
