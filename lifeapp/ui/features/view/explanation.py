"""Marks on the cells that are about to change, and the reason for the one under the pointer."""

from functools import partial

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QPainter

from lifeapp.core.cells import Cell
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.core.rule import Rule
from lifeapp.document.frame import Picture
from lifeapp.document.next_step import can_be_marked, step_after
from lifeapp.engines.engine import Engine
from lifeapp.rules.state_kinds import StateKind, state_kind
from lifeapp.ui.canvas.caption import Slot
from lifeapp.ui.canvas.exported_marks import MarkPainter
from lifeapp.ui.canvas.scene import Scene
from lifeapp.ui.canvas.widget import Canvas
from lifeapp.ui.features.view.neighbour_counts import SMALLEST_COUNTED, NeighbourCounts, has_counts

_LEGEND = "● will be born     ✕ will die     Point at a cell for the reason."
_LEGEND_OF_STATES = "● the next state     ✕ will be empty     Point at a cell for the reason."
_HOVER_MS = 600


class Explanation:
    """The cell that the pointer last rested on stays explained while it is away at a menu."""

    def __init__(self, canvas: Canvas) -> None:
        self.shown = self.counts_shown = False
        #: The sentence last painted, and its place.
        self.said: tuple[str, QRectF] | None = None
        self._canvas, self._counts = canvas, NeighbourCounts()
        self._rested_on: Cell | None = None
        self._hover_timer = QTimer(canvas, singleShot=True, interval=_HOVER_MS)
        self._hover_timer.timeout.connect(self._remember)
        canvas.pointer_moved.connect(self._hover_timer.start)
        canvas.session.loaded.connect(self._forget)
        canvas.add_overlay(self)

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        self.said = None
        if not self.shown:
            self._forget()
            return
        from lifeapp.ui.features.view.changes import Changes  # The start need not wait for it.

        frame, scene = canvas.session.frame, canvas.scene
        picture, step = frame.picture, frame.next_step
        is_counting = self.counts_shown and has_counts(frame.rule)
        counted, changes = is_counting and _has_room_for_counts(scene), None
        if picture and step:
            changes = Changes(scene, frame.rule, frame.generation, frame.bounds, picture, step)
        if not (changes and changes.paint_marks(painter, counted)):
            canvas.captions[Slot.TOP] = "Zoom in to see what each cell will do."
            return
        if counted:
            self._counts.paint(painter, scene, changes.step.cells, frame.rule, canvas.z)
        if (cell := self._cell) and not canvas.dragging:
            self.said = changes.paint_reason(painter, cell)
        if is_counting and not counted:
            canvas.captions[Slot.TOP] = "Zoom in to see the counts."
        elif changes.step.next_pixels is None:
            canvas.captions[Slot.TOP] = "The next step is too slow to mark. Point at a cell for it."
        elif not (canvas.pointer or self.said):
            is_distinct = state_kind(frame.rule) is StateKind.DISTINCT
            canvas.captions[Slot.TOP] = _LEGEND_OF_STATES if is_distinct else _LEGEND

    def mark_painter(self) -> MarkPainter | None:
        rule = self._canvas.session.frame.rule
        return partial(_paint_exported, rule, self.counts_shown, self._cell) if self.shown else None

    @property
    def _cell(self) -> Cell | None:
        pointer, z = self._canvas.pointer, self._canvas.z
        if pointer:
            return *pointer.cell, z
        return self._rested_on if self._rested_on and self._rested_on[2] == z else None

    def _remember(self) -> None:
        if self.shown:
            self._rested_on = self._cell

    def _forget(self) -> None:
        self._rested_on = None


def _has_room_for_counts(scene: Scene) -> bool:
    return scene.camera.span * SMALLEST_COUNTED <= 1


def _paint_exported(
    rule: Rule,
    with_counts: bool,
    cell: Cell | None,
    painter: QPainter,
    scene: Scene,
    engine: Engine,
    _: Progress,
) -> None:
    from lifeapp.ui.features.view.changes import Changes

    viewport = scene.shape.viewport(scene.camera)
    if not can_be_marked(viewport):
        return
    present = Pattern(engine.cells(), rule, engine.generation)
    step = step_after(present, viewport, engine.memory_budget)
    picture = Picture(viewport, engine.raster(viewport))
    changes = Changes(scene, rule, engine.generation, engine.bounds, picture, step)
    counted = with_counts and has_counts(rule) and _has_room_for_counts(scene)
    if changes.paint_marks(painter, counted):
        if counted:
            NeighbourCounts().paint(painter, scene, step.cells, rule, 0)
        if cell:
            changes.paint_reason(painter, cell)
