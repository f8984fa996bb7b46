"""What has been typed and printed."""

from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QTextCharFormat, QTextCursor, QTextFormat
from PySide6.QtWidgets import QTextEdit

from lifeapp.scripting.messages import Printed
from lifeapp.ui.style.theme import Theme

_MOST_LINES = 2000
#: Qt takes seconds to lay out a very long line, so longer ones are broken.
_LONGEST_LINE = 2000
_MOST_CHARACTERS_AT_ONCE = 20_000
_PICTURE_LINES = 7
#: Holds the name of a text's colour in the theme.
_COLOUR = QTextFormat.Property.UserProperty


class Transcript(QTextEdit):
    def __init__(self, theme: Theme) -> None:
        super().__init__(readOnly=True)
        self._theme = theme
        self.setObjectName("transcript")
        self.setAccessibleName("Console output")
        self.document().setMaximumBlockCount(_MOST_LINES)
        self._is_at_end = True
        bar = self.verticalScrollBar()
        bar.valueChanged.connect(self._note_position)
        bar.rangeChanged.connect(self._stay_at_end)
        theme.changed.connect(self._recolour)

    def add_line(self, text: str, colour: str) -> None:
        """On a line of its own, and scrolled to."""
        self._write("\n" * (not self._end().atBlockStart()) + text + "\n", colour)
        self._is_at_end = True
        self._stay_at_end()

    def add_output(self, output: list[Printed]) -> None:
        for is_error, run in groupby(output, lambda each: each.is_error):
            texts: list[str] = []
            for content, _ in run:
                if isinstance(content, str):
                    texts.append(content)
                else:
                    self._write("".join(texts), "text")
                    texts.clear()
                    self._add_picture(content)
            self._write("".join(texts), "error" if is_error else "text")

    def _add_picture(self, png: bytes) -> None:
        image, ratio = QImage.fromData(png), self.devicePixelRatioF()
        height = round(_PICTURE_LINES * self.fontMetrics().height() * ratio)
        if image.height() > height:
            image = image.scaledToHeight(height, Qt.TransformationMode.SmoothTransformation)
        if not image.isNull():
            image.setDevicePixelRatio(ratio)
            self._end().insertImage(image)
            self._write("\n", "text")

    def _write(self, text: str, colour: str) -> None:
        if len(text) > _MOST_CHARACTERS_AT_ONCE:
            text = "…" + text[-_MOST_CHARACTERS_AT_ONCE:]
        cursor, style = self._end(), self._style(colour)
        cursor.beginEditBlock()
        for index, piece in enumerate(text.replace("\r\n", "\n").split("\r")):
            if index:  # A progress bar writes its line again.
                cursor.movePosition(cursor.MoveOperation.StartOfBlock, cursor.MoveMode.KeepAnchor)
            for start in range(0, len(piece), _LONGEST_LINE):
                if cursor.positionInBlock() >= _LONGEST_LINE:
                    cursor.insertBlock()
                cursor.insertText(piece[start : start + _LONGEST_LINE], style)
        cursor.endEditBlock()

    def _end(self) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        return cursor

    def _style(self, colour: str) -> QTextCharFormat:
        style = QTextCharFormat()
        style.setForeground(QColor(getattr(self._theme.colours, colour)))
        style.setProperty(_COLOUR, colour)
        return style

    def _recolour(self) -> None:
        cursor, block = self._end(), self.document().begin()
        cursor.beginEditBlock()
        while block.isValid():
            for part in block.textFormats():
                cursor.setPosition(block.position() + part.start)
                cursor.setPosition(cursor.position() + part.length, cursor.MoveMode.KeepAnchor)
                cursor.mergeCharFormat(self._style(part.format.property(_COLOUR) or "text"))
            block = block.next()
        cursor.endEditBlock()

    def _note_position(self, position: int) -> None:
        self._is_at_end = position == self.verticalScrollBar().maximum()

    def _stay_at_end(self, *_: int) -> None:
        if self._is_at_end:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
