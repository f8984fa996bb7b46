"""A rule's table as clauses over a 3×3 block of cells and the next state of its middle."""

from functools import lru_cache

import numpy as np

#: A cell's place in the block in reading order, and the state that it has.
Term = tuple[int, bool]
#: If a block has all these terms, its middle next has this state.
Implication = tuple[tuple[Term, ...], bool]

_EITHER = 2


@lru_cache(maxsize=8)
def implications(table: bytes) -> list[Implication]:
    """A few short implications that together are equivalent to a table of `rules.tables`."""
    lives = np.frombuffer(table, np.uint8).astype(bool)
    return [(terms, state) for state in (False, True) for terms in _cover(lives == state)]


def _cover(wanted: np.ndarray) -> list[tuple[Term, ...]]:
    """Prime implicants of the wanted blocks, picked greedily until all are covered."""
    implies = wanted.reshape((2,) * 9)
    for axis in range(9):
        implies = np.concatenate([implies, implies.all(axis, keepdims=True)], axis)
    is_prime = implies.copy()
    for axis in range(9):
        np.moveaxis(is_prime, axis, 0)[:_EITHER] &= ~np.moveaxis(implies, axis, 0)[_EITHER]
    primes = np.argwhere(is_prime)
    weights = 1 << np.arange(8, -1, -1)
    fixed, live = (primes != _EITHER) @ weights, (primes == 1) @ weights
    covers = np.arange(512) & fixed[:, None] == live[:, None]
    chosen, gains = [], covers.sum(axis=1)
    left = wanted.copy()
    while left.any():
        best = gains.argmax()
        chosen.append(primes[best])
        gains -= covers[:, covers[best] & left].sum(axis=1)
        left &= ~covers[best]
    return [
        tuple((place, bool(state)) for place, state in enumerate(prime) if state != _EITHER)
        for prime in chosen
    ]
