"""The text of a program, with its lines numbered and one of them marked."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

_NUMBER_OPACITY = 0.55


class ProgramEditor(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Program text")
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setTabChangesFocus(True)
        self._marked: int | None = None
        self._numbers = _LineNumbers(self)
        self.blockCountChanged.connect(self._place_numbers)
        self.updateRequest.connect(lambda *_: self._numbers.update())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_numbers()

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

    def _place_numbers(self) -> None:
        width = self.fontMetrics().horizontalAdvance(f"{self.blockCount()} ")
        self.setViewportMargins(width, 0, 0, 0)
        text = self.viewport().geometry()
        self._numbers.setGeometry(text.left() - width, text.top(), width, text.height())


class _LineNumbers(QWidget):
    def __init__(self, editor: QPlainTextEdit) -> None:
        super().__init__(editor)
        self.setObjectName("line-numbers")
        self._editor = editor

    def paintEvent(self, event: QPaintEvent) -> None:
        editor, block = self._editor, self._editor.firstVisibleBlock()
        width = self.width() - editor.fontMetrics().horizontalAdvance(" ")
        with QPainter(self) as painter:
            painter.setFont(editor.font())
            painter.setOpacity(_NUMBER_OPACITY)
            while block.isValid():
                line = editor.blockBoundingGeometry(block).translated(editor.contentOffset())
                if line.top() > self.height():
                    break
                box = QRectF(0, line.top(), width, line.height())
                painter.drawText(box, Qt.AlignmentFlag.AlignRight, str(block.blockNumber() + 1))
                block = block.next()
