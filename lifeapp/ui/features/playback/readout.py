"""One figure in the status bar."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QAbstractButton

_PADDING = 10
_GAP = 6


class Readout(QAbstractButton):
    """A quiet name and its value. It grows but seldom shrinks, so its neighbours keep still."""

    def __init__(self, name: str, usual: str) -> None:
        super().__init__()
        self.value = ""
        self._name = name
        self._usual_width = self._value_width = self._width_of(usual)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_value(self, value: str) -> None:
        """Without a value, the name is not shown either."""
        if value != self.value:
            self.value = value
            width = max(self._usual_width, self._width_of(value))
            if not width <= self._value_width < 1.5 * width:
                self._value_width = width
                self.updateGeometry()
            self.setAccessibleDescription(value)
            self.update()

    def sizeHint(self) -> QSize:
        width = self._width_of(self._name) + _GAP + self._value_width + 2 * _PADDING + 2
        return QSize(width, self.fontMetrics().height() + 6)

    def minimumSizeHint(self) -> QSize:
        return QSize(2 * _PADDING, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.value:
            return
        room = self.rect().adjusted(_PADDING, 0, -_PADDING, 0)
        name_width = self._width_of(self._name) + _GAP
        with QPainter(self) as painter:
            if name_width + self._width_of(self.value) <= room.width():
                painter.setPen(self.palette().color(QPalette.ColorRole.PlaceholderText))
                painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, self._name)
                room.adjust(name_width, 0, 0, 0)
            painter.setPen(self.palette().color(QPalette.ColorRole.WindowText))
            value = self.fontMetrics().elidedText(
                self.value, Qt.TextElideMode.ElideRight, room.width() + 1
            )
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, value)

    def _width_of(self, text: str) -> int:
        return self.fontMetrics().horizontalAdvance(text)
