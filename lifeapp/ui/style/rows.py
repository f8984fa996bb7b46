"""Painting the rows of a list of patterns."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter, QPainterPath
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from lifeapp.ui.style.theme import Colours

_RADIUS = 7

#: Between a row's picture and its words, and between those and its figure.
GAP = 10


def to_image(pixels: NDArray[np.uint8]) -> QImage:
    """From RGBA, indexed [y, x, channel]."""
    height, width, _ = pixels.shape
    return QImage(pixels.tobytes(), width, height, QImage.Format.Format_RGBA8888).copy()


def set_up_list(view: QListWidget, name: str, rows: QStyledItemDelegate, step: int) -> None:
    view.setAccessibleName(name)
    view.setProperty("role", "flat")
    view.setItemDelegate(rows)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
    view.verticalScrollBar().setSingleStep(step)


def smaller(font: QFont) -> QFont:
    small = QFont(font)
    small.setPointSizeF(0.92 * font.pointSizeF())
    return small


def paint_backing(painter: QPainter, option: QStyleOptionViewItem, colours: Colours) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if option.state & QStyle.StateFlag.State_Selected:
        painter.fillPath(_rounded(option.rect), QColor(colours.chosen))
    elif option.state & QStyle.StateFlag.State_MouseOver:
        painter.fillPath(_rounded(option.rect), QColor(colours.hover))
    if option.state & QStyle.StateFlag.State_HasFocus:
        painter.strokePath(_rounded(option.rect.adjusted(1, 1, -1, -1)), QColor(colours.accent))


def write_name(
    painter: QPainter, room: QRect, name: str, about: str, font: QFont, colours: Colours
) -> None:
    """The name above the middle, and a quieter line below."""
    half, align = room.height() // 2 + 1, Qt.AlignmentFlag
    write_line(painter, room.adjusted(0, 0, 0, -half), name, font, colours.text, align.AlignBottom)
    lower = room.adjusted(0, half, 0, 0)
    write_line(painter, lower, about, smaller(font), colours.muted, align.AlignTop)


def paint_picture(painter: QPainter, place: QRect, image: QImage | None, colours: Colours) -> None:
    """It leaves the painter clipped to the picture."""
    outline = _rounded(place)
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    if image:
        painter.drawImage(place, image)
    else:
        painter.fillRect(place, QColor(colours.field))
    painter.setPen(QColor(colours.line))
    painter.drawPath(outline)


def write_line(
    painter: QPainter, room: QRect, text: str, font: QFont, colour: str, place: Qt.AlignmentFlag
) -> None:
    line = " ".join(text[:200].split())
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(
        room, place, QFontMetrics(font).elidedText(line, Qt.TextElideMode.ElideRight, room.width())
    )


def _rounded(rect: QRect) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(rect, _RADIUS, _RADIUS)
    return path
