import pytest

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.raster import Viewport
from lifeapp.document.document import Document
from lifeapp.document.frame import capture
from lifeapp.render.offscreen_markers import cells_beyond


def directions(live):
    """Of the cells beyond a view that reaches 100 cells from the origin."""
    document = Document("cells")
    document.edit("Draw", Cells.flat(Bitmap.of(live)))
    frame = capture(document, Viewport(-100, -100, 200, 200))
    found = cells_beyond(frame.picture, frame.surroundings, frame.bounds)
    return {(round(x / max(abs(x), abs(y))), round(y / max(abs(x), abs(y)))) for x, y in found}


@pytest.mark.parametrize(
    ("live", "expected"),
    [
        ([(99, 99), (-100, 0)], set()),
        ([(0, 0), (100, 0)], {(1, 0)}),
        ([(99, 0), (100, 0)], {(1, 0)}),
        ([(99, 0), (0, -300)], {(0, -1)}),
        ([(0, 0), (-150, -150), (10**100, 0), (0, 10**100)], {(-1, -1), (1, 0), (0, 1)}),
        ([(n * 10**40 + 150, n * 10**40 + 150) for n in range(-90, 90)], {(1, 1), (-1, -1)}),
        ([(-(10**400), 10**400)], {(-1, 1)}),
    ],
)
def test_directions(live, expected):
    assert directions(live) == expected
