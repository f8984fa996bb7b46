"""The panel that holds a ProgramPage for each tab that has shown a machine."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QStackedWidget

from lifeapp.ui.context import Context
from lifeapp.ui.features.counter_machine.page import ProgramPage
from lifeapp.ui.features.counter_machine.programs import program_of
from lifeapp.ui.tab import Tab


class ProgramDock(QStackedWidget):
    """It opens when a machine becomes the current pattern, and closes when another does."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._pages = context, dict[Tab, ProgramPage]()
        #: The current tab and the identity of its pattern, if that is a machine.
        self._shown: object = None
        self.panel = context.window.add_panel("Program", self)
        context.tabs.removing.connect(self._drop)
        context.tabs.follow(lambda tab: tab.session.frame_changed, self._follow)

    def sizeHint(self) -> QSize:
        return QSize(290, 400)

    def _follow(self) -> None:
        tab, details = self._context.tab, self._context.frame.details
        shown = None if program_of(details) is None else (tab, details.identity)
        if shown == self._shown:
            return
        self._shown = shown
        if shown:
            if tab not in self._pages:
                self._pages[tab] = ProgramPage(self._context, tab)
                self.addWidget(self._pages[tab])
            self.setCurrentWidget(self._pages[tab])
        self.panel.set_open(bool(shown) and not self._context.window.is_presenting)

    def _drop(self, tab: Tab) -> None:
        if page := self._pages.pop(tab, None):
            self.removeWidget(page)
            page.deleteLater()
