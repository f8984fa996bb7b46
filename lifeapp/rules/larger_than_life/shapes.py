"""The neighbourhoods of Larger than Life, each as an array of weights."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.cells import Cell
from lifeapp.core.grid import HEXAGONAL, SQUARE, TRIANGULAR, Grid
from lifeapp.core.neighbourhood import HEXAGON, MOORE, VON_NEUMANN, Neighbourhood

Weights = NDArray[np.int16]

MAX_RANGE = 500
CUSTOM, WEIGHTED, GAUSSIAN, TRIANGLES = "@", "W", "G", "L"


class ShapeKind(NamedTuple):
    name: str
    #: The weights at arrays of dx and dy, for a range. None if the spelling lists them.
    formula: Callable[[Any, Any, int], Any] | None = None
    grid: Grid = SQUARE
    max_range: int = MAX_RANGE


#: By the character that follows N in a spelling.
KINDS = {
    "M": ShapeKind("Moore", lambda x, y, r: True),
    "N": ShapeKind("von Neumann", lambda x, y, r: abs(x) + abs(y) <= r),
    "C": ShapeKind("Circular", lambda x, y, r: x * x + y * y <= r * r + r),
    "2": ShapeKind("Euclidean", lambda x, y, r: x * x + y * y <= r * r),
    "B": ShapeKind("Checkerboard", lambda x, y, r: (x + y) % 2 == 1),
    "D": ShapeKind("Aligned checkerboard", lambda x, y, r: (x + y) % 2 == 0),
    "+": ShapeKind("Cross", lambda x, y, r: x * y == 0),
    "X": ShapeKind("Saltire", lambda x, y, r: abs(x) == abs(y)),
    "*": ShapeKind("Star", lambda x, y, r: (x * y == 0) | (abs(x) == abs(y))),
    "#": ShapeKind("Hash", lambda x, y, r: (abs(x) == 1) | (abs(y) == 1)),
    "H": ShapeKind("Hexagonal", lambda x, y, r: abs(x - y) <= r, HEXAGONAL),
    "A": ShapeKind("Asterisk", lambda x, y, r: x * y * (x - y) == 0, HEXAGONAL),
    "3": ShapeKind(
        "Tripod",
        lambda x, y, r: (x * y == 0) & (x + y <= 0) | (x == y) & (x > 0),
        HEXAGONAL,
    ),
    TRIANGLES: ShapeKind(
        "Triangular", lambda x, y, r: abs(x) + np.maximum(y, -1 - y) <= 2 * r, TRIANGULAR, 250
    ),
    GAUSSIAN: ShapeKind(
        "Gaussian", lambda x, y, r: (r + 1 - abs(x)) * (r + 1 - abs(y)), max_range=50
    ),
    CUSTOM: ShapeKind("Custom"),
    WEIGHTED: ShapeKind("Weighted"),
}
#: The letter that ends a custom or weighted neighbourhood.
GRIDS = {"": SQUARE, "H": HEXAGONAL, "L": TRIANGULAR}


@dataclass(frozen=True)
class Shape:
    """All that follows N in a spelling, with the range. `spelling.py` checks the values."""

    letter: str
    range: int
    #: The hexadecimal digits of the cells or weights, and those of the states' weights.
    digits: str = ""
    state_digits: str = ""
    grid_letter: str = ""

    @property
    def grid(self) -> Grid:
        return GRIDS[self.grid_letter] if self.digits else KINDS[self.letter].grid

    @property
    def range_x(self) -> int:
        """How many columns away the farthest neighbours lie. Triangles are half as wide."""
        return 2 * self.range if self.letter == TRIANGLES else self.range

    @property
    def is_weighted(self) -> bool:
        return self.letter in (WEIGHTED, GAUSSIAN)

    @cached_property
    def weights(self) -> Weights:
        """[dy + range, dx + range_x], for a triangle that points down.

        Unless the shape is weighted, the rule's M takes the place of the middle one.
        """
        size = 2 * self.range + 1, 2 * self.range_x + 1
        if formula := KINDS[self.letter].formula:
            y, x = np.ogrid[-self.range : self.range + 1, -self.range_x : self.range_x + 1]
            found = np.broadcast_to(
                formula(x.astype(np.int32), y.astype(np.int32), self.range), size
            )
        else:
            found = self._listed_weights(size[0] * size[1]).reshape(size)
        weights = found.astype(np.int16)
        weights.flags.writeable = False
        return weights

    @property
    def middle_weight(self) -> int:
        return int(self.weights[self.range, self.range_x])

    def _listed_weights(self, count: int) -> NDArray[Any]:
        if self.letter == CUSTOM:
            bits = np.unpackbits(np.frombuffer(bytes.fromhex(self.digits), np.uint8))
            return np.insert(bits, count // 2, 1)
        is_short = len(self.digits) == count
        text, sign = ("0" + "0".join(self.digits), 0x8) if is_short else (self.digits, 0x80)
        codes = np.frombuffer(bytes.fromhex(text), np.uint8).astype(np.int16)
        return np.where(codes & sign, sign - codes, codes)

    @cached_property
    def _without_middle(self) -> Weights:
        weights = self.weights.copy()
        weights[self.range, self.range_x] = 0
        return weights

    @cached_property
    def neighbour_weights(self) -> list[int]:
        """The weight of each of `neighbourhood.offsets`."""
        return list(map(int, self._without_middle[self._without_middle != 0]))

    @cached_property
    def neighbourhood(self) -> Neighbourhood:
        """Where it is one of the usual ones of range 1, that one, so that every engine runs it."""
        offsets = _Offsets(self._without_middle)
        if self.range == 1 and not self.is_weighted:
            for usual in MOORE, VON_NEUMANN, HEXAGON:
                if usual.grid is self.grid and usual.offsets == tuple(offsets):
                    return usual
        name = f"{KINDS[self.letter].name}, range {self.range}"
        return Neighbourhood(name, str(self), self.grid, offsets, is_extended=True)

    def __str__(self) -> str:
        states = self.state_digits and f",{self.state_digits}"
        return f"N{self.letter}{self.digits}{states}{self.grid_letter}"


class _Offsets(Sequence[Cell]):
    """The places of an array's weights, listed only when asked for, as there may be a million."""

    def __init__(self, weights: Weights) -> None:
        self._weights, self._length = weights, int(np.count_nonzero(weights))

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Cell]:
        height, width = self._weights.shape
        for dy, row in enumerate(self._weights, -(height // 2)):
            yield from zip((row.nonzero()[0] - width // 2).tolist(), repeat(dy), repeat(0))

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]
