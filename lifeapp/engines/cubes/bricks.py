"""Cells to and from lists of bricks. Four bricks, one below another, share a tile in each slice."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.core import tile
from lifeapp.core.arrays import TileArrays, from_tile_arrays, to_tile_arrays
from lifeapp.core.cells import Cell, Cells, Layer
from lifeapp.core.errors import LimitError
from lifeapp.core.rect import Rect
from lifeapp.engines.cubes.pool import DEPTH, HEIGHT, WIDTH, Words

_STRIPS = tile.SIDE // HEIGHT
#: How far apart cells may be loaded, leaving them room to travel within an int64.
_REACH = 2**60


class Bricks(NamedTuple):
    """The places and rows of bricks, laid out as in a BrickPool."""

    places: Words
    rows: Words


def origin_for(cells: Cells) -> Cell:
    """A point of endless space from which every cell is within reach of the kernels."""
    if not (box := cells.bounds):
        return 0, 0, 0
    slices = [layer.z for layer in cells.planes]
    least, most = (box.x, box.y, min(slices)), (box.right, box.bottom, max(slices))
    if any(high - low > _REACH for low, high in zip(least, most, strict=True)):
        raise LimitError("In three dimensions, cells may lie at most 2^60 apart.")
    x, y, z = (low if abs(low) > _REACH else 0 for low in least)
    return x, y, z


def to_bricks(cells: Cells, origin: Cell, most: int) -> Bricks | None:
    """The cells as bricks, or None if there would be more than `most`."""
    if cells.tile_count > most * DEPTH:
        return None
    all_places, all_strips = [np.zeros((0, 3), np.int64)], [np.zeros((0, HEIGHT), np.int64)]
    for layer, bits in cells.moved(-origin[0], -origin[1]).planes.items():
        corner, places, rows = to_tile_arrays(bits)
        strips = rows.view(np.int64).reshape(-1, _STRIPS, HEIGHT)
        index, strip = np.nonzero(strips.any(axis=2))
        xs, ys = (places[index] + corner).T
        zs = np.full_like(xs, layer.z - origin[2])
        all_places.append(np.stack([xs, ys * _STRIPS + strip, zs], axis=1))
        all_strips.append(strips[index, strip])
    strip_places = np.concatenate(all_places)
    places, brick_of = _distinct(strip_places // (1, 1, DEPTH))
    if len(places) > most:
        return None
    bricks = np.zeros((len(places), DEPTH, HEIGHT), np.int64)
    bricks[brick_of, strip_places[:, 2] % DEPTH] = np.concatenate(all_strips)
    return Bricks(places, bricks)


def to_cells(bricks: Bricks, origin: Cell, only_z: int | None = None) -> Cells:
    """The cells of the bricks: all, or only those in slice `only_z`."""
    if only_z is None:
        index, plane = np.nonzero(bricks.rows.any(axis=2))
    else:
        level, plane_z = divmod(only_z - origin[2], DEPTH)
        index = np.flatnonzero(bricks.places[:, 2] == level)
        plane = np.full_like(index, plane_z)
    xs, ys, zs = bricks.places[index].T
    places, tile_of = _distinct(np.stack([xs, ys // _STRIPS, zs * DEPTH + plane], axis=1))
    tiles = np.zeros((len(places), _STRIPS, HEIGHT), np.int64)
    tiles[tile_of, ys % _STRIPS] = bricks.rows[index, plane]
    rows = tiles.view(np.uint64).reshape(-1, tile.SIDE)
    starts = np.unique(places[:, 2], return_index=True)[1].tolist()
    layers = {
        Layer(origin[2] + int(places[start, 2])): from_tile_arrays(
            TileArrays((0, 0), places[start:end, :2], rows[start:end])
        )
        for start, end in pairwise([*starts, len(places)])
    }
    return Cells(layers).moved(origin[0], origin[1])


def outline(bricks: Bricks, origin: Cell) -> Rect | None:
    """The rectangle that holds the cells of every slice."""
    flattened = np.bitwise_or.reduce(bricks.rows, axis=1)
    index, y = np.nonzero(flattened)
    if not len(index):
        return None
    words, columns = flattened[index, y].view(np.uint64), bricks.places[index, 0]
    ys = bricks.places[index, 1] * HEIGHT + y
    first, last = int(columns.min()), int(columns.max())
    west, east = (int(np.bitwise_or.reduce(words[columns == end])) for end in (first, last))
    left = first * WIDTH + (west & -west).bit_length() - 1
    right = last * WIDTH + east.bit_length() - 1
    return Rect.spanning(left, int(ys.min()), right, int(ys.max())).moved(origin[0], origin[1])


def _distinct(places: Words) -> tuple[Words, NDArray[np.intp]]:
    """The distinct places by rising z, and each row's index among them. Faster than np.unique."""
    order = np.lexsort(places.T)
    ranked, is_new = places[order], np.ones(len(places), np.bool_)
    is_new[1:] = (ranked[1:] != ranked[:-1]).any(axis=1)
    destinations = np.empty_like(order)
    destinations[order] = np.cumsum(is_new) - 1
    return ranked[is_new], destinations
