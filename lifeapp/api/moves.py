"""Moves, turns and flips about the origin, which never lose a cell."""

from collections.abc import Callable
from functools import partial, reduce
from itertools import product

from lifeapp.core import label_moves
from lifeapp.core.cells import Cells
from lifeapp.core.edges import Edges, Surface
from lifeapp.core.errors import LifeError
from lifeapp.core.labels import Labels
from lifeapp.core.rule import Rule


def moved(cells: Cells, rule: Rule, dx: int, dy: int, dz: int) -> Cells:
    if dz and not rule.grid.has_depth:
        raise LifeError(f"The rule {rule} is flat, so dz must be 0.")
    if rule.grid.snap(dx, dy) != (dx, dy):
        raise LifeError("On triangles dx + dy must be even, or each would be turned upside down.")
    sizes = _wrapping_sizes(rule)
    dx, dy, dz = (
        step % size if size else step for step, size in zip((dx, dy, dz), sizes, strict=True)
    )
    return _fitted(cells.moved(dx, dy).lifted(dz), rule)


def rotated(cells: Cells, rule: Rule, turns: int) -> Cells:
    _check_is_not_time(rule, "rotated")
    for _ in range(turns % (4 if rule.grid.keeps_rectangles else 6)):
        cells = _about_origin(cells, rule, partial(rule.grid.turn, clockwise=True))
    return _fitted(cells, rule)


def flipped(cells: Cells, rule: Rule, axis: str) -> Cells:
    if axis not in ("x", "y"):
        raise LifeError(f'A pattern is flipped in "x" or "y", not in “{axis}”.')
    if axis == "y":
        _check_is_not_time(rule, 'flipped in "y"')
    flip = rule.grid.flip_x if axis == "x" else rule.grid.flip_y
    return _fitted(_about_origin(cells, rule, flip), rule)


def wrapped_labels(before: Labels, after: Labels, rule: Rule) -> Labels:
    """Those that have gone over the edge of a torus come round, as their cells do."""
    (width, height, _), grid = _wrapping_sizes(rule), rule.area
    wrapped = list(after)
    for index, (old, new) in enumerate(zip(before, after, strict=True)):
        if grid and grid.holds(old.area.x, old.area.y):
            dx = (new.area.x - grid.x) // width * width if width else 0
            dy = (new.area.y - grid.y) // height * height if height else 0
            [wrapped[index]] = label_moves.moved((new,), -dx, -dy)
    return tuple(wrapped)


def _about_origin(cells: Cells, rule: Rule, change: Callable[[Cells], Cells]) -> Cells:
    """The cell at the origin stays there, unless it is a triangle that now points the other way."""
    [((x, y, _), _)] = change(Cells.of({(0, 0, 0): 1})).states()
    return change(cells).moved(-x, -y) if rule.grid.snap(x, y) == (x, y) else change(cells)


def _check_is_not_time(rule: Rule, done: str) -> None:
    if rule.grid.rows_are_time:
        raise LifeError(f"A pattern in {rule} cannot be {done}, as its rows are generations.")


def _wrapping_sizes(rule: Rule) -> tuple[int, int, int]:
    """The sides of a torus without a shift. 0 stands for a side that does not wrap."""
    match rule.edges:
        case Edges(Surface.TORUS, width, height, 0, 0, _, depth):
            return width, height, depth
    return 0, 0, 0


def _fitted(cells: Cells, rule: Rule) -> Cells:
    """With any cells that have gone over an edge brought round, on a torus."""
    if not rule.admit(cells)[1]:
        return cells
    laps = product(*({-size, 0, size} for size in _wrapping_sizes(rule)))
    copies = (rule.admit(cells.moved(dx, dy).lifted(dz))[0] for dx, dy, dz in laps)
    wrapped = reduce(Cells.__or__, copies)
    if wrapped.population != cells.population:
        raise LifeError(f"The cells would not fit the grid of {rule}.")
    return wrapped
