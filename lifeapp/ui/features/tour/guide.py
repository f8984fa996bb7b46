"""Opens each stop of the tour, in a tab of the tour's own."""

import math
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Signal

from lifeapp.document.speeds import nearest_speed
from lifeapp.ui.common.tab_choice import open_in_tab
from lifeapp.ui.context import Context
from lifeapp.ui.features.tour.stops import STOPS, Stop
from lifeapp.ui.tab import Tab

#: Pixels to a cell, as a zoom.
_CLOSEST = math.log2(72)


class Guide(QObject):
    """A stop that the user edits keeps its tab, and the tour goes on in another."""

    #: `index` or `is_in_front` may have changed.
    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        #: Of the present stop, or None while there is no tour.
        self.index: int | None = None
        self._context = context
        self._tab: Tab | None = None
        context.tabs.removing.connect(lambda tab: self.end() if tab is self._tab else None)
        context.tabs.changed.connect(self.changed)

    @property
    def is_in_front(self) -> bool:
        return self._tab is self._context.tab

    def start(self) -> None:
        self._visit(0)

    def move(self, stops: int) -> None:
        if self.index is None or self.index + stops < 0:
            return
        if self.index + stops < len(STOPS):
            self._visit(self.index + stops)
        else:
            self.end()

    def end(self) -> None:
        tab, self._tab, self.index = self._tab, None, None
        self.changed.emit()
        if tab:
            tab.session.after(partial(self._remove_if_unused, tab))

    def _visit(self, index: int) -> None:
        stop, self.index = STOPS[index], index
        pattern, library_id = stop.pattern(), stop.entry.id if stop.entry else None
        self._tab = open_in_tab(
            self._context,
            lambda document: document.load(pattern, library_id=library_id),
            partial(self._present, stop),
            into=self._tab,
        )
        self._tab.is_temporary = True
        self.changed.emit()

    def _present(self, stop: Stop, tab: Tab) -> None:
        tab.is_temporary = True
        if self.index is None:
            tab.session.after(partial(self._remove_if_unused, tab))
            return
        self._tab, canvas = tab, tab.canvas
        self.changed.emit()
        tab.tools.choose("draw")
        if stop.room and (bounds := tab.session.frame.bounds):
            # The strip must have taken its share of the height first.
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            box = canvas.shape.box(bounds.grown(stop.room))
            canvas.navigator.steer(canvas.camera.fitted(box, share=1, closest=_CLOSEST))
        if stop.speed:
            tab.session.set_speed(nearest_speed(stop.speed))
        for action in map(self._context.actions.get, ("neighbour-counts", "explain")):
            if tab is self._context.tab and action.isChecked() != stop.explained:
                action.trigger()

    def _remove_if_unused(self, tab: Tab) -> None:
        if tab.is_temporary and tab is not self._tab and not tab.session.frame.edited:
            self._context.tabs.remove(tab)
