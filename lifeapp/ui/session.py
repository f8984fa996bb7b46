"""The window's one way to the document: Qt signals out, commands in."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from lifeapp.core.motion import Motion
from lifeapp.core.pattern import Pattern
from lifeapp.core.raster import Viewport
from lifeapp.document.document import Document
from lifeapp.document.runner import Runner
from lifeapp.document.speeds import Speed
from lifeapp.ui import jobs

T = TypeVar("T")


class Session(QObject):
    """Signals and `done` callbacks all arrive on the window's thread."""

    #: With the new `frame`.
    frame_changed = Signal(object)
    playing_changed = Signal(bool)
    speed_changed = Signal(object)
    #: A sentence for the user, and whether it reports a failure.
    notice = Signal(str, bool)
    #: Another pattern has taken the place of the open one, and `frame` shows it.
    loaded = Signal()

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._closed = self._announced_playing = False
        self._runner = Runner(document, self)
        self.frame = self._runner.take_frame()
        #: The motion of the spaceship that the camera follows.
        self.follow_velocity: Motion | None = None
        self._viewport: Viewport | None = None

    @property
    def playing(self) -> bool:
        return self._runner.playing

    @property
    def speed(self) -> Speed:
        return self._runner.speed

    def submit(
        self,
        command: Callable[[Document], T],
        done: Callable[[T], None] | None = None,
        failed: Callable[[], object] | None = None,
    ) -> None:
        """Run it on the worker, in order. When `done` is called, `frame` shows its effect.

        If it raises, `notice` says why, and `failed` is called instead of `done`.
        """
        on_done = done and (lambda result: self.post(partial(done, result)))
        self._runner.submit(command, on_done, failed and partial(self.post, failed))

    def after(self, call: Callable[[], object]) -> None:
        """Call it once the commands so far are done, and `frame` shows them."""
        self._runner.submit(lambda _: None, lambda _: self.post(call))

    def replace(self, command: Callable[[Document], object]) -> None:
        """Stop, and submit a command that opens another pattern."""
        self.stop()
        self.submit(command, lambda _: self.loaded.emit())

    def snapshot(self, done: Callable[[Pattern], None]) -> None:
        self.submit(lambda document: document.pattern, done)

    def play(self) -> None:
        self._runner.play()
        self._announce_playing()

    def stop(self) -> None:
        self._runner.stop()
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

    def set_speed(self, speed: Speed) -> None:
        if speed is not self.speed:
            self._runner.set_speed(speed)
            self.speed_changed.emit(speed)

    def hold(self, held: bool) -> None:
        self._runner.hold(held)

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

    def close(self) -> None:
        self._closed = True
        self._runner.close()

    def frame_ready(self) -> None:
        self.post(self._take_frame)

    def halted(self, message: str, failed: bool) -> None:
        self.post(self._announce_playing)
        self.post(partial(self.notice.emit, message, failed))

    def _call(self, call: Callable[[], object]) -> None:
        if not self._closed:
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
