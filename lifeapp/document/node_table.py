"""Numbers the nodes of quadtrees, so that a log can store each node once.

0 is the empty node. Tiles have the odd numbers and branches the even ones, in order of adding.
"""

from array import array
from weakref import WeakKeyDictionary

from lifeapp.core import quadtree, tile
from lifeapp.core.progress import check_cancelled, checked
from lifeapp.core.quadtree import Branch, Node

#: A branch with fewer tiles is cheaper to store again than to remember.
_REMEMBERED_TILES = 16


class NodeTable:
    """The nodes that a log holds. It keeps none of them alive."""

    def __init__(self) -> None:
        self.tiles = self.branches = 0
        self.numbers: WeakKeyDictionary[Branch, int] = WeakKeyDictionary()


class NodeBatch:
    """Nodes that are to be added to a table. Until `commit`, the table is as it was."""

    def __init__(self, table: NodeTable) -> None:
        self._table = table
        self.tiles: list[int] = []
        #: Four numbers to a branch. Each branch comes after its quarters.
        self.quarters = array("I")
        self._numbers: dict[Node, int] = {0: 0}
        self._remembered: list[Branch] = []

    def add(self, root: Node) -> int:
        """Returns its number."""
        numbers, waiting = self._numbers, [root]
        while waiting:
            if (node := waiting[-1]) in numbers:
                waiting.pop()
            elif isinstance(node, int):
                numbers[node] = 2 * (self._table.tiles + len(self.tiles)) + 1
                self.tiles.append(node)
            elif number := self._table.numbers.get(node):
                numbers[node] = number
            elif missing := [part for part in node.quarters if part not in numbers]:
                waiting += missing
            else:
                check_cancelled()
                self.quarters.extend([numbers[part] for part in node.quarters])
                numbers[node] = 2 * (self._table.branches + len(self.quarters) // 4)
                if node is root or node.tile_count >= _REMEMBERED_TILES:
                    self._remembered.append(node)
        return numbers[root]

    def commit(self) -> None:
        self._table.tiles += len(self.tiles)
        self._table.branches += len(self.quarters) // 4
        self._table.numbers.update((node, self._numbers[node]) for node in self._remembered)


class NodeReader:
    """Rebuilds the nodes of one batch after another."""

    def __init__(self) -> None:
        self._tiles: list[Node] = []
        self._branches: list[Node] = [0]

    def __getitem__(self, number: int) -> Node:
        return (self._tiles if number & 1 else self._branches)[number >> 1]

    def add(self, tiles: bytes, quarters: list[int]) -> None:
        for start in checked(range(0, len(tiles), tile.BYTES)):
            self._tiles.append(int.from_bytes(tiles[start : start + tile.BYTES], "little"))
        for start in checked(range(0, len(quarters), 4)):
            parts = (self[number] for number in quarters[start : start + 4])
            self._branches.append(quadtree.join(*parts))

    @property
    def tile_count(self) -> int:
        return len(self._tiles)

    def table(self, tile_count: int) -> NodeTable:
        """Without the tiles after the first so many, which belong to a write that was cut short."""
        table = NodeTable()
        table.tiles, table.branches = tile_count, len(self._branches) - 1
        for index, node in enumerate(self._branches):
            if isinstance(node, Branch) and node.tile_count >= _REMEMBERED_TILES:
                table.numbers[node] = 2 * index
        return table
