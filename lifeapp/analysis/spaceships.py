"""Picking a spaceship to follow, and telling whether it is still there."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from lifeapp.analysis.budget import USUAL_MEMORY, Budget, Clock
from lifeapp.analysis.excerpts import cells_in
from lifeapp.analysis.identification import identify
from lifeapp.analysis.marks import live_cells, live_part
from lifeapp.analysis.objects import LifeObject, is_moving, objects_in
from lifeapp.analysis.run import Run
from lifeapp.analysis.spots import travelled
from lifeapp.core.cells import Cells
from lifeapp.core.motion import Kind, Motion
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.engines.engine import Engine
from lifeapp.render.camera import Place
from lifeapp.render.shape import XY, CellShape

#: Of a larger spaceship, only a square of this side is checked.
_CHECKED = 512
#: The distances from the pointer that are searched in turn, and the most cells among which to
#: search.
_RADII = (48, 256, 4096)
_MOST_CELLS = 20_000
#: The budget for testing whether the whole pattern is one spaceship.
_GENERATIONS, _SECONDS = 512, 2


class Ship(NamedTuple):
    name: str
    generation: int
    motion: Motion
    #: The spaceship's cells at `generation` and each one after, for a period.
    phases: Sequence[Cells]

    def place(self, shape: CellShape, generation: int) -> Place:
        """The spaceship's middle at that generation, moving evenly between phases."""
        x, y = shape.box(self.phases[0].bounds or Rect(0, 0, 1, 1)).centre
        dx, dy = travelled(shape, self.motion, generation - self.generation)
        return x + dx, y + dy

    def is_in(self, engine: Engine, rule: Rule) -> bool:
        cycles, phase = divmod(engine.generation - self.generation, self.motion.period)
        cells = self.phases[phase]
        assert cells.bounds
        x, y, width, height = cells.bounds
        # The corner of its bounds may be empty, and would then match anything.
        tip = cells.cropped(Rect(x, y, width, 1)).bounds
        assert tip
        area = Rect(
            tip.x if width > _CHECKED else x, y, min(width, _CHECKED), min(height, _CHECKED)
        )
        dx, dy = (cycles * step for step in self.motion.displacement)
        found = live_cells(cells_in(area.moved(dx, dy), engine), rule)
        return found | cells.cropped(area).moved(dx, dy) == found


def nearest_ship(
    objects: Iterable[LifeObject], generation: int, near: XY, later: int = 0
) -> Ship | None:
    """Of objects found at `generation`, the spaceship nearest a cell `later` generations on."""

    def distance(found: LifeObject) -> int:
        assert found.orbit
        orbit, (left, top, right, bottom) = found.orbit, found.orbit.box
        x = found.x + later * orbit.dx // orbit.period + round((left + right) / 2)
        y = found.y + later * orbit.dy // orbit.period + round((top + bottom) / 2)
        return abs(x - near[0]) + abs(y - near[1])

    ships = filter(is_moving, objects)
    if not (found := min(ships, key=distance, default=None)):
        return None
    found = found.after(later)
    assert found.orbit
    phases = [Cells.flat(found.after(age).bitmap) for age in range(found.orbit.period)]
    return Ship(found.label, generation + later, found.orbit.motion, phases)


def find_ship(
    pattern: Pattern, near: XY, progress: Progress, memory_budget: int = USUAL_MEMORY
) -> Ship | None:
    """The nearest spaceship among the pattern's objects, or else the pattern if it is one."""
    for radius in _RADII:
        window = Rect(*near, 1, 1).grown(radius)
        cells = pattern.cells.cropped(window.grown(_RADII[0]))
        if live_cells(cells, pattern.rule).population > _MOST_CELLS:
            break
        objects = objects_in(cells, pattern.rule, pattern.generation, progress)
        whole = (each for each in objects if window.intersection(each.bounds))
        if ship := nearest_ship(whole, pattern.generation, near):
            return ship
    return _as_ship(replace(pattern, rule=pattern.rule.unbounded), progress, memory_budget)


def _as_ship(pattern: Pattern, progress: Progress, memory_budget: int) -> Ship | None:
    verdict = identify(pattern, progress, Budget(_GENERATIONS, _SECONDS, memory_budget))
    if verdict.kind is not Kind.SPACESHIP or not verdict.motion:
        return None
    run = Run(live_part(pattern), Clock(progress), memory_budget)
    phases = [run.cells(age) for age in range(verdict.motion.period)]
    return Ship(verdict.name or "spaceship", pattern.generation, verdict.motion, phases)
