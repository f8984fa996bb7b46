"""A label's looks: a plate on a leader line, with a switch for an input or a lamp for an output."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from lifeapp.core.labels import Label
from lifeapp.render.palette import Palette
from lifeapp.ui.canvas.scene import translucent
from lifeapp.ui.features.annotations.layout import Placed

#: In pixels: beside the text, and around a switch or a lamp.
_PADDING, _INSET = 10, 4
#: A switch's width, in heights.
_SWITCH_LENGTH = 1.8
_DOT_RADIUS = 2.5
_CENTRED = Qt.AlignmentFlag.AlignCenter


def plate_size(label: Label, font: QFont) -> QSizeF:
    metrics = QFontMetricsF(_font(label, font))
    lines = label.text.split("\n")
    height = round(metrics.height() * len(lines)) + (14 if label.has_value else 6)
    width = max(map(metrics.horizontalAdvance, lines)) + 2 * _PADDING
    if label.has_value:
        width += _gauge(label, QRectF(0, 0, 0, height)).width() + _INSET
    return QSizeF(round(width), height)


def paint_pointer(painter: QPainter, palette: Palette, placed: Placed, value: bool) -> None:
    """The frame around the cells, or a dot on a single one, and the line to the plate."""
    label, target, plate = placed
    colour = _colour(label, palette, value)
    painter.setPen(QPen(translucent(colour, 0.8), 1.2))
    end = _nearest(target, plate.center())
    if label.is_point or max(target.width(), target.height()) < 2 * _DOT_RADIUS:
        end = target.center()
        painter.setBrush(QColor(colour))
        painter.drawEllipse(end, _DOT_RADIUS, _DOT_RADIUS)
    else:
        painter.setBrush(translucent(colour, 0.14 if value else 0.04))
        painter.drawRoundedRect(target, 2, 2)
    painter.drawLine(end, _nearest(plate.adjusted(9, 9, -9, -9), end))


def paint_plate(
    painter: QPainter,
    palette: Palette,
    font: QFont,
    placed: Placed,
    value: bool | None,
    hovered: bool,
) -> None:
    """A value of None is one that is not known yet."""
    label, _, plate = placed
    colour = _colour(label, palette, value)
    radius = plate.height() / 2 if label.has_value else 6
    painter.setPen(QPen(translucent(colour, 0.8), 2 if hovered else 1))
    painter.setBrush(QColor(palette.background))
    painter.drawRoundedRect(plate.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
    painter.setFont(_font(label, font))
    room = QRectF(plate)
    if label.has_value:
        gauge = _gauge(label, plate)
        room.setRight(gauge.left())
        _paint_gauge(painter, palette, gauge, colour, value)
    painter.setPen(QColor(palette.live))
    painter.drawText(room, _CENTRED, label.text)


def _paint_gauge(
    painter: QPainter, palette: Palette, gauge: QRectF, colour: str, value: bool | None
) -> None:
    """An input's switch, or an output's lamp, which is the switch's knob alone."""
    size = gauge.height()
    knob = QRectF(gauge.right() - size if value else gauge.left(), gauge.top(), size, size)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(translucent(colour if value else palette.text, 0.3))
    painter.drawRoundedRect(gauge, size / 2, size / 2)
    painter.setBrush(QColor(colour if value else palette.text))
    painter.drawEllipse(knob)
    painter.setPen(QColor(palette.background))
    painter.drawText(knob, _CENTRED, "…" if value is None else str(int(value)))


def _gauge(label: Label, plate: QRectF) -> QRectF:
    height = plate.height() - 2 * _INSET
    width = height * (_SWITCH_LENGTH if label.switch else 1)
    return QRectF(plate.right() - _INSET - width, plate.top() + _INSET, width, height)


def _colour(label: Label, palette: Palette, value: bool | None) -> str:
    if label.probe:
        return palette.warning if value else palette.text
    return palette.accent


def _font(label: Label, base: QFont) -> QFont:
    font = QFont(base)
    font.setBold(label.has_value)
    return font


def _nearest(box: QRectF, point: QPointF) -> QPointF:
    x = min(max(point.x(), box.left()), box.right())
    return QPointF(x, min(max(point.y(), box.top()), box.bottom()))
