"""Notices when another program changes or removes a tab's file."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer

from lifeapp import formats
from lifeapp.core.errors import LifeError
from lifeapp.core.progress import Progress
from lifeapp.core.rule import Rule
from lifeapp.document.details import Details, file_digest
from lifeapp.document.document import Document, DocumentState
from lifeapp.document.table_files import read_with_fallback
from lifeapp.formats import Reading
from lifeapp.ui.common.opening import open_file
from lifeapp.ui.context import Context
from lifeapp.ui.features.files.saving import Saver
from lifeapp.ui.jobs import LatestJob
from lifeapp.ui.tab import Tab

#: Polling works where the system's own notifications do not, as on network drives.
POLL_MS = 700


class _Contents(NamedTuple):
    #: It changes whenever the file may have.
    stamp: object
    digest: str | None
    #: None if the file is as it was, or is no pattern.
    reading: Reading | None


class FileWatcher(QObject):
    """While its tab is shown. A tab with nothing unsaved is read again; any other is only told."""

    def __init__(self, context: Context, tab: Tab, saver: Saver) -> None:
        super().__init__(tab)
        self._context, self._tab, self._saver = context, tab, saver
        self._job, self._stamp = LatestJob(tab.tasks), object()
        timer = QTimer(self, interval=POLL_MS)
        timer.timeout.connect(self._poll)
        timer.start()
        tab.shown_changed.connect(self._poll)

    def _poll(self) -> None:
        known = self._tab.session.frame.details
        if known.path and self._tab.is_shown and not self._job.running:
            work = partial(_look, known.path, known, self._tab.session.frame.rule, self._stamp)
            self._job.start(None, work, partial(self._consider, known))

    def _consider(self, known: Details, found: _Contents | None) -> None:
        if found and not (self._saver.is_saving or self._tab.canvas.dragging):
            self._stamp = found.stamp
            self._tab.session.submit_quietly(
                partial(_reconcile, known, found), partial(self._tell, found)
            )

    def _tell(self, found: _Contents, outcome: DocumentState | bool) -> None:
        tab, path = self._tab, self._tab.session.frame.details.path
        if not path or outcome is False:
            return
        if isinstance(outcome, DocumentState):
            if outcome.edited:
                self._context.tabs.replaced.emit(outcome)
            camera = tab.canvas.camera
            tab.session.stop()
            tab.session.loaded.emit()
            tab.canvas.navigator.steer(camera)
            tab.notices.show(
                f"“{path.name}” has changed on the disk, so it was read again. Undo goes back."
            )
        elif found.reading:
            text = f"“{path.name}” has changed on the disk. This tab still has your version."
            tab.notices.show(text, offer=("Open Both", partial(open_file, self._context, path)))
        else:
            tab.notices.show(f"“{path.name}” is gone, or can no longer be read. This tab has it.")


def file_status(path: Path) -> object:
    """A value that changes whenever the file may have. None if the file cannot be found."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino


def _look(
    path: Path, known: Details, rule: Rule, last_stamp: object, progress: Progress
) -> _Contents | None:
    """None if nothing has changed since the last look."""
    status, reading = file_status(path), None
    if (stamp := (known.identity, path, known.digest, status)) == last_stamp:
        return None
    if (digest := file_digest(path)) and digest != known.digest:
        with suppress(LifeError):
            read = partial(formats.read, path, progress, member=known.member)
            reading = read_with_fallback(read, rule)
    return _Contents(stamp, digest, reading)


def _reconcile(known: Details, found: _Contents, document: Document) -> DocumentState | bool:
    """Returns the state that a reload replaced, or else whether the file has come to differ."""
    now, (_, digest, reading) = document.details, found
    if now.identity is not known.identity or (now.path, now.digest) != (known.path, known.digest):
        return False
    if reading and _is_known(reading, document):
        document.mark_read(reading.pattern, digest)
    elif reading and known.digest and document.is_saved:
        before = document.state
        document.reload(reading.pattern, reading.rewritable, digest)
        return before._replace(is_saved=False)
    else:
        document.file_differs = not digest or digest != known.digest
    return document.file_differs


def _is_known(reading: Reading, document: Document) -> bool:
    """Whether the file holds the design. Without a digest, any earlier edit will do."""
    pattern, eras = reading.pattern, document.timeline.eras
    if document.details.digest is None:
        return any((era.rule, era.cells) == (pattern.rule, pattern.cells) for era in eras)
    return pattern == document.design
