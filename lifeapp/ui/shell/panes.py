"""The middle of the window: the canvas of one tab, or of two side by side."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from lifeapp.core.numbers import readable
from lifeapp.ui.style.layouts import column, row
from lifeapp.ui.style.widgets import label, set_role
from lifeapp.ui.tab import Tab
from lifeapp.ui.tabs import Tabs


class Panes(QFrame):
    def __init__(self, tabs: Tabs) -> None:
        super().__init__()
        self.setObjectName("panes")
        self._tabs, self._row = tabs, row(on=self, spacing=1)
        self._focused = tabs.current
        self._panes = tabs.each(lambda tab: _Pane(tabs, tab, self))
        tabs.removing.connect(self._drop)
        tabs.changed.connect(self._arrange)
        self._arrange()

    def focus_canvas(self) -> None:
        self._tabs.current.canvas.setFocus()

    def _drop(self, tab: Tab) -> None:
        self._panes[tab].hide()
        self._panes[tab].deleteLater()

    def _arrange(self) -> None:
        tabs = self._tabs
        for tab in tabs.all:
            if tab not in tabs.shown:
                self._panes[tab].hide()
        for place, tab in enumerate(tabs.shown):
            if self._row.indexOf(self._panes[tab]) != place:
                self._row.insertWidget(place, self._panes[tab], 1)
            self._panes[tab].show_heading()
            self._panes[tab].show()
        self._row.activate()
        if self._focused is not tabs.current:
            self._focused = tabs.current
            self.focus_canvas()


class _Pane(QWidget):
    """Side by side, a heading names the tab, and a click makes it current without drawing."""

    def __init__(self, tabs: Tabs, tab: Tab, parent: QWidget) -> None:
        super().__init__(parent)
        self._tabs, self._tab, self._heading = tabs, tab, label()
        self._heading.setObjectName("pane-heading")
        self._heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        column(self._heading, (tab.canvas, 1), on=self, spacing=0)
        self.hide()
        tab.session.frame_changed.connect(self.show_heading)
        for widget in (self._heading, tab.canvas):
            widget.installEventFilter(self)

    def show_heading(self) -> None:
        is_beside = len(self._tabs.shown) > 1
        self._heading.setVisible(is_beside)
        if is_beside:
            frame = self._tab.session.frame
            title, generation = frame.details.title, readable(frame.generation)
            self._heading.setText(f"{title}   at generation {generation}")
            set_role(self._heading, "current" if self._tab is self._tabs.current else "")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_current = self._tab is self._tabs.current
        if is_current or not (isinstance(event, QMouseEvent) and event.isBeginEvent()):
            return False
        self._tabs.select(self._tab)
        return event.button() == Qt.MouseButton.LeftButton and not self._tab.tools.stamp.floating
