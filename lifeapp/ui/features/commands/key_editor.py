"""The dialog in which commands are given other keys."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from lifeapp.ui.context import Context
from lifeapp.ui.features.commands.command_list import CommandField, CommandList
from lifeapp.ui.features.commands.key_field import KeyField
from lifeapp.ui.features.commands.search import commands_in, matching
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.shell.keymap import key_name
from lifeapp.ui.shell.menus import MENUS
from lifeapp.ui.style.layouts import STRETCH, column, row
from lifeapp.ui.style.widgets import ask, button, label, set_role

_MENU_KEYS = {f"Alt+{title[0]}": title for title in MENUS}


class KeyEditor(QDialog):
    """A change holds at once, unless it would take a key from another command."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Change Keys")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._actions, self._commands = context.actions, commands_in(context.actions.rows)
        #: The keys last proposed, which a conflict holds back. None stands for the usual ones.
        self._wanted: Sequence[str] | None = None
        self._list = CommandList(context, dims_disabled=False)
        self._search, self._key = CommandField(self._list), KeyField()
        self._name, self._message = label(role="heading"), label(wrap=True)
        self._message.setObjectName("key-message")
        self._take, self._none = button("Use It Here"), button("No Key")
        self._reset, self._reset_all = button("Reset"), button("Reset All")
        self._lay_out()
        self._search.textChanged.connect(self._filter)
        self._search.returnPressed.connect(self._key.setFocus)
        self._list.currentRowChanged.connect(lambda _: self._show())
        self._list.itemClicked.connect(lambda _: self._key.setFocus())
        self._key.pressed.connect(lambda key: self._propose([key]))
        self._none.clicked.connect(lambda: self._propose([]))
        self._reset.clicked.connect(lambda: self._propose(None))
        self._take.clicked.connect(self._assign)
        self._reset_all.clicked.connect(self._ask_to_reset_all)
        self._filter()

    def _lay_out(self) -> None:
        close, line = button("Close"), self.fontMetrics().lineSpacing()
        close.clicked.connect(self.accept)
        for each in self._take, self._none, self._reset, self._reset_all, close:
            each.setAutoDefault(False)
        self._message.setFixedHeight(2 * line + 6)
        column(
            *(self._search, (self._list, 1), 4, self._name),
            row((self._key, 1), self._none, self._reset),
            row((self._message, 1), self._take),
            row(self._reset_all, STRETCH, close),
            on=self,
            margins=(16, 16, 16, 16),
            spacing=8,
        )
        self.resize(38 * line, min(38 * line, self.screen().availableSize().height() - 80))

    def _filter(self) -> None:
        self._list.show_commands(matching(self._commands, self._search.text()))
        self._show()

    def _propose(self, keys: Sequence[str] | None) -> None:
        if not (command := self._list.command):
            return
        if keys and keys[0] in _MENU_KEYS:
            self._show(f"{key_name(keys[0])} opens the {_MENU_KEYS[keys[0]]} menu.", "error")
            return
        self._wanted = keys
        taken = [
            f"{key_name(key)} is the key of “{_name(other)}”."
            for key in (command.row.keys if keys is None else keys)
            for other in self._actions.conflicts(command.row, key)
        ]
        if taken:
            self._show(" ".join(taken), "error")
            self._take.show()
        else:
            self._assign()

    def _assign(self) -> None:
        if not (command := self._list.command):
            return
        self._actions.remap(command.row, self._wanted)
        keys = self._actions.keys_of(command.row)
        text = f"Its key is now {key_name(keys[0])}." if keys else "It has no key now."
        sharing = [
            f"“{_name(other)}”"
            for other in self._actions.rows
            if other is not command.row and {*keys} & {*self._actions.keys_of(other)}
        ]
        if sharing:
            text += f" It is shared with {' and '.join(sharing)}, by what applies at the time."
        self._key.setFocus()
        self._show(text)

    def _ask_to_reset_all(self) -> None:
        def reset() -> None:
            self._actions.reset_keys()
            self._show("Every command has its usual keys again.")

        ask(self, "Give every command its usual keys back?", risky=("Reset All", reset))

    def _show(self, message: str = "", role: str = "muted") -> None:
        command, is_remapped = self._list.command, self._actions.is_remapped
        self._name.setText(command.name if command else "No command has that name")
        self._message.setText(message)
        set_role(self._message, role)
        self._take.hide()
        self._key.setEnabled(command is not None)
        self._none.setEnabled(bool(command and self._actions.keys_of(command.row)))
        self._reset.setEnabled(bool(command and is_remapped(command.row)))
        self._reset_all.setEnabled(any(map(is_remapped, self._actions.rows)))
        self._list.viewport().update()


def _name(action: Action) -> str:
    return action.summary or action.title.rstrip("…")
