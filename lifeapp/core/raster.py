"""The viewport that an engine is asked to draw, and how to draw one from Cells."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.core import quadtree, tile
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.progress import check_cancelled
from lifeapp.core.quadtree import Branch, Node
from lifeapp.core.rect import Rect

#: Indexed [y, x]. With shift 0 a pixel is its cell's state. Otherwise it is the density of its
#: block, ceil(255 × occupied ÷ area), so a lone cell is never lost.
Pixels = NDArray[np.uint8]

FULL = 255


class Viewport(NamedTuple):
    """Pixels, each a block of side 2^shift; the first has its corner at cell (x, y) × 2^shift."""

    x: int
    y: int
    width: int
    height: int
    shift: int = 0
    z: int = 0

    @property
    def cells(self) -> Rect:
        return Rect(*(length << self.shift for length in self[:4]))


def rasterise(cells: Cells, viewport: Viewport) -> Pixels:
    if not viewport.shift:
        return _states(cells, viewport)
    pixels = np.zeros((viewport.height, viewport.width), np.uint8)
    _draw_densities(cells.occupied(viewport.z), viewport, pixels)
    return pixels


def _states(cells: Cells, viewport: Viewport) -> Pixels:
    """Works on whole tiles, a plane at a time, and cuts the viewport out of those."""
    view = viewport.cells
    corners = view.x, view.y, view.right - 1, view.bottom - 1
    block = Rect.spanning(*(edge >> tile.LEVEL for edge in corners))
    planes = {w: _tiles_in(bits, block) for (z, w), bits in cells.planes.items() if z == viewport.z}
    places = list({place for found in planes.values() for place in found})
    used = np.zeros(len(places) * tile.SIDE**2, np.uint8)
    for weight, found in planes.items():
        check_cancelled()
        packed = b"".join([found.get(place, 0).to_bytes(tile.BYTES, "little") for place in places])
        plane = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")
        plane *= np.uint8(weight)
        used |= plane
    tiles = np.zeros((block.area, tile.SIDE**2), np.uint8)
    tiles[places] = used.reshape(-1, tile.SIDE**2)
    rows = tiles.reshape(block.height, block.width, tile.SIDE, tile.SIDE).swapaxes(1, 2)
    whole = rows.reshape(block.height * tile.SIDE, block.width * tile.SIDE)
    x, y = view.x % tile.SIDE, view.y % tile.SIDE
    return np.ascontiguousarray(whole[y : y + view.height, x : x + view.width])


def _tiles_in(bitmap: Bitmap, block: Rect) -> dict[int, int]:
    """The tiles in a rectangle of tiles, by their number in its reading order."""
    found, width, height = {}, block.width, block.height
    side = 1 << bitmap.level - tile.LEVEL
    stack = [(bitmap.root, side, -side // 2 - block.x, -side // 2 - block.y)]
    while stack:
        node, side, left, top = stack.pop()
        if side > 2:
            check_cancelled()
        side >>= 1
        for index, quarter in enumerate(quadtree.quarters(node)):
            x, y = left + side * (index & 1), top + side * (index >> 1)
            if quarter and -side < x < width and -side < y < height:
                if isinstance(quarter, int):
                    found[y * width + x] = quarter
                else:
                    stack.append((quarter, side, x, y))
    return found


def _draw_densities(bitmap: Bitmap, viewport: Viewport, pixels: Pixels) -> None:
    """Descend to patches of at most 64×64 pixels, working out each distinct one once."""
    shift, view = viewport.shift, Rect(*viewport[:4])
    patches: dict[Node, Pixels] = {}

    def patch(node: Node, level: int) -> Pixels:
        """Recurses at most six levels, from 64×64 pixels down to one."""
        if level == shift and shift >= tile.LEVEL:
            return np.full((1, 1), -(-FULL * quadtree.population(node) >> 2 * shift), np.uint8)
        if isinstance(node, int):
            return _densities(node, shift)
        if node not in patches:
            check_cancelled()
            half = 1 << level - 1 - shift
            patches[node] = whole = np.zeros((2 * half, 2 * half), np.uint8)
            for index, quarter in enumerate(node.quarters):
                if quarter:
                    x, y = half * (index & 1), half * (index >> 1)
                    whole[y : y + half, x : x + half] = patch(quarter, level - 1)
        return patches[node]

    root, level = bitmap.root_at(shift + 1), max(bitmap.level, shift + 1)
    corner = -(1 << level - 1 - shift)
    stack = [(root, level, corner, corner)]
    while stack:
        check_cancelled()
        node, level, left, top = stack.pop()
        side = 1 << level - 1 - shift
        for index, quarter in enumerate(quadtree.quarters(node)):
            x, y = left + side * (index & 1), top + side * (index >> 1)
            if not quarter or not (seen := view.intersection(Rect(x, y, side, side))):
                continue
            if isinstance(quarter, Branch) and side > tile.SIDE:
                stack.append((quarter, level - 1, x, y))
            else:
                target, source = seen.moved(-view.x, -view.y), seen.moved(-x, -y)
                part = patch(quarter, level - 1)[source.y : source.bottom, source.x : source.right]
                pixels[target.y : target.bottom, target.x : target.right] = part


def _densities(bits: int, shift: int) -> Pixels:
    blocks, side = tile.SIDE >> shift, 1 << shift
    counts = tile.to_array(bits).reshape(blocks, side, blocks, side).sum((1, 3), np.int32)
    densities: Pixels = (-(-FULL * counts >> 2 * shift)).astype(np.uint8)
    return densities
