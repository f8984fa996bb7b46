"""Puts each stop on the canvas, and at the end gives back what was there."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from lifeapp.document.document import Document
from lifeapp.document.speeds import Speed, nearest_speed
from lifeapp.formats import Reading
from lifeapp.render.camera import Camera
from lifeapp.ui.common.opening import show_reading
from lifeapp.ui.context import Context
from lifeapp.ui.features.tour.stops import STOPS, Stop


class _Habits(NamedTuple):
    """What the tour changes besides the document."""

    document: object
    camera: Camera
    speed: Speed
    tool: str
    explained: bool


class Guide(QObject):
    #: `index` is another.
    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        #: Of the present stop, or None while there is no tour.
        self.index: int | None = None
        self._context = context
        #: The identities of the patterns that the tour opened. Only the document's thread uses it.
        self._staged: set[object] = set()

    def start(self) -> None:
        context = self._context
        self._before = _Habits(
            context.frame.details.identity,
            context.tab.canvas.camera,
            context.tab.session.speed,
            context.tab.tools.chosen,
            context.actions.get("explain").isChecked(),
        )
        self._visit(0)

    def move(self, stops: int) -> None:
        if self.index is None or self.index + stops < 0:
            return
        if self.index + stops < len(STOPS):
            self._visit(self.index + stops)
        else:
            self.end()

    def end(self) -> None:
        if self.index is None:
            return
        self.index = None
        self.changed.emit()
        self._explain(self._before.explained)
        self._context.tab.session.stop()
        self._context.tab.session.submit(self._undo_stops, self._restore_habits)

    def _visit(self, index: int) -> None:
        self.index = index
        self.changed.emit()
        self._stage(STOPS[index])

    def _stage(self, stop: Stop) -> None:
        context = self._context
        self._context.tab.tools.choose("draw")
        show_reading(context, Reading(stop.pattern()), None, stop.entry.id if stop.entry else None)
        context.tab.session.submit(
            lambda document: self._staged.add(document.details.identity), partial(self._frame, stop)
        )
        self._explain(stop.explained)

    def _frame(self, stop: Stop, _: None) -> None:
        session, canvas = self._context.tab.session, self._context.tab.canvas
        if stop.room and (bounds := session.frame.bounds):
            canvas.navigator.set_keep_fitting(False)
            canvas.navigator.fit(canvas.shape.box(bounds.grown(stop.room)), glide=False)
        if stop.speed:
            session.set_speed(nearest_speed(stop.speed))

    def _explain(self, wanted: bool) -> None:
        if self._context.actions.get("explain").isChecked() != wanted:
            self._context.actions.get("explain").trigger()

    def _undo_stops(self, document: Document) -> bool:
        """Back to the last pattern that the user opened, with its own history of edits."""
        on_tour = document.details.identity in self._staged
        while document.details.identity in self._staged:
            document.undo()
        return on_tour

    def _restore_habits(self, returned: bool) -> None:
        if not returned or self.index is not None:
            return
        session, canvas, before = self._context.tab.session, self._context.tab.canvas, self._before
        session.loaded.emit()
        if session.frame.details.identity is before.document:
            was = before.camera
            canvas.navigator.steer(replace(canvas.camera, x=was.x, y=was.y, zoom=was.zoom))
            session.set_speed(before.speed)
            self._context.tab.tools.choose(before.tool)
