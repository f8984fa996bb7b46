"""How a cell's state is spread over a pool's planes of bits.

The first plane has the cells that count as the population. With two states, or with marks, that
is the lowest bit of the state. Otherwise it has every cell that is not in state 0, and the bits
follow it. Where cells fade, as in Generations, a last plane has those in state 1.
"""

from typing import NamedTuple

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.rule import Rule


class Planes(NamedTuple):
    #: The planes that hold the bits of the state, lowest first.
    bits: range
    total: int

    @classmethod
    def of(cls, rule: Rule) -> "Planes":
        first = int(rule.unmarked.states > 2)
        bits = range(first, first + (rule.states - 1).bit_length())
        fades = first and not rule.diagram
        return cls(bits, bits.stop + fades)

    def filled_from(self, cells: Cells) -> list[Bitmap]:
        first = [cells.occupied()] if self.bits.start else []
        last = [cells.in_state(1)] if self.total > self.bits.stop else []
        return [*first, *(cells.plane(1 << bit) for bit in range(len(self.bits))), *last]
