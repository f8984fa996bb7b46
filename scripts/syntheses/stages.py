"""The stages of the search. Later ones add a glider to the best attempts of earlier ones."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import numpy as np

from lifeapp.search.syntheses.gliders import Gliders

from . import collisions
from .survey import Attempt, Survey

Stage = Callable[[Survey], Iterable[Gliders]]

_BATCH = 20_000


def _random(make: Callable[[np.random.Generator, int], Gliders], batches: int) -> Stage:
    random = np.random.default_rng(0)
    return lambda _: (make(random, _BATCH) for _ in range(batches))


def _cleanups(size: int, count: int, survey: Survey) -> Iterator[Gliders]:
    """For the best attempts of that size, as long as their object costs over one glider more."""
    for code, attempts in list(survey.attempts.items()):
        for attempt in attempts.get(size, [])[:count]:
            if survey.cost(code) > size + 1:
                yield _tidied(attempt)


def _variations(size: int, count: int, survey: Survey) -> Iterator[Gliders]:
    """A rare object's reaction, when disturbed, is the likeliest source of other rare objects."""
    for code, attempts in list(survey.attempts.items()):
        if survey.cost(code) >= size:
            yield from map(_disturbed, attempts.get(size, [])[:count])


def _disturbed(attempt: Attempt) -> Gliders:
    """The collision with one more glider, which arrives while it is going on."""
    return _with_one_more(attempt, range(-20, 21), range(-16, min(max(attempt.end - 48, 24), 120)))


def _tidied(attempt: Attempt) -> Gliders:
    """The collision with one more glider, which arrives as it ends, or when it has ended."""
    early, late = max(attempt.end - 100, 0), attempt.end + 120
    delays = range(early, early + 8), range(late, late + 2)
    return np.concatenate([_with_one_more(attempt, range(-45, 46), each) for each in delays])


def _with_one_more(attempt: Attempt, lanes: range, delays: range) -> Gliders:
    more = collisions.every_glider(lanes, delays)
    return collisions.joined(np.array([attempt.gliders]), more[:, None])


STAGES: dict[str, Stage] = {
    "two": lambda _: [collisions.pairs()],
    "three": lambda _: collisions.triples(),
    "mirrored pairs": lambda _: collisions.mirrored_pairs(),
    "three, disturbed": partial(_variations, 3, 8),
    "random fours": _random(collisions.random_fours, 300),
    "random double pairs": _random(collisions.random_double_pairs, 100),
    "four, disturbed": partial(_variations, 4, 3),
    "five, disturbed": partial(_variations, 5, 2),
    **{f"{size}, tidied": partial(_cleanups, size, 3) for size in range(4, 8)},
}
