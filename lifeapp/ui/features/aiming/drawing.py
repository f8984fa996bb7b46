"""Paths, the place of contact, and the outcome's ghost and name."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from lifeapp.analysis import LifeObject
from lifeapp.analysis.objects import is_moving
from lifeapp.analysis.outcome import Prospect
from lifeapp.core.numbers import readable
from lifeapp.core.rect import Rect
from lifeapp.render.palette import tint
from lifeapp.ui.canvas.ghost import Ghost
from lifeapp.ui.canvas.scene import Scene, arrowhead, translucent
from lifeapp.ui.canvas.widget import Canvas
from lifeapp.ui.features.aiming.callout import paint_callout
from lifeapp.ui.features.aiming.forecaster import Forecast, Shot

if TYPE_CHECKING:
    from lifeapp.analysis.circuits.paths import Path

_DOT_SPACING = 40
_SMALLEST_RING = 9
_ARROWHEAD = 7
_BADGE = 8
#: A path ends where its spaceship was last seen whole, so it is drawn this many generations on.
_LAST_STEP = 8
#: In pixels: a path has an arrowhead half way, but no further than this from its start.
_ARROW_AFTER, _SHORTEST_WITH_ARROW = 90, 30
#: The length in pixels of the arrow on a spaceship that the collision makes.
_DEPARTURE = 44


def paint_future(
    painter: QPainter,
    canvas: Canvas,
    shot: Shot,
    forecast: Forecast | None,
    ghost: Ghost,
    covered: list[QRectF],
) -> None:
    """The generation on the screen must be that of the shot, or later but before contact."""
    scene, generation = canvas.scene, canvas.session.frame.generation
    ships, contact, outcome = forecast.prospect if forecast else Prospect()
    palette, age = scene.palette, generation - shot.rest.generation
    held = shot.held.after(age) if is_moving(shot.held) else shot.held
    taken = [scene.box_of(each.bounds) for each in (held, *(s.after(age) for s in ships))] + covered
    report, paths = (outcome.report, outcome.paths) if outcome else (None, None)
    painter.save()
    if paths is not None:
        taken += _paint_paths(painter, scene, paths)
    if report:
        taken += [scene.box_of(part) for part in report.parts]
        for part in report.destroyed:
            _paint_cross(painter, scene, part if part == held.bounds else part.grown(1))
    for ship in filter(is_moving, (*ships, shot.held) if paths is None else ()):
        colour = palette.accent if ship is shot.held else palette.text
        meets = contact and _is_at(ship, contact.generation - shot.rest.generation, contact.place)
        remaining = contact.generation - generation if contact and meets else None
        path = _paint_path(painter, scene, ship.after(age), remaining, colour)
        if path and (meets or ship is shot.held):
            taken += _dots(path)
    if forecast and outcome:
        # It fades once the shot is under way, so that the approach can be watched through it.
        ghost.paint(painter, tint(palette.warning, 0.2 if age else 0.5))
        view = canvas.visible_cells()
        for ship in filter(is_moving, outcome.products):
            if view.intersection(ship.bounds):
                _paint_departure(painter, scene, ship)
    if forecast and outcome and report:
        colour = (
            palette.warning
            if report.destroyed
            else palette.accent
            if report.works
            else palette.text
        )
        focus = taken[0]
        if contact and any(shot.held.heading):
            focus = _paint_ring(painter, scene, contact.place, colour)
        details = [line for line in report.detail.split("; ") if line]
        told = [outcome.name, *details] if shot.rest.cells or not details else details
        paint_callout(painter, canvas, told, colour, focus, taken, forecast.ghost)
    elif forecast and contact:
        focus = _paint_ring(painter, scene, contact.place, palette.warning)
        lines = (
            outcome.name if outcome else "working it out…",
            f"contact at generation {readable(contact.generation)}",
        )
        paint_callout(painter, canvas, lines, palette.warning, focus, taken, forecast.ghost)
    elif outcome and shot.rest.cells:
        paint_callout(painter, canvas, (outcome.name,), palette.text, taken[0], taken)
    painter.restore()


def _is_at(ship: LifeObject, age: int, place: Rect) -> bool:
    return ship.after(age - 1).bounds.grown(1).intersection(place) is not None


def _course(scene: Scene, ship: LifeObject) -> QLineF:
    """From its middle, as far as it goes in a generation. The middle does not wobble."""
    assert ship.orbit
    left, top, right, bottom = ship.orbit.box
    x, y = map(float, scene.shape.centre(0, 0))
    across, down = (
        QPointF(float(place[0]) - x, float(place[1]) - y) * 2**scene.camera.zoom
        for place in (scene.shape.centre(1, 0), scene.shape.centre(0, 1))
    )
    start = scene.point_of(ship.x, ship.y) + (across * (left + right) + down * (top + bottom)) / 2
    vx, vy = ship.orbit.velocity
    return QLineF(start, start + across * vx + down * vy)


def path_dots(scene: Scene, paths: Iterable[Path]) -> list[QRectF]:
    lines = (_visible_part(scene, path.ship, path.length) for path in paths)
    return [dot for line in lines if line for dot in _dots(line)]


def _paint_paths(painter: QPainter, scene: Scene, paths: Sequence[Path]) -> list[QRectF]:
    colour = scene.palette.accent
    for path in paths:
        length = None if path.length is None else path.length + _LAST_STEP
        line = _paint_path(painter, scene, path.ship, length, colour)
        if line and line.length() > _SHORTEST_WITH_ARROW:
            tip = line.pointAt(min(0.5, _ARROW_AFTER / line.length()))
            _paint_arrowhead(painter, QLineF(line.p1(), tip), QColor(colour))
    return path_dots(scene, paths)


def _paint_path(
    painter: QPainter, scene: Scene, ship: LifeObject, generations: int | None, colour: str
) -> QLineF | None:
    """For that many generations, or for ever. Returns the part that was drawn."""
    if path := _visible_part(scene, ship, generations):
        pen = QPen(translucent(colour, 0.8), 1.5)
        pen.setDashPattern([4, 4])
        painter.setPen(pen)
        painter.drawLine(path)
    return path


def _visible_part(scene: Scene, ship: LifeObject, generations: int | None) -> QLineF | None:
    course, camera = _course(scene, ship), scene.camera
    if not course.length():
        return None
    # Qt works out every dash, so the line is cut down to the part that can be seen.
    ahead = course.unitVector()
    to_middle = QPointF(camera.width, camera.height) / 2 - course.p1()
    nearest = QPointF.dotProduct(to_middle, ahead.p2() - ahead.p1())
    radius = math.hypot(camera.width, camera.height) / 2
    end = math.inf if generations is None else generations * course.length()
    first, last = max(0.0, nearest - radius), min(end, nearest + radius)
    return QLineF(ahead.pointAt(first), ahead.pointAt(last)) if first < last else None


def _dots(path: QLineF) -> list[QRectF]:
    """Close enough together that a label cannot lie across the path between them."""
    steps = math.ceil(path.length() / _DOT_SPACING) or 1
    return [QRectF(path.pointAt(step / steps), QSizeF(1, 1)) for step in range(steps + 1)]


def _paint_departure(painter: QPainter, scene: Scene, ship: LifeObject) -> None:
    course, colour = _course(scene, ship), QColor(scene.palette.warning)
    if not course.length():
        return
    course.setLength(_DEPARTURE + scene.box_of(ship.bounds).width() / 2)
    painter.setPen(QPen(colour, 1.5))
    painter.drawLine(course)
    _paint_arrowhead(painter, course, colour)


def _paint_arrowhead(painter: QPainter, line: QLineF, colour: QColor) -> None:
    painter.setPen(QPen(colour, 1.5))
    painter.setBrush(colour)
    painter.drawPolygon(arrowhead(line, _ARROWHEAD, 30))


def _paint_cross(painter: QPainter, scene: Scene, area: Rect) -> None:
    """A frame round a part that is lost, with a cross at its corner."""
    palette = scene.palette
    scene.outline(painter, area, palette.warning, width=1.5)
    corner = scene.box_of(area).topRight()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(palette.warning))
    painter.drawEllipse(corner, _BADGE, _BADGE)
    painter.setPen(QPen(QColor(palette.background), 1.6))
    for arm in (QPointF(_BADGE, _BADGE) * 0.4, QPointF(_BADGE, -_BADGE) * 0.4):
        painter.drawLine(corner - arm, corner + arm)


def _paint_ring(painter: QPainter, scene: Scene, place: Rect, colour: str) -> QRectF:
    box = scene.box_of(place)
    radius = max(_SMALLEST_RING, math.hypot(box.width(), box.height()) / 2 + 2)
    painter.setPen(QPen(QColor(colour), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(box.center(), radius, radius)
    return QRectF(box.center(), box.center()) + QMarginsF(radius, radius, radius, radius)
