"""Where and when a soup makes a switch engine that lasts."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import product

import numpy as np

from lifeapp.analysis.census_rows import Row
from lifeapp.analysis.spots import Spots
from lifeapp.core.cells import Cells
from lifeapp.core.grid import SQUARE
from lifeapp.core.motion import Motion
from lifeapp.engines.ash_limits import AshLimits
from lifeapp.engines.evolution import Evolution

#: Whatever it leaves behind, an engine has this shape twice in a period, once reflected.
_SHAPE = (0, 0), (2, 0), (-1, 1), (0, 2), (3, 2), (2, 3), (3, 3), (4, 3)
_PERIOD, _SHIFT = 96, 8
_NEIGHBOURHOOD = list(product((-1, 0, 1), repeat=2))
#: Cells round that shape, for the other phases.
_MARGIN = 5


def switch_engine_in(evolution: Evolution) -> Row | None:
    """The oldest engine still running when the search gives up, at the generation it forms."""
    rows = []
    for generation, engine in list(_sightings(evolution, AshLimits().generations)):
        later = evolution.pattern_at(generation + _PERIOD).cells
        for dx, dy in product((-_SHIFT, _SHIFT), repeat=2):
            if not engine.moved(dx, dy) - later:
                rows.append(_traced_back(evolution, generation, engine, dx, dy))
    return min(rows, key=lambda row: row.generation, default=None)


def _sightings(evolution: Evolution, start: int) -> Iterator[tuple[int, Cells]]:
    forms = [[each.apply(*cell) for cell in _SHAPE] for each in SQUARE.symmetries]
    # The trail hardly changes, and leaving it out saves most of the time.
    trail = evolution.pattern_at(start - _PERIOD).cells & evolution.pattern_at(start).cells
    for generation in range(start, start + _PERIOD):
        # With gliders strewn so widely, a set is searched far sooner than by `occurrences`.
        active = {cell[:2] for cell, _ in (evolution.pattern_at(generation).cells - trail).states()}
        for form in forms:
            places = active
            for dx, dy in form:
                places = {(x, y) for x, y in places if (x + dx, y + dy) in active}
            for x, y in places:
                cells = [(x + dx, y + dy) for dx, dy in form]
                near = {(x + dx, y + dy) for x, y in cells for dx, dy in _NEIGHBOURHOOD}
                if len(near & active) == len(cells):
                    yield generation, Cells.of({(*cell, 0): 1 for cell in cells})


def _traced_back(evolution: Evolution, generation: int, engine: Cells, dx: int, dy: int) -> Row:
    def is_missing(laps: int) -> bool:
        cells = evolution.pattern_at(generation - laps * _PERIOD).cells
        return bool(engine.moved(-laps * dx, -laps * dy) - cells)

    laps = bisect_left(range(generation // _PERIOD + 1), True, key=is_missing) - 1
    first, bounds = generation - laps * _PERIOD, engine.moved(-laps * dx, -laps * dy).bounds
    assert bounds
    x, y, width, height = bounds
    box = np.array([[-_MARGIN, -_MARGIN, width - 1 + _MARGIN, height - 1 + _MARGIN]], float)
    spots = Spots(first, Motion(_PERIOD, (dx, dy)), (x, y), box)
    # The row has a place but no objects, as an engine never repeats alone.
    return Row("switch engine", "switch engine", "", [], (spots,), evolution.rule, first)
