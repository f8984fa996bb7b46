"""Converting Bitmaps to and from the store, a level at a time and each distinct node once."""

from collections.abc import Iterator
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from lifeapp.core import quadtree, tile
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.progress import check_cancelled, checked
from lifeapp.core.quadtree import Branch, Node
from lifeapp.engines.engine import over_budget
from lifeapp.engines.hashlife.nodes import LEAF_SIDE, LEAF_WORDS
from lifeapp.engines.hashlife.root import Root
from lifeapp.engines.hashlife.store import GrowingTable, Store
from lifeapp.engines.hashlife.table import MAX_KEYS

#: How many pairs may be remembered beyond twice the size of the tree.
_SLACK = 20_000


class BitmapConverter:
    """Remembers which Node each id stands for, so only what has changed is converted."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._start_afresh()

    def put(self, bitmap: Bitmap, budget: int) -> Root:
        """Raises LimitError if there is no room without collecting garbage."""
        self._drop_stale_pairs()
        ids, levels = self._ids, []
        new = [node for node in dict.fromkeys(quadtree.quarters(bitmap.root)) if node not in ids]
        while new and isinstance(new[0], Branch):
            levels.append(cast(list[Branch], new))
            new = [part for part in checked(quadtree.distinct_quarters(new)) if part not in ids]
        for tiles in _batches(new):
            leaves = -self._numbered(self.store.leaves, _leaves_of(tiles), budget)
            self._pair(tiles, self._numbered(self.store.nodes, leaves.reshape(-1, 4), budget))
        for level in reversed(levels):
            for branches in _batches(level):
                keys = np.array(
                    [ids[part] for node in branches for part in node.quarters], np.int32
                )
                self._pair(branches, self._numbered(self.store.nodes, keys.reshape(-1, 4), budget))
        return Root(tuple(ids[part] for part in quadtree.quarters(bitmap.root)), bitmap.level)

    def get(self, root: Root) -> Bitmap:
        self._drop_stale_pairs()
        fields, nodes, levels = self.store.fields, self._nodes, []
        new, level = list(set(root.quarters).difference(nodes)), root.level - 1
        while new and level > tile.LEVEL:
            levels.append(new)
            parts: set[int] = set()
            for some in _batches(new):
                parts.update(fields[some, :4].ravel().tolist())
            new, level = [part for part in checked(parts) if part not in nodes], level - 1
        for some in _batches(new):
            self._pair(_tiles_of(self.store.leaves.table.records[-fields[some, :4]]), some)
        for new in reversed(levels):
            for some in _batches(new):
                quarters = fields[some, :4].tolist()
                self._pair(
                    [Branch((nodes[a], nodes[b], nodes[c], nodes[d])) for a, b, c, d in quarters],
                    some,
                )
        return Bitmap(quadtree.join(*(nodes[part] for part in root.quarters)), root.level)

    def _numbered(
        self, growing: GrowingTable, keys: NDArray[Any], budget: int
    ) -> NDArray[np.int32]:
        chore = self.store.grow(growing, len(keys), budget)
        while self.store.carry_on(chore):
            pass
        if growing.room < len(keys):
            raise over_budget(budget)
        return growing.numbered(keys)

    def _pair(self, nodes: list[Any], ids: NDArray[np.int32] | list[int]) -> None:
        numbers = ids if isinstance(ids, list) else ids.tolist()
        self._ids.update(zip(nodes, numbers, strict=True))
        self._nodes.update(zip(numbers, nodes, strict=True))

    def _drop_stale_pairs(self) -> None:
        self._tree_size: int = self._tree_size or len(self._ids) - 1
        too_many = len(self._ids) > 2 * self._tree_size + _SLACK
        if too_many or self._collections != self.store.collections:
            self._start_afresh()

    def _start_afresh(self) -> None:
        self._ids: dict[Node, int] = {0: 0}
        self._nodes: dict[int, Node] = {0: 0}
        self._tree_size, self._collections = 0, self.store.collections


def _batches(nodes: list[Any]) -> Iterator[list[Any]]:
    """Cancelling between batches is safe, as each one is paired before the next begins."""
    for start in range(0, len(nodes), MAX_KEYS):
        check_cancelled()
        yield nodes[start : start + MAX_KEYS]


def _leaves_of(tiles: list[Any]) -> NDArray[np.uint32]:
    """Four leaves for each tile, in reading order."""
    packed = b"".join(bits.to_bytes(tile.BYTES, "little") for bits in tiles)
    # The axes: tile, north or south, half of the word, word, west or east.
    rows = np.frombuffer(packed, np.uint32).reshape(-1, 2, 2, LEAF_WORDS, 2)
    return np.ascontiguousarray(rows.transpose(0, 1, 4, 3, 2)).reshape(-1, LEAF_SIDE)


def _tiles_of(leaves: NDArray[np.int64]) -> list[int]:
    rows = leaves.view(np.uint32).reshape(-1, 2, 2, LEAF_WORDS, 2)
    packed = rows.transpose(0, 1, 4, 3, 2).tobytes()
    starts = range(0, len(packed), tile.BYTES)
    return [int.from_bytes(packed[start : start + tile.BYTES], "little") for start in starts]
