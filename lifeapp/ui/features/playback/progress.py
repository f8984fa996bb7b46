"""A card over the canvas that shows how far a long step or a background task has come."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QPushButton

from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.style.layouts import row
from lifeapp.ui.style.widgets import label
from lifeapp.ui.tab import Tab

#: Milliseconds between updates, and so before the card appears: quick work shows nothing.
_INTERVAL = 150
_STEPS = 1000


def install(context: Context) -> list[Action]:
    context.tabs.each(partial(_ProgressCard, context))
    return []


class _ProgressCard(QFrame):
    def __init__(self, context: Context, tab: Tab) -> None:
        super().__init__(tab.canvas)
        self._context, self._tab = context, tab
        self.setObjectName("notice")
        self.setAccessibleName("Progress")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.hide()
        self._label, self._bar = label(), QProgressBar(textVisible=False)
        self._bar.setFixedWidth(140)
        cancel = QPushButton("Cancel")
        context.actions.keep_tooltip(cancel, "Cancel", "stop")
        cancel.clicked.connect(lambda: context.tabs.select(tab))
        cancel.clicked.connect(lambda: context.actions["stop"].trigger())
        row(self._label, self._bar, cancel, on=self, margins=(14, 6, 6, 6), spacing=12)
        self._timer = QTimer(self, interval=_INTERVAL)
        self._timer.timeout.connect(self._show_progress)
        for signal in (tab.session.frame_changed, tab.session.slow_work_changed):
            signal.connect(self._follow)
        for signal in (tab.tasks.changed, context.tasks.changed, context.tabs.changed):
            signal.connect(self._follow)

    def _work(self) -> tuple[str, float] | None:
        shared = self._context.tasks.shown if self._tab is self._context.tab else []
        if slow := self._tab.session.slow_work:
            return slow, 0
        if tasks := shared or self._tab.tasks.shown:
            return tasks[-1].label or "", tasks[-1].fraction
        fraction = self._tab.session.frame.progress
        return None if fraction is None else ("Computing", fraction)

    def _follow(self, *_: object) -> None:
        if self._work() is None:
            self._timer.stop()
            self.hide()
        elif not self._timer.isActive():
            self._timer.start()

    def _show_progress(self) -> None:
        if work := self._work():
            text, fraction = work
            done = round(fraction * _STEPS)
            self._label.setText(
                self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, 240)
            )
            # Without a range, the bar shows only that something is going on.
            self._bar.setRange(0, _STEPS if done else 0)
            self._bar.setValue(done)
            self.adjustSize()
            self.move((self._tab.canvas.width() - self.width()) // 2, 16)
            self.show()
