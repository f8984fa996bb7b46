"""Whether one generation repeats another, in any world."""

from lifeapp.core.cells import Cell, Cells
from lifeapp.core.edges import Surface
from lifeapp.core.grid import CUBIC, LINE, TRIANGULAR
from lifeapp.core.motion import Motion
from lifeapp.core.rule import Rule
from lifeapp.rules.birth_on_zero import is_flashing
from lifeapp.rules.marked import base_of
from lifeapp.rules.tables import tables

#: Up to this population, a spaceship is recognised while it straddles the seam of a torus.
MAX_WRAPPED = 300


def wraps(rule: Rule) -> bool:
    return bool(rule.edges and rule.edges.surface is Surface.TORUS)


def motion_between(before: Cells, after: Cells, period: int, rule: Rule) -> Motion | None:
    """The motion that takes `before` to `after`, if the rule is the same after it; or None."""
    if not before.bounds or not after.bounds or before.population != after.population:
        return None
    if not _same_background(before, period, rule):
        return None
    for move in _candidates(before, after, period, rule):
        motion = Motion(period, move if rule.grid is CUBIC else move[:2], rule.grid)
        if _is_symmetry(move, rule) and carried(before, motion, rule) == after:
            return motion
    return None


def carried(cells: Cells, motion: Motion, rule: Rule) -> Cells:
    """Where one period of the motion takes the cells."""
    dx, dy, dz = (*motion.displacement, 0)[:3]
    moved = cells.moved(dx, dy).lifted(dz)
    if rule.edges and wraps(rule) and (dx or dy or dz):
        outside = moved if dz else moved - moved.cropped(rule.edges.area)
        if rule.grid is LINE:  # Only its width bounds a line.
            outside = moved
        wrapped = {folded(cell, rule): state for cell, state in outside.states()}
        moved = moved - outside | Cells.of(wrapped)
    return moved.moved(0, motion.period) if rule.grid is LINE else moved


def folded(cell: Cell, rule: Rule) -> Cell:
    """The same place on a torus, within its area."""
    assert rule.edges
    inside = rule.edges.inside((cell[0], 0, 0) if rule.grid is LINE else cell)
    assert inside
    return (inside[0], cell[1], 0) if rule.grid is LINE else inside


def _same_background(before: Cells, period: int, rule: Rule) -> bool:
    if is_flashing(rule):
        return period % 2 == 0
    pair = tables(base_of(rule))
    if not pair or pair[0] == pair[1]:
        return True
    y = before.bounds.y + 1 if before.bounds else 0
    phase = rule.unbounded.phase
    return all(phase((0, y + n, 0), n) == phase((0, y + n + period, 0), n + period) for n in (0, 1))


def _candidates(before: Cells, after: Cells, period: int, rule: Rule) -> list[Cell]:
    """The moves that might take `before` to `after`, the shortest first."""
    assert before.bounds and after.bounds
    fall = period if rule.grid is LINE else 0
    if not rule.edges or not wraps(rule) or before.population > MAX_WRAPPED:
        dz = min(after.planes).z - min(before.planes).z
        return [(after.bounds.x - before.bounds.x, after.bounds.y - before.bounds.y - fall, dz)]
    cells, targets = [cell for cell, _ in before.states()], dict(after.states())
    x0, y0, z0 = cells[0]
    fastest = period * rule.distance * (2 if rule.grid is TRIANGULAR else 1)
    moves = []
    for x, y, z in targets:
        dx, dy, dz = folded((x - x0, y - y0 - fall, z - z0), rule)
        if max(abs(dx), abs(dy), abs(dz)) <= fastest and all(
            folded((x + dx, y + dy + fall, z + dz), rule) in targets for x, y, z in cells
        ):
            moves.append((dx, dy, dz))
    return sorted(moves, key=lambda move: sum(map(abs, move)))


def _is_symmetry(move: Cell, rule: Rule) -> bool:
    dx, dy, _ = move
    if rule.grid.snap(dx, dy) != (dx, dy):
        return False
    edges = rule.edges
    return not edges or wraps(rule) or not ((dx and edges.width) or (dy and edges.height))
