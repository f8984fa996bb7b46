import random

import pytest

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LifeError, LimitError
from lifeapp.core.progress import Cancelled, cancellable
from lifeapp.core.rect import Rect
from lifeapp.document.edits import rectangle
from lifeapp.document.flood import flooded
from lifeapp.render.shapes import shape_of
from lifeapp.rules import LIFE, parse_rule


def one_by_one(cells, rule, start):
    state, found, waiting = cells.state_at(*start), {start}, [start]
    while waiting:
        x, y = waiting.pop()
        if beside := getattr(shape_of(rule.grid), "beside", None):
            near = beside(x, y)
        else:
            steps = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if state or not dx * dy]
            near = [(x + dx, y + dy) for dx, dy in steps]
        for cell in near:
            if cell not in found and rule.area.holds(*cell) and cells.state_at(*cell) == state:
                found.add(cell)
                waiting.append(cell)
    return found


@pytest.mark.parametrize("spelling", ["B3/S23", "B2/S34H", "B456/S34L", "WireWorld"])
def test_it_covers_the_cells_that_a_plain_search_finds(spelling):
    rule, chance = parse_rule(f"{spelling}:P15,14"), random.Random(1)
    places = list(Bitmap.filled(rule.area))
    for _ in range(20):
        states = {(*place, 0): chance.choice([0, *range(rule.states)]) for place in places}
        cells, start = Cells.of(states), chance.choice(places)
        assert set(flooded(cells, rule, (*start, 0))) == one_by_one(cells, rule, start)


def test_a_large_outline_far_away_is_filled_only_while_it_is_closed():
    area = Rect(10**30, 0, 700, 300)
    outline, start = rectangle(area), (area.x + 1, 1, 0)
    assert flooded(Cells.flat(outline), LIFE, start) == Bitmap.filled(area.grown(-1))
    leaking = Cells.flat(outline - Bitmap.of([(area.right - 1, 100)]))
    with pytest.raises(LifeError, match="open"):
        flooded(leaking, LIFE, start)
    part = Rect(area.x, 0, 5, 5)
    assert flooded(leaking, LIFE, start, part) == Bitmap.filled(Rect(area.x + 1, 1, 4, 4))


def test_a_vast_fill_is_refused_and_any_can_be_stopped():
    with pytest.raises(LimitError, match="Select"):
        flooded(Cells(), parse_rule("Life:T0,10"), (0, 0, 0))

    def stop():
        raise Cancelled

    with cancellable(stop), pytest.raises(Cancelled):
        flooded(Cells(), LIFE, (0, 0, 0), Rect(0, 0, 9, 9))
