"""Running the cells of one area on a bitboard, and noting the spaceships that leave it."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lifeapp.analysis.objects import LifeObject
from lifeapp.analysis.orbit import orbit_of
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.edges import Edges
from lifeapp.core.errors import LimitError
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.engines.bits import as_bits, as_flags
from lifeapp.engines.light.board import Board, Points, bitmap_of, lowest_bit, rim, shifted
from lifeapp.engines.light.logic import Logic, logic_of

#: The most cells in an area. A generation of so many takes about two milliseconds.
MAX_AREA = 1_100_000
#: The longest period of a spaceship that is recognised in passing.
_SHIP_PERIOD = 16


class Overflow(Exception):
    """Something other than a departing spaceship has reached the rim of the area."""


class BoardArea:
    """Where each cell of an area is among the bits of an int."""

    def __init__(self, area: Rect, rule: Rule) -> None:
        """On a bounded grid the area is the whole grid, whichever is asked for."""
        logic = logic_of(rule)
        assert logic
        self.logic: Logic = logic
        self.edges = rule.edges
        self.area = rule.edges.area.grown(2) if rule.edges else area
        if self.area.area > MAX_AREA or (rule.edges and rule.distance > 1):
            raise LimitError("The area is too large to be run cell by cell.")
        self.stride = self.area.width

    def bits(self, points: Points, x: int, y: int) -> int:
        """Of the points moved by (x, y), less any that are outside the area."""
        xs, ys = shifted(points, x - self.area.x, y - self.area.y).T
        inside = (xs >= 0) & (xs < self.stride) & (ys >= 0) & (ys < self.area.height)
        live = np.zeros(self.area.area, bool)
        live[(ys * self.stride + xs)[inside]] = True
        return as_bits(live)

    def bits_of(self, found: LifeObject) -> int:
        return self.bits(found.shape, found.x, found.y)

    def board(self, bits: int) -> Board:
        """With coordinates from the corner of the area, as those of the world may be huge."""
        return Board(bits, self.stride, 0, 0)

    def bitmap(self, bits: int) -> Bitmap:
        return bitmap_of(self.board(bits).points, self.area.x, self.area.y)

    def bounds(self, bits: int) -> Rect:
        return self.board(bits).bounds.moved(self.area.x, self.area.y)

    def spread(self, bits: int, times: int = 1) -> int:
        for _ in range(times):
            bits = self.logic.spread(bits, self.stride)
        return bits

    def cluster(self, seed: int, bits: int, times: int) -> int:
        """The cells that are joined to the seed by steps of so many neighbourhoods."""
        while (grown := self.spread(seed, times) & bits) != seed:
            seed = grown
        return seed

    def islands(self, bits: int) -> Iterator[int]:
        while bits:
            yield (island := self.cluster(1 << lowest_bit(bits), bits, 1))
            bits ^= island

    def step(self, bits: int, generation: int) -> int:
        if not self.edges:
            return self.logic.step(bits, self.stride, generation)
        inside, border, beyond, sources = _seams(self.edges)
        if len(beyond) and bits & border:
            live = as_flags(bits, self.area.area)
            live[beyond] = live[sources]
            bits = as_bits(live)
        return self.logic.step(bits, self.stride, generation) & inside

    def spaceship(self, points: Points, generation: int) -> LifeObject | None:
        """The spaceship that these cells of a board are, if they are one."""
        corner = points.min(axis=0)
        orbit = orbit_of(points - corner, self.logic, generation, _SHIP_PERIOD)
        if not orbit or not orbit.motion.moves:
            return None
        x, y = corner.tolist()
        return LifeObject(self.area.x + x, self.area.y + y, orbit.points(), orbit)


class LocalRun:
    """On the plane, a spaceship that reaches the rim is taken out, so a gun comes to repeat."""

    def __init__(self, layout: BoardArea, bits: int, generation: int) -> None:
        self.layout, self.bits, self.start, self.age = layout, bits, generation, 0
        #: Each spaceship that was taken out, with the age at which it was.
        self.exits: list[tuple[int, LifeObject]] = []
        depth = 2 * layout.logic.distance
        self._rim = 0 if layout.edges else rim(layout.stride, layout.area.height, depth)

    def step(self) -> None:
        self.bits = self.layout.step(self.bits, self.start + self.age)
        self.age += 1
        while at_rim := self.bits & self._rim:
            self._take_out(1 << lowest_bit(at_rim))

    def _take_out(self, seed: int) -> None:
        layout = self.layout
        # In a dense stream, spaceships are within reach of each other without touching.
        for times in (2, 1):
            bits = layout.cluster(seed, self.bits, times)
            if ship := layout.spaceship(layout.board(bits).points, self.start + self.age):
                self.bits ^= bits
                self.exits.append((self.age, ship))
                return
        raise Overflow


@lru_cache(maxsize=4)
def _seams(edges: Edges) -> tuple[int, int, NDArray[np.int64], NDArray[np.int64]]:
    """Masks of the grid and of its border; the places just beyond it, and the cells they show."""
    grid, area = edges.area, edges.area.grown(2)
    columns, rows = range(grid.x - 1, grid.right + 1), range(grid.y - 1, grid.bottom + 1)
    around = {(x, y) for x in columns for y in (rows[0], rows[-1])}
    around |= {(x, y) for y in rows for x in (columns[0], columns[-1])}
    pairs = [
        [(y - area.y) * area.width + x - area.x for x, y, *_ in (place, source)]
        for place in around
        if (source := edges.inside((*place, 0)))
    ]
    beyond, sources = np.array(pairs, np.int64).reshape(-1, 2).T
    inside = (1 << area.area) - 1 & ~rim(area.width, area.height, 2)
    return inside, inside & rim(area.width, area.height, 3), beyond, sources
