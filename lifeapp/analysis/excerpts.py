"""A small part of an engine's cells, which costs the same however large the whole pattern is."""

from lifeapp.core.arrays import from_array
from lifeapp.core.cells import Cells, Layer, bits_in
from lifeapp.core.raster import Viewport
from lifeapp.core.rect import Rect
from lifeapp.engines.engine import Engine


def cells_in(area: Rect, engine: Engine) -> Cells:
    pixels = engine.raster(Viewport(*area))
    weights = bits_in((1 << int(pixels.max(initial=0)).bit_length()) - 1)
    return Cells({Layer(0, each): from_array(pixels & each, area.x, area.y) for each in weights})
