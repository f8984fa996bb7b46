"""Follows the document's cells, and makes meshes of them away from the window's thread."""

import time
from collections.abc import Callable
from typing import NamedTuple, Protocol

from PySide6.QtCore import QObject, QTimer, Signal

from lifeapp.core.cells import Cells
from lifeapp.core.rule import Rule
from lifeapp.document.document import Document
from lifeapp.document.frame import Frame
from lifeapp.render import mesh
from lifeapp.render.mesh import Mesh
from lifeapp.ui.context import Context

#: During play, it rests for this many times as long as the last mesh took to make and to paint.
_REST = 3


class Viewer(Protocol):
    most_faces_in_play: int
    paint_seconds: float


class Snapshot(NamedTuple):
    cells: Cells
    rule: Rule
    #: Equal for as long as the cells are the same.
    moment: tuple[object, ...]
    #: The same from one opening of a pattern to the next.
    identity: object
    seconds: float


def moment_of(source: Document | Frame) -> tuple[object, ...]:
    return source.generation, source.timeline.era_at(source.generation)


class Feed(QObject):
    """One request is under way at a time, and all that come meanwhile become one."""

    snapshot_taken = Signal()
    mesh_built = Signal()

    def __init__(self, context: Context, viewer: Callable[[], Viewer | None]) -> None:
        """`viewer` gives whatever shows the meshes at present. Without one, none is built."""
        super().__init__(context.window)
        self.snapshot: Snapshot | None = None
        self.mesh: Mesh | None = None
        self._context, self._viewer = context, viewer
        self._is_busy = False
        self._asked: object = None
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self.refresh)
        context.session.frame_changed.connect(self.refresh)
        context.session.playing_changed.connect(self.refresh)
        context.canvas.view_changed.connect(self.refresh)

    @property
    def is_current(self) -> bool:
        frame = self._context.session.frame
        return self.snapshot is not None and self.snapshot.moment == moment_of(frame)

    def refresh(self, *_: object) -> None:
        session = self._context.session
        if not session.frame.rule.grid.has_depth:
            self.snapshot = self.mesh = self._asked = None
            return
        if self._is_busy or (self._rest.isActive() and session.playing):
            return
        is_partial = self.mesh and self.mesh.part
        wanted = moment_of(session.frame), is_partial and self._focus, self._most_faces
        if wanted != self._asked:
            self._asked, self._is_busy = wanted, True
            session.submit(_take, self._build, failed=lambda: self._finish(0))

    @property
    def _most_faces(self) -> int:
        if not (viewer := self._viewer()):
            return 0
        return viewer.most_faces_in_play if self._context.session.playing else mesh.MAX_FACES

    @property
    def _focus(self) -> tuple[int, int, int]:
        canvas = self._context.canvas
        return *canvas.middle_cell(), canvas.z

    def _build(self, snapshot: Snapshot | None) -> None:
        self.snapshot = snapshot
        self.snapshot_taken.emit()
        if snapshot is None or not (viewer := self._viewer()):
            self._finish(snapshot.seconds if snapshot else 0)
            return
        focus, most_faces = self._focus, self._most_faces
        stage = self.mesh.box if self.mesh else None

        def work(_: object) -> tuple[Mesh, float]:
            started = time.thread_time()
            built = mesh.build(snapshot.cells, snapshot.rule, focus, stage, most_faces)
            return built, snapshot.seconds + viewer.paint_seconds + time.thread_time() - started

        self._context.tasks.start(None, work, self._deliver, self._fail)

    def _deliver(self, result: tuple[Mesh, float]) -> None:
        self.mesh, seconds = result
        self.mesh_built.emit()
        self._finish(seconds)

    def _fail(self, reason: str) -> None:
        self._context.notices.show(reason, failed=True)
        self._finish(0)

    def _finish(self, seconds: float) -> None:
        self._is_busy = False
        self._rest.start(round(1000 * _REST * seconds))
        self.refresh()


def _take(document: Document) -> Snapshot | None:
    """The rule may have changed since it was asked for."""
    if not document.rule.grid.has_depth:
        return None
    started = time.thread_time()
    cells, identity = document.cells, document.details.identity
    seconds = time.thread_time() - started
    return Snapshot(cells, document.rule, moment_of(document), identity, seconds)
