"""What a census calls a pattern that has not settled. These are seen, never proved."""

from fractions import Fraction
from itertools import product
from typing import NamedTuple

from lifeapp.core.rule import Rule
from lifeapp.rules import LIFE


class CensusKey(NamedTuple):
    apgcode: str
    name: str | None


# The codes are Catagolue's.
EXPLOSIVE = CensusKey("zz_EXPLOSIVE", "soup that explodes")
LINEAR = CensusKey("zz_LINEAR", "soup that grows steadily")
UNSETTLED = CensusKey("PATHOLOGICAL", "soup that has not settled")
#: On a bounded grid, the ash is not told apart if any of it touches an edge. This code is ours.
AT_THE_EDGE = CensusKey("zz_EDGE", "ash at the edge of the grid")
_BLOCK_LAYING = CensusKey(
    "yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "block-laying switch engine"
)
_GLIDER_PRODUCING = CensusKey(
    "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "glider-producing switch engine"
)
SWITCH_ENGINES = _BLOCK_LAYING.apgcode, _GLIDER_PRODUCING.apgcode
#: The period of each one's population, and the cells that it adds in a generation.
_BLOCK_PERIOD, _GLIDER_PERIOD = 144, 384
_BLOCK_RATE, _GLIDER_RATE = Fraction(16, _BLOCK_PERIOD), Fraction(59, _GLIDER_PERIOD)
#: A symmetric soup can make eight at once.
_MOST_ENGINES = 8


def growth_keys(gain: int, period: int, rule: Rule) -> list[CensusKey]:
    """The switch engines that together add `gain` cells in each period, or else LINEAR."""
    for blocks, gliders in product(range(_MOST_ENGINES + 1), repeat=2) if rule == LIFE else ():
        # The rate is not enough: two Gosper guns grow as fast as three block-laying engines.
        if (blocks and period % _BLOCK_PERIOD) or (gliders and period % _GLIDER_PERIOD):
            continue
        if blocks * _BLOCK_RATE + gliders * _GLIDER_RATE == Fraction(gain, period):
            return [_BLOCK_LAYING] * blocks + [_GLIDER_PRODUCING] * gliders
    return [LINEAR]
