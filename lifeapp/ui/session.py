"""The window's one way to a document: Qt signals out, commands in."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from lifeapp.core.motion import Motion
from lifeapp.core.pattern import Pattern
from lifeapp.core.raster import Viewport
from lifeapp.document.commands import Command
from lifeapp.document.document import Document
from lifeapp.document.playback import StopPoint
from lifeapp.document.runner import Runner
from lifeapp.document.speeds import Speed
from lifeapp.ui import jobs

T = TypeVar("T")

_WORK_WATCH_MS = 50


class Session(QObject):
    """Signals and `done` callbacks all arrive on the window's thread."""

    #: With the new `frame`.
    frame_changed = Signal(object)
    playing_changed = Signal(bool)
    speed_changed = Signal(object)
    slow_work_changed = Signal()
    cancelled = Signal()
    #: A sentence for the user, and whether it reports a failure.
    notice = Signal(str, bool)
    #: Another pattern has taken the place of the open one, and `frame` shows it.
    loaded = Signal()

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.is_closed = self._announced_playing = False
        self._runner = Runner(document, self)
        self.frame = self._runner.take_frame()
        #: How many commands `submit` has been given.
        self.changes_asked = 0
        #: The label of a command that is taking long, and that `cancel` would stop.
        self.slow_work: str | None = None
        #: The motion of the spaceship that the camera follows.
        self.follow_velocity: Motion | None = None
        self._viewport: Viewport | None = None
        self._work_watch = QTimer(self, interval=_WORK_WATCH_MS)
        self._work_watch.timeout.connect(self._announce_work)

    @property
    def playing(self) -> bool:
        return self._runner.playing

    @property
    def speed(self) -> Speed:
        return self._runner.speed

    @property
    def has_edits_waiting(self) -> bool:
        return bool(self._runner.stoppable)

    def submit(
        self,
        change: Callable[[Document], T],
        done: Callable[[T], object] | None = None,
        failed: Callable[[], object] | None = None,
        label: str | None = None,
    ) -> Command:
        """Run it on the worker, in order. When `done` is called, `frame` shows its effect.

        If it raises, `notice` says why, and `failed` is called instead of `done`. With a label,
        the user may stop it.
        """
        self.changes_asked += 1
        if label and not self._work_watch.isActive():
            self._work_watch.start()
        return self._send(Command(change, label=label), done, failed)

    def read(
        self,
        fetch: Callable[[Document], T],
        done: Callable[[T], object] | None = None,
        failed: Callable[[], object] | None = None,
    ) -> None:
        """Like `submit`, for what leaves the user's work as it is. Quitting abandons it."""
        self._send(Command(fetch, only_reads=True), done, failed)

    def submit_quietly(
        self, command: Callable[[Document], T], done: Callable[[T], object] | None = None
    ) -> None:
        """From any thread: a command that the user did not ask for, and that is never given up."""
        self._send(Command(command), done, None)

    def withdraw(self, command: Command) -> bool:
        """Take back the latest change if it has not started, and say whether that worked."""
        return self._runner.withdraw(command)

    def after(self, call: Callable[[], object]) -> None:
        """Call it once the commands so far are done, and `frame` shows them."""
        self.read(lambda _: None, lambda _: call())

    def snapshot(self, done: Callable[[Pattern], None]) -> None:
        self.read(lambda document: document.pattern, done)

    def play(self) -> None:
        self._runner.play()
        self._announce_playing()

    def stop(self) -> None:
        self._runner.stop()
        self._announce_playing()

    def cancel(self) -> None:
        """Stop, and give up slow edits too."""
        self._runner.cancel(at_once=self.slow_work is not None)
        self.stop()
        self.cancelled.emit()

    def hurry(self, *, edits: bool) -> None:
        """Stop, and give up reads. With `edits`, also those edits that are not quick."""
        if edits:
            self._runner.cancel(at_once=False)
        self._runner.hurry()
        self._announce_playing()

    def pause(self) -> None:
        """Like `stop`, but for a command to call, so that no generation follows it."""
        self._runner.stop()
        self.post(self._announce_playing)

    def step(self, generations: int) -> None:
        self._runner.step(generations)
        self._announce_playing()

    def go_to(self, generation: int) -> None:
        self._runner.go_to(generation)
        self._announce_playing()

    def stop_at(self, point: StopPoint | None, played_from: int = 0) -> None:
        self._runner.stop_at(point, played_from)

    def set_speed(self, speed: Speed) -> None:
        if speed is not self.speed:
            self._runner.set_speed(speed)
            self.speed_changed.emit(speed)

    def hold(self, held: bool) -> None:
        self._runner.hold(held)

    def set_hidden(self, hidden: bool) -> None:
        self._runner.set_hidden(hidden)
        self._announce_playing()

    def look_at(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._runner.look_at(viewport, self.frame.generation)

    def set_follow_velocity(self, velocity: Motion | None) -> None:
        self.follow_velocity = velocity
        self._runner.set_follow_velocity(velocity)
        if self._viewport:
            self.look_at(self._viewport)

    def include(self, *, ages: bool, next_step: bool) -> None:
        self._runner.include(ages=ages, next_step=next_step)

    def post(self, call: Callable[[], object]) -> None:
        """From any thread: call it soon on the window's thread, unless the session has closed."""
        jobs.post(partial(self._call, call))

    def close(self, *, wait: bool = True) -> None:
        self.is_closed = True
        self._runner.close(wait=wait)

    def frame_ready(self) -> None:
        self.post(self._take_frame)

    def halted(self, message: str, failed: bool) -> None:
        self.post(self._announce_playing)
        self.post(lambda: self.notice.emit(message, failed))

    def _send(
        self,
        command: Command,
        done: Callable[[T], object] | None,
        failed: Callable[[], object] | None,
    ) -> Command:
        command.done = done and (lambda result: self.post(partial(done, result)))
        command.failed = failed and partial(self.post, failed)
        self._runner.submit(command)
        return command

    def _call(self, call: Callable[[], object]) -> None:
        if not self.is_closed:
            call()

    def _take_frame(self) -> None:
        frame = self._runner.take_frame()
        if frame is not self.frame:
            self.frame = frame
            self.frame_changed.emit(frame)

    def _announce_playing(self) -> None:
        if self._announced_playing != self.playing:
            self._announced_playing = not self._announced_playing
            self.playing_changed.emit(self._announced_playing)

    def _announce_work(self) -> None:
        if not (commands := self._runner.stoppable):
            self._work_watch.stop()
        label = next((command.label for command in commands if command.is_slow), None)
        if label != self.slow_work:
            self.slow_work = label
            self.slow_work_changed.emit()
