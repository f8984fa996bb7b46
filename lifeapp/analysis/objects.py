"""The objects of one generation."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lifeapp.analysis.budget import Clock
from lifeapp.analysis.codes import apgcode_of, name_of
from lifeapp.analysis.marks import base_rule, live_cells, obstacles_in
from lifeapp.analysis.obstacles import clearance, is_near
from lifeapp.analysis.orbit import Orbit, orbit_of
from lifeapp.analysis.pieces import Piece, points_in, points_of
from lifeapp.analysis.separation import USUAL_EFFORT, Separator
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.edges import Surface
from lifeapp.core.motion import Kind, Motion
from lifeapp.core.progress import Progress, unwatched
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.engines.evolution import Tick
from lifeapp.engines.light.board import Points, bitmap_of
from lifeapp.engines.light.logic import logic_of

#: The widest and tallest thing that is taken as one object.
MAX_SIDE = 256


@dataclass(frozen=True, eq=False)
class LifeObject:
    """Cells that belong together, and what they do when left alone."""

    #: The top left corner of the object's bounds.
    x: int
    y: int
    #: A row (x, y) for each cell, from that corner, in reading order.
    shape: Points
    orbit: Orbit | None

    @cached_property
    def bitmap(self) -> Bitmap:
        return bitmap_of(self.shape, self.x, self.y)

    @cached_property
    def bounds(self) -> Rect:
        return Rect(self.x, self.y, *(self.shape.max(axis=0) + 1).tolist())

    @property
    def population(self) -> int:
        return len(self.shape)

    @property
    def motion(self) -> Motion | None:
        return self.orbit.motion if self.orbit else None

    @property
    def kind(self) -> Kind:
        return self.motion.kind if self.motion else Kind.ACTIVE

    @property
    def period(self) -> int | None:
        return self.orbit.period if self.orbit else None

    @property
    def displacement(self) -> tuple[int, int] | None:
        return (self.orbit.dx, self.orbit.dy) if self.orbit else None

    @property
    def heading(self) -> tuple[int, int]:
        """The displacement of a spaceship, or of those that a gun sends out."""
        return self.displacement or (0, 0)

    @property
    def apgcode(self) -> str | None:
        return apgcode_of(self.orbit) if self.orbit else None

    @property
    def name(self) -> str | None:
        return name_of(self.orbit) if self.orbit else None

    @property
    def label(self) -> str:
        """Its name, or else a few words such as “p3 oscillator”."""
        if not self.motion:
            return str(Kind.ACTIVE)
        size = f"{self.population}-cell" if self.period == 1 else f"p{self.period}"
        return self.name or f"{self.motion.speed or size} {self.kind}"

    def after(self, generations: int) -> LifeObject:
        """The object that much later, or earlier, if left alone. It must not be active."""
        assert self.orbit
        cycles, age = divmod(generations, self.orbit.period)
        x, y, orbit = self.orbit.from_age(age)
        x, y = self.x + x + cycles * orbit.dx, self.y + y + cycles * orbit.dy
        return LifeObject(x, y, orbit.points(), orbit)


def has_objects(rule: Rule) -> bool:
    """Whether objects are told apart in this world: two states, on squares or hexagons.

    Marks do not count as states.
    """
    return logic_of(base_rule(rule)) is not None


def objects_in(
    cells: Cells, rule: Rule, generation: int = 0, progress: Progress = unwatched
) -> list[LifeObject]:
    """The objects that the cells make up, or none unless the rule `has_objects`.

    Raises LimitError for more than pieces.MAX_CELLS cells.
    """
    live = live_cells(cells, rule).occupied()
    objects = find_objects(live, base_rule(rule), generation, Clock(progress).tick)
    return hindered(objects, cells, rule)


def hindered(objects: list[LifeObject], cells: Cells, rule: Rule) -> list[LifeObject]:
    """The objects, with those made active that an obstacle among the cells may act on."""
    if not (obstacles := obstacles_in(cells, rule)):
        return objects
    distance = clearance(obstacles, rule)
    return [
        replace(each, orbit=None)
        if each.orbit and is_near(obstacles, distance, each.x, each.y, each.orbit)
        else each
        for each in objects
    ]


def find_objects(
    live: Bitmap, rule: Rule, generation: int, tick: Tick, effort: float = USUAL_EFFORT
) -> list[LifeObject]:
    """The objects among the cells. Neighbouring pieces that still change are one active object."""
    logic = logic_of(rule)
    if not logic or not live.bounds:
        return []
    origin, separator = live.bounds[:2], Separator(logic, generation, tick, effort)
    pieces = separator.separate(points_of(live, origin))
    active = [piece for piece in pieces if not piece.orbit]
    reactions = separator.neighbourhoods(active, set(range(len(active))), 1) if active else []
    pieces = [piece for piece in pieces if piece.orbit]
    pieces += [Piece.of(points_in(reaction)) for reaction in reactions]
    objects = objects_of(pieces, origin, tick)
    return [
        each if is_clear_of_edges(each, rule) else replace(each, orbit=None) for each in objects
    ]


def objects_of(pieces: Iterable[Piece], origin: tuple[int, int], tick: Tick) -> list[LifeObject]:
    parts = (part for piece in pieces for part in piece.parts(tick))
    return [LifeObject(origin[0] + x, origin[1] + y, shape, orbit) for x, y, shape, orbit in parts]


def is_clear_of_edges(found: LifeObject, rule: Rule) -> bool:
    """Whether the object keeps clear of a bounded grid's edges for a whole period."""
    if not found.orbit or not rule.edges:
        return True
    margin = 0 if rule.edges.surface is Surface.PLANE else rule.distance
    inside = rule.edges.area.grown(-margin).moved(-found.x, -found.y)
    return all(inside.covers(b.bounds) for b in found.orbit.boards)


def as_one_object(live: Bitmap, rule: Rule, generation: int) -> LifeObject | None:
    """The cells as one object, if they repeat as a whole: a spaceship, a salvo, an eater."""
    logic, bounds = logic_of(rule), live.bounds
    if not logic or not bounds or max(bounds.width, bounds.height) > MAX_SIDE:
        return None
    orbit = orbit_of(points_of(live, bounds[:2]), logic, generation)
    return LifeObject(bounds.x, bounds.y, orbit.points(), orbit) if orbit else None


def is_moving(found: LifeObject) -> bool:
    return any(found.displacement or ())


def bitmap_after(objects: Sequence[LifeObject], age: int) -> Bitmap:
    """The cells of objects that repeat, each left alone for that many generations."""
    if not objects:
        return Bitmap()
    first = objects[0]
    points = np.concatenate([points_after(each, age, first) for each in objects])
    return bitmap_of(points, first.x, first.y)


def points_after(found: LifeObject, age: int, origin: LifeObject) -> Points:
    """The cells of an object that repeats, at that age, from the corner of `origin`."""
    assert found.orbit
    corner: Points = np.array([found.x - origin.x, found.y - origin.y])
    return found.orbit.points(age) + corner
