"""The line in which commands are typed: pyqtgraph's, with its history, and Tab added."""

import re
from os.path import commonprefix

from pyqtgraph.console.CmdInput import CmdInput
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QTextEdit

_INDENT = "    "
_UNDO_KEYS = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo


class CommandInput(CmdInput):  # type: ignore[misc]
    completion_wanted = Signal(str)

    def __init__(self, transcript: QTextEdit) -> None:
        super().__init__(None)
        self._transcript = transcript
        self.setAccessibleName("Python command")
        self.setMaxLength(2**30)  # Qt would cut a pasted pattern short.

    @property
    def word(self) -> str:
        """The dotted name before the cursor."""
        return re.split(r"[^\w.]", self.text()[: self.cursorPosition()])[-1]

    def complete(self, names: list[str]) -> bool:
        """Type as much as all the names share, and say whether that was anything."""
        rest = commonprefix(names)[len(self.word) :]  # noqa: RUF071 (these are not paths)
        self.insert(rest)
        return bool(rest)

    def event(self, event: QEvent) -> bool:
        """While the line is empty, Undo and Redo are for the pattern."""
        is_offer = event.type() == QEvent.Type.ShortcutOverride and not self.text()
        if is_offer and isinstance(event, QKeyEvent) and any(map(event.matches, _UNDO_KEYS)):
            return False
        return bool(super().event(event))

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab completes or indents. Shift+Tab still leaves."""
        return not forwards and bool(super().focusNextPrevChild(forwards))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Tab:
            if self.word:
                self.completion_wanted.emit(self.word)
            else:
                self.insert(_INDENT)
        elif event.matches(QKeySequence.StandardKey.Copy) and not self.hasSelectedText():
            self._transcript.copy()
        else:
            super().keyPressEvent(event)
