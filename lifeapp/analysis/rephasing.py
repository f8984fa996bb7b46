"""Taking cells that repeat, or spaceships that have not met, to an earlier or later generation."""

from lifeapp.analysis.budget import Budget, Clock
from lifeapp.analysis.contact import contact_among
from lifeapp.analysis.geometry import clusters
from lifeapp.analysis.identification import identify
from lifeapp.analysis.marks import base_rule, live_cells
from lifeapp.analysis.objects import (
    LifeObject,
    as_one_object,
    bitmap_after,
    find_objects,
    is_moving,
)
from lifeapp.analysis.picking import held_object
from lifeapp.analysis.run import Run
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LifeError
from lifeapp.core.motion import SOURCES, Kind
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import check_cancelled
from lifeapp.core.rule import Rule
from lifeapp.core.words import counted
from lifeapp.engines.light.board import bitmap_of
from lifeapp.rules.birth_on_zero import is_flashing

_BUDGET = Budget(seconds=5)
_MOST_PIECES = 64


def rephased(cells: Cells, rule: Rule, generation: int, by: int) -> Cells:
    """The live cells as they would be that much later, or earlier, if left alone."""
    rule = rule.unbounded
    cells, rule = live_cells(cells, rule), base_rule(rule)
    if by % 2 and is_flashing(rule):
        raise LifeError("The background flashes in this rule, so rephase by an even number.")
    if not cells or not by:
        return cells
    pattern = Pattern(cells, rule, generation)
    if held := held_object(cells, rule, generation):
        # A gun may lack spaceships that its cycle has, and going forward does not add them.
        is_gun = any(held.heading) and not is_moving(held)
        return _run(pattern, by) if is_gun and by > 0 else Cells.flat(held.after(by).bitmap)
    found = find_objects(cells.occupied(), rule, generation, check_cancelled)
    objects = [each for whole in found for each in _taken_apart(whole, rule, generation)]
    reason = "These cells do not repeat, so they cannot be rephased."
    if objects and all(each.orbit for each in objects):
        earliest = [each.after(min(by, 0)) for each in objects]
        contact = contact_among(earliest, generation + min(by, 0), check_cancelled)
        if not contact or contact.generation > generation + max(by, 0):
            return Cells.flat(bitmap_after(objects, by))
        away = counted(abs(contact.generation - generation), "generation")
        reason = f"These objects would touch {away} {'on' if by > 0 else 'back'}."
    if whole := _within_its_cycle(pattern, by):
        return whole
    raise LifeError(reason)


def _taken_apart(found: LifeObject, rule: Rule, generation: int) -> list[LifeObject]:
    """Spaceships that are about to collide count as one active object, but can still go back."""
    if found.orbit:
        return [found]
    islands = clusters(found.shape, check_cancelled, 1)
    pieces = [
        as_one_object(bitmap_of(each, found.x, found.y), rule, generation)
        for each in islands[:_MOST_PIECES]
    ]
    repeating = list(filter(None, pieces))
    return repeating if len(repeating) == len(islands) else [found]


def _run(pattern: Pattern, generations: int) -> Cells:
    return Run(pattern, Clock(lambda _: check_cancelled())).leap(generations)


def _within_its_cycle(pattern: Pattern, by: int) -> Cells | None:
    """Rephase what repeats as a whole. It only runs forwards, so a gun keeps its output."""
    verdict = identify(pattern, lambda _: check_cancelled(), _BUDGET)
    if not verdict.motion or verdict.is_predecessor or verdict.kind is Kind.SETTLES:
        return None
    cycles, age = divmod(by, verdict.motion.period)
    if verdict.kind in SOURCES and by > 0:
        cycles, age = 0, by
    dx, dy, dz = (cycles * step for step in (*verdict.motion.displacement, 0)[:3])
    return _run(pattern, age).moved(dx, dy).lifted(dz)
