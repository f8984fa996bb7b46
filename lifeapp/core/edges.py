"""The edges of a bounded grid, and what lies across them."""

from dataclasses import dataclass
from enum import Enum

from lifeapp.core.cells import Cell
from lifeapp.core.limits import MAX_DEPTH
from lifeapp.core.rect import Rect

#: Stands in for infinity in a Rect: a coordinate beyond every possible cell.
ENDLESS = 1 << MAX_DEPTH


class Surface(Enum):
    """How a grid's edges are joined. Each value is the letter used in a rule's spelling."""

    PLANE = "P"
    TORUS = "T"
    KLEIN_BOTTLE = "K"
    CROSS_SURFACE = "C"
    SPHERE = "S"


@dataclass(frozen=True)
class Edges:
    """A grid centred on the origin. A size of 0 is endless. `rules.bounded` checks the values."""

    surface: Surface
    width: int
    height: int
    #: Added to x on leaving the bottom, and to y on leaving the right.
    shift_x: int = 0
    shift_y: int = 0
    #: Whether a Klein bottle reverses its top and bottom edges, rather than its sides.
    twisted_top: bool = False
    #: The size along z of a 3D rule's wrapping cube; 0 for flat grids.
    depth: int = 0

    @property
    def area(self) -> Rect:
        width, height = self.width or 2 * ENDLESS, self.height or 2 * ENDLESS
        return Rect(-(width // 2), -(height // 2), width, height)

    @property
    def slices(self) -> range:
        return range(-(self.depth // 2), (self.depth + 1) // 2) if self.depth else range(1)

    @property
    def reverses_x(self) -> bool:
        """Whether the top edge meets the bottom back to front."""
        return self.surface is Surface.CROSS_SURFACE or self.twisted_top

    @property
    def reverses_y(self) -> bool:
        """Whether the left edge meets the right upside down."""
        twisted = self.surface in (Surface.KLEIN_BOTTLE, Surface.CROSS_SURFACE)
        return twisted and not self.twisted_top

    def inside(self, cell: Cell) -> Cell | None:
        """A cell in or just outside the grid, wrapped across the edges. None beyond a plane's."""
        x, y, z = cell
        left, top, front = self.width // 2, self.height // 2, self.depth // 2
        if place := self._wrapped(x + left, y + top):
            z = (z + front) % self.depth - front if self.depth else z
            return place[0] - left, place[1] - top, z
        return None

    def _wrapped(self, i: int, j: int) -> tuple[int, int] | None:
        """Like `inside`, for a column and row counted from the grid's corner."""
        width, height = self.width, self.height
        across, down = i // width if width else 0, j // height if height else 0
        if not across and not down:
            return i, j
        if self.surface is Surface.PLANE:
            return None
        if across and down and self.surface in (Surface.CROSS_SURFACE, Surface.SPHERE):
            return i - across, j - down
        if self.surface is Surface.SPHERE:
            return j - down, i - across
        if down:
            i = -1 - i - self.shift_x if self.reverses_x else i + down * self.shift_x
        if across:
            j = -1 - j - self.shift_y if self.reverses_y else j + across * self.shift_y
        return i % width if width else i, j % height if height else j

    def __str__(self) -> str:
        if self.surface is Surface.SPHERE:
            return f"S{self.width}"
        starred = self.surface is Surface.KLEIN_BOTTLE
        sides = [
            f"{size}{'*' * (starred and reverses)}{f'{shift:+}' if shift else ''}"
            for size, reverses, shift in (
                (self.width, self.reverses_x, self.shift_x),
                (self.height, self.reverses_y, self.shift_y),
            )
        ]
        sizes = ",".join([*sides, str(self.depth)] if self.depth else sides)
        return f"{self.surface.value}{sizes}"
