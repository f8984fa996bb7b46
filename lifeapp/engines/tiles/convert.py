"""Converting between the 64×64 squares of Cells and a pool's narrower tiles."""

from itertools import islice

import numpy as np

from lifeapp.core import tile
from lifeapp.core.arrays import TileArrays, from_tile_arrays
from lifeapp.core.cells import Cells, Layer
from lifeapp.core.errors import LimitError
from lifeapp.core.progress import check_cancelled
from lifeapp.core.rect import Rect
from lifeapp.engines.tiles.planes import Planes
from lifeapp.engines.tiles.pool import COUNT, PHASE, WIDTH, TilePool, new_pool, paste

#: Leaves room in an int64 for sums of coordinates.
_MAX_SPAN = 2**61
#: Squares are converted in batches, so that no second copy of a large pattern is held.
_SQUARES_AT_ONCE = 128


def fill(pool: TilePool, planes: Planes, cells: Cells) -> tuple[int, int]:
    """Put the cells in a new pool, and return the cell from which its places are counted."""
    bounds = cells.bounds or Rect(0, 0, 0, 0)
    if max(bounds.width, bounds.height) > _MAX_SPAN:
        raise LimitError("The tiles engine cannot hold cells that lie more than 2^61 apart.")
    left, top = bounds.x >> tile.LEVEL, bounds.y >> tile.LEVEL
    for plane, bitmap in enumerate(planes.filled_from(cells)):
        squares = bitmap.tiles()
        while some := list(islice(squares, _SQUARES_AT_ONCE)):
            check_cancelled()
            places = np.array([(column - left, row - top) for column, row, _ in some], np.int64)
            packed = bytearray().join(bits.to_bytes(tile.BYTES, "little") for *_, bits in some)
            rows = np.frombuffer(packed, np.int64).reshape(-1, tile.SIDE)
            paste(_from_plane(pool, plane), WIDTH, places, rows, tile.SIDE)
    return left * tile.SIDE, top * tile.SIDE


def to_cells(pool: TilePool, planes: Planes, origin: tuple[int, int]) -> Cells:
    count, present = int(pool.counters[COUNT]), pool.rows[pool.counters[PHASE] :: 2]
    corner, layers = (origin[0] >> tile.LEVEL, origin[1] >> tile.LEVEL), {}
    for bit, plane in enumerate(planes.bits):
        squares = new_pool(2 * count)
        paste(squares, tile.SIDE, pool.places[1:count], present[plane, 1:count], WIDTH)
        used = slice(1, squares.counters[COUNT])
        arrays = TileArrays(corner, squares.places[used], squares.rows[0, used].view(np.uint64))
        layers[Layer(0, 1 << bit)] = from_tile_arrays(arrays)
    return Cells(layers)


def _from_plane(pool: TilePool, plane: int) -> TilePool:
    """A view in which that plane is the first, which is the one that `paste` writes."""
    return pool._replace(rows=pool.rows[2 * plane :])
