"""Who gets the keyboard: the canvas, unless the user is typing or moving about by keyboard."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from lifeapp.ui.canvas.widget import Canvas
from lifeapp.ui.style.widgets import application

_COMMAND_MODIFIERS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


class FocusKeeper(QObject):
    """Away from the canvas, plain keys belong to the widget in focus, and Esc leads back."""

    def __init__(self, window: QWidget, focus_canvas: Callable[[], None]) -> None:
        super().__init__(window)
        self._window, self._focus_canvas = window, focus_canvas
        # A button that loses focus while it is down forgets the click, and a list or combo box
        # gets its release on another widget. So look until the mouse has let go.
        self._after_click = QTimer(self, interval=5)
        self._after_click.timeout.connect(self._return_if_released)
        application().focusChanged.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self._after_click.start()
        if not isinstance(event, QKeyEvent) or not _is_plain(event):
            return False
        if event.type() != QEvent.Type.ShortcutOverride:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self._focus_canvas()
            return False
        event.accept()
        return True

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and not isinstance(new, Canvas) and new.window() is self._window:
            new.installEventFilter(self)
            if QApplication.mouseButtons():
                self._after_click.start()

    def _return_if_released(self) -> None:
        if QApplication.mouseButtons() or QApplication.activePopupWidget():
            return
        self._after_click.stop()
        focused = self._window.focusWidget()
        if not (focused and _takes_text(focused)):
            self._focus_canvas()


def _is_plain(event: QKeyEvent) -> bool:
    function_key = Qt.Key.Key_F1 <= event.key() <= Qt.Key.Key_F35
    return not function_key and not event.modifiers() & _COMMAND_MODIFIERS


def _takes_text(widget: QWidget) -> bool:
    fields = ("QLineEdit", "QAbstractSpinBox", "QPlainTextEdit", "QTextEdit")
    return any(map(widget.inherits, fields)) and not widget.property("readOnly")
