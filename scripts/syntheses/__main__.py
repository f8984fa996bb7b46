"""Run every stage, and write the table."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from lifeapp.search.syntheses import table
from lifeapp.search.syntheses.gliders import Gliders

from . import collisions
from .survey import Attempt, Survey

_BATCH = 20_000
#: The batches of each kind of random collision of four.
_RANDOM_BATCHES = 400
#: With more gliders than this, a synthesis is far from the best known and is left out.
_MOST_GLIDERS = 7
#: For each object and number of gliders, how many attempts get one more glider.
_DISTURBED, _TIDIED = 6, 4


def main() -> None:
    survey, random, started = Survey(), np.random.default_rng(0), time.process_time()

    def stage(name: str, batches: Iterable[Gliders]) -> None:
        for batch in batches:
            survey.run(batch)
        found = {code: best for code in list(survey.attempts) if (best := survey.best(code))}
        table.write({code: np.array(best.gliders) for code, best in found.items()})
        costs = sorted(Counter(len(best.gliders) for best in found.values()).items())
        seconds = time.process_time() - started
        print(f"{name}: {survey.count:,} collisions in {seconds:.0f} s;", end=" ")
        print(f"{len(survey.attempts)} objects seen; (gliders, objects): {costs}", flush=True)

    stage("two", [collisions.pairs()])
    stage("three", collisions.triples())
    stage("mirrored pairs", collisions.mirrored_pairs())
    stage("three and one", map(_disturbed, _unclean(survey, 3, _DISTURBED)))
    for make in collisions.random_fours, collisions.random_double_pairs:
        stage(make.__name__, (make(random, _BATCH) for _ in range(_RANDOM_BATCHES)))
    for size in range(3, _MOST_GLIDERS):
        stage(f"{size} and one to tidy", map(_tidied, _unclean(survey, size, _TIDIED)))


def _unclean(survey: Survey, size: int, count: int) -> Iterator[Attempt]:
    """The best attempts of that many gliders, for as long as their object costs over one more."""
    for code, attempts in list(survey.attempts.items()):
        for attempt in attempts.get(size, [])[:count]:
            if survey.cost(code) > size + 1:
                yield attempt


def _disturbed(attempt: Attempt) -> Gliders:
    """The collision with one more glider, which arrives while it is going on."""
    return _with_one_more(attempt, range(-24, 25), range(-16, min(attempt.end, 160)))


def _tidied(attempt: Attempt) -> Gliders:
    """The collision with one more glider, which arrives as it ends, or when it has ended."""
    early, late = max(attempt.end - 100, 0), attempt.end + 120
    delays = range(early, early + 8), range(late, late + 2)
    return np.concatenate([_with_one_more(attempt, range(-45, 46), each) for each in delays])


def _with_one_more(attempt: Attempt, lanes: range, delays: range) -> Gliders:
    more = collisions.every_glider(lanes, delays)
    return collisions.joined(np.array([attempt.gliders]), more[:, None])


if __name__ == "__main__":
    main()
