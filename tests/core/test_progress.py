from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from lifeapp.core import arrays, progress, quadtree
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.grid import HEXAGONAL, SQUARE, TRIANGULAR
from lifeapp.core.progress import Cancelled, cancellable, check_cancelled, reporting
from lifeapp.core.raster import Viewport, rasterise
from lifeapp.core.rect import Rect
from tests.cancelling import cancel_after

LIVE = np.random.RandomState(1).rand(2000, 2000) < 0.02
SOUP, OTHER = arrays.from_array(LIVE), arrays.from_array(LIVE.T)
OPERATIONS = {
    "combine": lambda: SOUP ^ OTHER,
    "move": lambda: SOUP.moved(1, 1),
    "fill": lambda: Bitmap.filled(Rect(1, 1, 10**50, 10**50)),
    "flatten": lambda: quadtree.flattened([SOUP.root]),
    "from an array": lambda: arrays.from_array(LIVE),
    "to points": lambda: arrays.to_points(SOUP),
    "rasterise": lambda: rasterise(Cells.flat(SOUP), Viewport(0, 0, 50, 50, 5)),
    "turn squares": lambda: SQUARE.turn(Cells.flat(SOUP), True),
    "turn hexagons": lambda: HEXAGONAL.turn(Cells.flat(SOUP), True),
    "turn triangles": lambda: TRIANGULAR.turn(Cells.flat(SOUP), True),
}


@pytest.mark.parametrize("name", OPERATIONS)
def test_long_operations_can_be_cancelled_midway(name):
    with pytest.raises(Cancelled), cancellable(cancel_after(5)):
        OPERATIONS[name]()


def test_checks_nest_and_belong_to_one_thread():
    calls = []
    with cancellable(lambda: calls.append("outer")):
        with pytest.raises(Cancelled), cancellable(cancel_after(0)):
            check_cancelled()
        with cancellable(None):
            check_cancelled()
        ThreadPoolExecutor().submit(check_cancelled).result()
        check_cancelled()
    check_cancelled()
    assert calls == ["outer"]


def test_checks_repeat_the_latest_report_even_to_a_progress_that_checks(monkeypatch):
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_REPEATS", -1)
    fractions = []
    with reporting(lambda fraction: (fractions.append(fraction), check_cancelled())) as report:
        report(0.5)
        check_cancelled()
    assert fractions == [0.5, 0.5]
