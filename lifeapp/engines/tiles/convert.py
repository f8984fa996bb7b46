"""Converting between the 64×64 squares of Cells and a pool's narrower tiles."""

from itertools import islice

import numpy as np
from numpy.typing import NDArray

from lifeapp.core import tile
from lifeapp.core.arrays import TileArrays, from_tile_arrays
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells, Layer
from lifeapp.core.errors import LimitError
from lifeapp.core.progress import check_cancelled
from lifeapp.core.rect import Rect
from lifeapp.engines.tiles.planes import Planes
from lifeapp.engines.tiles.pool import COUNT, PHASE, WIDTH, TilePool, new_pool, paste

#: Leaves room in an int64 for sums of coordinates.
_MAX_SPAN = 2**61
#: Squares are converted in batches, so that no second copy of a large pattern is held.
_SQUARES_AT_ONCE, _TILES_IN_A_BAND = 128, 1024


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
        bitmap = Bitmap()
        for band in _bands(pool.places[1:count, 1]):
            squares = new_pool(2 * len(band) + 1)
            paste(squares, tile.SIDE, pool.places[1 + band], present[plane, 1 + band], WIDTH)
            used = slice(1, squares.counters[COUNT])
            rows = squares.rows[0, used].view(np.uint64)
            bitmap |= from_tile_arrays(TileArrays(corner, squares.places[used], rows))
        layers[Layer(0, 1 << bit)] = bitmap
    return Cells(layers)


def _bands(rows: NDArray[np.int64]) -> list[NDArray[np.intp]]:
    """The tiles in batches of whole rows."""
    order = np.argsort(rows)
    starts = np.unique(np.searchsorted(rows[order], rows[order[::_TILES_IN_A_BAND]]))
    return np.split(order, starts[1:])


def _from_plane(pool: TilePool, plane: int) -> TilePool:
    """A view in which that plane is the first, which is the one that `paste` writes."""
    return pool._replace(rows=pool.rows[2 * plane :])
