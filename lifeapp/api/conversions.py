"""Cells to and from Python's collections and numpy's arrays."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifeapp.api.arguments import whole
from lifeapp.core import arrays
from lifeapp.core.cells import Cell, Cells, Layer, bits_in
from lifeapp.core.errors import LifeError, LimitError
from lifeapp.core.numbers import readable
from lifeapp.core.raster import Viewport, rasterise
from lifeapp.core.rule import Rule

#: The most cells, live or not, that `to_array` gives.
_LARGEST_ARRAY = 2**30


def from_cells(cells: Any, rule: Rule) -> Cells:
    if isinstance(cells, str | bytes) or not isinstance(cells, Iterable):
        wanted = "from_cells() takes pairs (x, y), or a dictionary of their states"
        raise TypeError(f"{wanted}, not {type(cells).__name__}.")
    pairs = cells.items() if isinstance(cells, Mapping) else ((cell, 1) for cell in cells)
    states = {_cell(cell, rule): whole(state, "A state") for cell, state in pairs}
    _check_states(min(states.values(), default=0), max(states.values(), default=0), rule)
    return _within(Cells.of(states), rule)


def from_array(array: ArrayLike, rule: Rule) -> Cells:
    try:
        states = np.asarray(array)
    except ValueError:
        raise LifeError("The rows of the array differ in length.") from None
    if states.dtype.kind not in "biuf":
        raise TypeError("from_array() takes an array of whole numbers or booleans.")
    if states.ndim not in (2, max(2, rule.grid.dimensions)):
        wanted = "two or three" if rule.grid.has_depth else "two"
        raise LifeError(f"The array needs {wanted} dimensions, and has {states.ndim}.")
    if states.dtype.kind == "f" and not (np.isfinite(states) & (states == np.floor(states))).all():
        raise LifeError("The array holds a number that is not whole.")
    _check_states(int(states.min(initial=0)), int(states.max(initial=0)), rule)
    slices = states.astype(np.uint8)[None] if states.ndim == 2 else states.astype(np.uint8)
    weights = bits_in(int(np.bitwise_or.reduce(slices, axis=None)))
    planes = {
        Layer(z, weight): arrays.from_array(flat & weight)
        for z, flat in enumerate(slices)
        for weight in weights
    }
    return _within(Cells(planes), rule)


def to_array(cells: Cells, rule: Rule) -> NDArray[np.uint8]:
    if not cells.bounds:
        return np.zeros((0,) * max(2, rule.grid.dimensions), np.uint8)
    front, back = cells.slices[0], cells.slices[-1]
    if (size := cells.bounds.area * (back - front + 1)) > _LARGEST_ARRAY:
        raise LimitError(
            f"The array would have {readable(size)} cells, over the limit of {_LARGEST_ARRAY:,}; "
            "crop the pattern first."
        )
    slices = [rasterise(cells, Viewport(*cells.bounds, 0, z)) for z in range(front, back + 1)]
    return np.stack(slices) if rule.grid.has_depth else slices[0]


def _cell(cell: Any, rule: Rule) -> Cell:
    form = "(x, y, z)" if rule.grid.has_depth else "(x, y)"
    if not isinstance(cell, Iterable):
        raise TypeError(f"A cell is given as {form}, not as {type(cell).__name__}.")
    place = [whole(each, "A coordinate") for each in cell]
    if len(place) not in (2, max(2, rule.grid.dimensions)):
        raise LifeError(f"A cell of {rule} is given as {form}, not as {len(place)} numbers.")
    x, y, z = [*place, 0][:3]
    return x, y, z


def _check_states(least: int, greatest: int, rule: Rule) -> None:
    if least < 0 or greatest >= rule.states:
        state = readable(least if least < 0 else greatest)
        raise LifeError(f"There is no state {state} in {rule}, which has 0 to {rule.states - 1}.")


def _within(cells: Cells, rule: Rule) -> Cells:
    if rule.admit(cells)[1]:
        centred = ", which is centred on the origin" * bool(rule.edges)
        raise LifeError(f"Some cells lie outside the grid of {rule}{centred}.")
    return cells
