"""Names beside the objects in view, and arrows on those that move."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from lifeapp.analysis import has_objects, objects_in
from lifeapp.analysis.census_rows import rows_of
from lifeapp.analysis.spots import Spots, travelled
from lifeapp.core.errors import LimitError
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.core.raster import Viewport
from lifeapp.core.rect import Rect
from lifeapp.document.document import Document
from lifeapp.ui.canvas.placement import Obstacles, places_around
from lifeapp.ui.canvas.widget import Canvas, OverlayLayer
from lifeapp.ui.common.query import Query, Question
from lifeapp.ui.features.objects.excerpt import excerpt
from lifeapp.ui.features.objects.marks import GAP, paint_arrow, plate
from lifeapp.ui.tab import Tab

#: With cells under two pixels wide, a name would cover many times its object.
_FURTHEST_ZOOM = 1
#: Cells beyond the view that are looked at too, so that the objects at its edge are whole.
_MARGIN = 32
_MOST_CELLS = 20_000
_MOST_LABELS, _MOST_TRIED = 120, 250
_INTERVAL = 0.25


class ObjectLabel(NamedTuple):
    text: str
    spots: Spots
    place: int
    #: The same for the same object from one search to the next.
    identity: object
    is_below: bool = False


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

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        if not (self._found and self.are_possible) or canvas.navigator.shown.zoom < _FURTHEST_ZOOM:
            self.shown, self._arranged_zoom = [], None
            return
        scene = canvas.scene
        if self._arranged_zoom != scene.camera.zoom:
            self._arrange()
        painter.setPen(QPen(QColor(scene.palette.accent), 2, c=Qt.PenCapStyle.RoundCap))
        for label, box in self._boxed(self.shown):
            if label.spots.motion.moves:
                dx, dy = map(float, travelled(scene.shape, label.spots.motion, 1))
                paint_arrow(painter, box, math.atan2(dy, dx))
            picture = self._plate(label)
            painter.drawPixmap(_room(label, box, picture).topLeft().toPoint(), picture)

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

    def _arrange(self) -> None:
        """Labels that have room keep it. A new one must cover no other label and no object."""
        held = {label.identity: label.is_below for label in self.shown}
        view = QRectF(self._canvas.rect())
        seen = [(label, box) for label, box in self._boxed(self._found) if view.intersects(box)]
        objects = Obstacles(box for _, box in seen)
        seen.sort(key=lambda each: each[0].identity not in held)
        taken = Obstacles()
        self.shown, self._arranged_zoom = [], self._canvas.navigator.shown.zoom
        for label, box in seen[:_MOST_TRIED]:
            # Behind a spaceship by choice, to keep clear of its arrow.
            usual = held.get(label.identity, label.spots.motion.displacement[1] < 0)
            for is_below in (usual, not usual):
                placed = label._replace(is_below=is_below)
                room = _room(placed, box, self._plate(label))
                is_held = held.get(label.identity) == is_below
                if taken.allow(room) and (is_held or objects.allow(room)):
                    taken.add(room)
                    self.shown.append(placed)
                    break
            if len(self.shown) == _MOST_LABELS:
                break

    def _boxed(self, labels: list[ObjectLabel]) -> Iterator[tuple[ObjectLabel, QRectF]]:
        """Those near the view, each with the box of its object on the screen."""
        canvas, generation = self._canvas, self._session.frame.generation
        camera = canvas.navigator.shown
        boxes = {
            spots: spots.on_screen(camera, canvas.shape, generation).tolist()
            for spots in {label.spots for label in labels}
        }
        for label in labels:
            x, y, across, down = boxes[label.spots][label.place]
            if max(abs(x) - across, abs(y) - down) < 2 * (camera.width + camera.height):
                yield label, QRectF(x - across, y - down, 2 * across, 2 * down)

    def _plate(self, label: ObjectLabel) -> QPixmap:
        canvas = self._canvas
        return plate(label.text, canvas.font().toString(), canvas.colours, canvas.camera.ratio)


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


def _room(label: ObjectLabel, box: QRectF, picture: QPixmap) -> QRectF:
    side = 0, 1 if label.is_below else -1
    return next(places_around(box, picture.deviceIndependentSize(), [side], [GAP]))
