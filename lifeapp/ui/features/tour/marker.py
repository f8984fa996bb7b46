"""A ring and an arrowhead that show which button the tour means."""

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from lifeapp.ui.style.theme import Theme

_ROOM, _ARROW = 3, 18
_SHIFTS = (QEvent.Type.Resize, QEvent.Type.LayoutRequest)


class Marker(QWidget):
    """It lies over the widget that holds the buttons, and lets clicks through."""

    def __init__(self, holder: QWidget, theme: Theme) -> None:
        super().__init__(holder)
        self._holder, self._theme, self._action_id = holder, theme, ""
        self.setObjectName("tour-marker")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        # The buttons have their places only once the layouts have run.
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._place)
        self.hide()
        holder.installEventFilter(self)

    def point_at(self, action_id: str) -> None:
        """With "", at nothing."""
        self._action_id = action_id
        self._later.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _SHIFTS and self._action_id:
            self._later.start()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        colour, middle = QColor(self._theme.palette.warning), self.width() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour, 2.5))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(2, _ARROW + 2, -2, -2), 10, 10)
            painter.setBrush(colour)
            corners = (middle - 8, 3), (middle + 8, 3), (middle, _ARROW - 4)
            painter.drawPolygon([QPointF(*corner) for corner in corners])

    def _place(self) -> None:
        named = self._holder.findChildren(QAbstractButton, self._action_id)
        button = next((each for each in named if self._action_id and each.isVisible()), None)
        if button:
            box = QRect(button.mapTo(self._holder, QPoint()), button.size())
            self.setGeometry(box.adjusted(-_ROOM, -_ROOM - _ARROW, _ROOM, _ROOM))
            self.raise_()
        self.setVisible(button is not None)
