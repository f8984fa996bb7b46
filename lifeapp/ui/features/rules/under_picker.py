"""The canvas while the picker lies over it."""

from PySide6.QtCore import QEvent, QObject, QPointF, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from lifeapp.ui.canvas.widget import Canvas

_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class ViewShifter(QObject):
    """Pans the cells out from under the picker, so that the effect of each change is seen."""

    def __init__(self, canvas: Canvas, picker: QWidget) -> None:
        super().__init__(picker)
        self._canvas, self._picker = canvas, picker
        self._shift_view()
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._shift_view)
        canvas.installEventFilter(self)
        picker.installEventFilter(self)
        picker.destroyed.connect(canvas.navigator.uncover)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:  # As when the 3D panel or the letters appear.
            self._soon.start()
        return False

    def _shift_view(self) -> None:
        edge = self._canvas.mapFromGlobal(self._picker.geometry().topRight())
        self._canvas.navigator.cover(edge.x())


class SecondClickFilter(QObject):
    """Keeps from the canvas the rest of a double click whose first half closed the picker."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._first: tuple[QPointF, int] | None = None
        self._canvas = canvas

    def expect(self, first: QMouseEvent) -> None:
        self._first = first.globalPosition(), first.timestamp()
        self._canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Qt sends it as a plain press, as the first half went to another window."""
        if not (self._first and isinstance(event, QMouseEvent) and event.type() in _PRESSES):
            return False
        (place, moment), self._first = self._first, None
        watched.removeEventFilter(self)
        slip = (event.globalPosition() - place).manhattanLength()
        is_soon = event.timestamp() - moment < QApplication.doubleClickInterval()
        return is_soon and slip < QApplication.startDragDistance()
