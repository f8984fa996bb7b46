"""Follows the document's cells, and makes meshes of them away from the window's thread."""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

from PySide6.QtCore import QObject, Signal

from lifeapp.core.cells import Cells
from lifeapp.core.progress import Progress
from lifeapp.core.rule import Rule
from lifeapp.document.document import Document
from lifeapp.document.timeline import Revision
from lifeapp.render import mesh
from lifeapp.render.mesh import Block, Mesh
from lifeapp.ui.common.query import Query, Question
from lifeapp.ui.tab import Tab

#: During play, it rests for this many times as long as the last mesh took to make and to paint.
_REST = 3


class Viewer(Protocol):
    most_faces_in_play: int
    paint_seconds: float


class Snapshot(NamedTuple):
    cells: Cells
    rule: Rule
    revision: Revision
    #: Another for each pattern that is opened.
    identity: object
    #: What it has cost to make.
    seconds: float
    mesh: Mesh | None = None


class MeshSource(QObject):
    #: `snapshot` is another.
    changed = Signal()

    def __init__(self, tab: Tab, viewer: Callable[[], Viewer | None]) -> None:
        """`viewer` gives whatever shows the meshes at present. Without one, none is built."""
        super().__init__(tab)
        self.snapshot: Snapshot | None = None
        self._tab, self._viewer = tab, viewer
        self.query = Query(tab, self._question, eager=True)
        self.query.answered.connect(self._keep)
        self.query.failed.connect(tab.notices.show_failure)
        tab.canvas.view_changed.connect(self.query.review)

    def _question(self) -> Question | None:
        session, canvas, viewer = self._tab.session, self._tab.canvas, self._viewer()
        if not session.frame.rule.grid.has_depth:
            self.snapshot = None
            return None
        last, focus = self.snapshot and self.snapshot.mesh, (*canvas.middle_cell(), canvas.z)
        faces = viewer and (viewer.most_faces_in_play if session.playing else mesh.MAX_FACES)
        work = partial(_with_mesh, focus, last.box if last else None, faces) if faces else None
        moment = session.frame.revision, bool(last and last.part) and focus, faces
        return Question(self, moment, _snapshot, work)

    def _keep(self, snapshot: Snapshot | None) -> None:
        self.snapshot, viewer = snapshot, self._viewer()
        if snapshot:
            self.query.interval = _REST * (
                snapshot.seconds + (viewer.paint_seconds if viewer else 0)
            )
            self.changed.emit()


def _snapshot(document: Document) -> Snapshot | None:
    """The rule may have changed since it was asked for."""
    if not document.rule.grid.has_depth:
        return None
    started = time.thread_time()
    cells, identity = document.cells, document.details.identity
    return Snapshot(cells, document.rule, document.revision, identity, time.thread_time() - started)


def _with_mesh(
    focus: tuple[int, int, int], box: Block | None, faces: int, taken: Snapshot | None, _: Progress
) -> Snapshot | None:
    if not taken:
        return None
    started = time.thread_time()
    built = mesh.build(taken.cells, taken.rule, focus, box, faces)
    return taken._replace(mesh=built, seconds=taken.seconds + time.thread_time() - started)
