"""The axis of a plot, for whole numbers of any size."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from lifeapp.core.numbers import readable

_MOST_TICKS = 6


@dataclass(frozen=True)
class Scale:
    """Places `start` at 0 and `start + length` at 1."""

    start: int
    length: int
    logarithmic: bool = False

    @classmethod
    def reaching(cls, start: int, end: int, logarithmic: bool) -> "Scale":
        """A scale that ends on a round number, so that it seldom changes while a plot grows."""
        return cls(start, _rounded_up(end - start, (1, 2, 3, 5)), logarithmic)

    def position(self, value: int) -> float:
        if self.logarithmic:
            return math.log(value - self.start + 1) / math.log(self.length + 1)
        return (value - self.start) / self.length

    def value(self, position: float) -> int:
        position = min(max(position, 0), 1)
        if self.logarithmic:
            offset = round(Decimal(self.length + 1) ** Decimal(position)) - 1
        else:
            offset = round(self.length * Fraction(position))
        return self.start + min(offset, self.length)

    def ticks(self, most: int = _MOST_TICKS) -> list[tuple[float, str]]:
        """Each tick's position and label. If `start` is too long to read, labels are offsets."""
        if self.logarithmic:
            decades = int(math.log10(self.length))
            offsets = [0, *(10**power for power in range(decades, 0, -(decades // most + 1)))]
        else:
            step = _rounded_up(-(-self.length // most), (1, 2, 5))
            offsets = list(range(0, self.length + 1, step))
        relative = self.start >= 10**9
        return [
            (
                self.position(self.start + offset),
                f"+{readable(offset)}" if relative else readable(self.start + offset),
            )
            for offset in offsets
        ]


def _rounded_up(number: int, digits: tuple[int, ...]) -> int:
    power: int = 10 ** int(math.log10(max(number, 1)))
    return next(digit * power for digit in (*digits, 10, 20) if digit * power >= number)
