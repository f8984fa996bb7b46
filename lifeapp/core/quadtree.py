"""Immutable quadtrees of tiles.

A node of level k is a square of side 2^k: a tile at level 6, a Branch above it, and 0 when
it is empty at any level. One node may stand in many places, so a small tree can hold trillions
of cells; every function here visits each distinct node once, not each place.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias, cast

from lifeapp.core import tile
from lifeapp.core.limits import MAX_DEPTH

# Walks recurse once a level, through at most two frames. Calls between Python functions use no
# C stack, so the interpreter's limit is the only one in the way.
sys.setrecursionlimit(max(sys.getrecursionlimit(), 2 * MAX_DEPTH + 1000))

Node: TypeAlias = "Branch | int"
Quarters: TypeAlias = tuple[Node, Node, Node, Node]
NW, NE, SW, SE = range(4)


class Branch:
    """Four quarters, in reading order, of which at least one is not empty."""

    __slots__ = ("population", "quarters", "tile_count")

    def __init__(self, quarters: Quarters) -> None:
        population = tile_count = 0
        for quarter in quarters:
            if isinstance(quarter, Branch):
                population += quarter.population
                tile_count += quarter.tile_count
            elif quarter:
                population += quarter.bit_count()
                tile_count += 1
        self.quarters = quarters
        self.population: int = population
        self.tile_count: int = tile_count


def join(nw: Node, ne: Node, sw: Node, se: Node) -> Node:
    return Branch((nw, ne, sw, se)) if nw or ne or sw or se else 0


def quarters(node: Node) -> Quarters:
    """The quarters of a node above tile level."""
    return node.quarters if isinstance(node, Branch) else (0, 0, 0, 0)


def population(node: Node) -> int:
    return node.population if isinstance(node, Branch) else node.bit_count()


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
    done: dict[tuple[Node, Node], Node] = {}

    def walk(a: Node, b: Node) -> Node:
        if not b:
            return a if keeps_first else 0
        if not a:
            return b if keeps_second else 0
        if a is b:
            return a if keeps_both else 0
        if isinstance(a, int) and isinstance(b, int):
            return operation(a, b)
        if (a, b) not in done:
            done[a, b] = join(*[walk(p, q) for p, q in zip(quarters(a), quarters(b), strict=True)])
        return done[a, b]

    return walk(first, second)


def filled(level: int, left: int, top: int, right: int, bottom: int) -> Node:
    """A node in which just one rectangle is live, measured from the node's corner."""
    done: dict[tuple[int, ...], Node] = {}

    def walk(level: int, left: int, top: int, right: int, bottom: int) -> Node:
        side = 1 << level
        left, top, right, bottom = max(left, 0), max(top, 0), min(right, side), min(bottom, side)
        if left >= right or top >= bottom:
            return 0
        if level == tile.LEVEL:
            return tile.filled(left, top, right, bottom)
        key = (level, left, top, right, bottom)
        if key not in done:
            corners = [(x, y) for y in (0, side // 2) for x in (0, side // 2)]
            done[key] = join(
                *[walk(level - 1, left - x, top - y, right - x, bottom - y) for x, y in corners]
            )
        return done[key]

    return walk(level, left, top, right, bottom)


def straddling(square: Quarters, level: int, x: int, y: int) -> Node:
    """The node with its corner at (x, y), cut from a 2×2 square of nodes of the same level."""
    done: dict[Quarters, Node] = {}
    # Equal results share one node here. Otherwise each move would enlarge the tree.
    distinct: dict[Quarters, Node] = {}

    def walk(square: Quarters, level: int) -> Node:
        if not any(square):
            return 0
        if level == tile.LEVEL:
            tiles = cast(tuple[int, int, int, int], square)
            return tile.straddling(*tiles, x % tile.SIDE, y % tile.SIDE)
        if square not in done:
            nw, ne, sw, se = map(quarters, square)
            grid = nw[:2] + ne[:2] + nw[2:] + ne[2:] + sw[:2] + se[:2] + sw[2:] + se[2:]
            first = 4 * (y >> level - 1 & 1) + (x >> level - 1 & 1)
            a, b, c, d = [
                walk((grid[i], grid[i + 1], grid[i + 4], grid[i + 5]), level - 1)
                for i in (first, first + 1, first + 4, first + 5)
            ]
            done[square] = distinct.setdefault((a, b, c, d), join(a, b, c, d))
        return done[square]

    return walk(square, level) if x or y else square[NW]


class Reflection(NamedTuple):
    order: tuple[int, int, int, int]
    of_tile: Callable[[int], int]


MIRROR_X = Reflection((NE, NW, SE, SW), tile.mirrored_x)
MIRROR_Y = Reflection((SW, SE, NW, NE), tile.mirrored_y)
TRANSPOSE = Reflection((NW, SW, NE, SE), tile.transposed)


def reflected(root: Node, reflection: Reflection) -> Node:
    done: dict[Node, Node] = {}

    def walk(node: Node) -> Node:
        if isinstance(node, int):
            return node and reflection.of_tile(node)
        if node not in done:
            done[node] = join(*[walk(node.quarters[index]) for index in reflection.order])
        return done[node]

    return walk(root)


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


def distinct_levels(root: Node) -> list[list[Node]]:
    """The distinct nodes that are not empty, a list for each level, from the tiles upwards."""
    levels = [[root]] if root else []
    while levels and isinstance(levels[-1][0], Branch):
        below = dict.fromkeys(part for node in levels[-1] for part in quarters(node) if part)
        levels.append(list(below))
    return levels[::-1]


def flattened(roots: Iterable[Node]) -> tuple[list[int], list[list[int]], dict[Node, int]]:
    """The distinct tiles, each branch as the numbers of its quarters, and every node's number.

    0 is empty, the tiles count from 1, and the branches follow, each after its quarters.
    """
    levels = (level for root in roots for level in distinct_levels(root))
    nodes = dict.fromkeys(node for level in levels for node in level)
    tiles = [node for node in nodes if isinstance(node, int)]
    branches = [node for node in nodes if isinstance(node, Branch)]
    in_order: list[Node] = [0, *tiles, *branches]
    numbers = {node: number for number, node in enumerate(in_order)}
    return tiles, [[numbers[part] for part in branch.quarters] for branch in branches], numbers


def unflattened(tiles: Iterable[int], branches: Iterable[Sequence[int]]) -> list[Node]:
    """The inverse of `flattened`: every node, indexed by its number."""
    nodes: list[Node] = [0, *tiles]
    for parts in branches:
        nodes.append(join(*(nodes[number] for number in parts)))
    return nodes
