"""One open document, with its canvas, selection, tools and background work."""

from typing import Any

from PySide6.QtCore import QObject

from lifeapp.document.document import Document
from lifeapp.ui.canvas.notices import Notices
from lifeapp.ui.canvas.widget import Canvas
from lifeapp.ui.jobs import Tasks
from lifeapp.ui.selection import Selection
from lifeapp.ui.session import Session
from lifeapp.ui.tools.toolbox import Toolbox


class Tab(QObject):
    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.session, self.tasks = Session(document, self), Tasks(self)
        self.canvas, self.selection = Canvas(self.session), Selection(self.session, self)
        self.tools, self.notices = Toolbox(self.canvas, self.selection), Notices(self.canvas)
        #: What features have made for this tab. See `Tabs.each`.
        self.parts: dict[object, Any] = {}
        self.session.notice.connect(self.notices.show)
        self.tasks.failed.connect(self.notices.show_failure)
        self.selection.cut_off.connect(self.canvas.flash)

    def close(self) -> None:
        self.session.close()
        self.tasks.close()
