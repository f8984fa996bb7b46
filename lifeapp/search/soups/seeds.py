"""The soup that a seed stands for, cell for cell as on Catagolue."""

from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha256
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.rect import Rect

_SIDE = 16
#: Takes a cell of the random square to where its copy goes.
_Copy = Callable[[int, int], tuple[int, int]]


class _Layout(NamedTuple):
    #: Each in turn doubles what is there so far.
    copies: tuple[_Copy, ...] = ()
    #: Whether only the cells on and above the square's diagonal are used.
    is_triangle: bool = False
    #: Where the cells on and below that diagonal then go, if they are used too.
    lower_triangle: _Copy | None = None


def _left(gap: int) -> _Copy:
    """A gap of 0 puts the axis through cells, and one of 1 puts it between them."""
    return lambda x, y: (-x - gap, y)


def _up(gap: int) -> _Copy:
    return lambda x, y: (x, -y - gap)


def _half_turn(across: int, down: int) -> _Copy:
    return lambda x, y: (-x - across, -y - down)


def _quarter_turn(gap: int) -> _Copy:
    return lambda x, y: (y, -x - gap)


def _diagonal(x: int, y: int) -> tuple[int, int]:
    return y, x


_LAYOUTS = {
    "C1": _Layout(),
    "C2_1": _Layout((_half_turn(0, 0),)),
    "C2_2": _Layout((_half_turn(0, 1),)),
    "C2_4": _Layout((_half_turn(1, 1),)),
    "C4_1": _Layout((_half_turn(0, 0), _quarter_turn(0))),
    "C4_4": _Layout((_half_turn(1, 1), _quarter_turn(1))),
    "D2_+1": _Layout((_up(0),)),
    "D2_+2": _Layout((_up(1),)),
    "D2_x": _Layout((_diagonal,), True),
    "D4_+1": _Layout((_up(0), _left(0))),
    "D4_+2": _Layout((_up(0), _left(1))),
    "D4_+4": _Layout((_up(1), _left(1))),
    "D4_x1": _Layout((_diagonal, _half_turn(0, 0)), True, _quarter_turn(0)),
    "D4_x4": _Layout((_diagonal, _half_turn(1, 1)), True, _quarter_turn(1)),
    "D8_1": _Layout((_diagonal, _up(0), _left(0)), True),
    "D8_4": _Layout((_diagonal, _up(1), _left(1)), True),
}
SOUP_SYMMETRIES = tuple(_LAYOUTS)
#: One version of apgsearch turned C2_2 soups about another edge. Its seeds begin with l_.
_C2_2_OF_L = _Layout((_half_turn(1, 0),))


def soup_points(seeds: Sequence[str], symmetry: str) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Rows of (x, y), and where each soup's rows start, with the end last.

    The seeds are of one search, so they begin alike.
    """
    cells, first_bits, last_bits = _cells_of(_layout(seeds[0], symmetry))
    digests = b"".join([sha256(seed.encode()).digest() for seed in seeds])
    bits = np.unpackbits(np.frombuffer(digests, np.uint8)).view(bool).reshape(len(seeds), -1)
    if symmetry != "C1":
        bits = bits.take(first_bits, axis=1) | bits.take(last_bits, axis=1)
    live = np.flatnonzero(bits)
    starts = np.searchsorted(live, np.arange(len(seeds) + 1) * len(cells))
    return cells.take(live - live // len(cells) * len(cells), axis=0), starts


def soup_area(seed: str, symmetry: str) -> Rect:
    """Where the cells of the soups that begin with that seed may be."""
    cells, _, _ = _cells_of(_layout(seed, symmetry))
    return Rect.spanning(*cells.min(axis=0).tolist(), *cells.max(axis=0).tolist())


def _layout(seed: str, symmetry: str) -> _Layout:
    return _C2_2_OF_L if symmetry == "C2_2" and seed.startswith("l_") else _LAYOUTS[symmetry]


@cache
def _cells_of(layout: _Layout) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
    """The cells that may be live, and two bits for each: copies that meet on an axis overlap."""
    placed = set[tuple[tuple[int, int], int]]()
    for bit, (y, x) in enumerate(product(range(_SIDE), repeat=2)):
        if x >= y or not layout.is_triangle:
            placed.add(((x, y), bit))
        if x <= y and layout.lower_triangle:
            placed.add((layout.lower_triangle(x, y), bit))
    for copy in layout.copies:
        placed |= {(copy(*cell), bit) for cell, bit in placed}
    in_order = sorted(placed, key=lambda each: each[1])
    last, first = dict(in_order), dict(reversed(in_order))
    return np.array([*last]), np.array([first[cell] for cell in last]), np.array([*last.values()])
