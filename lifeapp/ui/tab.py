"""One open document, with its canvas, selection, tools and background work."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from lifeapp.document.document import Document
from lifeapp.ui.canvas.notices import Notices
from lifeapp.ui.canvas.widget import Canvas
from lifeapp.ui.jobs import Tasks
from lifeapp.ui.selection import Selection
from lifeapp.ui.session import Session
from lifeapp.ui.tools.toolbox import Toolbox


class Tab(QObject):
    shown_changed = Signal()

    drafts_changed = Signal()

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.session, self.tasks = Session(document, self), Tasks(self)
        self.canvas, self.selection = Canvas(self.session), Selection(self.session, self)
        self.tools, self.notices = Toolbox(self.canvas, self.selection), Notices(self.canvas)
        #: What features have made for this tab. See `Tabs.each`.
        self.parts: dict[object, Any] = {}
        #: What is typed in panels but not yet applied, by name. Recovery keeps it.
        self.drafts: dict[str, str] = {}
        self.is_shown = True
        #: Until it is edited, a preview gives way to the next, and a temporary tab is not kept.
        self.is_preview = self.is_temporary = False
        self.session.notice.connect(self.notices.show)
        self.tasks.failed.connect(self.notices.show_failure)
        self.selection.cut_off.connect(self.canvas.flash)

    @property
    def title(self) -> str:
        """With a dot if the design is not in its file."""
        frame = self.session.frame
        return frame.details.title + " •" * frame.modified

    def set_shown(self, shown: bool) -> None:
        """A hidden tab pauses. A jump in time goes on when it is shown again."""
        if shown != self.is_shown:
            self.is_shown = shown
            self.session.set_hidden(not shown)
            self.shown_changed.emit()

    def close(self, *, wait: bool = True) -> None:
        """`wait` is for the document's thread to end."""
        self.session.close(wait=wait)
        self.tasks.close()
