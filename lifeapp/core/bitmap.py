"""An immutable set of cells on the unbounded plane."""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property

import numpy as np

from lifeapp.core import quadtree, tile
from lifeapp.core.errors import LimitError
from lifeapp.core.limits import MAX_DEPTH
from lifeapp.core.progress import check_cancelled, checked
from lifeapp.core.quadtree import Branch, Node
from lifeapp.core.rect import Rect

SMALLEST_LEVEL = tile.LEVEL + 1


class Bitmap:
    """A quadtree centred on the origin: it spans −2^(level−1) ≤ x, y < 2^(level−1).

    The result of an operation shares whatever did not change with its source, so keeping old
    versions is cheap.
    """

    def __init__(self, root: Node = 0, level: int = SMALLEST_LEVEL) -> None:
        while level > SMALLEST_LEVEL:
            check_cancelled()
            middle = quadtree.middle(root)
            if quadtree.population(middle) < quadtree.population(root):
                break
            root, level = middle, level - 1
        if level > MAX_DEPTH:
            raise LimitError(f"A pattern may reach at most 2^{MAX_DEPTH - 1} from the origin.")
        self.root = root
        self.level = level

    @classmethod
    def of(cls, cells: Iterable[tuple[int, int]]) -> Bitmap:
        tiles: dict[tuple[int, int], int] = defaultdict(int)
        for x, y in checked(cells):
            (column, across), (row, down) = divmod(int(x), tile.SIDE), divmod(int(y), tile.SIDE)
            tiles[column, row] |= 1 << tile.SIDE * down + across
        return cls.from_tiles(tiles)

    @classmethod
    def from_tiles(cls, tiles: Mapping[tuple[int, int], int]) -> Bitmap:
        """From tiles by (column, row). Tile (0, 0) has its corner at the origin."""
        nodes: Mapping[tuple[int, int], Node] = tiles
        level = SMALLEST_LEVEL
        while any(not (-1 <= column <= 0 and -1 <= row <= 0) for column, row in nodes):
            parents: dict[tuple[int, int], list[Node]] = defaultdict(lambda: [0, 0, 0, 0])
            for (column, row), node in checked(nodes.items()):
                parents[column >> 1, row >> 1][2 * (row & 1) + (column & 1)] = node
            nodes = {place: quadtree.join(*parts) for place, parts in checked(parents.items())}
            level += 1
        around_origin = [nodes.get((column, row), 0) for row in (-1, 0) for column in (-1, 0)]
        return cls(quadtree.join(*around_origin), level)

    @classmethod
    def filled(cls, rect: Rect) -> Bitmap:
        level = _level_reaching(max(-rect.x, -rect.y, rect.right, rect.bottom))
        inside = rect.moved(1 << level - 1, 1 << level - 1)
        return cls(quadtree.filled(level, inside.x, inside.y, inside.right, inside.bottom), level)

    @property
    def population(self) -> int:
        return quadtree.population(self.root)

    @property
    def tile_count(self) -> int:
        return self.root.tile_count if isinstance(self.root, Branch) else 0

    @cached_property
    def bounds(self) -> Rect | None:
        if not self:
            return None
        left, top, right, bottom = (
            quadtree.margin(self.root, self.level, edge)
            for edge in (quadtree.LEFT, quadtree.TOP, quadtree.RIGHT, quadtree.BOTTOM)
        )
        half = 1 << self.level - 1
        return Rect(left - half, top - half, 2 * half - left - right, 2 * half - top - bottom)

    def tiles(self) -> Iterator[tuple[int, int, int]]:
        """(column, row, tile) for every place that holds cells, in no useful order."""
        corner = -(1 << self.level - SMALLEST_LEVEL)
        return quadtree.placed_tiles(self.root, self.level, corner, corner)

    def root_at(self, level: int) -> Node:
        """The root, padded on all sides with empty space until it has the given level."""
        root = self.root
        for _ in range(level - self.level):
            check_cancelled()
            root = quadtree.padded(root)
        return root

    def moved(self, dx: int, dy: int) -> Bitmap:
        if not self or not (dx or dy):
            return self
        level = _level_reaching((1 << self.level - 1) + max(abs(dx), abs(dy)))
        half = 1 << level - 1
        surrounded = quadtree.quarters(self.root_at(level + 1))
        return Bitmap(quadtree.straddling(surrounded, level, half - dx, half - dy), level)

    def cropped(self, rect: Rect) -> Bitmap:
        inside = self.bounds and self.bounds.intersection(rect)
        if inside is None:
            return Bitmap()
        return self if inside == self.bounds else self & Bitmap.filled(inside)

    def mirrored_x(self) -> Bitmap:
        """x becomes −1 − x."""
        return Bitmap(quadtree.reflected(self.root, quadtree.MIRROR_X), self.level)

    def mirrored_y(self) -> Bitmap:
        """y becomes −1 − y."""
        return Bitmap(quadtree.reflected(self.root, quadtree.MIRROR_Y), self.level)

    def transposed(self) -> Bitmap:
        return Bitmap(quadtree.reflected(self.root, quadtree.TRANSPOSE), self.level)

    def __or__(self, other: Bitmap) -> Bitmap:
        return self._combined(other, operator.or_)

    def __and__(self, other: Bitmap) -> Bitmap:
        return self._combined(other, operator.and_)

    def __xor__(self, other: Bitmap) -> Bitmap:
        return self._combined(other, operator.xor)

    def __sub__(self, other: Bitmap) -> Bitmap:
        return self._combined(other, lambda kept, removed: kept & ~removed)

    def __bool__(self) -> bool:
        return bool(self.root)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Bitmap):
            return NotImplemented
        return self.level == other.level and quadtree.equal(self.root, other.root)

    def __hash__(self) -> int:
        return hash((self.level, quadtree.content_hash(self.root)))

    def __contains__(self, cell: tuple[int, int]) -> bool:
        x, y = (int(coordinate) + (1 << self.level - 1) for coordinate in cell)
        if x >> self.level or y >> self.level:
            return False
        node, level = self.root, self.level
        while isinstance(node, Branch):
            level -= 1
            node = node.quarters[2 * (y >> level & 1) + (x >> level & 1)]
        return bool(node >> tile.SIDE * (y % tile.SIDE) + x % tile.SIDE & 1)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        for column, row, bits in self.tiles():
            for y, x in np.argwhere(tile.to_array(bits)).tolist():
                yield column * tile.SIDE + x, row * tile.SIDE + y

    def __reduce__(self) -> tuple[object, ...]:
        # pickle's own walk of a deep tree would overflow the C stack.
        tiles, branches, _ = quadtree.flattened([self.root])
        return _unpickled, (tiles, branches, self.level)

    def _combined(self, other: Bitmap, operation: Callable[[int, int], int]) -> Bitmap:
        level = max(self.level, other.level)
        root = quadtree.combined(self.root_at(level), other.root_at(level), operation)
        return Bitmap(root, level)


def _unpickled(tiles: list[int], branches: list[list[int]], level: int) -> Bitmap:
    return Bitmap(quadtree.unflattened(tiles, branches)[-1], level)


def _level_reaching(distance: int) -> int:
    return max(SMALLEST_LEVEL, distance.bit_length() + 1)
