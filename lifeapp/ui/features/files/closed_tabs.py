"""The list of closed tabs, with a picture of each."""

from datetime import datetime
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox

from lifeapp.document.recovery import ClosedTab
from lifeapp.ui.context import Context
from lifeapp.ui.features.files.recovery import Recovery
from lifeapp.ui.style.pictured_list import Line, PicturedList
from lifeapp.ui.style.widgets import Form, ask, label


def show_closed_tabs(context: Context, recovery: Recovery) -> None:
    recovery.list_closed(lambda tabs: _ClosedTabsForm(context, recovery, tabs).open())


class _ClosedTabsForm(Form):
    def __init__(self, context: Context, recovery: Recovery, tabs: list[ClosedTab]) -> None:
        super().__init__(context.window, "Closed Tabs", "Reopen")
        self._recovery, self._tabs = recovery, tabs
        self._list = PicturedList("Closed tabs", context.theme)
        self._nothing = label("Tabs that you close are listed here.", "muted")
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._delete = self.buttons.addButton("Delete…", QDialogButtonBox.ButtonRole.ResetRole)
        self._delete.setAutoDefault(False)
        self._delete.clicked.connect(self._ask_to_delete)
        self.fields.addWidget(self._nothing, 1)
        self.fields.addWidget(self._list, 1)
        self._list.doubleClicked.connect(self.accept)
        self.accepted.connect(lambda: recovery.reopen(self._tabs[self._list.currentRow()].path))
        self._fill()
        self.resize(460, 420 if tabs else 160)

    def _fill(self) -> None:
        self._list.show_lines([_line(tab) for tab in self._tabs])
        self._list.setCurrentRow(max(self._list.currentRow(), 0))
        self._list.setVisible(bool(self._tabs))
        self._list.setFocus()
        self._nothing.setVisible(not self._tabs)
        for button in (self.accept_button, self._delete):
            button.setEnabled(bool(self._tabs))

    def _ask_to_delete(self) -> None:
        tab = self._tabs[self._list.currentRow()]
        question = f"Delete “{tab.title}” from this list, for good?"
        ask(
            self,
            question,
            "No pattern file is touched.",
            risky=("Delete", partial(self._drop, tab)),
        )

    def _drop(self, tab: ClosedTab) -> None:
        self._recovery.delete(tab.path)
        self._tabs.remove(tab)
        self._fill()


def _line(tab: ClosedTab) -> Line:
    when = f"Closed {datetime.fromtimestamp(tab.closed_at):%d %B %Y, %H:%M}"
    return Line(
        tab.title, when, tab.path, lambda: tab.likeness, "" if tab.is_saved else "Not saved"
    )
