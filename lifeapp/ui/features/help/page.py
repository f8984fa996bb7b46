"""Shows one page of the manual, which is Markdown in the `docs` folder."""

import re
from collections.abc import Iterator

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QFrame, QTextBrowser

from lifeapp.core.folders import shipped
from lifeapp.ui.style.theme import Theme

_DIALECT = QTextDocument.MarkdownFeature
_WIDEST_IMAGE = 600
_TYPE_SCALE = 1.15


class Page(QTextBrowser):
    """It follows no link by itself."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(openLinks=False)
        self._theme = theme
        self.setAccessibleName("Page")
        self.setFrameShape(QFrame.Shape.NoFrame)

    def show_markdown(self, text: str) -> None:
        document, font = self.document(), self.font()
        font.setPointSizeF(_TYPE_SCALE * font.pointSizeF())
        document.setDefaultFont(font)
        document.setMarkdown(text, _DIALECT.MarkdownDialectGitHub | _DIALECT.MarkdownNoHTML)
        editing = QTextCursor(document)
        editing.beginEditBlock()  # Or each change would lay the page out again.
        document.setDocumentMargin(24)
        for block in self._blocks():
            self._set_block(block, font)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                self._set_table(frame)
        editing.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def go_to_heading(self, anchor: str) -> None:
        for block in self._blocks():
            name = re.sub(r"[^\w -]", "", block.text().lower()).replace(" ", "-")
            if block.blockFormat().headingLevel() and name == anchor:
                self.setTextCursor(QTextCursor(block))
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(int(top) - 12)
                return

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        image, ratio = QImage(shipped("docs") / QUrl(name).path()), self.devicePixelRatioF()
        width = min(image.width(), round(_WIDEST_IMAGE * ratio))
        image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            yield block
            block = block.next()

    def _set_block(self, block: QTextBlock, font: QFont) -> None:
        cursor, style = QTextCursor(block), block.blockFormat()
        if style.headingLevel():
            style.setTopMargin(22 if block.position() else 0)
            style.setBottomMargin(8)
        elif style.hasProperty(QTextFormat.Property.BlockCodeLanguage):
            style.setBackground(QColor(self._theme.colours.surface))
            style.setNonBreakableLines(False)
        elif not cursor.currentTable():
            style.setTopMargin(8)
            style.setBottomMargin(8)
        cursor.setBlockFormat(style)
        if not style.headingLevel():  # Code comes in a size of its own.
            size = QTextCharFormat()
            size.setFontPointSize(font.pointSizeF())
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(size)

    def _set_table(self, table: QTextTable) -> None:
        style = table.format()
        style.setBorder(1)
        style.setBorderCollapse(True)
        style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        style.setBorderBrush(QColor(self._theme.colours.line))
        style.setCellSpacing(0)
        style.setCellPadding(6)
        style.setTopMargin(6)
        style.setBottomMargin(6)
        style.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
        table.setFormat(style)
