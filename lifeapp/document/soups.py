"""Random cells."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.core import arrays
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells, Layer, bits_in
from lifeapp.core.errors import LimitError
from lifeapp.core.grid import SQUARE
from lifeapp.core.numbers import readable
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.rules.state_kinds import StateKind, state_kind

MAX_RANDOM_CELLS = 100_000_000

_NOISE_VALUES = 2**16
_HALF_TURN = SQUARE.rotation.then(SQUARE.rotation)
_DIAGONAL = SQUARE.rotation.then(SQUARE.mirror_x)
#: The symmetries that a random fill can have, each with the moves that are applied in turn.
SYMMETRIES = {
    "None": (),
    "Left and right": (SQUARE.mirror_x,),
    "Top and bottom": (SQUARE.mirror_y,),
    "Both mirrors": (SQUARE.mirror_x, SQUARE.mirror_y),
    "Half turn": (_HALF_TURN,),
    "Quarter turn": (_HALF_TURN, SQUARE.rotation),
    "Diagonal": (_DIAGONAL,),
    "All eight": (SQUARE.mirror_x, SQUARE.mirror_y, _DIAGONAL),
}


class _SoupSize(NamedTuple):
    """Sizes are (width, height, depth)."""

    usual: tuple[int, int, int]
    #: A bounded grid is filled up to this size.
    largest: tuple[int, int, int]
    density: float


#: The soup for each number of dimensions. In 3D a denser one dies of crowding at once.
_SOUP_SIZES = {
    1: _SoupSize((128, 1, 1), (4096, 1, 1), 0.5),
    2: _SoupSize((96, 96, 1), (1024, 1024, 1), 0.5),
    3: _SoupSize((16, 16, 16), (100, 100, 100), 0.2),
}


def soup_for(rule: Rule, seed: int) -> Cells:
    """Random cells about the origin, which fill a bounded grid."""
    usual, largest, density = _SOUP_SIZES[rule.grid.dimensions]
    edges = rule.edges
    sides = (edges.width, edges.height, edges.depth) if edges else (0, 0, 0)
    width, height, depth = (
        min(side, most) or size for side, most, size in zip(sides, largest, usual, strict=True)
    )
    area = Rect(-(width // 2), -(height // 2), width, height)
    if state_kind(rule) is StateKind.DISTINCT:
        return random_states(area, 1 - 1 / rule.states, seed, rule.states)
    slices = enumerate(range(-(depth // 2), (depth + 1) // 2), seed * depth)
    return Cells({Layer(z): random_cells(area, density, own_seed) for own_seed, z in slices})


def random_cells(area: Rect, density: float, seed: int, symmetry: str = "None") -> Bitmap:
    """Seeded random cells. A symmetry that needs a square fills the largest that is centred."""
    noise, x, y = _noise(area, seed, symmetry)
    return arrays.from_array(noise < round(density * _NOISE_VALUES), x, y)


def random_states(
    area: Rect, density: float, seed: int, count: int, symmetry: str = "None"
) -> Cells:
    """The same cells as `random_cells`, in any of so many states but state 0."""
    noise, x, y = _noise(area, seed, symmetry)
    occupied, state_of = round(density * _NOISE_VALUES), np.zeros(_NOISE_VALUES, np.uint8)
    state_of[:occupied] = 1 + np.arange(occupied) % (count - 1)
    states, weights = state_of[noise], bits_in((1 << (count - 1).bit_length()) - 1)
    return Cells({Layer(0, bit): arrays.from_array(states & bit, x, y) for bit in weights})


def _noise(area: Rect, seed: int, symmetry: str) -> tuple[NDArray[np.uint16], int, int]:
    """A random number for each cell, and the corner of those cells."""
    if area.area > MAX_RANDOM_CELLS:
        raise LimitError(
            f"That area has {readable(area.area)} cells; "
            f"at most {MAX_RANDOM_CELLS:,} can be filled at random."
        )
    moves = SYMMETRIES[symmetry]
    x, y, width, height = area
    if any(move.b for move in moves):  # The move swaps rows with columns.
        side = min(width, height)
        x, y, width, height = x + (width - side) // 2, y + (height - side) // 2, side, side
    noise = np.random.default_rng(seed).integers(
        _NOISE_VALUES, size=(height, width), dtype=np.uint16
    )
    for move in moves:
        # The sum wraps around, so it is as uniform as its terms and the density stays true.
        noise = noise + move.of_array(noise)
    return noise, x, y
