"""Holds an ObjectsPanel for each tab that has been looked at, over buttons that they share."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from lifeapp.ui.context import Context
from lifeapp.ui.features.objects.panel import ObjectsPanel
from lifeapp.ui.style.layouts import column, row
from lifeapp.ui.style.widgets import button
from lifeapp.ui.tab import Tab


class ObjectsDock(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self.panels = context, dict[Tab, ObjectsPanel]()
        labels = button("Labels", checkable=True)
        tip = "Follow the chosen spaceship, or the nearest"
        follow = button("Follow", checkable=True)
        context.actions.keep_tooltip(labels, "Name the objects in view", "label-objects")
        context.actions.keep_tooltip(follow, tip, "follow")
        context.actions.bind(labels, "label-objects")
        context.actions.bind(follow, "follow")
        self._column = column(
            row((labels, 1), (follow, 1), margins=(8, 0, 8, 8)), on=self, spacing=6
        )
        context.tabs.changed.connect(self._show_current)
        context.tabs.removing.connect(self._drop)

    def sizeHint(self) -> QSize:
        return QSize(270, 400)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_current()

    def _show_current(self) -> None:
        current = self._context.tab
        if self.isVisible() and current not in self.panels:
            self.panels[current] = ObjectsPanel(current, self._context.theme)
            self._column.insertWidget(0, self.panels[current], 1)
        for tab, panel in sorted(self.panels.items(), key=lambda each: each[0] is current):
            panel.setVisible(tab is current)

    def _drop(self, tab: Tab) -> None:
        if panel := self.panels.pop(tab, None):
            panel.hide()
            panel.deleteLater()
