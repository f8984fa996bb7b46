"""Any rule as plain data, for kernels. All of it is computed from `rule.next_state`."""

from functools import lru_cache
from typing import NamedTuple

from lifeapp.core.grid import CUBIC, TRIANGULAR
from lifeapp.core.rule import Rule
from lifeapp.rules.generations import Generations


class Counts(NamedTuple):
    """The numbers of live cells, among `rule.neighbourhood.offsets`, that make a cell live."""

    birth: frozenset[int]
    survival: frozenset[int]


def is_near(rule: Rule) -> bool:
    """Whether a cell has only neighbours that touch it, as in all but Larger than Life."""
    return rule.distance == 1 and not rule.neighbourhood.is_extended


def is_flat(rule: Rule) -> bool:
    """Whether a cell depends only on its nearest neighbours in one slice."""
    plain, cell = rule.unbounded, (0, 0, 0)
    if not is_near(rule):
        return False
    return rule.grid is not CUBIC and plain.neighbours(cell) == plain.neighbourhood.around(cell)


def is_binary(rule: Rule) -> bool:
    """Whether all that matters of a neighbour is if it is in state 1, as the tables here assume."""
    return rule.states == 2 or isinstance(rule.unbounded, Generations)


def is_alike_everywhere(rule: Rule) -> bool:
    """Whether the rule reads a 3×3 block, and treats every place of the endless plane alike."""
    return is_near(rule) and not rule.area and rule.grid not in (TRIANGULAR, CUBIC)


def is_uniform(rule: Rule) -> bool:
    """Whether the rule has two states, and is alike everywhere."""
    return rule.states == 2 and is_alike_everywhere(rule)


@lru_cache(maxsize=64)
def tables(rule: Rule) -> tuple[bytes, bytes] | None:
    """For each `rule.phase`, whether a cell is next in state 1; None if no block says that.

    A table has a byte for each 3×3 block, whose cells in state 1 are the bits of its index:

        256 128  64
         32  16   8
          4   2   1
    """
    if rule.grid in (TRIANGULAR, CUBIC) or not is_near(rule) or not is_binary(rule):
        return None
    even, odd = (
        bytes(
            rule.next_state(block >> 4 & 1, _neighbours(rule, block), phase) == 1
            for block in range(512)
        )
        for phase in (0, 1)
    )
    return even, odd


@lru_cache(maxsize=64)
def counts(rule: Rule) -> tuple[Counts, Counts] | None:
    """The birth and survival counts for each `rule.phase`; None if the rule is not totalistic."""
    if not is_near(rule) or not is_binary(rule):
        return None
    size = rule.neighbourhood.size

    def giving_life(state: int, phase: int) -> frozenset[int]:
        return frozenset(
            count
            for count in range(size + 1)
            if rule.next_state(state, [1] * count + [0] * (size - count), phase) == 1
        )

    even, odd = (Counts(giving_life(0, phase), giving_life(1, phase)) for phase in (0, 1))
    agrees = all(
        lives == (sum(_neighbours(rule, block)) in sides[block >> 4 & 1])
        for table, sides in zip(tables(rule) or (), (even, odd), strict=False)
        for block, lives in enumerate(table)
    )
    return (even, odd) if agrees else None


def _neighbours(rule: Rule, block: int) -> list[int]:
    return [block >> 4 - 3 * dy - dx & 1 for dx, dy, _ in rule.neighbourhood.offsets]
