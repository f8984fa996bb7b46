"""What each of many patterns has ended as."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.analysis.endless import CensusKey
from lifeapp.analysis.objects import LifeObject
from lifeapp.engines.light.board import Points

Numbers = NDArray[np.int64]


class Found(NamedTuple):
    apgcode: str
    name: str | None
    count: int  # type: ignore[assignment]
    #: The patterns that left it, in order.
    patterns: Numbers


class Ashes:
    """Pattern i is points[starts[i]:starts[i + 1]]."""

    def __init__(self, points: Points, starts: Numbers) -> None:
        self._points, self._starts = points, starts
        #: For each pattern, a generation by which it has settled, or else -1.
        self.ages = np.full(len(starts) - 1, -1)
        self._settled: dict[int, list[LifeObject]] = {}
        self._endless: dict[int, list[CensusKey]] = {}

    def points(self, pattern: int) -> Points:
        return self._points[self._starts[pattern] : self._starts[pattern + 1]]

    def add_settled(self, pattern: int, age: int, objects: list[LifeObject]) -> None:
        self.ages[pattern], self._settled[pattern] = age, objects

    def add_endless(self, pattern: int, keys: list[CensusKey]) -> None:
        self._endless[pattern] = keys

    def objects(self, pattern: int) -> list[LifeObject]:
        """What a pattern has become at its age in `ages`."""
        return self._settled.get(pattern, [])

    def lifespan(self, pattern: int) -> int:
        """The first generation at which a pattern has settled. It must have an age."""
        return int(self.ages[pattern])

    def census(self) -> list[Found]:
        """The most numerous first. A pattern that never settles counts only as what it is."""
        owners: dict[CensusKey, list[Numbers]] = defaultdict(list)
        for key, patterns in self.occurrences():
            owners[key].append(patterns)
        rows = []
        for key, parts in owners.items():
            counts = np.bincount(np.concatenate(parts))
            rows.append(Found(*key, int(counts.sum()), np.flatnonzero(counts)))
        return sorted(rows, key=lambda row: (-row.count, len(row.apgcode), row.apgcode))

    def occurrences(self) -> Iterator[tuple[CensusKey, Numbers]]:
        """Each object with the pattern that left it, many at a time. A key may come again."""
        for pattern, objects in self._settled.items():
            for each in objects:
                assert each.apgcode
                yield CensusKey(each.apgcode, each.name), np.array([pattern])
        for pattern, keys in self._endless.items():
            yield from ((key, np.array([pattern])) for key in keys)
