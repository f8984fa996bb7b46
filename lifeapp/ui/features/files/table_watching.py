"""Reads a tab's rule table again when its file is edited."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from lifeapp.core.errors import LifeError
from lifeapp.core.progress import Progress
from lifeapp.document.document import Document
from lifeapp.document.table_files import read_as
from lifeapp.rules import table_of
from lifeapp.rules.tabulated import Tabulated
from lifeapp.ui.common.undo_offer import UndoOffer
from lifeapp.ui.context import Context
from lifeapp.ui.features.files.watching import POLL_MS, file_status
from lifeapp.ui.jobs import LatestJob
from lifeapp.ui.tab import Tab

#: The file's status, and its table or the reason that it has none. None if that was not looked at.
_Found = tuple[object, Tabulated | str | None]


class TableWatcher(QObject):
    """While its tab is shown. A file that is gone changes nothing, as the tab has the table."""

    def __init__(self, context: Context, tab: Tab) -> None:
        super().__init__(tab)
        self._tab, self._job, self._offer = tab, LatestJob(tab.tasks), UndoOffer(context, tab)
        #: Each file's status at the last look. Undoing a reload must not lead to another.
        self._statuses: dict[Path, object] = {}
        self._complaint = ""
        timer = QTimer(self, interval=POLL_MS)
        timer.timeout.connect(self._poll)
        timer.start()
        tab.shown_changed.connect(self._poll)

    def _poll(self) -> None:
        table = table_of(self._tab.session.frame.timeline.eras[-1].rule)
        if table and table.path and self._tab.is_shown and not self._job.running:
            work = partial(_look, table.name, table.path, self._statuses.get(table.path))
            self._job.start(None, work, partial(self._consider, table, table.path))

    def _consider(self, old: Tabulated, path: Path, found: _Found) -> None:
        (status, new), notices = found, self._tab.notices
        if new is None or self._tab.canvas.dragging:
            return
        is_first_look, self._statuses[path] = path not in self._statuses, status
        notices.dismiss(self._complaint)
        if isinstance(new, str):
            self._complaint = f"{new} This tab keeps the rule as it was."
            notices.show_failure(self._complaint)
        elif new != old:
            reload = partial(self._offer.submit, partial(_reload, old, new, path))
            if is_first_look:  # The tab may have been left with the older version on purpose.
                text = f"“{path.name}” differs from the rule in this tab."
                notices.show(text, offer=("Reload", reload))
            else:
                reload()


def _look(name: str, path: Path, last_status: object, progress: Progress) -> _Found:
    if (status := file_status(path)) in (None, last_status):
        return status, None
    try:
        return status, read_as(name, path)
    except LifeError as error:
        return status, str(error)


def _reload(old: Tabulated, new: Tabulated, path: Path, document: Document) -> str | None:
    if table_of(document.timeline.eras[-1].rule) != old:
        return None
    loss = document.reload_rule(new)
    return " ".join(filter(None, [f"“{path.name}” has changed, so it was read again.", loss]))
