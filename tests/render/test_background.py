from fractions import Fraction

import numpy as np
import pytest

from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.core.raster import Viewport
from lifeapp.document.document import Document
from lifeapp.document.next_step import next_step
from lifeapp.render.camera import Camera
from lifeapp.render.palette import DARK
from lifeapp.render.picture import render_view
from lifeapp.rules import parse_rule


@pytest.mark.parametrize("number", [1, 30, 45, 129, 255])
def test_an_elementary_rule_is_shown_and_forecast_as_it_truly_is(number):
    document = Document("cells")
    document.load(Pattern(Cells.of({(0, 0, 0): 1}), parse_rule(f"W{number}")))
    document.go_to(6)
    rows = [np.arange(-12, 12) == 0]
    for _ in range(7):
        above = 4 * np.roll(rows[-1], 1) + 2 * rows[-1] + np.roll(rows[-1], -1)
        rows.append(number >> above & 1 == 1)
    expected = np.pad(rows[:7], ((3, 2), (0, 0)))
    image = render_view(document.pattern, Camera(Fraction(0), Fraction(3), 0, 24, 12), DARK)
    assert np.array_equal(image[..., 0] > 128, expected)
    viewport = Viewport(-12, 0, 24, 8)
    assert np.array_equal(next_step(document, viewport).next_pixels, rows)
