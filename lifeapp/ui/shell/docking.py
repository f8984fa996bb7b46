"""The panels around the canvas: which of them show, and how wide they are."""

from functools import partial
from typing import Literal

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from lifeapp.ui.settings import Settings
from lifeapp.ui.shell.actions import Action

Side = Literal["left", "right", "bottom"]

_AREAS = {
    "left": Qt.DockWidgetArea.LeftDockWidgetArea,
    "right": Qt.DockWidgetArea.RightDockWidgetArea,
    "bottom": Qt.DockWidgetArea.BottomDockWidgetArea,
}
_WIDEST = 10_000


class Panel(QDockWidget):
    """Opens with the size hint of its content. `visibilityChanged` says when it is looked at."""

    def __init__(self, title: str, content: QWidget, side: Side) -> None:
        super().__init__(title)
        self.side, self._content = side, content
        #: `returns`: it reopens when the panel that took its place closes.
        #: `is_waiting`: such a panel has its place now.
        self.returns = self.is_waiting = False
        #: The width that the user dragged it to, or 0.
        self.dragged_width = 0
        self.setObjectName(title.lower())
        self.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        self.setTitleBarWidget(QWidget())
        self.setWidget(content)
        content.setAccessibleName(title)

    @property
    def wanted_width(self) -> int:
        return self.dragged_width or self._content.sizeHint().width()

    def set_open(self, is_open: bool) -> None:
        self.is_waiting = False
        self.setVisible(is_open)

    def action(self, icon: str, *keys: str, bar: Literal["start", "end"] = "end") -> Action:
        """The row that shows and hides it."""
        return Action(
            f"show-{self.objectName()}",
            self.windowTitle(),
            lambda: self.set_open(self.isHidden()),
            menu="View",
            group=0 if bar == "start" else 80,
            keys=keys,
            icon=icon,
            bar=bar,
            checked=lambda: not self.isHidden(),
        )


class Docks(QObject):
    """A side shows one panel at a time. One that was squeezed grows back when it can."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._panels: list[Panel] = []
        self._widths_at_press: dict[Panel, int] = {}
        self._resize_later = QTimer(self, singleShot=True, interval=0)
        self._resize_later.timeout.connect(self._apply_widths)
        window.setCorner(Qt.Corner.BottomLeftCorner, _AREAS["left"])
        window.setCorner(Qt.Corner.BottomRightCorner, _AREAS["right"])
        window.installEventFilter(self)

    def add(self, panel: Panel, shown: bool) -> None:
        self._panels.append(panel)
        self._window.addDockWidget(_AREAS[panel.side], panel)
        panel.setVisible(shown)
        panel.visibilityChanged.connect(partial(self._show_one_per_side, panel))

    def close_all(self) -> list[Panel]:
        """Returns those that were waiting for their place, and now wait no more."""
        waiting = [panel for panel in self._panels if panel.is_waiting]
        for panel in (*waiting, *self._panels):
            panel.set_open(False)
        return waiting

    def restore_widths(self, settings: Settings) -> None:
        for panel in self._panels:
            panel.dragged_width = min(max(0, settings.get(_width_key(panel), 0)), _WIDEST)

    def save_widths(self, settings: Settings) -> None:
        for panel in self._panels:
            if panel.dragged_width:
                settings.set(_width_key(panel), panel.dragged_width)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The window itself gets the mouse while a divider is dragged."""
        if event.type() == QEvent.Type.MouseButtonPress:
            self._widths_at_press = {panel: panel.width() for panel in self._at_the_sides()}
        elif event.type() == QEvent.Type.MouseButtonRelease:
            for panel, width in self._widths_at_press.items():
                if panel.width() != width:
                    panel.dragged_width = panel.width()
            self._widths_at_press = {}
        elif event.type() == QEvent.Type.Resize:
            self._resize_later.start()
        return False

    def _at_the_sides(self) -> list[Panel]:
        return [panel for panel in self._panels if panel.side != "bottom" and panel.isVisible()]

    def _show_one_per_side(self, panel: Panel, visible: bool) -> None:
        others = [each for each in self._panels if each.side == panel.side and each is not panel]
        if visible:
            for other in others:
                if not other.isHidden():
                    other.is_waiting = other.returns
                    other.hide()
        elif all(each.isHidden() for each in (panel, *others)):
            for other in others:
                if other.is_waiting:
                    other.set_open(True)
        self._resize_later.start()

    def _apply_widths(self) -> None:
        panels = self._at_the_sides()
        widths = [panel.wanted_width for panel in panels]
        self._window.resizeDocks(panels, widths, Qt.Orientation.Horizontal)


def _width_key(panel: Panel) -> str:
    return f"widths/{panel.objectName()}"
