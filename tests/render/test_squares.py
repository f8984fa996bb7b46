from fractions import Fraction
from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lifeapp.core.pattern import Pattern
from lifeapp.render.camera import Camera
from lifeapp.render.palette import DARK, LIGHT
from lifeapp.render.picture import render_view, thumbnail
from lifeapp.render.shape import grid_lines
from lifeapp.render.squares import Squares
from lifeapp.rules import LIFE
from tests import pictures

XY = st.tuples(st.integers(-50, 50), st.integers(-50, 50))


def where(image, colour):
    return (image[..., :3] == list(bytes.fromhex(colour[1:]))).all(axis=-1)


def test_cells_are_sharp_on_a_dense_screen():
    glider = Pattern(pictures.cells(pictures.GLIDER), LIFE)
    camera = Camera(Fraction(3, 2), Fraction(3, 2), zoom=1, width=6, height=6, ratio=1.5)
    expected = np.kron([[0, 1, 0], [0, 0, 1], [1, 1, 1]], np.ones((3, 3)))
    assert (where(render_view(glider, camera, DARK), DARK.live) == expected).all()


@given(st.floats(-400, 3), st.floats(1, 39), st.floats(1, 29), st.sampled_from([1, 1.25, 2]))
def test_a_lone_cell_stands_out_at_any_zoom(zoom, px, py, ratio):
    camera = Camera(zoom=zoom, width=40, height=30, ratio=ratio)
    camera = camera.pinned(Squares().centre(5, -9), (px, py))
    image = render_view(Pattern(pictures.cells("O", 5, -9), LIFE), camera, DARK)
    assert image[..., 1].max() > 128


def test_denser_blocks_are_stronger():
    sparse_and_dense = Pattern(pictures.cells("O...OOOO\n....OO.."), LIFE)
    camera = Camera(Fraction(8), Fraction(4), zoom=-2, width=4, height=2)
    sparse, dense, empty, _ = render_view(sparse_and_dense, camera, DARK)[0, :, 1]
    assert empty < sparse < dense


def test_the_grid_fades_in_and_marks_every_tenth_line():
    nothing = Pattern(pictures.cells(""), LIFE)
    far, middling, near = (Camera(zoom=zoom, width=352, height=16) for zoom in (1, 3, 4))
    assert grid_lines(far, LIGHT) is None
    assert 0 < grid_lines(middling, LIGHT).strength < 1
    row = render_view(nothing, near, LIGHT, grid_lines(near, LIGHT))[3]
    assert np.flatnonzero(where(row, LIGHT.major_grid)).tolist() == [16, 176, 336]
    assert np.flatnonzero(~where(row, LIGHT.background)).tolist() == list(range(0, 352, 16))


def test_a_thumbnail_is_centred_wherever_the_pattern_is():
    block = Pattern(pictures.cells(pictures.BLOCK, 10**30, -77), LIFE)
    image = thumbnail(block, 80, 56, LIGHT)
    assert image.shape == (56, 80, 4)
    assert np.allclose(np.argwhere(where(image, LIGHT.live)).mean(axis=0), (28, 40), atol=1)


@given(XY, XY)
def test_a_line_has_both_ends_and_no_gaps(start, end):
    line = Squares().line(start, end)
    assert (line[0], line[-1]) == (start, end)
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) <= 1 for a, b in pairwise(line))
