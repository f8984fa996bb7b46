"""A period with a displacement, and the words for kinds of behaviour, speeds and directions."""

from enum import StrEnum
from math import gcd
from typing import NamedTuple

from lifeapp.core.grid import HEXAGONAL, SQUARE, TRIANGULAR, Grid
from lifeapp.core.raster import Viewport
from lifeapp.core.rect import Rect

#: Pixels added round a moving viewport, to make up for rounding the distance travelled.
_SLACK = 3


class Kind(StrEnum):
    EMPTY = "empty"
    STILL_LIFE = "still life"
    OSCILLATOR = "oscillator"
    SPACESHIP = "spaceship"
    DIES = "dies"
    SETTLES = "settles"
    GUN = "gun"
    PUFFER = "puffer"
    RAKE = "rake"
    GROWING = "growing"
    UNKNOWN = "unknown"
    #: An object that is still changing. No verdict is of this kind.
    ACTIVE = "active"


#: The kinds that add output for ever.
SOURCES = (Kind.GUN, Kind.PUFFER, Kind.RAKE)


class Motion(NamedTuple):
    """After `period` generations the same cells are there again, moved by `displacement`."""

    period: int
    #: (dx, dy), or (dx, dy, dz) in three dimensions.
    displacement: tuple[int, ...] = (0, 0)
    grid: Grid = SQUARE

    @property
    def moves(self) -> bool:
        return any(self.displacement)

    def viewport_after(self, viewport: Viewport, generations: int) -> Viewport:
        """A viewport that covers what one moving like this shows that much later, or earlier."""
        dx, dy = (step * generations // self.period >> viewport.shift for step in self.displacement)
        return Viewport(*Rect(*viewport[:4]).moved(dx, dy).grown(_SLACK), *viewport[4:])

    @property
    def kind(self) -> Kind:
        if self.moves:
            return Kind.SPACESHIP
        return Kind.STILL_LIFE if self.period == 1 else Kind.OSCILLATOR

    @property
    def speed(self) -> str | None:
        """Such as c/4, 2c/5 or, on a slant, (2,1)c/6."""
        steps = sorted((abs(step) for step in self.displacement if step), reverse=True)
        if not steps:
            return None
        common = gcd(self.period, *steps)
        cells = [step // common for step in steps]
        factor = str(cells[0]) if len(set(cells)) == 1 else f"({','.join(map(str, cells))})"
        return f"{'' if factor == '1' else factor}c/{self.period // common}".removesuffix("/1")

    @property
    def direction(self) -> str | None:
        """As seen on the screen, such as “south-east” or, in three dimensions, “south and up”."""
        dx, dy, dz = (*self.displacement, 0)[:3]
        if self.grid is HEXAGONAL:
            dx = 2 * dx - dy
        compass = "-".join(filter(None, [_word(dy, "north", "south"), _word(dx, "west", "east")]))
        return " and ".join(filter(None, [compass, _word(dz, "down", "up")])) or None

    @property
    def travel(self) -> str:
        """Such as “south-east at c/4”."""
        if self.grid is TRIANGULAR:  # A step across is shorter than a step down.
            return f"{self.direction} by {self.displacement} cells a period"
        return f"{self.direction} at {self.speed}"


AT_REST = Motion(1)


def _word(step: int, negative: str, positive: str) -> str:
    return "" if not step else positive if step > 0 else negative
