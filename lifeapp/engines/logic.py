"""One generation of many rows at once, by logic on whole words of bits.

B3/S23 is part of the kernels. Every other flat rule is a circuit, assembled when it is first
used, so that changing the rule compiles no kernel.
"""

from functools import cache
from typing import Any, NamedTuple

from lifeapp.core.neighbourhood import MOORE
from lifeapp.core.rule import Rule
from lifeapp.engines.assembler import assemble, run_circuit
from lifeapp.engines.circuits import circuits
from lifeapp.engines.jit import inline
from lifeapp.engines.vectors import HAS_GATES, LANES, Rows, gate, load, prefetch, store
from lifeapp.rules.lifelike import LIFE
from lifeapp.rules.tables import counts, is_binary, is_flat

#: Stands in place of a circuit's address for B3/S23, which is built into the kernels.
CONWAY = 0
#: This many gates take about as long as a step of B3/S23.
_GATES_PER_COST = 40


class Program(NamedTuple):
    #: The addresses of the circuits for even generations and for odd.
    even: int
    odd: int
    #: Roughly how many times slower than B3/S23 it runs.
    cost: float = 1.0

    @property
    def alternates(self) -> bool:
        return self.even != self.odd

    def starting_at(self, generation: int) -> "Program":
        """The program for a kernel that counts that generation as 0."""
        return self._replace(even=self.odd, odd=self.even) if generation & 1 else self


def program_for(rule: Rule) -> Program:
    """The program that finds the cells next in state 1. It ignores edges and further states."""
    assert is_flat(rule) and is_binary(rule)
    return _program(rule.unbounded)


@cache
def _program(rule: Rule) -> Program:
    if rule.neighbourhood == MOORE and counts(rule) == counts(LIFE):
        return Program(CONWAY, CONWAY)
    outputs = circuits(rule)
    addresses = [assemble(output) for output in outputs]
    return Program(addresses[0], addresses[-1], max(outputs[0].gate_count / _GATES_PER_COST, 1.0))


@inline
def next_generation(
    program: Program, generation: int, strip: Any, start: int, stop: int, upcoming: Any
) -> None:
    """Replace each word of strip[start:stop] by the next generation of the row after it.

    Up to LANES + 1 words past `stop` are read, and may be spoilt. While B3/S23 is busy with
    arithmetic, it fetches as many words of `upcoming` into the cache.
    """
    if program.even == CONWAY:
        for y in range(start, stop, LANES):
            prefetch(upcoming, y)
            store(strip, y, conway(load(strip, y), load(strip, y + 1), load(strip, y + 2)))
    else:
        run_circuit(program.odd if generation & 1 else program.even, strip, start, stop)


@inline
def _with_two_inputs(above: Rows, centre: Rows, below: Rows) -> Rows:
    """B3/S23: the neighbours make exactly one pair, and a third or the centre cell is alive."""
    either, both = above ^ below, above & below
    low, high = either ^ centre, both | either & centre
    west, east = low << 1, low >> 1
    sides = west ^ east
    odd, carried = sides ^ either, west & east | sides & either
    west, east = high << 1, high >> 1
    one_pair = (west ^ east ^ both ^ carried) & ((west | east) ^ (both | carried))
    return one_pair & (odd | centre)


_parity = gate(lambda a, b, c: a ^ b ^ c)
_carry = gate(lambda a, b, parity: (a & b) | ((a ^ b) & ~parity))
# Conway's rule in three gates, found by searching the networks of that size.
_first = gate(lambda carried, twos, fours: (carried ^ twos) | (carried & fours))
_second = gate(lambda ones, fours, first: (ones & fours) | (ones ^ first))
_third = gate(lambda centre, ones, second: (centre | ones) & ~second)


@inline
def _add(a: Rows, b: Rows, c: Rows) -> tuple[Rows, Rows]:
    """The low and high bits of the sum. Finding the carry from the low bit saves a register."""
    low = _parity(c, a, b)
    return low, _carry(a, b, low)


@inline
def _with_three_inputs(above: Rows, centre: Rows, below: Rows) -> Rows:
    """B3/S23: the 3×3 block's `ones + 2·(carried + twos) + 4·fours` is 3, or 4 with the centre."""
    low, high = _add(above, centre, below)
    ones, carried = _add(low << 1, low, low >> 1)
    twos, fours = _add(high << 1, high, high >> 1)
    return _third(centre, ones, _second(ones, fours, _first(carried, twos, fours)))


#: B3/S23 for eight rows, given the row above each and the row below: 13 instructions, or 2×23.
conway = _with_three_inputs if HAS_GATES else _with_two_inputs
