"""The text of a program, with one line marked."""

from PySide6.QtGui import QColor, QFontDatabase, QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit


class ProgramEditor(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Program text")
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setTabChangesFocus(True)
        self._marked: int | None = None

    def mark(self, line: int | None, colour: QColor) -> None:
        """Lines are counted from 1. A new one is scrolled to, unless the user is typing."""
        marks = []
        if line is not None:
            mark = QTextEdit.ExtraSelection()
            mark.cursor = self._cursor_at(line)
            mark.format.setBackground(colour)
            mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            marks.append(mark)
            if line != self._marked and not self.hasFocus():
                self.go_to(line)
        self._marked = line
        self.setExtraSelections(marks)

    def go_to(self, line: int) -> None:
        self.setTextCursor(self._cursor_at(line))

    def _cursor_at(self, line: int) -> QTextCursor:
        return QTextCursor(self.document().findBlockByNumber(line - 1))
