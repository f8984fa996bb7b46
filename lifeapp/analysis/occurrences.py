"""Where a part occurs in a pattern, found by operations on whole quadtrees."""

from functools import cache

from lifeapp.core.cells import Cell, Cells, Layer
from lifeapp.core.errors import LimitError
from lifeapp.core.grid import CUBIC, HEXAGONAL, TRIANGULAR, Grid
from lifeapp.core.neighbourhood import HEXAGON, MOORE, OF_CUBES, OF_TRIANGLES
from lifeapp.core.numbers import readable

_MOST_CELLS_IN_A_PART, _MOST_OCCURRENCES = 100_000, 5_000_000
#: The cells that touch a cell, where those are not the eight around a square.
_TOUCHING = {HEXAGONAL: HEXAGON, TRIANGULAR: OF_TRIANGLES[0], CUBIC: OF_CUBES[0]}


def occurrences(cells: Cells, part: Cells, grid: Grid) -> list[Cell]:
    """The moves, sorted, after which the part has the same states and touches no other cell."""
    _check(part.population, _MOST_CELLS_IN_A_PART, "The part has {} cells")
    wanted = dict(part.states())
    touching = {near for cell in wanted for near in _TOUCHING.get(grid, MOORE).around(cell)}

    @cache
    def in_state(state: int) -> Cells:
        return Cells({Layer(z): cells.in_state(state, z) for z in cells.slices})

    # The candidates, as places of the cell last checked. They are few, so they are what is moved.
    last, state = next(iter(wanted.items()))
    places = in_state(state)
    for cell, state in [*wanted.items(), *dict.fromkeys(touching - wanted.keys(), 0).items()]:
        dx, dy, dz = (now - before for now, before in zip(cell, last, strict=True))
        places, last = places.moved(dx, dy).lifted(dz), cell
        places = places & in_state(state) if state else places - cells
        if not places:
            return []
    _check(places.population, _MOST_OCCURRENCES, "The part occurs {} times")
    moves = ((x - last[0], y - last[1], z - last[2]) for (x, y, z), _ in places.states())
    return sorted(move for move in moves if grid.snap(*move[:2]) == move[:2])


def _check(count: int, limit: int, opening: str) -> None:
    if count > limit:
        raise LimitError(f"{opening.format(readable(count))}, over the limit of {limit:,}.")
