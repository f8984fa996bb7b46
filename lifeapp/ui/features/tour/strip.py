"""The tour's words and buttons. They lie under the canvas, so they hide none of it."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QPushButton, QToolButton

from lifeapp.ui.common.glossary import explain_terms
from lifeapp.ui.context import Context
from lifeapp.ui.features.tour.stops import STOPS
from lifeapp.ui.style.layouts import column, row
from lifeapp.ui.style.widgets import label


class Strip(QFrame):
    #: With 1 for the next stop, or -1.
    moved = Signal(int)
    closed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._actions = context.actions
        self.setObjectName("transport-bar")
        self.setAccessibleName("Tour")
        self._title, self._place = label(role="title"), label(role="muted")
        self._title.setObjectName("tour-title")
        self._text, self._task = explain_terms(label(wrap=True)), label(role="task", wrap=True)
        self._back, self._next = QPushButton("Back"), QPushButton("Next")
        self._next.setDefault(True)
        self._close = QToolButton()
        for button, name, action_id in [
            (self._back, "Previous stop", "tour-back"),
            (self._next, "Next stop", "tour-next"),
            (self._close, "End the tour", "tour-end"),
        ]:
            button.setAccessibleName(name)
            context.actions.keep_tooltip(button, name, action_id)
        self._back.clicked.connect(lambda: self.moved.emit(-1))
        self._next.clicked.connect(lambda: self.moved.emit(1))
        self._close.clicked.connect(self.closed)
        self._arrange()
        context.theme.keep_icon(self._close, "ph.x", "muted")

    def show_stop(self, index: int) -> None:
        stop = STOPS[index]
        self._title.setText(stop.title)
        self._place.setText(f"{index + 1} of {len(STOPS)}")
        self._text.setText(stop.text)
        key = self._actions.key_of(stop.button)
        how = "Click the marked button" + f", or press {key}," * bool(key)
        self._task.setText(f"{how} {stop.task}")
        self._back.setEnabled(index > 0)
        self._next.setText("Finish" if stop is STOPS[-1] else "Next")

    def sizeHint(self) -> QSize:
        return QSize(600, 7 * self.fontMetrics().lineSpacing() + 14)

    def _arrange(self) -> None:
        for button in self._back, self._next:
            button.setMinimumWidth(self.fontMetrics().horizontalAdvance("Finish") + 36)
        self._text.setAlignment(Qt.AlignmentFlag.AlignTop)
        top = row((self._title, 1), self._place, self._close)
        bottom = row((self._task, 1), self._back, self._next)
        column(top, (self._text, 1), bottom, on=self, margins=(16, 8, 12, 10), spacing=4)
