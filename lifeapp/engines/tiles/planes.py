"""How a cell's state is spread over a pool's planes of bits.

A plane holds one bit of the state. Where cells fade, as in Generations, a first plane has every
cell that is not in state 0 and a last one those in state 1. For a diagram, a last plane has the
cells that differ from two generations before.
"""

from typing import NamedTuple

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.rule import Rule
from lifeapp.engines.kernels import TILES, TILES_DIAGRAMS, package_for


class Planes(NamedTuple):
    #: The planes that hold the bits of the state, lowest first.
    bits: range
    #: The planes that together have every cell that is not in state 0.
    occupied: range
    #: The planes that together have the population.
    live: range
    total: int

    @classmethod
    def of(cls, rule: Rule) -> "Planes":
        bits = range((rule.states - 1).bit_length())
        live = range(1) if rule.unmarked.states == 2 else bits
        if package_for(TILES, rule) == TILES_DIAGRAMS:
            return cls(bits, bits, live, len(bits) + 1)
        if len(live) == 1:
            return cls(bits, bits, live, len(bits))
        return cls(range(1, len(bits) + 1), range(1), range(1), len(bits) + 2)

    def filled_from(self, cells: Cells) -> list[Bitmap]:
        bits = [cells.plane(1 << bit) for bit in range(len(self.bits))]
        return [cells.occupied(), *bits, cells.in_state(1)] if self.bits.start else bits
