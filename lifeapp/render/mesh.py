"""The exposed faces of a pattern of cubes, as far as the limits of the 3D view allow."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.core import tile
from lifeapp.core.cells import Cell, Cells
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule

#: The most faces in a mesh. The lower limit applies during play when OpenGL runs in software.
MAX_FACES, MAX_SOFTWARE_FACES = 200_000, 30_000
#: The most cells across the view. Beyond that, a cube is smaller than a pixel.
MAX_SIDE = 1024
_MAX_TILES = 8192
#: The least number of empty cells between a pattern and a new box around it.
_MARGIN = 3

#: The way that each of a cube's faces looks, as (dx, dy, dz).
NORMALS = ((-1, 0, 0), (1, 0, 0), (0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1))

Points = NDArray[np.float32]
_Rows = NDArray[np.uint64]


class Block(NamedTuple):
    area: Rect
    slices: range

    @property
    def corner(self) -> Cell:
        return self.area.x, self.area.y, self.slices.start

    @property
    def size(self) -> Cell:
        return self.area.width, self.area.height, self.slices.stop - self.slices.start

    def grown(self, margin: int) -> Block:
        slices = range(self.slices.start - margin, self.slices.stop + margin)
        return Block(self.area.grown(margin), slices)

    def holds(self, other: Block) -> bool:
        in_depth = other.slices[0] in self.slices and other.slices[-1] in self.slices
        return in_depth and self.area.union(other.area) == self.area


class Mesh(NamedTuple):
    #: The box that is drawn round the cells. Points count from its corner.
    box: Block
    #: For each of NORMALS, the corners of its faces, indexed [face, corner, axis]. They run
    #: anticlockwise as seen from outside the cube, in right-handed axes.
    faces: tuple[Points, ...]
    #: The cells that the mesh shows, if that is not all of them.
    part: Block | None


def extent(cells: Cells) -> Block | None:
    slices = cells.slices
    return Block(cells.bounds, range(slices[0], slices[-1] + 1)) if cells.bounds else None


def build(
    cells: Cells, rule: Rule, focus: Cell, box: Block | None = None, most_faces: int = MAX_FACES
) -> Mesh:
    """The mesh, cut down to the cells near `focus` if too large. `box` is kept if it still fits."""
    whole = extent(cells)
    kept, window = cells, whole
    if whole and max(whole.size) > MAX_SIDE:
        window = _around(focus, whole, MAX_SIDE, MAX_SIDE)
        kept = _inside(cells, window)
    # Pruning ends with at most one slice of a few tiles, which is within the limits.
    while window and (excess := _excess(kept, most_faces)) > 1:
        width, height, depth = window.size
        across = max(width, height) if depth > 1 else max(width, height) * 3 // 4
        depth = max(1, int(depth / excess))
        # The slice in focus goes on top, where nothing hides it.
        window = _around((*focus[:2], focus[2] - (depth - 1) // 2), window, across, depth)
        kept = _inside(kept, window)

    if rule.area and rule.slices:
        box = Block(rule.area, rule.slices)
    else:
        at_focus = Block(Rect(*focus[:2], 1, 1), range(focus[2], focus[2] + 1))
        box = _box_for(extent(kept) or at_focus, box)
    places, rows = _tiles(kept)
    x, y, z = box.corner
    corners = [(column * tile.SIDE - x, row * tile.SIDE - y, at - z) for column, row, at in places]
    offsets = np.array(corners, np.float32).reshape(-1, 3)
    faces = tuple(
        _cells_of(exposed, offsets)[:, None] + _square(normal)
        for normal, exposed in zip(NORMALS, _exposed(places, rows), strict=True)
    )
    return Mesh(box, faces, None if window == whole else window)


def _around(focus: Cell, block: Block, across: int, deep: int) -> Block:
    """The part of the block, of at most that size, that is nearest to the focus."""
    spans = []
    for middle, first, size, most in zip(
        focus, block.corner, block.size, (across, across, deep), strict=True
    ):
        length = min(size, most)
        spans.append((max(first, min(middle - length // 2, first + size - length)), length))
    (x, width), (y, height), (z, depth) = spans
    return Block(Rect(x, y, width, height), range(z, z + depth))


def _inside(cells: Cells, block: Block) -> Cells:
    layers = {layer: bits for layer, bits in cells.layers.items() if layer.z in block.slices}
    return Cells(layers).cropped(block.area)


def _excess(cells: Cells, most_faces: int) -> float:
    """The ratio of the cells' tiles or faces to their limit. Above 1 there are too many."""
    tiles = sum(bits.tile_count for bits in cells.layers.values())
    if tiles > _MAX_TILES:
        return tiles / _MAX_TILES
    if cells.population * len(NORMALS) <= most_faces:
        return 0
    return sum(int(np.bitwise_count(rows).sum()) for rows in _exposed(*_tiles(cells))) / most_faces


def _box_for(used: Block, box: Block | None) -> Block:
    """The box to draw. The old one is kept as long as possible, so that motion is visible."""
    side = max(used.size)
    margin = max(_MARGIN, side // 8)
    if box and box.holds(used) and max(box.size) <= 2 * (side + 2 * margin):
        return box
    return used.grown(margin)


def _tiles(cells: Cells) -> tuple[dict[Cell, int], _Rows]:
    """The index of each tile by (column, row, z), and their rows, with an empty tile at the end."""
    places: dict[Cell, int] = {}
    packed = bytearray()
    for layer, bitmap in cells.layers.items():
        for column, row, bits in bitmap.tiles():
            places[column, row, layer.z] = len(places)
            packed += bits.to_bytes(tile.BYTES, "little")
    return places, np.frombuffer(packed + bytes(tile.BYTES), np.uint64).reshape(-1, tile.SIDE)


def _exposed(places: dict[Cell, int], rows: _Rows) -> Iterator[_Rows]:
    """For each of NORMALS, the cells that have no neighbour that way."""
    own, last = rows[:-1], tile.SIDE - 1
    for dx, dy, dz in NORMALS:
        cover: NDArray[Any] = rows[[places.get((x + dx, y + dy, z + dz), -1) for x, y, z in places]]
        if dx:
            cover = own >> 1 | cover << last if dx > 0 else own << 1 | cover >> last
        elif dy:
            parts = (own[:, 1:], cover[:, :1]) if dy > 0 else (cover[:, last:], own[:, :last])
            cover = np.hstack(parts)
        yield own & ~cover


def _cells_of(rows: _Rows, offsets: Points) -> Points:
    index, y = np.nonzero(rows)
    bits = np.unpackbits(rows[index, y].view(np.uint8), bitorder="little")
    word, x = np.divmod(np.flatnonzero(bits.view(np.bool_)), tile.SIDE)
    points = offsets[index[word]]
    points[:, 0] += x
    points[:, 1] += y[word]
    return points


def _square(normal: Cell) -> Points:
    """One face of the cube whose least corner is the origin."""
    sign, axis = sum(normal), int(np.flatnonzero(normal)[0])
    corners = [(sign > 0, u, v) for u, v in ((0, 0), (1, 0), (1, 1), (0, 1))]
    return np.roll(np.array(corners[::sign], np.float32), axis, axis=1)
