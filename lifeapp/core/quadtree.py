"""Immutable quadtrees of tiles.

A node of level k is a square of side 2^k: a tile at level 6, a Branch above it, and 0 when
it is empty at any level. One node may stand in many places, so a small tree can hold trillions
of cells; every function here visits each distinct node once, not each place.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias, cast

from lifeapp.core import tile
from lifeapp.core.folding import fold
from lifeapp.core.progress import check_cancelled, checked

Node: TypeAlias = "Branch | int"
Quarters: TypeAlias = tuple[Node, Node, Node, Node]
NW, NE, SW, SE = range(4)


class Branch:
    """Four quarters, in reading order, of which at least one is not empty."""

    __slots__ = ("__weakref__", "content_hash", "population", "quarters", "tile_count")

    def __init__(self, quarters: Quarters, population: int = 0, tile_count: int = 0) -> None:
        """The two counts are worked out unless they are given."""
        for quarter in () if population else quarters:
            if isinstance(quarter, Branch):
                population += quarter.population
                tile_count += quarter.tile_count
            elif quarter:
                population += quarter.bit_count()
                tile_count += 1
        self.quarters = quarters
        self.population: int = population
        self.tile_count: int = tile_count
        #: Set by the function `content_hash`, when first asked for.
        self.content_hash: int | None = None


def join(nw: Node, ne: Node, sw: Node, se: Node) -> Node:
    return Branch((nw, ne, sw, se)) if nw or ne or sw or se else 0


def _joined(task: object, parts: list[Node]) -> Node:
    return join(*parts)


def quarters(node: Node) -> Quarters:
    """The quarters of a node above tile level."""
    return node.quarters if isinstance(node, Branch) else (0, 0, 0, 0)


def population(node: Node) -> int:
    return node.population if isinstance(node, Branch) else node.bit_count()


def equal(first: Node, second: Node) -> bool:
    """Whether nodes of one level hold the same cells. It stops at the first difference."""
    waiting, seen = [(first, second)], set()
    while waiting:
        a, b = pair = waiting.pop()
        if isinstance(a, int) or isinstance(b, int):
            if a != b:
                return False
        elif a.population != b.population:
            return False
        elif a is not b and pair not in seen:
            check_cancelled()
            seen.add(pair)
            waiting += zip(a.quarters, b.quarters, strict=True)
    return True


def content_hash(root: Node) -> int:
    """Equal for nodes of one level that hold the same cells. Each branch keeps its own."""

    def split(node: Node) -> int | list[Node]:
        if isinstance(node, int):
            # An int's own hash is the same for all cells that lie 61 bits apart.
            return node and hash(node.to_bytes(tile.BYTES, "little"))
        return list(node.quarters) if node.content_hash is None else node.content_hash

    def merge(node: Node, hashes: list[int]) -> int:
        cast(Branch, node).content_hash = merged = hash(tuple(hashes))
        return merged

    return fold(root, split, merge)


def padded(node: Node) -> Node:
    """The node in the middle of an empty one of twice its side."""
    nw, ne, sw, se = quarters(node)
    return join(join(0, 0, 0, nw), join(0, 0, ne, 0), join(0, sw, 0, 0), join(se, 0, 0, 0))


def middle(node: Node) -> Node:
    nw, ne, sw, se = quarters(node)
    return join(quarters(nw)[SE], quarters(ne)[SW], quarters(sw)[NE], quarters(se)[NW])


def combined(first: Node, second: Node, operation: Callable[[int, int], int]) -> Node:
    """Apply a bitwise operation, under which two dead cells stay dead, to nodes of one level."""
    keeps_first, keeps_second, keeps_both = operation(1, 0), operation(0, 1), operation(1, 1)

    def split(pair: tuple[Node, Node]) -> Node | list[tuple[Node, Node]]:
        a, b = pair
        if not b:
            return a if keeps_first else 0
        if not a:
            return b if keeps_second else 0
        if a is b:
            return a if keeps_both else 0
        if isinstance(a, int) and isinstance(b, int):
            return operation(a, b)
        return list(zip(quarters(a), quarters(b), strict=True))

    return fold((first, second), split, _joined)


def filled(level: int, left: int, top: int, right: int, bottom: int) -> Node:
    """A node in which just one rectangle is live. It lies inside, measured from the corner."""

    def split(task: tuple[int, ...]) -> Node | list[tuple[int, ...]]:
        level, left, top, right, bottom = task
        if left >= right or top >= bottom:
            return 0
        if level == tile.LEVEL:
            return tile.filled(left, top, right, bottom)
        half = 1 << level - 1
        columns, rows = _halved(left, right, half), _halved(top, bottom, half)
        return [(level - 1, x0, y0, x1, y1) for y0, y1 in rows for x0, x1 in columns]

    whole: tuple[int, ...] = level, left, top, right, bottom
    return fold(whole, split, _joined)


def _halved(start: int, end: int, half: int) -> tuple[tuple[int, int], tuple[int, int]]:
    """The parts of a span before and after `half`, each measured from the start of its half."""
    return (start, min(end, half)), (max(start - half, 0), end - half)


def straddling(square: Quarters, level: int, x: int, y: int) -> Node:
    """The node with its corner at (x, y), cut from a 2×2 square of nodes of the same level."""
    # Equal results share one node here. Otherwise each move would enlarge the tree.
    distinct: dict[tuple[Node, ...], Node] = {}

    def split(task: tuple[Quarters, int]) -> Node | list[tuple[Quarters, int]]:
        square, level = task
        if not any(square):
            return 0
        if level == tile.LEVEL:
            tiles = cast("tuple[int, int, int, int]", square)
            return tile.straddling(*tiles, x % tile.SIDE, y % tile.SIDE)
        nw, ne, sw, se = map(quarters, square)
        grid = nw[:2] + ne[:2] + nw[2:] + ne[2:] + sw[:2] + se[:2] + sw[2:] + se[2:]
        first = 4 * (y >> level - 1 & 1) + (x >> level - 1 & 1)
        return [
            ((grid[i], grid[i + 1], grid[i + 4], grid[i + 5]), level - 1)
            for i in (first, first + 1, first + 4, first + 5)
        ]

    def merge(task: object, parts: list[Node]) -> Node:
        return distinct.setdefault(tuple(parts), join(*parts))

    return fold((square, level), split, merge) if x or y else square[NW]


class Reflection(NamedTuple):
    order: tuple[int, int, int, int]
    of_tile: Callable[[int], int]


MIRROR_X = Reflection((NE, NW, SE, SW), tile.mirrored_x)
MIRROR_Y = Reflection((SW, SE, NW, NE), tile.mirrored_y)
TRANSPOSE = Reflection((NW, SW, NE, SE), tile.transposed)


def reflected(root: Node, reflection: Reflection) -> Node:
    def split(node: Node) -> Node | list[Node]:
        if isinstance(node, int):
            return node and reflection.of_tile(node)
        return [node.quarters[index] for index in reflection.order]

    return fold(root, split, _joined)


class Edge(NamedTuple):
    near: tuple[int, int]
    far: tuple[int, int]
    turn_to_top: Callable[[int], int]


TOP = Edge((NW, NE), (SW, SE), lambda bits: bits)
BOTTOM = Edge((SW, SE), (NW, NE), tile.mirrored_y)
LEFT = Edge((NW, SW), (NE, SE), tile.transposed)
RIGHT = Edge((NE, SE), (NW, SW), lambda bits: tile.mirrored_y(tile.transposed(bits)))


def margin(root: Node, level: int, edge: Edge) -> int:
    """How many empty rows or columns lie inside that edge of a node that is not empty."""
    distance, front = 0, {root}
    for quarter_level in reversed(range(tile.LEVEL, level)):
        check_cancelled()
        halves = {quarters(node)[index] for node in front for index in edge.near} - {0}
        if not halves:
            halves = {quarters(node)[index] for node in front for index in edge.far} - {0}
            distance += 1 << quarter_level
        front = halves
    overlaid = 0
    for bits in front:
        overlaid |= cast(int, bits)
    return distance + tile.first_row(edge.turn_to_top(overlaid))


def placed_tiles(root: Node, level: int, column: int, row: int) -> Iterator[tuple[int, int, int]]:
    """(column, row, tile) for every place that holds cells, given the place of the corner."""
    stack = [(root, 1 << level - tile.LEVEL, column, row)]
    while stack:
        node, side, column, row = stack.pop()
        if isinstance(node, Branch):
            half = side >> 1
            for index, quarter in enumerate(node.quarters):
                if quarter:
                    stack.append(
                        (quarter, half, column + half * (index & 1), row + half * (index >> 1))
                    )
        elif node:
            yield column, row, node


def distinct_quarters(nodes: Iterable[Node]) -> dict[Node, None]:
    """The quarters of nodes above tile level, as the keys of a dict."""
    return {part: None for node in checked(nodes) for part in quarters(node)}


def distinct_levels(root: Node) -> list[list[Node]]:
    """The distinct nodes that are not empty, a list for each level, from the tiles upwards."""
    levels = [[root]] if root else []
    while levels and isinstance(levels[-1][0], Branch):
        levels.append([part for part in distinct_quarters(levels[-1]) if part])
    return levels[::-1]


def flattened(roots: Iterable[Node]) -> tuple[list[int], list[list[int]], dict[Node, int]]:
    """The distinct tiles, each branch as the numbers of its quarters, and every node's number.

    0 is empty, the tiles count from 1, and the branches follow, each after its quarters.
    """
    levels = (level for root in roots for level in distinct_levels(root))
    nodes = dict.fromkeys(checked(node for level in levels for node in level))
    tiles = [node for node in checked(nodes) if isinstance(node, int)]
    branches = [node for node in checked(nodes) if isinstance(node, Branch)]
    in_order: list[Node] = [0, *tiles, *branches]
    numbers = {node: number for number, node in enumerate(checked(in_order))}
    parts = [[numbers[part] for part in branch.quarters] for branch in checked(branches)]
    return tiles, parts, numbers


def unflattened(tiles: Iterable[int], branches: Iterable[Sequence[int]]) -> list[Node]:
    """The inverse of `flattened`: every node, indexed by its number."""
    nodes: list[Node] = [0, *tiles]
    for parts in checked(branches):
        nodes.append(join(*(nodes[number] for number in parts)))
    return nodes
