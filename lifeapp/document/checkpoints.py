"""Generations kept so that going back needs only a short replay."""

import math
from bisect import bisect_right, insort
from typing import NamedTuple
from weakref import WeakKeyDictionary

from lifeapp.core.cells import Cells
from lifeapp.core.limits import MEGABYTE
from lifeapp.document.sizes import size_of
from lifeapp.document.timeline import Era

DEFAULT_BUDGET = 512 * MEGABYTE

#: Bounds the search for one to drop, however small the pattern is.
_MOST_KEPT = 2000
#: So many of the latest checkpoints stay whatever the budget. One may be of the present itself.
_NEAREST_KEPT = 2


class Checkpoint(NamedTuple):
    generation: int
    cells: Cells
    size: int = 0


class Checkpoints:
    """A cache within a byte budget. Any of it can be computed again from the start of an era."""

    def __init__(self, budget: int = DEFAULT_BUDGET) -> None:
        self.budget = budget
        #: The era that was added to longest ago comes first.
        self._by_era: WeakKeyDictionary[Era, list[Checkpoint]] = WeakKeyDictionary()

    @property
    def size(self) -> int:
        return sum(checkpoint.size for kept in self._by_era.values() for checkpoint in kept)

    def latest(self, era: Era, generation: int) -> Checkpoint:
        """The last known state of the era that is not after that generation."""
        kept = self._by_era.get(era, [])
        count = bisect_right(kept, generation, key=_generation)
        return kept[count - 1] if count else Checkpoint(era.start, era.cells)

    def add(self, era: Era, generation: int, cells: Cells) -> None:
        if self.latest(era, generation).generation != generation:
            checkpoint = Checkpoint(generation, cells, size_of(cells))
            self._by_era[era] = self._by_era.pop(era, [])
            insort(self._by_era[era], checkpoint, key=_generation)
            self.fit_budget(era, generation)

    def fit_budget(self, present_era: Era, present: int) -> None:
        """Thin the stalest era, so that gaps grow in step with their distance from the present."""
        size, count = self.size, sum(map(len, self._by_era.values()))
        for era, kept in list(self._by_era.items()):
            while size > self.budget or count > _MOST_KEPT:
                passed = bisect_right(kept, present, key=_generation) if era is present_era else 0
                spare = [i for i in range(len(kept)) if not passed - _NEAREST_KEPT <= i < passed]
                if not spare:
                    break
                size -= kept.pop(_least_useful(era, kept, spare, present)).size
                count -= 1
            if not kept:
                del self._by_era[era]


def _least_useful(era: Era, kept: list[Checkpoint], spare: list[int], present: int) -> int:
    places = [era.start, *map(_generation, kept)]
    places.append(2 * places[-1] - places[-2])

    def worth(index: int) -> float:
        gap = places[index + 2] - places[index]
        return math.log(gap) - math.log(abs(present - places[index + 1]) + 1)

    return min(spare, key=worth)


def _generation(checkpoint: Checkpoint) -> int:
    return checkpoint.generation
