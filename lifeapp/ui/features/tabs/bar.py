"""The row of tabs above the canvas. With one tab it is hidden."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QFrame, QMenu, QTabBar, QToolButton

from lifeapp.ui.context import Context
from lifeapp.ui.style.layouts import STRETCH, row
from lifeapp.ui.style.widgets import plain_tooltip
from lifeapp.ui.tab import Tab
from lifeapp.ui.tabs import Tabs

#: The least and the most pixels that a tab takes.
_NARROWEST, _WIDEST = 140, 240
_LINKS = ("link-time", "link-view")


class TabBar(QFrame):
    def __init__(self, context: Context, duplicate: Callable[[Tab], object]) -> None:
        super().__init__()
        self.setObjectName("tab-bar")
        self._context = context
        self._buttons = {id: QToolButton() for id in (*_LINKS, "side-by-side")}
        titles = _Titles(context.tabs, duplicate)
        row(titles, STRETCH, *self._buttons.values(), on=self, margins=(0, 0, 6, 0), spacing=2)
        context.tabs.changed.connect(self._show)
        self.hide()

    def _show(self) -> None:
        tabs = self._context.tabs
        for id, button in self._buttons.items():
            if not button.defaultAction():
                button.setDefaultAction(self._context.actions[id])
                button.setAccessibleName(button.text())
                button.setObjectName(id)
            button.setVisible(id not in _LINKS or len(tabs.shown) > 1)
        self.setVisible(len(tabs.all) > 1)


class _Titles(QTabBar):
    def __init__(self, tabs: Tabs, duplicate: Callable[[Tab], object]) -> None:
        super().__init__(movable=True, tabsClosable=True, expanding=False, drawBase=False)
        self._tabs, self._duplicate = tabs, duplicate
        self.setAccessibleName("Tabs")
        self.setElideMode(Qt.TextElideMode.ElideRight)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setChangeCurrentOnDrag(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)
        self.currentChanged.connect(lambda index: tabs.select(tabs.all[index]))
        self.tabMoved.connect(lambda old, new: tabs.move(tabs.all[old], new))
        self.tabCloseRequested.connect(lambda index: tabs.close_requested.emit(tabs.all[index]))
        tabs.each(lambda tab: tab.session.frame_changed.connect(lambda _: self._name(tab)))
        tabs.changed.connect(self._follow)

    def tabSizeHint(self, index: int) -> QSize:
        hint = super().tabSizeHint(index)
        return QSize(min(max(hint.width(), _NARROWEST), _WIDEST), hint.height())

    def minimumTabSizeHint(self, index: int) -> QSize:
        return QSize(_NARROWEST, super().tabSizeHint(index).height())

    def paintEvent(self, event: QPaintEvent) -> None:
        """A tab whose title has scrolled off the left loses its ×. Qt has no signal for that."""
        for index in range(self.count()):
            if closer := self.tabButton(index, QTabBar.ButtonPosition.RightSide):
                closer.setVisible(self.tabRect(index).center().x() > 0)
        super().paintEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = self.tabAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.MiddleButton and index >= 0:
            self.tabCloseRequested.emit(index)
        else:
            super().mouseReleaseEvent(event)

    def _follow(self) -> None:
        tabs = self._tabs
        with QSignalBlocker(self):
            while self.count() > len(tabs.all):
                self.removeTab(self.count() - 1)
            while self.count() < len(tabs.all):
                index = self.addTab("")
                for side in QTabBar.ButtonPosition:
                    if closer := self.tabButton(index, side):
                        closer.setAccessibleName("Close tab")
            for tab in tabs.all:
                self._name(tab)
            self.setCurrentIndex(tabs.all.index(tabs.current))

    def _name(self, tab: Tab) -> None:
        index, details = self._tabs.all.index(tab), tab.session.frame.details
        # The dot comes first here, where a long title loses its end.
        text = "• " * tab.session.frame.modified + details.title.replace("&", "&&")
        if self.tabText(index) != text:
            self.setTabText(index, text)
        is_preview = tab.is_preview and not tab.session.frame.edited
        note = "\nUntil you edit it, the next library pattern takes its place." * is_preview
        self.setTabToolTip(index, plain_tooltip(f"{details.path or details.title}{note}"))

    def _show_menu(self, point: QPoint) -> None:
        if (index := self.tabAt(point)) < 0:
            return
        tabs, tab, menu = self._tabs, self._tabs.all[index], QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Duplicate", partial(self._duplicate, tab))
        beside = menu.addAction("Show Side by Side", partial(tabs.show_beside, tab))
        beside.setEnabled(tab not in tabs.shown)
        menu.addSeparator()
        menu.addAction("Close", partial(tabs.close_requested.emit, tab))
        menu.popup(self.mapToGlobal(point))
