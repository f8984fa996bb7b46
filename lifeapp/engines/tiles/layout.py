"""A rule's world as numbers for the kernels, counted from the origin of a pool.

The kernels know nothing of tori or spheres. They get seams: straight runs of cells just outside
the grid, each with the run inside that it stands for. Those are read off `Edges.inside`.
"""

from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.edges import Edges
from lifeapp.core.grid import LINE, TRIANGULAR
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.engines.tiles.pool import HEIGHT

#: The words of a seam: its two runs, each (x, y, dx, dy), and their length.
OUTSIDE, INSIDE, LENGTH = 0, 4, 8

#: An area larger than a pool's cells can cover, and small enough for an int64.
_EVERYWHERE = Rect(-(2**60), -(2**60), 2**62, 2**62)
#: In a row of triangles, those that point the same way.
EVERY_OTHER_CELL = 0x5555555555555555


class Extent(NamedTuple):
    """A rectangle of cells. `right` and `bottom` are the first column and row past it."""

    left: int
    top: int
    right: int
    bottom: int


class WorldLayout(NamedTuple):
    states: int
    #: How far to either side a cell's neighbours lie.
    reach: int
    area: Extent
    seams: NDArray[np.int64]
    #: [0, y] for the tiles at the top of the area, [1, y] for all others: see `circuits.FORMS`.
    forms: NDArray[np.int64]


def layout_of(rule: Rule, origin: tuple[int, int]) -> WorldLayout:
    """`origin` must be near the cells, with coordinates that are multiples of a tile's height."""
    x, y = origin
    everywhere = _EVERYWHERE.moved(x, y)
    area = everywhere.intersection(rule.area or everywhere)
    assert area
    reach = 2 if rule.grid is TRIANGULAR else 1
    seams = [
        [outside[0] - x, outside[1] - y, *outside[2:], inside[0] - x, inside[1] - y, *inside[2:], n]
        for outside, inside, n in (_seams(rule.edges, area, reach) if rule.edges else ())
    ]
    return WorldLayout(
        rule.states,
        reach,
        Extent(area.x - x, area.y - y, area.right - x, area.bottom - y),
        np.array(seams, np.int64).reshape(-1, LENGTH + 1),
        np.array([_form(rule, area.y + row) for row in range(2 * HEIGHT)]).reshape(2, HEIGHT)
        if rule.grid is LINE
        else np.resize([~EVERY_OTHER_CELL, EVERY_OTHER_CELL], (2, HEIGHT)),
    )


def _form(rule: Rule, y: int) -> int:
    return -rule.phase((0, y, 0), 0)


class _Run(NamedTuple):
    x: int
    y: int
    dx: int
    dy: int

    def cell(self, index: int) -> tuple[int, int, int]:
        return self.x + index * self.dx, self.y + index * self.dy, 0


def _seams(edges: Edges, area: Rect, reach: int) -> Iterator[tuple[_Run, _Run, int]]:
    columns = [*range(area.x - reach, area.x), *range(area.right, area.right + reach)]
    columns, rows = columns if edges.width else [], [area.y - 1, area.bottom] * bool(edges.height)
    for x in columns:
        yield from _split(edges, _Run(x, area.y, 0, 1), area.height)
    for y in rows:
        yield from _split(edges, _Run(area.x, y, 1, 0), area.width)
        for x in columns:
            yield from _split(edges, _Run(x, y, 1, 0), 1)


def _split(edges: Edges, outside: _Run, length: int) -> Iterator[tuple[_Run, _Run, int]]:
    """The seams of a run outside the grid: two, where a shifted edge wraps round."""
    first = edges.inside(outside.cell(0))
    if first is None or not length:
        return
    (x, y, _), (next_x, next_y, _) = first, edges.inside(outside.cell(1)) or first
    is_straight = abs(next_x - x) + abs(next_y - y) == 1
    inside = _Run(x, y, next_x - x, next_y - y) if is_straight else _Run(x, y, 1, 0)
    matching = bisect(
        range(length), False, key=lambda n: edges.inside(outside.cell(n)) != inside.cell(n)
    )
    yield outside, inside, matching
    rest = _Run(*outside.cell(matching)[:2], outside.dx, outside.dy)
    yield from _split(edges, rest, length - matching)
