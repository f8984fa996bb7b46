"""A column that is as tall as its widgets, and scrolls only where the screen is too low."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from lifeapp.ui.style.layouts import STRETCH, column

#: Lines of text that the rest of the picker takes up, above and below.
_LINES_AROUND = 12


class FittedScroller(QScrollArea):
    def __init__(self, widgets: Sequence[QWidget]) -> None:
        super().__init__(widgetResizable=True)
        self._content = QWidget()
        column(*widgets, STRETCH, on=self._content, spacing=10)
        self.setWidget(self._content)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def sizeHint(self) -> QSize:
        wanted, screen = self._content.sizeHint(), self.screen().availableSize()
        room = screen.height() - _LINES_AROUND * self.fontMetrics().height()
        if wanted.height() <= room:
            return wanted
        return QSize(wanted.width() + self.verticalScrollBar().sizeHint().width(), room)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Qt has a scroll area filter its widget's events."""
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().eventFilter(watched, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # The arrows belong to the list of names.
