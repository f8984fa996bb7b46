"""The census of small patterns at a kernel's speed.

The kernel only runs cells and finds islands. What an island is, and how it comes apart, it asks
here, once for each shape, so its objects are those of `objects_in`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lifeapp.analysis.ashes import Ashes, Numbers
from lifeapp.analysis.budget import Clock
from lifeapp.analysis.codes import apgcode_of, name_of
from lifeapp.analysis.endless import EXPLOSIVE, UNSETTLED, CensusKey, growth_keys
from lifeapp.analysis.objects import LifeObject, objects_of
from lifeapp.analysis.orbit import orbit_of
from lifeapp.analysis.periodicity import population_cycle
from lifeapp.analysis.pieces import Piece
from lifeapp.analysis.run import Run
from lifeapp.analysis.settling import lasting_pieces, settling_age
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import check_cancelled, unwatched
from lifeapp.core.rule import Rule
from lifeapp.engines import warmup
from lifeapp.engines.ash_limits import AshLimits, can_start
from lifeapp.engines.kernels import ASH
from lifeapp.engines.light.board import Points, bitmap_of
from lifeapp.engines.light.logic import logic_of
from lifeapp.rules.tables import is_uniform

if TYPE_CHECKING:
    from lifeapp.engines.ash.settler import Settler, ShapeMotion, Unproved

#: With more shapes than this, all are forgotten before the next batch, so memory stays flat.
_MOST_SHAPES = 50_000
#: The kernel's proof usually comes within this many generations of the end.
_USUAL_DELAY = 64
#: A cycle is sought in the last third of the populations, or the last thirtieth.
_RECENT_SHARES = 3, 30


class _KnownShape(NamedTuple):
    cells: bytes
    #: One for each of its objects.
    keys: tuple[CensusKey, ...]


def has_fast_census(rule: Rule) -> bool:
    return is_uniform(rule) and logic_of(rule) is not None


class FastCensus:
    """For one thread at a time. Where the background flashes, patterns start on an even one."""

    def __init__(self, rule: Rule) -> None:
        logic = logic_of(rule)
        assert logic
        self.logic, self.shapes = logic, list[_KnownShape]()
        self.settler: Settler = warmup.imported(ASH).Settler(rule, self._describe)

    def settle(self, points: Points, starts: Numbers, limits: AshLimits) -> FastAshes:
        if len(self.shapes) > _MOST_SHAPES:
            self.shapes = []
            self.settler.forget_shapes()
        ashes = FastAshes(points, starts, self)
        ages, ashes.islands, exploded = self.settler.settle(
            points, starts, limits, lambda each: self._conclude(each, ashes)
        )
        ashes.ages = np.maximum(ashes.ages, ages)
        for pattern in exploded.tolist():
            ashes.add_endless(pattern, [EXPLOSIVE])
        return ashes

    def _describe(self, points: Points, phases: int) -> ShapeMotion:
        if not (orbit := orbit_of(points, self.logic, 0)):
            self.shapes.append(_KnownShape(b"", ()))
            return ()
        keys = tuple(CensusKey(apgcode_of(part), name_of(part)) for _, _, part in orbit.parts())
        self.shapes.append(_KnownShape(points.astype(np.int16).tobytes(), keys))
        populations = (orbit.boards[age % orbit.period].bits.bit_count() for age in range(phases))
        return *orbit.box, *orbit.velocity, orbit.period, *populations

    def _conclude(self, unproved: Unproved, ashes: Ashes) -> bool:
        """Try the proof that `identify` uses, which knows objects of any size. True if it holds."""
        pattern, age, points, populations, interval, is_last = unproved
        stretches = (populations[-len(populations) // share :] for share in _RECENT_SHARES)
        cycle = next(filter(None, (population_cycle(each.tolist()) for each in stretches)), None)
        period = cycle.period * interval if cycle else 1
        if not is_last or (cycle and not cycle.gain):
            pieces = lasting_pieces(points, self.logic, 0, period, check_cancelled)
            if pieces is not None:
                ashes.add_settled(pattern, age, objects_of(pieces, (0, 0), check_cancelled))
                return True
        if is_last and cycle and cycle.gain > 0:
            ashes.add_endless(pattern, growth_keys(cycle.gain, period, self.logic.rule))
        elif is_last:
            ashes.add_endless(pattern, [UNSETTLED])
        return False


class FastAshes(Ashes):
    def __init__(self, points: Points, starts: Numbers, census: FastCensus) -> None:
        super().__init__(points, starts)
        self._census, self._shapes = census, census.shapes
        #: A row of (pattern, shape, x, y) for each island that the kernel proved to last.
        self.islands = np.empty((0, 4), np.int64)

    def occurrences(self) -> Iterator[tuple[CensusKey, Numbers]]:
        yield from super().occurrences()
        order = np.argsort(self.islands[:, 1].astype(np.int32))
        shapes, firsts = np.unique(self.islands[order, 1], return_index=True)
        owners = np.split(self.islands[order, 0], firsts[1:])
        for shape, patterns in zip(shapes.tolist(), owners, strict=False):
            yield from ((key, patterns) for key in self._shapes[shape].keys)

    def objects(self, pattern: int) -> list[LifeObject]:
        start, stop = np.searchsorted(self.islands[:, 0], [pattern, pattern + 1])
        pieces = []
        for _, shape, x, y in self.islands[start:stop].tolist():
            cells = np.frombuffer(self._shapes[shape].cells, np.int16).astype(np.int64)
            points = cells.reshape(-1, 2)
            pieces.append(Piece(x, y, points, orbit_of(points, self._census.logic, 0)))
        return super().objects(pattern) or objects_of(pieces, (0, 0), check_cancelled)

    def lifespan(self, pattern: int) -> int:
        points, age = self.points(pattern), int(self.ages[pattern])
        start = Pattern(Cells.flat(bitmap_of(points, 0, 0)), self._census.logic.rule)
        run = SettledRun(start, Clock(unwatched), self._census, points, (0, 0), age)
        return settling_age(run, self.objects(pattern), age)


class SettledRun(Run):
    """The past of a pattern that the kernel has run to `age`. `points` are from `origin`."""

    def __init__(
        self,
        pattern: Pattern,
        clock: Clock,
        census: FastCensus,
        points: Points,
        origin: tuple[int, int],
        age: int,
    ) -> None:
        super().__init__(pattern, clock)
        self._census, self._origin, self._age = census, origin, age
        #: The generations that the kernel can start from, by age.
        self._starts = {0: points}
        self.cells(max(age - _USUAL_DELAY, 0))  # A search for the end starts from checkpoints.

    def cells(self, age: int) -> Cells:
        if age not in self._checkpoints and age <= self._age:
            self.tick()
            start = max(known for known in self._starts if known <= age)
            points = self._census.settler.points_at(self._starts[start], age - start)
            if can_start(points) and not age % self._census.logic.background_period:
                self._starts[age] = points
            self._checkpoints[age] = Cells.flat(bitmap_of(points, *self._origin))
        return super().cells(age)
