"""The Python side of the loop: it keeps the arrays, and passes the kernel's questions on."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.progress import check_cancelled
from lifeapp.core.rule import Rule
from lifeapp.engines.ash import loop
from lifeapp.engines.ash.field import PHASES, STEP, STRIDE, new_field
from lifeapp.engines.ash.islands import KEY, SHAPE, START, STOP, UNKNOWN, new_islands, new_shapes
from lifeapp.engines.ash_limits import AshLimits, can_start
from lifeapp.engines.light.board import Points
from lifeapp.engines.logic import program_for

#: An island's box (left, top, right, bottom), which holds every phase as it moves; its velocity
#: (x, y); its period; and its populations from now to a step later. It is empty if the island
#: does not repeat.
ShapeMotion = tuple[float, ...]


class Unproved(NamedTuple):
    """A pattern that the kernel could not prove to have settled."""

    pattern: int
    age: int
    points: Points
    #: The population at every `interval` generations so far.
    populations: NDArray[np.int64]
    interval: int
    #: Whether it will be run no further.
    is_last: bool


class Settled(NamedTuple):
    #: For each pattern, the generation at which the kernel proved it settled, or else -1.
    ages: NDArray[np.int64]
    #: A row of (pattern, shape, x, y) for each island of those patterns.
    islands: NDArray[np.int64]
    exploded: NDArray[np.int64]


class Settler:
    """Shapes are numbered from 0, in the order in which `describe` is asked about them."""

    def __init__(self, rule: Rule, describe: Callable[[Points, int], ShapeMotion]) -> None:
        self._describe = describe
        self._arrays = new_field(), program_for(rule), new_islands(loop.MOST_CELLS)
        self.forget_shapes()

    def forget_shapes(self) -> None:
        self._shapes, self._rows = new_shapes(1024), dict[int, int]()

    def settle(
        self,
        points: Points,
        starts: NDArray[np.int64],
        limits: AshLimits,
        conclude: Callable[[Unproved], bool],
    ) -> Settled:
        """Run each pattern until it has settled or exploded, or `conclude` returns True."""
        _check_reach(points)
        batch = loop.new_batch(points, starts, limits)
        state = batch.state
        while (status := loop.settle(*self._arrays, self._shapes, batch)) != loop.FINISHED:
            check_cancelled()
            if status == loop.NEEDS_ROOM:
                batch = batch._replace(found=np.resize(batch.found, (2 * len(batch.found), 4)))
            elif status == loop.NEEDS_SHAPES:
                self._learn(state[loop.ISLANDS])
            elif status != loop.PAUSED:
                unproved = self._unproved(batch, status == loop.GAVE_UP)
                if conclude(unproved) or unproved.is_last:
                    state[loop.PATTERN], state[loop.IS_RUNNING] = unproved.pattern + 1, 0
        exploded = np.flatnonzero(batch.ages == loop.EXPLODED)
        return Settled(np.maximum(batch.ages, -1), batch.found[: state[loop.FOUND]], exploded)

    def points_at(self, points: Points, age: int) -> Points:
        """The cells at an age that `settle` has taken the pattern to, in no order."""
        _check_reach(points)
        count = loop.replay(*self._arrays, np.array(points, np.int64, order="C"), age)
        return self._arrays[2].points[:count].copy()

    def _unproved(self, batch: loop.Batch, is_last: bool) -> Unproved:
        field, _, islands = self._arrays
        steps, points = int(field.counters[STEP]), islands.points[: batch.state[loop.CELLS]].copy()
        pattern, populations = int(batch.state[loop.PATTERN]), batch.populations[: steps + 1]
        return Unproved(pattern, steps * STRIDE, points, populations, STRIDE, is_last)

    def _learn(self, count: int) -> None:
        table, points, _ = self._arrays[2]
        unknown = table[:count][table[:count, SHAPE] == UNKNOWN]
        for key, start, stop in unknown[:, [KEY, START, STOP]].tolist():
            if key not in self._rows:
                cells = points[start:stop]
                shape = cells[np.lexsort(cells.T)] - cells.min(axis=0)
                self._add(key, self._describe(shape, PHASES))

    def _add(self, key: int, motion: ShapeMotion) -> None:
        row, motions = len(self._rows), self._shapes.motions
        if row == len(motions):
            self._shapes = new_shapes(2 * row)
            self._shapes.motions[:row] = motions
            for known in self._rows.items():
                loop.add_shape(self._shapes, *known)
        self._rows[key], self._shapes.motions[row] = row, motion or 0
        loop.add_shape(self._shapes, key, row)


def _check_reach(points: Points) -> None:
    if not can_start(points):
        raise ValueError("A pattern starts too far from the origin.")
