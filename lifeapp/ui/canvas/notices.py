"""Sentences that float over the bottom of the canvas for a while, and ask for no answer."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from lifeapp.ui.canvas.widget import Canvas
from lifeapp.ui.style.layouts import row
from lifeapp.ui.style.widgets import AnswerButton, label

_MOST_SHOWN = 3
_MARGIN = 16
_WIDEST = 560
_LONGEST = 600


class Notices(QObject):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._cards: list[_NoticeCard] = []
        canvas.installEventFilter(self)

    @property
    def texts(self) -> list[str]:
        return [card.text for card in self._cards]

    def show(self, text: str, failed: bool = False, offer: AnswerButton | None = None) -> None:
        """An offer becomes a button."""
        self.dismiss(text)
        if len(self._cards) == _MOST_SHOWN:
            self._dismiss(self._cards[0])
        card = _NoticeCard(self._canvas, text, failed, offer, self._dismiss)
        self._cards.append(card)
        self._arrange()
        card.show()
        QAccessible.updateAccessibility(QAccessibleEvent(card, QAccessible.Event.Alert))

    def show_failure(self, reason: str) -> None:
        self.show(reason, failed=True)

    def dismiss(self, text: str) -> None:
        for card in [card for card in self._cards if card.text == text]:
            self._dismiss(card)

    def clear(self) -> None:
        for card in self._cards[:]:
            self._dismiss(card)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._arrange()
        return False

    def _dismiss(self, card: "_NoticeCard") -> None:
        if card in self._cards:
            self._cards.remove(card)
            card.hide()
            card.deleteLater()
            self._arrange()

    def _arrange(self) -> None:
        room = self._canvas.rect().adjusted(self._canvas.navigator.covered, 0, 0, 0)
        bottom = room.height() - _MARGIN
        for card in reversed(self._cards):
            width = min(card.natural_width, _WIDEST, room.width() - 2 * _MARGIN)
            height = card.heightForWidth(width)
            card.setGeometry(
                room.left() + (room.width() - width) // 2, bottom - height, width, height
            )
            bottom -= height + _MARGIN // 2


class _NoticeCard(QFrame):
    """A click dismisses it; the pointer resting on it keeps it."""

    def __init__(
        self,
        canvas: QWidget,
        text: str,
        failed: bool,
        offer: AnswerButton | None,
        dismiss: Callable[["_NoticeCard"], None],
    ) -> None:
        super().__init__(canvas)
        self.text, self._dismiss = text, dismiss
        shown = text if len(text) <= _LONGEST else text[:_LONGEST] + "…"
        self.setObjectName("notice")
        self.setProperty("failed", failed)
        self.setAccessibleName(shown)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        sentence = label(shown)
        line = row((sentence, 1), on=self, margins=(14, 9, 14, 9), spacing=12)
        if offer:
            button = QPushButton(offer[0])
            button.clicked.connect(lambda: dismiss(self))
            button.clicked.connect(lambda: offer[1]())
            line.addWidget(button)
        self.ensurePolished()
        self.natural_width = self.sizeHint().width() + 2
        sentence.setWordWrap(True)
        timer = QTimer(self, interval=(8000 if failed or offer else 2500) + 45 * len(shown))
        timer.timeout.connect(self._expire)
        timer.start()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dismiss(self)

    def _expire(self) -> None:
        if not self.underMouse():
            self._dismiss(self)
