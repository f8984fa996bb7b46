"""A circuit's truth table in a corner of the canvas, with the row of its present inputs marked."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from lifeapp.library.labels import Label
from lifeapp.ui.canvas.caption import paint_plate
from lifeapp.ui.canvas.scene import translucent
from lifeapp.ui.canvas.widget import Canvas

_MARGIN, _PADDING = 10, 6
#: On a narrower canvas it would hide the circuit.
_LEAST_CANVAS = 480


def table_box(canvas: Canvas, labels: Sequence[Label], rows: Mapping[str, str]) -> QRectF | None:
    if not rows or canvas.width() < _LEAST_CANVAS:
        return None
    width = sum(_widths(canvas, labels)) + 2 * _PADDING
    height = (len(rows) + 1) * _pitch(canvas) + 2 * _PADDING
    return QRectF(canvas.width() - _MARGIN - width, _MARGIN, width, height)


def paint_table(
    painter: QPainter, canvas: Canvas, labels: Sequence[Label], rows: Mapping[str, str], inputs: str
) -> None:
    """`rows` has the outputs' bits for each setting of the inputs' bits."""
    if not (box := table_box(canvas, labels, rows)):
        return
    palette, pitch, columns = canvas.colours, _pitch(canvas), _columns(labels)
    painter.setFont(canvas.font())
    paint_plate(painter, canvas.scene, box, translucent(palette.text, 0.45))
    lines = [[label.text for label in columns], *([*given, *made] for given, made in rows.items())]
    for index, (given, texts) in enumerate(zip([None, *rows], lines, strict=True)):
        cell = QRectF(box.left() + _PADDING, box.top() + _PADDING + index * pitch, 0, pitch)
        if given == inputs:
            marked = cell.adjusted(0, 0, box.width() - 2 * _PADDING, 0)
            painter.fillRect(marked, translucent(palette.accent, 0.22))
        for label, text, width in zip(columns, texts, _widths(canvas, labels), strict=True):
            cell = QRectF(cell.right(), cell.top(), width, pitch)
            painter.setPen(QColor(palette.warning if label.probe else palette.live))
            painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, text)


def _columns(labels: Sequence[Label]) -> list[Label]:
    return [each for each in labels if each.switch] + [each for each in labels if each.probe]


def _widths(canvas: Canvas, labels: Sequence[Label]) -> list[float]:
    metrics = QFontMetricsF(canvas.font())
    return [metrics.horizontalAdvance(label.text) + 2 * _PADDING for label in _columns(labels)]


def _pitch(canvas: Canvas) -> float:
    return QFontMetricsF(canvas.font()).height() + 2
