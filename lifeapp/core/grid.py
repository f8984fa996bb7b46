"""The lattice that cells live on, and the moves that keep a pattern's behaviour on it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

from numpy.typing import NDArray

from lifeapp.core.arrays import from_point_batches, to_point_batches
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LimitError

#: The furthest apart that cells can be turned, leaving room in an int64 for a turn's sums.
_MAX_TURNED_SPAN = 2**58


class Symmetry(NamedTuple):
    """A turn or reflection about the origin, which takes (1, 0) to (a, b) and (0, 1) to (c, d)."""

    a: int
    b: int
    c: int
    d: int

    def apply(self, x: Any, y: Any) -> tuple[Any, Any]:
        return self.a * x + self.c * y, self.b * x + self.d * y

    def then(self, other: "Symmetry") -> "Symmetry":
        return Symmetry(*other.apply(self.a, self.b), *other.apply(self.c, self.d))

    def of_array(self, array: NDArray[Any]) -> NDArray[Any]:
        """An array of square cells, indexed [y, x], turned or reflected about its middle."""
        return (array.T if self.b else array)[:: self.b + self.d, :: self.a + self.c]


class Grid:
    """The square lattice. Other lattices override what differs.

    Reflections and turns may leave the cells anywhere; the caller moves them into place.
    """

    name = "square"
    dimensions = 2
    #: Whether flips and turns take a rectangle of cells to another.
    keeps_rectangles = True
    #: Whether its cells lie in many slices.
    has_depth = False
    #: Whether each generation is a further row, so that the picture is its own history.
    rows_are_time = False
    #: The reflections and the smallest clockwise turn. They do not hold for triangles.
    mirror_x, mirror_y = Symmetry(-1, 0, 0, 1), Symmetry(1, 0, 0, -1)
    rotation = Symmetry(0, 1, -1, 0)

    @cached_property
    def symmetries(self) -> list[Symmetry]:
        """Every turn and reflection: 8 for squares, 12 for hexagons."""
        turns = [self.rotation]
        while (turn := turns[-1].then(self.rotation)) != self.rotation:
            turns.append(turn)
        return sorted(turns + [turn.then(self.mirror_x) for turn in turns])

    def snap(self, dx: int, dy: int) -> tuple[int, int]:
        """The move nearest to (dx, dy) that takes the lattice onto itself."""
        return dx, dy

    def flip_x(self, cells: Cells) -> Cells:
        return cells.mapped(Bitmap.mirrored_x)

    def flip_y(self, cells: Cells) -> Cells:
        return cells.mapped(Bitmap.mirrored_y)

    def turn(self, cells: Cells, clockwise: bool) -> Cells:
        """Rotate by the lattice's smallest turn."""
        transposed = cells.mapped(Bitmap.transposed)
        return self.flip_x(transposed) if clockwise else self.flip_y(transposed)

    def __reduce__(self) -> str:
        """Grids are compared by identity, so a copy or a pickle refers to the constant below."""
        return self.name.upper()


class _Line(Grid):
    """One row of squares for each generation, with time running downwards."""

    name = "line"
    dimensions = 1
    rows_are_time = True


class _Cubes(Grid):
    """Flips and turns act on every slice alike."""

    name = "cubic"
    dimensions = 3
    has_depth = True


class _Hexagons(Grid):
    """Each row lies half a cell to the left of the row above."""

    name = "hexagonal"
    keeps_rectangles = False
    mirror_x, mirror_y = Symmetry(-1, 0, 1, 1), Symmetry(1, 0, -1, -1)
    rotation = Symmetry(1, 1, -1, 0)

    def flip_x(self, cells: Cells) -> Cells:
        return _rearranged(cells, self.mirror_x.apply)

    def flip_y(self, cells: Cells) -> Cells:
        return _rearranged(cells, self.mirror_y.apply)

    def turn(self, cells: Cells, clockwise: bool) -> Cells:
        anticlockwise = self.mirror_x.then(self.rotation).then(self.mirror_x)
        return _rearranged(cells, (self.rotation if clockwise else anticlockwise).apply)


class _Triangles(Grid):
    """A triangle points down where x + y is even, and up where it is odd."""

    name = "triangular"
    keeps_rectangles = False

    def snap(self, dx: int, dy: int) -> tuple[int, int]:
        if (dx + dy) % 2 == 0:
            return dx, dy
        # Round away from zero, so that a nudge by one cell still moves.
        return (dx + (1 if dx > 0 else -1), dy) if dx else (0, dy + (1 if dy > 0 else -1))

    def flip_x(self, cells: Cells) -> Cells:
        return super().flip_x(cells).moved(1, 0)

    def turn(self, cells: Cells, clockwise: bool) -> Cells:
        sense = 1 if clockwise else -1

        def turned(x: Any, y: Any) -> tuple[Any, Any]:
            # The centroid, from a vertex, in halves of a side and thirds of a row.
            across, down = x + 1, 3 * y + 1 + (x + y) % 2
            return (across - sense * down) // 2 - 1, (down + sense * 3 * across) // 6

        return _rearranged(cells, turned)


def _rearranged(cells: Cells, symmetry: Callable[[Any, Any], tuple[Any, Any]]) -> Cells:
    """Send each cell where `symmetry`, which takes ints or arrays, says."""

    def rearrange(bitmap: Bitmap) -> Bitmap:
        assert bitmap.bounds
        x, y, width, height = bitmap.bounds
        if max(width, height) > _MAX_TURNED_SPAN:
            raise LimitError("These cells lie more than 2^58 apart, too far to flip or turn.")
        # Arrays hold only distances from a corner: an even one, which keeps triangles upright.
        batches = to_point_batches(bitmap)
        near = from_point_batches(symmetry(xs + x % 2, ys + y % 2) for xs, ys in batches)
        (far_x, far_y), (zero_x, zero_y) = symmetry(x - x % 2, y - y % 2), symmetry(0, 0)
        return near.moved(far_x - zero_x, far_y - zero_y)

    return cells.mapped(rearrange)


SQUARE = Grid()
LINE = _Line()
CUBIC = _Cubes()
HEXAGONAL = _Hexagons()
TRIANGULAR = _Triangles()
