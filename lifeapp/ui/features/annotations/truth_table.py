"""A circuit's truth table in a corner of the canvas, with the row of its present inputs marked."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from lifeapp.core.labels import Label
from lifeapp.ui.canvas.caption import paint_plate
from lifeapp.ui.canvas.scene import Scene, translucent

_MARGIN, _PADDING = 10, 6
#: On a narrower canvas it would hide the circuit.
_LEAST_CANVAS = 480


def table_box(
    scene: Scene, font: QFont, labels: Sequence[Label], rows: Mapping[str, str]
) -> QRectF | None:
    if not rows or scene.camera.width < _LEAST_CANVAS:
        return None
    width = sum(_widths(font, labels)) + 2 * _PADDING
    height = (len(rows) + 1) * _pitch(font) + 2 * _PADDING
    return QRectF(scene.camera.width - _MARGIN - width, _MARGIN, width, height)


def paint_table(
    painter: QPainter, scene: Scene, labels: Sequence[Label], rows: Mapping[str, str], inputs: str
) -> None:
    """`rows` has the outputs' bits for each setting of the inputs' bits."""
    font = painter.font()
    if not (box := table_box(scene, font, labels, rows)):
        return
    palette, pitch, columns = scene.palette, _pitch(font), _columns(labels)
    paint_plate(painter, scene, box, translucent(palette.text, 0.45))
    lines = [[label.text for label in columns], *([*given, *made] for given, made in rows.items())]
    for index, (given, texts) in enumerate(zip([None, *rows], lines, strict=True)):
        cell = QRectF(box.left() + _PADDING, box.top() + _PADDING + index * pitch, 0, pitch)
        if given == inputs:
            marked = cell.adjusted(0, 0, box.width() - 2 * _PADDING, 0)
            painter.fillRect(marked, translucent(palette.accent, 0.22))
        for label, text, width in zip(columns, texts, _widths(font, labels), strict=True):
            cell = QRectF(cell.right(), cell.top(), width, pitch)
            painter.setPen(QColor(palette.warning if label.probe else palette.live))
            painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, text)


def _columns(labels: Sequence[Label]) -> list[Label]:
    return [each for each in labels if each.switch] + [each for each in labels if each.probe]


def _widths(font: QFont, labels: Sequence[Label]) -> list[float]:
    metrics = QFontMetricsF(font)
    return [metrics.horizontalAdvance(label.text) + 2 * _PADDING for label in _columns(labels)]


def _pitch(font: QFont) -> float:
    return QFontMetricsF(font).height() + 2
