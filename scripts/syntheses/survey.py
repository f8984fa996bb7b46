"""Running collisions, and keeping for each object those that make it most cleanly."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from lifeapp.analysis.codes import apgcode_of
from lifeapp.analysis.fast_census import FastAshes, FastCensus
from lifeapp.analysis.names import GROUPS
from lifeapp.analysis.orbit import orbit_of
from lifeapp.engines.ash_limits import AshLimits
from lifeapp.formats.apgcode import decode
from lifeapp.rules import LIFE
from lifeapp.search.syntheses.gliders import CELLS, Gliders, cells_of, clear_generation

from .collisions import can_fly

#: A collision is followed for this long after its last glider arrives, unless it grows this large.
_GENERATIONS, _MOST_CELLS = 1000, 160
#: The collisions kept for each object and number of gliders.
_KEPT = 24
_GROUP_POPULATIONS = sorted({len(list(decode(code))) for code in GROUPS})
_WIDEST_GROUP = 14


class Attempt(NamedTuple):
    """A collision that makes some object. The best sorts first."""

    #: The other objects that it leaves. A spaceship counts double, as it is harder to remove.
    debris: int
    #: A generation by which it has settled.
    end: int
    gliders: tuple[tuple[int, int, int], ...]


class Survey:
    def __init__(self) -> None:
        self._census = FastCensus(LIFE)
        #: By apgcode, then by the number of gliders.
        self.attempts: dict[str, dict[int, list[Attempt]]] = defaultdict(dict)
        self._seen_groups: set[bytes] = set()
        self.count = 0

    def best(self, code: str) -> Attempt | None:
        """The clean collision with the fewest gliders."""
        firsts = (each[0] for _, each in sorted(self.attempts[code].items()))
        return next((each for each in firsts if not each.debris), None)

    def cost(self, code: str) -> float:
        return len(best.gliders) if (best := self.best(code)) else np.inf

    def run(self, collisions: Gliders) -> None:
        if not len(collisions := collisions[can_fly(collisions)]):
            return
        start, size = clear_generation(collisions), collisions.shape[1]
        generations = int(collisions[..., 2].max()) - start + _GENERATIONS
        limits = AshLimits(generations, _MOST_CELLS, explains_the_rest=False)
        starts = np.arange(len(collisions) + 1) * size * CELLS
        ashes = self._census.settle(cells_of(collisions, start), starts, limits)
        self.count += len(collisions)
        patterns, shapes = ashes.islands[:, :2].T
        codes = [[key.apgcode for key in each.keys] for each in self._census.shapes]
        weights = np.array([sum(map(_weight, each)) for each in codes], int)
        totals = np.bincount(patterns, weights[shapes], len(collisions)).astype(int)
        ends = ashes.ages + start

        def keep(code: str, owners: Gliders, weight: int) -> None:
            best = owners[np.lexsort((ends[owners], totals[owners]))[:_KEPT]]
            new = {
                Attempt(int(totals[n]) - weight, int(ends[n]), _as_tuple(collisions[n]))
                for n in best
            }
            kept = self.attempts[code]
            kept[size] = sorted(new.union(kept.get(size, ())))[:_KEPT]

        for shape in np.unique(shapes).tolist():
            for code in codes[shape]:
                if self.cost(code) >= size:
                    keep(code, np.unique(patterns[shapes == shape]), _weight(code))
        for pattern, code in self._groups(ashes) if size <= 4 else ():
            keep(code, np.array([pattern]), int(totals[pattern]))

    def _groups(self, ashes: FastAshes) -> list[tuple[int, str]]:
        """The collisions that leave just a familiar group, such as a traffic light."""
        patterns, shapes, xs, ys = ashes.islands.T
        owners, firsts, counts = np.unique(patterns, return_index=True, return_counts=True)
        if not len(owners):
            return []
        sizes = np.array([len(each.cells) // 4 for each in self._census.shapes])
        wanted = (counts > 1) & np.isin(np.add.reduceat(sizes[shapes], firsts), _GROUP_POPULATIONS)
        for axis in xs, ys:
            span = np.maximum.reduceat(axis, firsts) - np.minimum.reduceat(axis, firsts)
            wanted &= span <= _WIDEST_GROUP
        found = []
        for pattern, first, count in np.stack([owners, firsts, counts], axis=1)[wanted].tolist():
            layout = ashes.islands[first : first + count, 1:]
            if (key := (layout - (0, *layout[:, 1:].min(axis=0))).tobytes()) in self._seen_groups:
                continue
            self._seen_groups.add(key)
            objects = ashes.objects(pattern)
            points = np.concatenate([each.shape + np.array([each.x, each.y]) for each in objects])
            whole = orbit_of(points - points.min(axis=0), self._census.logic, 0, 4)
            if whole and apgcode_of(whole) in GROUPS:
                found.append((pattern, apgcode_of(whole)))
        return found


def _weight(code: str) -> int:
    return 2 if code.startswith("xq") else 1


def _as_tuple(gliders: Gliders) -> tuple[tuple[int, int, int], ...]:
    return tuple(map(tuple, gliders.tolist()))
