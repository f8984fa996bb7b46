"""A worker's job: to run some soups of a search, and count what they leave."""

import threading
import time
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lifeapp.core.rule import Rule
from lifeapp.search.soups.search import SoupSearch
from lifeapp.search.soups.tally import MOST_LONGEST, MOST_SAMPLES, Lifespan, Sighting, SoupCounts

if TYPE_CHECKING:
    from lifeapp.analysis.ash import AshFinder

#: A cluster's worker may run batches on several threads, and serves one search after another.
_latest = threading.local()


class SoupBatch(NamedTuple):
    search: SoupSearch
    numbers: range
    #: Shorter lives need not be measured.
    lifespan_to_enter: int = 0


class CountedBatch(NamedTuple):
    numbers: range
    counts: SoupCounts
    #: The time taken, less that of the first few lifespans, which a batch of any size may need.
    seconds: float


def count_batch(batch: SoupBatch) -> CountedBatch:
    search, numbers, lifespan_to_enter = batch
    finder, started = ash_finder(search.rule), time.perf_counter()
    ashes = finder.settle(*search.points([*map(search.seed_of, numbers)]))
    objects = {
        code: Sighting(name, int(count), tuple(numbers[each] for each in soups[:MOST_SAMPLES]))
        for code, name, count, soups in ashes.census()
    }
    longest, usual_cost = SoupCounts(), 0.0
    # An age is only an upper bound, and a lifespan costs as much as dozens of soups.
    for rank, place in enumerate(np.argsort(-ashes.ages).tolist()):
        if ashes.ages[place] < max(lifespan_to_enter, longest.lifespan_to_enter):
            break
        asked = time.perf_counter()
        longest += SoupCounts(longest=(Lifespan(int(ashes.lifespan(place)), numbers[place]),))
        if rank < MOST_LONGEST:
            usual_cost += time.perf_counter() - asked
    counts = SoupCounts(len(numbers), objects, longest.longest)
    return CountedBatch(numbers, counts, time.perf_counter() - started - usual_cost)


def ash_finder(rule: Rule) -> "AshFinder":
    """This thread's finder, which is kept because it remembers the objects that it has met."""
    from lifeapp.analysis.ash import AshFinder  # Only workers need its kernel.

    if getattr(_latest, "rule", None) != rule:
        _latest.finder, _latest.rule = AshFinder(rule), rule
    finder: AshFinder = _latest.finder
    return finder
