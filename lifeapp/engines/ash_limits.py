"""How far the kernel of the census takes each pattern. Imports no numba."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

#: How far from the origin a pattern may start: well inside the kernel's field.
_FURTHEST_START = 7000


class AshLimits(NamedTuple):
    """The defaults are also the greatest values."""

    #: A glider from the middle of the kernel's field is still inside it after this long.
    generations: int = 30_000
    #: With more cells than this, a pattern has exploded.
    cells: int = 100_000
    #: Whether to give up as soon as the population rises steadily.
    ends_at_growth: bool = False
    #: Whether a pattern that is given up gets a last look in Python, which takes milliseconds.
    explains_the_rest: bool = True


def can_start(points: NDArray[np.int64]) -> bool:
    return bool(np.abs(points).max(initial=0) <= _FURTHEST_START)
