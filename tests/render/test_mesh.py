from itertools import product

import numpy as np
import pytest

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells, Layer
from lifeapp.core.rect import Rect
from lifeapp.render.mesh import MAX_FACES, MAX_SIDE, NORMALS, build, extent
from lifeapp.rules import parse_rule
from tests.engines.dense_cubes import as_cells, random_cube

RULE, ORIGIN = parse_rule("3D5..7/6"), (0, 0, 0)
BLOCK = Cells.of(dict.fromkeys(product((0, 1), repeat=3), 1))


def face_count(mesh):
    return sum(map(len, mesh.faces))


@pytest.mark.parametrize("corner", [(-4, -4, -4), (60, 59, 0), (10**30, -(10**40), 2**70)])
def test_it_has_just_the_exposed_faces_each_turned_outwards(corner):
    cells = as_cells(random_cube(8, 0.5), corner)
    live = {cell for cell, _ in cells.states()}
    mesh = build(cells, RULE, ORIGIN)
    assert mesh.part is None
    for normal, faces in zip(NORMALS, mesh.faces, strict=True):
        owners = np.floor(faces.mean(axis=1) - np.divide(normal, 2)).astype(int).tolist()
        found = [tuple(map(sum, zip(at, mesh.box.corner, strict=True))) for at in owners]
        bare = [at for at in live if tuple(map(sum, zip(at, normal, strict=True))) not in live]
        assert sorted(found) == sorted(bare)
        assert (np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 1]) == normal).all()


def test_a_solid_million_is_shown_whole():
    mesh = build(as_cells(random_cube(100, 1)), RULE, ORIGIN)
    assert (face_count(mesh), mesh.part) == (6 * 100 * 100, None)


def test_too_many_faces_leave_the_slices_near_the_focus():
    mesh = build(as_cells(random_cube(100)), parse_rule(f"{RULE}:T100"), (0, 0, 30))
    assert MAX_FACES / 2 < face_count(mesh) <= MAX_FACES
    assert mesh.part.slices[-1] == 30
    assert (mesh.part.size[:2], mesh.box.size) == ((100, 100), (100, 100, 100))


def test_a_vast_slice_is_cut_down_around_the_focus():
    cells = Cells({Layer(5): Bitmap.filled(Rect(0, 0, 10**12, 10**12))})
    mesh = build(cells, RULE, (10**9, 10**6, 0))
    assert 0 < face_count(mesh) <= MAX_FACES
    assert mesh.part.area.holds(10**9, 10**6)


def test_of_cells_far_apart_it_shows_those_at_the_focus():
    mesh = build(BLOCK | Cells.of({(0, 0, 10**30): 1}), RULE, ORIGIN)
    assert (face_count(mesh), mesh.part.size[2]) == (24, MAX_SIDE)


def test_the_box_stands_until_the_cells_leave_it():
    box = build(BLOCK, RULE, ORIGIN).box
    assert build(BLOCK.moved(2, 2), RULE, ORIGIN, box).box == box
    assert build(BLOCK.moved(9, 0), RULE, ORIGIN, box).box.holds(extent(BLOCK.moved(9, 0)))
    assert build(BLOCK, RULE, ORIGIN, box.grown(100)).box == box


def test_nothing_has_no_faces():
    assert face_count(build(Cells(), RULE, ORIGIN)) == 0
