"""A pattern's future, run on a copy."""

from lifeapp.core.raster import Pixels, Viewport, rasterise
from lifeapp.core.rect import Rect
from lifeapp.engines import Evolution
from lifeapp.render.background import on_background


class Reel(Evolution):
    """Ages may be asked for in any order, but going back runs it again from the start."""

    def bounds(self, age: int) -> Rect | None:
        return self.engine_at(age).bounds if age else self.pattern.bounds

    def stored(self, age: int, viewport: Viewport) -> Pixels:
        if not age:
            return rasterise(self.pattern.cells, viewport)
        return self.engine_at(age).raster(viewport)

    def shown(self, age: int, viewport: Viewport) -> Pixels:
        pixels, generation = self.stored(age, viewport), self.pattern.generation + age
        return on_background(viewport, pixels, self.pattern.rule, generation, self.bounds(age))
