"""Gliders on their way to a collision, each as three numbers, many collisions at a time.

A glider is (turns, lane, delay). With all three 0 it is at the origin, heading south-east. `lane`
moves it east, `delay` takes it back by that many generations, and it is then turned clockwise.
"""

import numpy as np
from numpy.typing import NDArray

from lifeapp.engines.light.board import Points

#: The last axis is (turns, lane, delay), and the one before it the gliders of a collision.
Gliders = NDArray[np.int64]

PERIOD, CELLS = 4, 5
_PHASES = np.array(
    [
        [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)],
        [(-1, 0), (1, 0), (0, 1), (1, 1), (0, 2)],
        [(1, 0), (-1, 1), (1, 1), (0, 2), (1, 2)],
        [(0, 0), (1, 1), (2, 1), (0, 2), (1, 2)],
    ]
)
#: The cosine and sine of each number of turns.
_TURNS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
#: Gliders this many cells short of the outermost lane have not yet come near any other lane.
_CLEARANCE = 6


def cells_of(gliders: Gliders, generation: int = 0) -> Points:
    """The cells of every glider in turn, where it would be if nothing were in its way."""
    turns, lanes, delays = gliders.reshape(-1, 3).T
    cycles, phases = np.divmod(generation - delays, PERIOD)
    xs = _PHASES[phases, :, 0] + (cycles + lanes)[:, None]
    ys = _PHASES[phases, :, 1] + cycles[:, None]
    cosines, sines = _TURNS[turns].T[:, :, None]
    return np.stack([cosines * xs - sines * ys, sines * xs + cosines * ys], axis=2).reshape(-1, 2)


def clear_generation(gliders: Gliders) -> int:
    """A generation before which no two gliders that head different ways can ever have met."""
    widest = int(np.abs(gliders[..., 1]).max())
    return int(gliders[..., 2].min()) - PERIOD * (widest + _CLEARANCE)
