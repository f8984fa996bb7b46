"""The row under the canvas: the transport bar, and the controls beside it."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy, QSpacerItem, QWidget

from lifeapp.ui.style.layouts import row

#: In pixels. It leaves room for a panel on each side, on a screen 1,024 pixels wide.
_MAX_MINIMUM_WIDTH = 560
_MARGIN, _GAP = 10, 10


class TransportBar(QFrame):
    """The controls go to a second line rather than widen the window."""

    def __init__(self, transport: QWidget) -> None:
        super().__init__()
        self.setObjectName("transport-bar")
        self._transport, self._controls = transport, row(margins=(8, 0, 0, 0), spacing=_GAP)
        self._spacer = QSpacerItem(0, 0, QSizePolicy.Policy.Expanding)
        self._controls.addSpacerItem(self._spacer)
        self._lines = row(on=self, margins=(_MARGIN, 4, _MARGIN, 4), spacing=2)
        self._lines.addWidget(transport, 0, Qt.AlignmentFlag.AlignLeft)
        self._lines.addLayout(self._controls, 1)

    def add(self, control: QWidget) -> None:
        self._controls.addWidget(control)

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self._one_line(), _MAX_MINIMUM_WIDTH), super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            fits, direction = self._one_line() <= self.width(), QBoxLayout.Direction
            policy = QSizePolicy.Policy
            self._spacer.changeSize(0, 0, policy.Expanding if fits else policy.Fixed)
            self._lines.setDirection(direction.LeftToRight if fits else direction.TopToBottom)
        return super().event(event)

    def _one_line(self) -> int:
        parts = self._transport.sizeHint().width() + self._controls.minimumSize().width()
        return parts + self._lines.spacing() + 2 * _MARGIN
