"""Hexagons and triangles, against the fact that each is the region nearest to its centre."""

import math
import random
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest

from lifeapp.core.cells import Cells
from lifeapp.core.grid import HEXAGONAL, TRIANGULAR
from lifeapp.core.neighbourhood import HEXAGON, OF_TRIANGLES
from lifeapp.core.pattern import Pattern
from lifeapp.core.raster import rasterise
from lifeapp.core.rect import Rect
from lifeapp.render.camera import Camera
from lifeapp.render.palette import DARK, fading_colours
from lifeapp.render.picture import thumbnail
from lifeapp.render.shape import GridLines
from lifeapp.render.shapes import shape_of
from lifeapp.rules import parse_rule

EDGES = {HEXAGONAL: HEXAGON, TRIANGULAR: OF_TRIANGLES[1]}
COLOURS = fading_colours(DARK, 2)
grids = pytest.mark.parametrize("grid", EDGES, ids=lambda grid: grid.name)
anywhere = pytest.mark.parametrize("far", [0, -(10**40) + 1])


def painted(shape, camera, cells, lines=None):
    viewport = shape.viewport(camera)
    area, pixels = Rect(0, 0, *camera.device_size), rasterise(cells, viewport)
    indices, colours = shape.paint(camera, area, viewport, pixels, COLOURS, lines)
    return colours[indices]


@grids
@anywhere
def test_a_place_belongs_to_the_nearest_centre(grid, far):
    shape, chance = shape_of(grid), random.Random(1)
    x, y = shape.centre(far, 3 * far)
    cells = list(product(range(far - 5, far + 6), range(3 * far - 4, 3 * far + 5)))
    centres = {c: (float(shape.centre(*c)[0] - x), float(shape.centre(*c)[1] - y)) for c in cells}
    for _ in range(300):
        dx, dy = chance.uniform(-2, 2), chance.uniform(-2, 2)
        nearest = min(cells, key=lambda cell: math.dist(centres[cell], (dx, dy)))
        assert shape.cell_at((x + Fraction(dx), y + Fraction(dy))) == nearest


@grids
@anywhere
@pytest.mark.parametrize("lines", [None, GridLines(DARK, 1e-9)])
def test_pixels_show_the_cell_that_a_click_would_hit(grid, far, lines):
    shape, chance = shape_of(grid), random.Random(2)
    near = product(range(far - 9, far + 9), repeat=2)
    cells = Cells.of({(x, y, 0): chance.randrange(2) for x, y in near})
    camera = Camera(*shape.centre(far, far), 3.7, 61, 47)
    image = painted(shape, camera, cells, lines)
    wrong = sum(
        image[y, x] != COLOURS[cells.state_at(*shape.cell_at(camera.place_at(x + 0.5, y + 0.5)))]
        for y, x in np.ndindex(image.shape)
    )
    assert wrong < image.size / 100  # Those whose middles lie on an edge.


@grids
@pytest.mark.parametrize("zoom", [1.9, 0, -0.4, -3])
def test_a_lone_cell_is_seen_in_its_place_when_zoomed_out(grid, zoom):
    shape, camera = shape_of(grid), Camera(zoom=zoom, width=200, height=160)
    for x, y in product(range(-9, 9, 2), range(-8, 9)):
        image = painted(shape, camera, Cells.of({(x, y, 0): 1}))
        row, column = np.argwhere(image != COLOURS[0]).mean(axis=0) + 0.5
        assert math.dist((column, row), camera.point_of(shape.centre(x, y))) < 2.5


@grids
@anywhere
def test_a_line_steps_across_edges_and_stays_straight(grid, far):
    shape = shape_of(grid)
    for dx, dy in product(range(-12, 13, 3), range(-7, 8)):
        start, end = (far, far + 1), (far + dx, far + dy)
        cells = shape.line(start, end)
        assert (cells[0], cells[-1]) == (start, end)
        assert all((*b, 0) in EDGES[grid].around((*a, 0)) for a, b in pairwise(cells))
        x, y = shape.centre(*start)
        places = [complex(cx - x, cy - y) for cx, cy in (shape.centre(*cell) for cell in cells)]
        assert all(abs((p * places[-1].conjugate()).imag) <= 1.5 * abs(places[-1]) for p in places)


@grids
@pytest.mark.parametrize("rect", [Rect(0, 0, 1, 1), Rect(1, 0, 1, 1), Rect(-3, 1, 5, 4)])
def test_an_outline_encloses_exactly_its_cells(grid, rect):
    points = shape_of(grid).trace(Camera(zoom=4), rect)
    area = sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise([*points, points[0]])) / 2 / 16**2
    one_cell = {HEXAGONAL: 2 / math.sqrt(3), TRIANGULAR: math.sqrt(3)}[grid]
    assert area == pytest.approx(rect.area * one_cell, rel=1e-5)


def test_a_thumbnail_is_filled_by_the_hexagons_and_not_by_their_bounds():
    upright = Cells.of({(x + y // 2, y, 0): 1 for x in range(20) for y in range(24)})
    image = thumbnail(Pattern(upright, parse_rule("B2/S34H")), 120, 120, DARK)
    columns = np.flatnonzero((image[..., 0] > 128).any(axis=0))
    assert columns[0] < 16 and columns[-1] > 104
