"""The thread that owns the document: commands go in through a queue, and frames come out."""

import threading
import time
from collections import deque
from dataclasses import replace
from typing import Protocol

from lifeapp.core.errors import reason_for
from lifeapp.core.motion import Motion
from lifeapp.core.numbers import readable
from lifeapp.core.progress import Cancelled, cancellable
from lifeapp.core.raster import Viewport
from lifeapp.document.ages import CellAges
from lifeapp.document.commands import QUICK, Command, Grace, Move
from lifeapp.document.document import Document
from lifeapp.document.frame import Frame, capture
from lifeapp.document.playback import Play, Seek, StopPoint
from lifeapp.document.post_limits import post_limits
from lifeapp.document.speeds import DEFAULT_SPEED, FRAME_RATE, Speed

#: Seconds between frames of unattended work. Under a frame, so that steady play drops none.
_FRAME_SPACING = 0.75 / FRAME_RATE


class Listener(Protocol):
    """Called on the worker's thread."""

    def frame_ready(self) -> None: ...

    def halted(self, message: str, failed: bool) -> None:
        """Play has stopped by itself, or a command has failed."""


class Runner:
    """Every public method returns at once, and may be called from any one other thread."""

    def __init__(self, document: Document, listener: Listener) -> None:
        self.playing = False
        self.speed = DEFAULT_SPEED
        self._document = document
        self._listener = listener
        self._changed = threading.Condition()
        self._queue: deque[Command | Move] = deque()
        self._running: Command | Move | None = None
        self._viewport: Viewport | None = None
        self._viewed_at = 0
        self._follow_velocity: Motion | None = None
        self._held = self._closing = self._stopping = self._view_changed = False
        self._hidden = self._hurrying = False
        self._ages: CellAges | None = None
        self._with_next_step = False
        self._stop_point: StopPoint | None = None
        self._frame = capture(document, None)
        self._frame_taken = True
        # The rest belongs to the worker alone.
        self._seek: Seek | None = None
        self._play: Play | None = None
        self._frame_stale = False
        self._frame_due = 0.0
        self._thread = threading.Thread(target=self._run, name="lifeapp document")
        self._thread.start()

    @property
    def stoppable(self) -> list[Command]:
        """The commands with a label that are running or waiting."""
        with self._changed:
            return [command for command in self._commands() if command.label]

    def submit(self, command: Command) -> None:
        """Run it after everything before it. Its `done` follows a frame that shows its effect."""
        with self._changed:
            self._queue.append(command)
            self._changed.notify()

    def withdraw(self, command: Command) -> bool:
        """Take it back, unless it has started or a change waits behind it."""
        with self._changed:
            changes = (e for e in reversed(self._queue) if isinstance(e, Move) or not e.only_reads)
            if is_last := next(changes, None) is command:
                self._queue.remove(command)
            return is_last

    def cancel(self, *, at_once: bool) -> None:
        """Stop the commands so far that have a label: at once, or unless they are quick."""
        grace = Grace(0 if at_once else QUICK)
        for command in self.stoppable:
            command.grace = grace

    def hurry(self) -> None:
        """Get to the end of the queue soon, at the cost of reads and frames."""
        with self._changed:
            self.stop()
            for command in self._commands():
                command.grace = Grace(0) if command.only_reads else command.grace
            self._hurrying = True

    def step(self, generations: int) -> None:
        """Pause, and go forwards or backwards."""
        self._move(Move(None, generations))

    def go_to(self, generation: int) -> None:
        self._move(Move(generation, 0))

    def play(self) -> None:
        self._set(playing=True)

    def stop(self) -> None:
        """Pause, and give up any seek at the last whole generation."""
        with self._changed:
            self._queue = deque(item for item in self._queue if isinstance(item, Command))
            self._set(playing=False, _stopping=True)

    def stop_at(self, point: StopPoint | None, played_from: int = 0) -> None:
        """Play that has passed the point since the generation `played_from` goes back to it."""

        def go_back(document: Document) -> None:
            has_passed = point and played_from < point.generation <= document.generation
            if point and has_passed and self.playing and point.applies_to(document):
                self.go_to(point.generation)
                self._listener.halted(point.message, False)

        self._set(_stop_point=point)
        if point:
            self.submit(Command(go_back, only_reads=True))

    def set_speed(self, speed: Speed) -> None:
        self._set(speed=speed)

    def hold(self, held: bool) -> None:
        """Keep play from advancing, as during a stroke, without pausing it."""
        self._set(_held=held)

    def set_hidden(self, hidden: bool) -> None:
        """Hiding pauses, and suspends any seek. Frames then get no new picture."""
        self._set(_hidden=hidden, _view_changed=not hidden, playing=self.playing and not hidden)

    def look_at(self, viewport: Viewport, generation: int = 0) -> None:
        """A view that follows a spaceship is at that place in that generation."""
        picture = self._frame.picture
        foreseen = self._follow_velocity and picture and _covers(picture.viewport, viewport)
        with self._changed:
            self._viewport, self._viewed_at = viewport, generation
            self._set(_view_changed=self._view_changed or not foreseen)

    def set_follow_velocity(self, velocity: Motion | None) -> None:
        """Carry the view along with time, so that a frame shows where the camera will be."""
        self._set(_follow_velocity=velocity)

    def include(self, *, ages: bool, next_step: bool) -> None:
        """Choose what frames hold besides the present cells."""
        self._set(_ages=CellAges() if ages else None, _with_next_step=next_step, _view_changed=True)

    def take_frame(self) -> Frame:
        """The latest frame. Play draws no other until this one is taken."""
        with self._changed:
            self._set(_frame_taken=True)
            return self._frame

    def close(self, *, wait: bool = True) -> None:
        """Finish the quick changes that are waiting, and end the thread."""
        with self._changed:
            self.cancel(at_once=False)
            self.hurry()
            self._set(_closing=True)
        if wait:
            self._thread.join()

    def _commands(self) -> list[Command]:
        return [each for each in (self._running, *self._queue) if isinstance(each, Command)]

    def _set(self, **fields: object) -> None:
        with self._changed:
            vars(self).update(fields)
            self._changed.notify()

    def _move(self, move: Move) -> None:
        with self._changed:
            # A held key or a dragged slider can ask faster than the engine answers.
            if self._queue and isinstance(waiting := self._queue[-1], Move):
                self._queue.pop()
                if move.goal is None:
                    move = Move(waiting.goal, waiting.offset + move.offset)
            self._queue.append(move)
            self._set(playing=False)

    def _run(self) -> None:
        while True:
            with self._changed:
                while (idle := self._idle_seconds()) != 0:
                    self._changed.wait(idle)
                if self._closing and not self._queue:
                    # The engine's memory must not wait for the search for garbage.
                    del self._document
                    self._seek = self._play = None
                    return
                if self._stopping:
                    self._seek, self._stopping, self._frame_stale = None, False, True
                if not self.playing or (self._play and self._play.speed is not self.speed):
                    self._play = None
                self._hurrying = self._hurrying and bool(self._queue)
                is_quick_seek = self._seek and not self._hidden and not self._seek.is_long
                self._running = self._queue.popleft() if self._queue and not is_quick_seek else None
            self._attempt(self._running)
            self._running = None

    def _attempt(self, item: Command | Move | None) -> None:
        try:
            if isinstance(item, Command):
                self._obey(item)
            with cancellable(self._check_stopping):
                self._work(item)
        except Cancelled:
            self._frame_stale = True
        except Exception as error:
            self._halt(reason_for(error), failed=True)

    def _check_stopping(self) -> None:
        if self._stopping or self._hurrying:
            raise Cancelled

    def _obey(self, command: Command) -> None:
        generation = self._document.generation
        try:
            result = self._result_of(command)
            if self._document.generation != generation:
                self._seek = None
            self._running = None
            self._publish_unless_hurrying()
        except Exception as error:
            self._running, self._frame_stale = None, True
            if not isinstance(error, Cancelled):
                self._halt(reason_for(error), failed=True)
            elif command.label:
                self._listener.halted(f"“{command.label}” was cancelled.", False)
            if command.failed:
                command.failed()
        else:
            if command.done:
                command.done(result)

    def _result_of(self, command: Command) -> object:
        try:
            with cancellable(command.check):
                command.check()
                return command.run(self._document)
        finally:  # One that fails or is cancelled may have made an edit first.
            if after_command := self._document.after_command:
                after_command(self._document)

    def _publish_unless_hurrying(self) -> None:
        def check() -> None:
            if self._hurrying:
                raise Cancelled

        try:
            with cancellable(check):
                check()
                self._publish()
        except Cancelled:
            self._frame_stale = True

    def _idle_seconds(self) -> float | None:
        """How long there is nothing to do; None for until something changes."""
        is_seeking = self._seek and not self._hidden
        if self._queue or is_seeking or self._closing or self._stopping or self._view_changed:
            return 0
        moments = []
        if self.playing and not self._held:
            steady = self._play if self._play and self._play.speed is self.speed else None
            moments.append(steady.due if steady else 0)
        if self._frame_stale and self._frame_taken:
            moments.append(self._frame_due)
        return max(0, min(moments) - time.perf_counter()) if moments else None

    def _work(self, item: Command | Move | None) -> None:
        document = self._document
        if isinstance(item, Move):
            heading = self._seek.goal if self._seek else document.generation
            goal = heading if item.goal is None else item.goal
            self._seek = Seek(document, goal + item.offset, self._ages, self._viewport)
        elif self._seek and not (item or self._hidden):
            self._seek_on(self._seek)
        elif self.playing and not self._held and not item:
            self._play_on()
        if self._seek and not self._seek.is_long:
            return  # A step back passes through earlier generations, which must not flash by.
        due = self._frame_stale and self._frame_taken and time.perf_counter() >= self._frame_due
        if due or self._view_changed:
            self._publish()

    def _seek_on(self, seek: Seek) -> None:
        self._frame_stale = True
        if seek.proceed():
            self._seek = None
            self._publish()

    def _play_on(self) -> None:
        document = self._document
        self._play = self._play or Play(document, self.speed)
        if time.perf_counter() < self._play.due:
            return
        recorded_future = document.generation < document.timeline.eras[-1].start
        if not document.engine.population and not recorded_future:
            self._halt("There are no live cells. Draw some, or pick a pattern.", failed=False)
            return
        self._frame_stale = True
        stop = self._stop_point
        if stop and not (document.generation < stop.generation and stop.applies_to(document)):
            stop = None
        post, before = post_limits(document), document.generation
        if before == post.loop:
            self._play.rewind()
            return
        limits = (at for at in (stop and stop.generation, *post) if at and at > before)
        self._play.proceed(min(limits, default=None))
        if stop and document.generation == stop.generation:
            self._halt(stop.message, failed=False)
        elif before != document.generation == post.stop:
            self._halt(f"The post stops at generation {readable(post.stop)}.", failed=False)
        elif not document.engine.population and not recorded_future:
            generation = readable(document.generation)
            self._halt(f"Everything has died by generation {generation}.", failed=False)

    def _publish(self) -> None:
        with self._changed:
            viewport, self._view_changed = self._viewport, False
            if viewport and self._follow_velocity:
                elapsed = self._document.generation - self._viewed_at
                viewport = self._follow_velocity.viewport_after(viewport, elapsed)
        self._frame_stale, self._frame_due = False, time.perf_counter() + _FRAME_SPACING
        rate = self._play.rate if self._play and self.playing else None
        progress = self._seek.progress if self._seek else None
        if self._hidden:
            frame = capture(self._document, None)
            if frame.revision == self._frame.revision:
                frame = replace(frame, picture=self._frame.picture, overview=self._frame.overview)
        else:
            extras = self._ages, self._with_next_step
            is_moving = self.playing or self._seek is not None
            frame = capture(
                self._document, viewport, *extras, rate, progress, self._frame, is_moving
            )
        self._set(_frame=frame, _frame_taken=False)
        self._listener.frame_ready()

    def _halt(self, message: str, failed: bool) -> None:
        self._set(playing=False)
        self._seek = None
        self._listener.halted(message, failed)


def _covers(outer: Viewport, inner: Viewport) -> bool:
    return outer[4:] == inner[4:] and outer.cells.covers(inner.cells)
