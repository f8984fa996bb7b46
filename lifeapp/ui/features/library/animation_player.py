"""Plays the animation of one entry at a time."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QImage

from lifeapp.core.progress import Progress
from lifeapp.library import Entry
from lifeapp.render.palette import Palette
from lifeapp.ui.features.library.animation import Animation, animate
from lifeapp.ui.features.library.thumbnails import read_if_small
from lifeapp.ui.jobs import LatestJob, Tasks
from lifeapp.ui.style.theme import Theme

#: A pointer that only passes over a row starts no work.
_HOVER_MS = 80


class AnimationPlayer(QObject):
    #: `picture` has changed.
    advanced = Signal()

    def __init__(self, tasks: Tasks, theme: Theme, parent: QObject) -> None:
        super().__init__(parent)
        self.entry: Entry | None = None
        self.picture: QImage | None = None
        self._job, self._theme, self._side = LatestJob(tasks), theme, 0
        self._frames: list[QImage] = []
        self._hover_timer = QTimer(self, singleShot=True, interval=_HOVER_MS)
        self._hover_timer.timeout.connect(self._prepare)
        self._clock = QTimer(self)
        self._clock.timeout.connect(self._advance)
        theme.changed.connect(self._restart)

    def play(self, entry: Entry | None, side: int) -> None:
        if (entry, side) != (self.entry, self._side):
            self.entry, self._side = entry, side
            self._restart()

    def _restart(self) -> None:
        self._job.cancel()
        self._clock.stop()
        self._hover_timer.start()
        self.picture = None
        self.advanced.emit()

    def _prepare(self) -> None:
        if self.entry and self.entry.kind != "still life":
            work = partial(_animation_of, self.entry, self._side, self._theme.palette)
            # What cannot be animated keeps its still picture.
            self._job.start(None, work, self._start, lambda _: None)

    def _start(self, animation: Animation | None) -> None:
        if animation and len(animation.frames) > 1:
            self._frames = animation.frames
            self._clock.start(1000 // animation.frames_per_second)
            self._advance()

    def _advance(self) -> None:
        self.picture = self._frames.pop(0)
        self._frames.append(self.picture)
        self.advanced.emit()


def _animation_of(
    entry: Entry, side: int, palette: Palette, progress: Progress
) -> Animation | None:
    pattern = read_if_small(entry, progress)
    return animate(entry, pattern, side, palette, progress) if pattern else None
