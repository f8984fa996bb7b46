"""The places in the window: bars, panels and the middle. It knows nothing of what fills them."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QCoreApplication, QEvent, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QToolBar, QWidget

from lifeapp.ui.settings import Settings
from lifeapp.ui.shell.actions import Actions
from lifeapp.ui.shell.docking import Docks, Panel, Side
from lifeapp.ui.shell.menus import fill_bar, fill_menus
from lifeapp.ui.shell.transport_bar import TransportBar
from lifeapp.ui.style.layouts import column

_FIRST_SIZE = QSize(1280, 800)
#: An outcome's button has a fixed size, in which a larger word would be cut off.
_LARGE_TEXT = '* { font-size: 17pt; } QToolButton[role="outcome"] { font-size: 8pt; }'


class _SavedLayout(NamedTuple):
    geometry: QByteArray
    panels: QByteArray
    window_state: Qt.WindowState
    place: QRect
    waiting: list[Panel]


class Workspace(QMainWindow):
    #: The first frame is on the screen, so what it did not need can be done.
    opened = Signal()
    #: The window is certain to close, and its layout has yet to be saved.
    closing = Signal()

    def __init__(self) -> None:
        super().__init__()
        #: Each is asked before the window closes, and may keep it open by returning False.
        self.close_guards: list[Callable[[], bool]] = []
        self._is_painted = False
        self._before_presenting: _SavedLayout | None = None
        self._toolbar = _bar("Toolbar")
        self._transport = _bar("Transport")
        self._transport.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._toolbar_widgets: list[QWidget] = []
        self.addToolBar(self._toolbar)
        self._transport_bar, self._docks = TransportBar(self._transport), Docks(self)
        #: The central widget: the canvas, and the bars and strips around it.
        self.central = QWidget()
        self._middle = column(self._transport_bar, on=self.central, spacing=0)
        self.setCentralWidget(self.central)
        self.statusBar().setSizeGripEnabled(False)

    @property
    def is_presenting(self) -> bool:
        return self._before_presenting is not None

    def set_presenting(self, presenting: bool) -> None:
        """Fill the screen with the middle of the window, in large type, or put everything back."""
        if presenting == self.is_presenting:
            return
        if before := self._before_presenting:
            self._before_presenting = None
            self._show_bars(True)
            # Until the layouts have heard of the smaller type, they demand the larger size.
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            self.setWindowState(before.window_state)
            if not (self.isMaximized() or self.isFullScreen()):
                self.setGeometry(before.place)
            self.restoreState(before.panels)
            for panel in before.waiting:
                panel.is_waiting = True
        else:
            present = self.saveGeometry(), self.saveState(), self.windowState(), self.geometry()
            self._before_presenting = _SavedLayout(*present, self._docks.close_all())
            self._show_bars(False)
            self.setWindowState(self.windowState() | Qt.WindowState.WindowFullScreen)

    def add_panel(
        self, title: str, content: QWidget, side: Side = "right", *, shown: bool = False
    ) -> Panel:
        """`shown` is for the first launch; after that it is as the user left it."""
        panel = Panel(title, content, side)
        self._docks.add(panel, shown)
        return panel

    def add_header(self, content: QWidget) -> None:
        """Above the canvas."""
        self._middle.insertWidget(0, content)

    def add_footer(self, content: QWidget) -> None:
        """Between the canvas and the transport bar."""
        self._middle.insertWidget(self._middle.indexOf(self._transport_bar), content)

    def add_strip(self, content: QWidget, *, first: bool = False) -> None:
        """Under the transport bar, where it displaces no panel. It begins hidden."""
        place = self._middle.indexOf(self._transport_bar) + 1 if first else -1
        self._middle.insertWidget(place, content)
        content.hide()

    def add_status_widget(self, widget: QWidget) -> None:
        """At the right-hand end of the status bar."""
        self.statusBar().addPermanentWidget(widget)

    def add_toolbar_widget(self, widget: QWidget) -> None:
        """In the middle of the toolbar."""
        self._toolbar_widgets.append(widget)

    def add_transport_widget(self, widget: QWidget) -> None:
        """At the right-hand end of the transport bar."""
        self._transport_bar.add(widget)

    def createPopupMenu(self) -> QMenu:
        """Empty: Qt's own would offer to hide the toolbar, with no way to bring it back."""
        return QMenu(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._is_painted:
            self._is_painted = True
            QTimer.singleShot(0, self, self.opened.emit)

    def _show_bars(self, shown: bool) -> None:
        self.central.setStyleSheet("" if shown else _LARGE_TEXT)
        for bar in self.menuBar(), self._toolbar, self._transport_bar, self.statusBar():
            bar.setVisible(shown)

    def _lay_out(self, canvas: QWidget, actions: Actions) -> None:
        self._middle.insertWidget(self._middle.indexOf(self._transport_bar), canvas, 1)
        fill_menus(self.menuBar(), actions)
        fill_bar(self._transport, actions, "transport")
        fill_bar(self._toolbar, actions, "start")
        for widget in (_spacer(), *self._toolbar_widgets, _spacer()):
            self._toolbar.addWidget(widget)
        fill_bar(self._toolbar, actions, "end")

    def _restore_layout(self, settings: Settings) -> None:
        def stored(key: str) -> QByteArray:
            return QByteArray.fromBase64(settings.get(key, "").encode("ascii", "ignore"))

        if not self.restoreGeometry(stored("window/geometry")):
            self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.95))
        self.restoreState(stored("window/panels"))
        self._docks.restore_widths(settings)

    def _save_layout(self, settings: Settings) -> None:
        before = self._before_presenting
        geometry, panels = before[:2] if before else (self.saveGeometry(), self.saveState())
        for key, value in ("geometry", geometry), ("panels", panels):
            settings.set(f"window/{key}", value.toBase64().toStdString())
        self._docks.save_widths(settings)


def _bar(name: str) -> QToolBar:
    bar = QToolBar(name)
    bar.setObjectName(name.lower())
    bar.setAccessibleName(name)
    bar.setMovable(False)
    bar.setIconSize(QSize(20, 20))
    return bar


def _spacer() -> QWidget:
    spacer = QWidget()
    spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    return spacer
