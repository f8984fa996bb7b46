"""Lines of plain text on the canvas."""

import math
from collections.abc import Iterable
from enum import Enum

from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from lifeapp.ui.canvas.scene import Scene, translucent

_PADDING = QMarginsF(14, 7, 14, 7)
_MARGINS = QMarginsF(26, 26, 26, 26)
_LAYOUT = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
_MIDDLE_SCALE = 1.2
_BETWEEN_KEYS = "  ·  "


class Slot(Enum):
    """A place for one caption, by its share of the way down the view."""

    TOP = 0.0
    MIDDLE = 0.3
    BOTTOM = 1.0


def key_list(keys: Iterable[str]) -> str:
    """A text that wraps only between one key and the next."""
    return _BETWEEN_KEYS.join(key.replace(" ", "\N{NO-BREAK SPACE}") for key in keys)


def paint_plate(painter: QPainter, scene: Scene, box: QRectF, rim: QColor) -> None:
    """The rounded background of a caption or callout."""
    painter.setPen(rim)
    painter.setBrush(QColor(scene.palette.background))
    painter.drawRoundedRect(QRectF(box.toRect()).translated(0.5, 0.5), 8, 8)


def paint_caption(painter: QPainter, scene: Scene, text: str, slot: Slot) -> None:
    """Centred. It wraps if it must."""
    painter.save()
    if slot is Slot.MIDDLE:
        font = painter.font()
        font.setPointSizeF(painter.fontInfo().pointSizeF() * _MIDDLE_SCALE)
        painter.setFont(font)
    room = scene.view - _PADDING - _MARGINS
    lines = (_balanced(line, painter.fontMetrics(), room.width()) for line in text.split("\n"))
    text = "\n".join(lines)
    box = painter.boundingRect(room, _LAYOUT, text)
    box.moveTop(room.top() + (room.height() - box.height()) * slot.value)
    paint_plate(painter, scene, box + _PADDING, translucent(scene.palette.text, 0.45))
    painter.setPen(QColor(scene.palette.text))
    painter.drawText(box, _LAYOUT, text)
    painter.restore()


def _balanced(line: str, metrics: QFontMetrics, width: float) -> str:
    """A list of keys that is too long, in even lines with no dot left hanging."""
    keys = line.split(_BETWEEN_KEYS)
    count = math.ceil(metrics.horizontalAdvance(line) / max(width, 1))
    each = math.ceil(len(keys) / max(count, 1))
    return "\n".join(_BETWEEN_KEYS.join(keys[at : at + each]) for at in range(0, len(keys), each))
