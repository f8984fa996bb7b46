"""A pop-up that runs a command by its name."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from lifeapp.ui.context import Context
from lifeapp.ui.features.commands.command_list import CommandField, CommandList
from lifeapp.ui.features.commands.search import commands_in, matching
from lifeapp.ui.style.layouts import column
from lifeapp.ui.style.widgets import label, show_as_popup


class CommandFinder(QDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self.setAccessibleName("Find a command")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._actions = context.actions
        rows = (row for row in context.actions.rows if row.id != "commands")
        self._commands = commands_in(rows, with_choices=True)
        self._list = CommandList(context, dims_disabled=True)
        self._field, self._message = CommandField(self._list), label(role="muted")
        self._message.setObjectName("command-message")
        self._message.setIndent(10)
        self._field.textChanged.connect(self._search)
        self._list.itemClicked.connect(self._run)
        parts = self._field, self._message, (self._list, 1)
        column(*parts, on=self, margins=(10, 10, 10, 10), spacing=8)
        self._search()

    def sizeHint(self) -> QSize:
        return QSize(36, 26) * self.fontMetrics().height()

    def pop_up(self, over: QWidget) -> None:
        show_as_popup(self, over)
        self._field.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._run()
        else:
            super().keyPressEvent(event)

    def _search(self) -> None:
        found = matching(self._commands, self._field.text())
        self._list.show_commands(sorted(found, key=lambda command: not command.row.enabled()))
        self._say("" if found else "No command has that name.")

    def _run(self) -> None:
        if not (command := self._list.command):
            return
        if command.row.enabled():
            self.accept()
            self._actions.run(command.row)
        else:
            self._say(f"“{command.name}” has nothing to work on just now.")

    def _say(self, text: str) -> None:
        self._message.setText(text)
        self._message.setVisible(bool(text))
