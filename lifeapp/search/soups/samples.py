"""Where and when a soup makes an object."""

from bisect import bisect_left
from functools import reduce
from itertools import product
from operator import or_

from lifeapp.analysis.census_rows import Row, rows_of
from lifeapp.analysis.endless import SWITCH_ENGINES
from lifeapp.analysis.objects import LifeObject
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.progress import Progress, check_cancelled
from lifeapp.engines.evolution import Evolution
from lifeapp.search.soups.batches import ash_finder
from lifeapp.search.soups.search import SoupSearch
from lifeapp.search.soups.switch_engines import switch_engine_in


def appearance_of(search: SoupSearch, seed: str, apgcode: str, progress: Progress) -> Row | None:
    """One such object of the soup's, at the generation when it appears. None if it leaves none."""
    evolution = Evolution(search.soup(seed), check_cancelled)
    if apgcode in SWITCH_ENGINES:
        return switch_engine_in(evolution)
    ashes = ash_finder(search.rule).settle(*search.points([seed]))
    age = int(ashes.ages[0])
    left = ashes.objects(0) if age >= 0 else []
    if not (final := next((each for each in left if each.apgcode == apgcode), None)):
        return None

    def has_appeared(generation: int) -> bool:
        live = evolution.pattern_at(generation).cells.occupied()
        return _stands_alone(final.after(generation - age), live)

    generation = bisect_left(range(age), True, key=has_appeared)
    return rows_of([final.after(generation - age)], search.rule, generation, progress)[0]


def _stands_alone(found: LifeObject, live: Bitmap) -> bool:
    near = reduce(or_, (found.bitmap.moved(*step) for step in product((-1, 0, 1), repeat=2)))
    return live & near == found.bitmap
