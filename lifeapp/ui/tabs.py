"""The open tabs, and how a feature follows them."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, SignalInstance

from lifeapp.ui.tab import Tab

T = TypeVar("T")


class Tabs(QObject):
    def __init__(self, first: Tab, parent: QObject) -> None:
        super().__init__(parent)
        self.current = first

    def each(self, make: Callable[[Tab], T]) -> "PerTab[T]":
        """Call `make` for every tab. What it returns lives as long as that tab."""
        parts = PerTab[T](self)
        self.current.parts[parts] = make(self.current)
        return parts

    def follow(self, signal: Callable[[Tab], SignalInstance], slot: Callable[[], object]) -> None:
        """Call `slot` now, and whenever the current tab emits that signal."""
        signal(self.current).connect(lambda *_: slot())
        slot()


class PerTab(Generic[T]):
    def __init__(self, tabs: Tabs) -> None:
        self._tabs = tabs

    def __getitem__(self, tab: Tab) -> T:
        part: T = tab.parts[self]
        return part

    @property
    def current(self) -> T:
        return self[self._tabs.current]

    def call(self, method: Callable[..., object], *arguments: object) -> Callable[[], object]:
        """For an action: calls the method on the part of whichever tab is current by then."""
        return lambda: method(self.current, *arguments)
