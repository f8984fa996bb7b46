"""The strip under the canvas in which a state is chosen for drawing."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QToolButton

from lifeapp.rules.marked import has_envelope
from lifeapp.ui.context import Context
from lifeapp.ui.features.states.state_list import StateList
from lifeapp.ui.style.layouts import row

_ACTIONS = ("clear-envelope", "tool-dropper", "tool-fill")


class StatePalette(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._states = context, StateList(context)
        self.setObjectName("state-palette")
        line = row((self._states, 1), 6, on=self, margins=(8, 4, 10, 4), spacing=2)
        self._buttons = {name: _button(context.actions.get(name)) for name in _ACTIONS}
        for button in self._buttons.values():
            line.addWidget(button, 0, Qt.AlignmentFlag.AlignTop)
        context.theme.changed.connect(self.follow)
        context.actions.keys_changed.connect(self._states.refill)

    def follow(self) -> None:
        """Show the current tab's rule and pen."""
        has_choice = self._context.frame.rule.states > 2
        if has_choice:
            self._states.follow()
            self._buttons["clear-envelope"].setVisible(has_envelope(self._context.frame.rule))
        self.setVisible(has_choice)


def _button(action: QAction) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setAccessibleName(action.text())
    button.setIconSize(QSize(20, 20))
    button.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    return button
