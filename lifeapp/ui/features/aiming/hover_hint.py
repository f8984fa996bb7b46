"""Tells a newcomer whose pointer rests on a spaceship that it can be aimed."""

from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QPainter

from lifeapp.analysis import LifeObject, has_objects, object_at
from lifeapp.analysis.objects import is_moving
from lifeapp.document.aiming import MAX_POPULATION
from lifeapp.document.document import Document
from lifeapp.document.timeline import Revision
from lifeapp.ui.canvas.widget import Canvas
from lifeapp.ui.common.query import Query, Question
from lifeapp.ui.features.aiming.callout import paint_callout
from lifeapp.ui.settings import Settings
from lifeapp.ui.tab import Tab

_HAS_AIMED = "hint/aimed"
_HOVER_MS = 350
_HOW = {"draw": "Right-click or Shift+click to aim it", "select": "Click to pick it up and aim it"}


class HoverHint(QObject):
    """An overlay. Once a spaceship has been picked up with a click, it never shows again."""

    def __init__(self, settings: Settings, tab: Tab) -> None:
        super().__init__(tab)
        self._settings, self._tab, self._canvas = settings, tab, tab.canvas
        self._found: LifeObject | None = None
        self._found_in: Revision | None = None
        self._query = Query(tab, self._question)
        self._query.answered.connect(self._show)
        self._hover_timer = QTimer(self, singleShot=True, interval=_HOVER_MS)
        self._hover_timer.timeout.connect(self._query.review)
        tab.canvas.pointer_moved.connect(self._hover_timer.start)
        tab.selection.picked_spaceship.connect(lambda: settings.set(_HAS_AIMED, True))
        tab.canvas.add_overlay(self)

    @property
    def ship(self) -> LifeObject | None:
        """The spaceship that the hint is shown for."""
        found, pointer = self._found, self._canvas.pointer
        if not (found and pointer and self._found_in == self._tab.session.frame.revision):
            return None
        is_pointed_at = is_moving(found) and found.bounds.grown(1).holds(*pointer.cell)
        return found if is_pointed_at and self._may_show() else None

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        if ship := self.ship:
            scene, lines = canvas.scene, (ship.label, _HOW[self._tab.tools.name])
            focus = scene.box_of(ship.bounds.grown(1))
            paint_callout(painter, canvas, lines, scene.palette.accent, focus)

    def _may_show(self) -> bool:
        canvas, frame = self._canvas, self._canvas.session.frame
        is_busy = canvas.session.playing or canvas.dragging or self._tab.selection.aim
        return (
            not (is_busy or self._tab.selection.area or canvas.camera.shift)
            and not self._settings.get(_HAS_AIMED, False)
            and self._tab.tools.name in _HOW
            and 0 < frame.population <= MAX_POPULATION
            and has_objects(frame.rule)
        )

    def _question(self) -> Question | None:
        pointer = self._canvas.pointer
        if self._hover_timer.isActive() or not (pointer and self._may_show()):
            return None
        revision = self._tab.session.frame.revision
        return Question(pointer.cell, revision, partial(_object_at, *pointer.cell))

    def _show(self, answer: tuple[Revision, LifeObject | None]) -> None:
        self._found_in, self._found = answer
        self._canvas.update()


def _object_at(x: int, y: int, document: Document) -> tuple[Revision, LifeObject | None]:
    return document.revision, object_at(document.cells, document.rule, x, y, document.generation)
