"""Finding a small circuit for a truth table.

A signal is its own truth table: an int with a bit for each combination of the inputs. So `&` and
`^` on ints say what a gate would give, and a dict says whether some wire gives it already.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import sqrt
from typing import Literal

#: A wire gets an AND gate of its own if it passes less than this share of the unwanted cases.
_MOST_LEAKED = 0.7
#: How many of the best wires are tried in pairs.
_SHORTLIST = 12


@dataclass(frozen=True, eq=False)
class Wire:
    """A load reads the word `amount` past the row above the cell. Shifts move by `amount`."""

    operation: Literal["load", "shl", "lshr", "and_", "or_", "xor", "not_"]
    operands: tuple["Wire", ...] = ()
    amount: int = 0

    def in_order(self, seen: set["Wire"]) -> Iterator["Wire"]:
        """This wire and all that lead to it, each after its operands."""
        if self not in seen:
            seen.add(self)
            for operand in self.operands:
                yield from operand.in_order(seen)
            yield self

    @property
    def gate_count(self) -> int:
        """The gates that lead to this wire. Negation is not counted, as it is mostly free."""
        return sum(wire.operation not in ("load", "not_") for wire in self.in_order(set()))


class Circuit:
    """Gates are added freely: only those that lead to the output are ever run."""

    def __init__(self, inputs: Sequence[Wire]) -> None:
        """Bit i of a signal is for when the inputs, highest first, spell i."""
        self.always = (1 << (1 << len(inputs))) - 1
        self.wires: dict[int, Wire] = {}
        runs = [1 << place for place in reversed(range(len(inputs)))]
        self.inputs = [
            self.define(self.always // ((1 << run) + 1) << run, wire)
            for run, wire in zip(runs, inputs, strict=True)
        ]
        self.define(0, Wire("xor", (inputs[0], inputs[0])))

    def define(self, signal: int, wire: Wire) -> int:
        if signal not in self.wires:
            self.wires[signal], self.wires[self.not_(signal)] = wire, Wire("not_", (wire,))
        return signal

    def not_(self, signal: int) -> int:
        return signal ^ self.always

    def and_(self, a: int, b: int) -> int:
        if self._plain(a) != a and self._plain(b) != b:
            self._gate("or_", self.not_(a & b), self.not_(a), self.not_(b))
        return self._gate("and_", a & b, a, b)

    def or_(self, a: int, b: int) -> int:
        return self.not_(self.and_(self.not_(a), self.not_(b)))

    def xor(self, a: int, b: int) -> int:
        self._gate("xor", self._plain(a) ^ self._plain(b), self._plain(a), self._plain(b))
        return a ^ b

    def add(self, a: int, b: int, c: int = 0) -> tuple[int, int]:
        """The low and high bits of the sum of three signals."""
        either = self.xor(a, b)
        return self.xor(either, c), self.or_(self.and_(a, b), self.and_(either, c))

    def count(self, ones: Sequence[int], twos: Sequence[int] = ()) -> list[int]:
        """The bits, lowest first, of the sum of signals that are worth one and two."""
        ones, twos = list(ones), list(twos)
        while len(ones) > 1:
            low, high = self.add(*ones[:3])
            ones, twos = [*ones[3:], low], [*twos, high]
        return ones + (self.count(twos) if twos else [])

    def separating(self, on: int, off: int, splits: Sequence[int] = ()) -> int:
        """A signal that has all the bits of `on` and none of `off`; the others do not matter.

        What one more gate cannot do is split in two cases: by the first of `splits` that tells
        any apart, or else by the wire that leaves the cases least mixed.
        """
        if not on or not off:
            return self.always if on else 0
        cared = on | off
        known = {signal & cared: signal for signal in reversed(self.wires)}
        if on in known:
            return known[on]
        for part, signal in known.items():
            if part ^ on in known:
                return self.xor(signal, known[part ^ on])

        covers = []
        for wanted, unwanted, flip in (on, off, 0), (off, on, self.always):
            wider = sorted((part for part in known if part & wanted == wanted), key=int.bit_count)
            for first, second in combinations(wider[:_SHORTLIST], 2):
                if first & second == wanted:
                    return flip ^ self.and_(known[first], known[second])
            leaked = (wider[0] & unwanted).bit_count() / unwanted.bit_count()
            covers.append((leaked, known[wider[0]], wanted, unwanted, flip))
        leaked, cover, wanted, unwanted, flip = min(covers)
        if leaked < _MOST_LEAKED:
            return flip ^ self.and_(cover, self.separating(wanted, unwanted & cover, splits))

        def mixture(case: int) -> float:
            return sqrt((on & case).bit_count() * (off & case).bit_count())

        choices = [signal for signal in (*splits, *self.wires) if 0 != signal & cared != cared]
        if choices[0] not in splits:
            choices.sort(key=lambda case: mixture(case) + mixture(self.not_(case)))
        easy, hard = sorted((self.not_(choices[0]), choices[0]), key=mixture)
        guess = self.separating(on & easy, off & easy, splits)
        wrong = (guess ^ on) & cared
        correction = self.separating(wrong, cared & hard & ~wrong, splits)
        return self.xor(guess, self.and_(hard, correction))

    def _plain(self, signal: int) -> int:
        return self.not_(signal) if self.wires[signal].operation == "not_" else signal

    def _gate(self, operation: Literal["and_", "or_", "xor"], signal: int, a: int, b: int) -> int:
        return self.define(signal, Wire(operation, (self.wires[a], self.wires[b])))
