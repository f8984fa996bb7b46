"""What reading and writing macrocell share: the limit on nodes, and Golly's offset of one row."""

from __future__ import annotations

from lifeapp.core import quadtree, tile
from lifeapp.core.errors import LimitError
from lifeapp.core.folding import fold
from lifeapp.core.limits import MAX_FILE_NODES
from lifeapp.core.progress import Progress
from lifeapp.core.quadtree import NE, NW, SE, SW, Node

LEAF_LEVEL = 3
LEAF_SIDE = 1 << LEAF_LEVEL

_NODES_BETWEEN_REPORTS = 4096
#: A node counts once more for each this many levels, as its population is then a huge int.
HEAVY_LEVELS = 1000

#: A node, the node below it, and their level.
_Stacked = tuple[Node, Node, int]


class NodeCounter:
    """Counts nodes, to keep within the limit and to give the user the chance to cancel."""

    def __init__(self, progress: Progress) -> None:
        self.fraction = 0.0
        self._progress = progress
        self._count = self._visited = 0

    def add(self, level: int) -> None:
        self._count += 1 + level // HEAVY_LEVELS
        check_count(self._count)
        if self._visited % _NODES_BETWEEN_REPORTS == 0:
            self._progress(self.fraction)
        self._visited += 1


def check_count(nodes: int) -> None:
    if nodes > MAX_FILE_NODES:
        raise LimitError(f"A macrocell file may hold at most {MAX_FILE_NODES:,} nodes.")


def moved_up(root: Node, level: int, counter: NodeCounter) -> Node:
    """The root with its cells a row higher; its top row must be empty.

    A file's root has its centre at (0, 1), ours at (0, 0). A small tree can become a vast one
    when it is moved, which is why this, unlike Bitmap.moved, counts the nodes that it makes.
    """
    distinct: dict[object, Node] = {}
    tiles: dict[tuple[int, int], Node] = {}

    def split(task: _Stacked) -> Node | list[_Stacked]:
        upper, lower, level = task
        if not (upper or lower):
            return 0
        if isinstance(upper, int) and isinstance(lower, int):
            if (upper, lower) not in tiles:
                counter.add(level)
                bits = tile.straddling(upper, 0, lower, 0, 0, 1)
                tiles[upper, lower] = distinct.setdefault(bits, bits)
            return tiles[upper, lower]
        stacked = (*quadtree.quarters(upper), *quadtree.quarters(lower))
        return [(stacked[i], stacked[i + 2], level - 1) for i in (NW, NE, SW, SE)]

    def merge(task: _Stacked, parts: list[Node]) -> Node:
        counter.add(task[2])
        return distinct.setdefault(tuple(parts), quadtree.join(*parts))

    top: _Stacked = (root, 0, level)
    return fold(top, split, merge)
