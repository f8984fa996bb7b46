"""Bitmaps against Python's own sets."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeapp.core import arrays
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells, Layer
from lifeapp.core.errors import LimitError
from lifeapp.core.pattern import Pattern
from lifeapp.core.raster import Viewport, rasterise
from lifeapp.core.rect import Rect
from lifeapp.rules import LIFE

near = st.integers(-200, 200)
anywhere = near | st.integers(-(10**30), 10**30)
near_sets = st.sets(st.tuples(near, near), max_size=60)
sets = st.sets(st.tuples(anywhere, anywhere), max_size=30)
rects = st.builds(Rect, near, near, st.integers(1, 300), st.integers(1, 300))


@given(sets, st.tuples(anywhere, anywhere))
def test_holds_its_cells(cells, probe):
    bitmap = Bitmap.of(cells)
    assert set(bitmap) == cells
    assert bitmap.population == len(cells)
    assert all(cell in bitmap for cell in cells)
    assert (probe in bitmap) == (probe in cells)


@given(sets.filter(bool))
def test_bounds(cells):
    xs, ys = zip(*cells, strict=True)
    assert Bitmap.of(cells).bounds == Rect.spanning(min(xs), min(ys), max(xs), max(ys))


@given(sets, sets, near_sets)
def test_set_operations(a, b, shared):
    a, b = a | shared, b | shared
    first, second = Bitmap.of(a), Bitmap.of(b)
    assert set(first | second) == a | b
    assert set(first & second) == a & b
    assert set(first ^ second) == a ^ b
    assert set(first - second) == a - b
    assert (first == second) == (a == b)


@given(sets, anywhere, anywhere)
def test_moves_and_reflections(cells, dx, dy):
    bitmap = Bitmap.of(cells)
    assert set(bitmap.moved(dx, dy)) == {(x + dx, y + dy) for x, y in cells}
    assert set(bitmap.mirrored_x()) == {(-1 - x, y) for x, y in cells}
    assert set(bitmap.mirrored_y()) == {(x, -1 - y) for x, y in cells}
    assert set(bitmap.transposed()) == {(y, x) for x, y in cells}


@given(near_sets, rects)
def test_rectangles(cells, rect):
    assert set(Bitmap.of(cells).cropped(rect)) == {cell for cell in cells if rect.holds(*cell)}
    assert (Bitmap.filled(rect).bounds, Bitmap.filled(rect).population) == (rect, rect.area)


def test_a_vast_regular_pattern_is_handled_as_a_tree():
    rect = Rect(-3, 5, 10**500, 10**499)
    vast = Bitmap.filled(rect).moved(7, 10**400).transposed()
    assert vast.population == 10**999
    assert vast.bounds == (10**400 + 5, 4, 10**499, 10**500)
    with pytest.raises(LimitError):
        arrays.to_tile_arrays(vast)


@given(near_sets, anywhere)
def test_arrays(cells, offset):
    far = Bitmap.of(cells).moved(offset, 3)
    assert arrays.from_tile_arrays(arrays.to_tile_arrays(far)) == far
    left, top = min((x for x, _ in cells), default=0), min((y for _, y in cells), default=0)
    xs, ys = arrays.to_points(far)
    assert set(arrays.from_points(xs + left, ys + top)) == cells
    dense = np.zeros((401, 401), bool)
    dense[ys, xs] = True
    assert arrays.from_array(dense, left + offset, top + 3) == far


@given(near_sets, st.integers(0, 12), st.integers(-70, 0))
def test_raster_shows_density_and_loses_no_cell(cells, shift, corner):
    expected = np.zeros((90, 100), np.uint8)
    for (x, y), count in Counter((x >> shift, y >> shift) for x, y in cells).items():
        if 0 <= x - corner < 100 and 0 <= y - corner < 90:
            expected[y - corner, x - corner] = np.ceil(255 * count / 4**shift) if shift else 1
    pixels = rasterise(Cells.flat(Bitmap.of(cells)), Viewport(corner, corner, 100, 90, shift))
    assert np.array_equal(pixels, expected)


def test_a_cell_has_one_state():
    cells = Cells.of({(0, 0, 0): 1, (1, 0, 0): 2, (1, 0, 4): 1})
    painted = cells.painted(Bitmap.of([(1, 0), (2, 0)]), 3).painted(Bitmap.of([(0, 0)]), 0)
    assert dict(painted.states()) == {(1, 0, 0): 3, (2, 0, 0): 3, (1, 0, 4): 1}
    assert rasterise(cells, Viewport(0, 0, 3, 1)).tolist() == [[1, 2, 0]]


@given(sets, anywhere)
def test_equal_cells_hash_alike_however_they_were_built(cells, dx):
    extra = Bitmap.of([(10**40, 0)])
    roundabout = (
        Bitmap.of((y, x - dx) for x, y in cells).transposed().moved(dx, 0) | extra
    ) - extra
    assert hash(roundabout) == hash(Bitmap.of(cells))
    first, second = {Layer(0): roundabout, Layer(1): extra}, {Layer(1): extra}
    assert hash(Cells(first)) == hash(Cells({**second, Layer(0): Bitmap.of(cells)}))


def test_patterns_of_one_size_and_population_hash_apart():
    corners = [(0, 0), (63, 63)]
    bitmaps = [Bitmap.of([*corners, (x, y)]) for x in range(1, 63) for y in range(1, 63)]
    assert len({hash(Pattern(Cells.flat(each), LIFE)) for each in bitmaps}) == 62 * 62


def test_arrays_larger_than_a_batch():
    live = np.random.RandomState(1).rand(700, 2000) < 0.1
    ys, xs = np.nonzero(live)
    expected = Bitmap.of(zip(xs - 70, ys + 33, strict=True))
    assert arrays.from_array(live, -70, 33) == arrays.from_points(xs - 70, ys + 33) == expected
    assert arrays.from_points(*arrays.to_points(expected)) == expected.moved(70, -33)
