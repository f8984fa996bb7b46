"""A list of commands, each with its menu and its keys, and the field that searches it."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QListWidget,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from lifeapp.ui.context import Context
from lifeapp.ui.features.commands.search import ListedAction
from lifeapp.ui.shell.keymap import key_name
from lifeapp.ui.style.rows import GAP, paint_backing, set_up_list, smaller, write_line
from lifeapp.ui.style.widgets import LIST_KEYS, Index


class CommandList(QListWidget):
    def __init__(self, context: Context, *, dims_disabled: bool) -> None:
        super().__init__()
        self.context, self.dims_disabled = context, dims_disabled
        self.listed: list[ListedAction] = []
        set_up_list(self, "Commands", _CommandDelegate(self), step=14)

    @property
    def command(self) -> ListedAction | None:
        return self.listed[self.currentRow()] if self.currentRow() >= 0 else None

    def show_commands(self, commands: Sequence[ListedAction]) -> None:
        self.clear()
        self.listed = list(commands)
        self.addItems([command.name for command in commands])
        self.setCurrentRow(0)


class CommandField(QLineEdit):
    """The arrows move through the list while the typing goes on."""

    def __init__(self, commands: CommandList) -> None:
        super().__init__(placeholderText="Type the name of a command")
        self._commands = commands
        self.setAccessibleName("Search commands")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in LIST_KEYS:
            QApplication.sendEvent(self._commands, event)
        else:
            super().keyPressEvent(event)


class _CommandDelegate(QStyledItemDelegate):
    def __init__(self, commands: CommandList) -> None:
        super().__init__(commands)
        self._commands = commands

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, option.fontMetrics.height() + 14)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        context, (row, name, place) = self._commands.context, self._commands.listed[index.row()]
        colours, font, middle = context.theme.colours, option.font, Qt.AlignmentFlag.AlignVCenter
        keys = " or ".join(dict.fromkeys(map(key_name, context.actions.keys_of(row))))
        is_dim = self._commands.dims_disabled and not row.enabled()
        strong, quiet = (colours.disabled,) * 2 if is_dim else (colours.text, colours.muted)
        key_colour = colours.accent if context.actions.is_remapped(row) else strong
        painter.save()
        paint_backing(painter, option, colours)
        room = option.rect.adjusted(GAP, 0, -GAP, 0)
        write_line(painter, room, keys, font, key_colour, middle | Qt.AlignmentFlag.AlignRight)
        room.adjust(0, 0, -option.fontMetrics.horizontalAdvance(keys) - GAP, 0)
        write_line(painter, room, name, font, strong, middle)
        room.adjust(option.fontMetrics.horizontalAdvance(name) + GAP, 0, 0, 0)
        write_line(painter, room, place, smaller(font), quiet, middle)
        painter.restore()
