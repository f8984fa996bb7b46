"""A stand-in for a widget that the window's start need not wait for."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from lifeapp.ui.style.layouts import column


class Deferred(QWidget):
    """It makes its content when it is first shown."""

    def __init__(self, make: Callable[[], QWidget], size: QSize) -> None:
        super().__init__()
        self._make, self._size, self._column = make, size, column(on=self)

    def sizeHint(self) -> QSize:
        return self._size

    def showEvent(self, event: QShowEvent) -> None:
        if not self._column.count():
            self._column.addWidget(content := self._make())
            content.show()
