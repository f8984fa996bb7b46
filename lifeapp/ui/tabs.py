"""The open tabs, and how a feature follows them."""

import gc
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal, SignalInstance

from lifeapp.document.document import Document
from lifeapp.ui.tab import Tab

T = TypeVar("T")

#: Milliseconds after which a closed tab's threads no longer refer to it.
_COLLECT_MS = 2000
#: A closed tab with more cells and bytes of undo than this is worth a slow collection.
_LARGE = 4_000_000


class Tabs(QObject):
    """There is always a tab. One is shown, or two side by side, and one of those is current."""

    #: `all`, `shown` or `current` has changed.
    changed = Signal()
    #: With a tab, at the last moment at which its session takes commands.
    removing = Signal(object)
    #: With a tab that the user wants closed. Whoever can ask about its work removes it.
    close_requested = Signal(object)
    #: With the DocumentState of a pattern that another has taken the place of.
    replaced = Signal(object)

    def __init__(self, first: Tab, parent: QObject) -> None:
        super().__init__(parent)
        self.all, self.shown, self.current = [first], [first], first
        #: The tabs in the order in which they were last current, the latest last.
        self._recent = [first]
        self._makers: list[Callable[[Tab], None]] = []

    def add(
        self, document: Document | None = None, *, select: bool = True, at: int | None = None
    ) -> Tab:
        """A tab, blank unless it is given a document, and at the end unless a place is given."""
        tab = Tab(document or Document(interactive=True), self)
        self.all.insert(len(self.all) if at is None else at, tab)
        self._recent.insert(0, tab)
        for make in self._makers:
            make(tab)
        self.select(tab if select else self.current)
        return tab

    def select(self, tab: Tab) -> None:
        """Unless it is already shown, it takes the place of the current one."""
        if tab not in self.shown:
            self.shown[self.shown.index(self.current)] = tab
        self.current = tab
        self._recent.remove(tab)
        self._recent.append(tab)
        for each in self.all:
            each.set_shown(each in self.shown)
        self.changed.emit()

    def show_beside(self, tab: Tab | None) -> None:
        """Show it next to the current one. With None, that is shown alone."""
        self.shown = [each for each in self.all if each in (self.current, tab)]
        for each in self.shown if tab else ():
            each.is_preview = False  # It is wanted for comparing, and so must not be replaced.
        self.select(self.current)

    def previous(self) -> Tab | None:
        """The tab that was current before."""
        return self._recent[-2] if len(self._recent) > 1 else None

    def move(self, tab: Tab, place: int) -> None:
        self.all.remove(tab)
        self.all.insert(max(place, 0), tab)
        self.shown.sort(key=self.all.index)
        self.changed.emit()

    def remove(self, tab: Tab) -> None:
        """It asks nothing."""
        if tab not in self.all:
            return
        if len(self.all) == 1:
            self.add(select=False)
        tab.tools.release()
        self.removing.emit(tab)
        self.all.remove(tab)
        self._recent.remove(tab)
        self.shown = [each for each in self.shown if each is not tab] or [self._recent[-1]]
        self.select(self.shown[0] if tab is self.current else self.current)
        tab.close(wait=False)
        tab.parts.clear()
        tab.canvas.deleteLater()
        tab.deleteLater()
        frame = tab.session.frame
        is_large = frame.history_size + frame.population > _LARGE
        QTimer.singleShot(_COLLECT_MS, self, partial(_collect_garbage, is_large))

    def each(self, make: Callable[[Tab], T]) -> "PerTab[T]":
        """Call `make` for every tab, now and later. What it returns lives as long as that tab."""
        parts = PerTab[T](self)

        def store(tab: Tab) -> None:
            tab.parts[parts] = make(tab)

        self._makers.append(store)
        for tab in self.all:
            store(tab)
        return parts

    def follow(self, signal: Callable[[Tab], SignalInstance], slot: Callable[[], object]) -> None:
        """Call `slot` now, whenever the current tab emits that signal, and when tabs change."""
        self.each(lambda tab: signal(tab).connect(lambda *_: tab is self.current and slot()))
        self.changed.connect(lambda: slot())
        slot()


def _collect_garbage(with_frozen: bool) -> None:
    """A tab has reference cycles. Finding those that `gc.freeze` hid at the start costs 0.1 s."""
    if with_frozen := with_frozen and gc.get_freeze_count() > 0:
        gc.unfreeze()
    gc.collect()
    if with_frozen:
        gc.freeze()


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
