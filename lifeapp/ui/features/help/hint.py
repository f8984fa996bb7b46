"""Two lines that lead a newcomer to the first generation, and then never return."""

from functools import partial
from itertools import product

from PySide6.QtGui import QPainter

from lifeapp.ui.canvas.caption import Slot
from lifeapp.ui.canvas.widget import Canvas
from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.tab import Tab

_SEEN = "hint/seen"
_DRAW = "Draw with the mouse, or pick a pattern from the library"
#: The first whose keys exist is shown.
_PLAY = ("Press [play] to play, or [forward] for one generation.", "Click the blue button to play.")


def install(context: Context) -> list[Action]:
    if not context.settings.get(_SEEN, False):
        context.tabs.each(partial(_Hints, context, set()))
    return []


class _Hints:
    def __init__(self, context: Context, said: set[str], tab: Tab) -> None:
        """`said` is shared by the tabs."""
        self._context, self._said, self._tab = context, said, tab
        tab.canvas.add_overlay(self)
        tab.session.frame_changed.connect(self._follow)

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        is_empty = not (canvas.session.frame.bounds or canvas.pending_previews or canvas.dragging)
        if is_empty and self._tab.tools.name == "draw" and self._is_new():
            canvas.captions[Slot.MIDDLE] = _DRAW

    def _is_new(self) -> bool:
        return not self._context.settings.get(_SEEN, False)

    def _follow(self) -> None:
        frame, notices = self._tab.session.frame, self._tab.notices
        if not (frame.population and self._is_new()):
            return
        if frame.generation > frame.timeline.start:
            self._context.settings.set(_SEEN, True)
            for tab, text in product(self._context.tabs.all, self._said):
                tab.notices.dismiss(text)
        elif not self._said:
            self._said.add(text := self._context.actions.hints(_PLAY)[0])
            if not self._context.actions.get("tour-next").isEnabled():  # The tour says it itself.
                notices.show(text)
