"""A list whose rows each have a picture, a name, a line about it, and perhaps a figure."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from lifeapp.core.pattern import Pattern
from lifeapp.render.picture import thumbnail
from lifeapp.ui.style.rows import (
    GAP,
    paint_backing,
    paint_picture,
    set_up_list,
    to_image,
    write_name,
)
from lifeapp.ui.style.theme import Theme
from lifeapp.ui.style.widgets import Index

_PICTURE = 36
_PADDING = 4
_MOST_PICTURES = 500


class Line(NamedTuple):
    name: str
    about: str
    #: Equal for lines with the same picture.
    key: Hashable
    #: Called only when the picture is first seen.
    specimen: Callable[[], Pattern]
    figure: str = ""


class PicturedList(QListWidget):
    def __init__(self, name: str, theme: Theme) -> None:
        super().__init__()
        self.lines: Sequence[Line] = ()
        self.setUniformItemSizes(True)
        set_up_list(self, name, _LineDelegate(self, theme), _PICTURE // 2)

    def show_lines(self, lines: Sequence[Line]) -> None:
        """The items are reused, so that the list stays where it was scrolled to."""
        self.lines = lines
        while self.count() > len(lines):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(lines) - self.count()))
        for place, line in enumerate(lines):
            self.item(place).setText(f"{line.name}: {line.figure or line.about}")
        self.viewport().update()


class _LineDelegate(QStyledItemDelegate):
    def __init__(self, view: PicturedList, theme: Theme) -> None:
        super().__init__(view)
        self._view, self._theme = view, theme
        self._pictures: dict[object, QImage] = {}

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, max(_PICTURE, 2 * option.fontMetrics.height()) + 2 * _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, colours = self._view.lines[index.row()], self._theme.colours
        room = option.rect.adjusted(_PADDING + 2, _PADDING, -2 * _PADDING, -_PADDING)
        count = row.figure
        painter.save()
        paint_backing(painter, option, colours)
        painter.setPen(QColor(colours.text))
        painter.drawText(room, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, count)
        words = room.adjusted(
            _PICTURE + GAP, 0, -option.fontMetrics.horizontalAdvance(count) - GAP, 0
        )
        write_name(painter, words, row.name, row.about, option.font, colours)
        place = QRect(room.x(), room.y(), _PICTURE, _PICTURE)
        paint_picture(painter, place, self._picture(row), colours)
        painter.restore()

    def _picture(self, row: Line) -> QImage:
        side, palette = round(_PICTURE * self._view.devicePixelRatioF()), self._theme.palette
        key = (row.key, side, palette)
        if key not in self._pictures:
            if len(self._pictures) == _MOST_PICTURES:
                self._pictures.clear()
            self._pictures[key] = to_image(thumbnail(row.specimen(), side, side, palette))
        return self._pictures[key]
