"""Holds an ObjectsPanel for each tab that has been looked at, over buttons that they share."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QSize
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from lifeapp.analysis.census_rows import Row
from lifeapp.ui.common.object_menu import add_object_rows
from lifeapp.ui.common.synthesis import show_synthesis
from lifeapp.ui.context import Context
from lifeapp.ui.style.layouts import column, row
from lifeapp.ui.style.widgets import button, popup_menu
from lifeapp.ui.tab import Tab

if TYPE_CHECKING:
    from lifeapp.ui.features.objects.panel import ObjectsPanel


class ObjectsDock(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.panels: dict[Tab, ObjectsPanel] = {}
        labels = button("Labels", checkable=True)
        tip = "Follow the chosen spaceship, or the nearest"
        follow = button("Follow", checkable=True)
        context.actions.keep_tooltip(labels, "Name the objects in view", "label-objects")
        context.actions.keep_tooltip(follow, tip, "follow")
        context.actions.bind(labels, "label-objects")
        context.actions.bind(follow, "follow")
        self._make = button("How do I make this?", tip="Open gliders that collide to make it")
        self._make.clicked.connect(self._show_synthesis)
        self._make.hide()
        buttons = column(self._make, row((labels, 1), (follow, 1)), margins=(8, 0, 8, 8), spacing=6)
        self._column = column(buttons, on=self, spacing=6)
        context.tabs.changed.connect(self._show_current)
        context.tabs.removing.connect(self._drop)

    def sizeHint(self) -> QSize:
        return QSize(270, 400)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_current()

    def _show_current(self) -> None:
        current = self._context.tab
        if self.isVisible() and current not in self.panels:
            # The start need not wait for it.
            from lifeapp.ui.features.objects.panel import ObjectsPanel

            self.panels[current] = ObjectsPanel(current, self._context.theme)
            self.panels[current].list.menu_requested.connect(self._show_menu)
            self.panels[current].census_changed.connect(self._offer_synthesis)
            self._column.insertWidget(0, self.panels[current], 1)
        for tab, panel in sorted(self.panels.items(), key=lambda each: each[0] is current):
            panel.setVisible(tab is current)
        self._offer_synthesis()

    @property
    def _chosen(self) -> Row | None:
        panel = self.panels.get(self._context.tab)
        return panel.list.chosen if panel else None

    def _offer_synthesis(self) -> None:
        self._make.setVisible(self._chosen is not None)

    def _show_synthesis(self) -> None:
        if self._chosen:
            show_synthesis(self._context, self._chosen.specimen())

    def _show_menu(self, chosen: Row, point: QPoint) -> None:
        """It is for the first of the row's objects."""
        thing, menu = replace(chosen.specimen(), name=chosen.name), popup_menu(self)
        is_present = chosen.generation == self._context.frame.generation
        on_canvas = thing.cells if is_present else None
        add_object_rows(self._context, menu, thing, on_canvas, moves=chosen.moves)
        menu.popup(point)

    def _drop(self, tab: Tab) -> None:
        if panel := self.panels.pop(tab, None):
            panel.hide()
            panel.deleteLater()
