"""Names beside the objects in view, and arrows on those that move."""

from functools import partial

from PySide6.QtGui import QPainter

from lifeapp.analysis import has_objects, objects_in
from lifeapp.analysis.census_rows import rows_of
from lifeapp.analysis.excerpts import cells_in
from lifeapp.analysis.marks import obstacles_named
from lifeapp.core.errors import LimitError
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.core.raster import Viewport
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.document.document import Document
from lifeapp.engines.engine import Engine
from lifeapp.ui.canvas.exported_marks import MarkPainter
from lifeapp.ui.canvas.scene import Scene
from lifeapp.ui.canvas.widget import Canvas, OverlayLayer
from lifeapp.ui.common.excerpt import excerpt
from lifeapp.ui.common.query import Query, Question
from lifeapp.ui.features.objects.label_layout import LabelLayout, ObjectLabel
from lifeapp.ui.tab import Tab

#: With cells under two pixels wide, a name would cover many times its object.
_FURTHEST_ZOOM = 1
#: Cells beyond the view that are looked at too, so that the objects at its edge are whole.
_MARGIN = 32
_MOST_CELLS = 20_000
_INTERVAL = 0.25


class ObjectLabels:
    """Between one search for objects and the next, each label moves as its object would."""

    def __init__(self, tab: Tab) -> None:
        self._session, self._canvas = tab.session, tab.canvas
        self.enabled = False
        #: The labels for which there is room.
        self.shown: list[ObjectLabel] = []
        self._found: list[ObjectLabel] = []
        self._seen: set[object] = set()
        self._arranged_zoom: float | None = None
        self._query = Query(tab, self._question, _INTERVAL)
        self._query.answered.connect(self._take)
        self._query.failed.connect(self._refuse)
        self._refusal = ""
        tab.canvas.view_changed.connect(self._query.review)
        tab.session.loaded.connect(self._restart)
        tab.canvas.add_overlay(self, OverlayLayer.BACKGROUND)

    @property
    def are_possible(self) -> bool:
        return has_objects(self._session.frame.rule)

    def toggle(self) -> None:
        self.enabled = not self.enabled
        self._restart()
        if self.enabled and self._canvas.camera.zoom < _FURTHEST_ZOOM:
            self._canvas.flash("Zoom in to see the labels")
        elif self.enabled:
            era = self._session.frame.revision.era
            if obstacles := obstacles_named(Pattern(era.cells, era.rule)):
                self._canvas.flash(f"Objects too near {obstacles} get no label")

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        if not (self._found and self.are_possible) or canvas.navigator.shown.zoom < _FURTHEST_ZOOM:
            self.shown, self._arranged_zoom = [], None
            return
        layout = LabelLayout(canvas.scene, canvas.font(), self._session.frame.generation)
        if self._arranged_zoom != layout.scene.camera.zoom:
            self._arranged_zoom = layout.scene.camera.zoom
            self.shown = layout.arrange(self._found, self.shown)
        layout.paint(painter, self.shown)

    def mark_painter(self) -> MarkPainter | None:
        return partial(_paint_exported, self._session.frame.rule) if self.shown else None

    def _restart(self) -> None:
        self._found, self._seen, self._refusal = [], set(), ""
        self._query.forget()
        self._canvas.update()

    def _question(self) -> Question | None:
        if not (self.enabled and self.are_possible) or self._canvas.camera.zoom < _FURTHEST_ZOOM:
            return None
        frame, area = self._session.frame, self._canvas.visible_cells()
        fetch = partial(_around, self._canvas, area, frame.generation)
        return Question(frame.revision.era, (frame.generation, area), fetch, _labels_in)

    def _take(self, found: list[ObjectLabel]) -> None:
        # In play, what was not there at the last search is likely to be gone by the next.
        steady = [label for label in found if label.identity in self._seen]
        self._found = steady if self._session.playing else found
        self._seen = {label.identity for label in found}
        self._arranged_zoom, self._refusal = None, ""
        self._canvas.update()

    def _refuse(self, reason: str) -> None:
        if reason != self._refusal:
            self._canvas.flash(reason)
        self._found, self._refusal = [], reason
        self._canvas.update()


def _paint_exported(
    rule: Rule, painter: QPainter, scene: Scene, engine: Engine, progress: Progress
) -> None:
    if scene.camera.device_zoom < _FURTHEST_ZOOM:
        return
    view = scene.shape.cells_in(scene.camera.box)
    cells = Pattern(cells_in(view.grown(_MARGIN), engine), rule, engine.generation)
    if cells.population <= _MOST_CELLS:
        layout = LabelLayout(scene, painter.font(), engine.generation)
        layout.paint(painter, layout.arrange(_labels_in((cells, view), progress), []))


def _around(
    canvas: Canvas, view: Rect, generation: int, document: Document
) -> tuple[Pattern, Rect]:
    if velocity := canvas.session.follow_velocity:
        view = velocity.viewport_after(Viewport(*view), document.generation - generation).cells
    return excerpt(view.grown(_MARGIN), document), view


def _labels_in(fetched: tuple[Pattern, Rect], progress: Progress) -> list[ObjectLabel]:
    """Spaceships first, then groups, then the rarest."""
    pattern, view = fetched
    if pattern.population > _MOST_CELLS:
        raise LimitError("Too many cells to label: zoom in")
    found = objects_in(pattern.cells, pattern.rule, pattern.generation, progress)
    whole = [each for each in found if each.bounds.intersection(view.grown(_MARGIN // 2))]
    rows = rows_of(whole, pattern.rule, pattern.generation, progress, members=False)
    return [
        ObjectLabel(row.name, spots, place, (row.key, identity))
        for row in sorted(
            rows, key=lambda row: (not row.moves, -len(row.things[0]), len(row.things))
        )
        for spots in row.spots
        for place, identity in enumerate(spots.identities())
    ]
