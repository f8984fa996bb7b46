"""Converting Cells to and from the store, a level at a time and each distinct square once."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from lifeapp.core import quadtree, tile
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells, Layer
from lifeapp.core.progress import check_cancelled
from lifeapp.core.quadtree import Branch, Node
from lifeapp.engines.engine import over_budget
from lifeapp.engines.hashlife.leaves import LARGE_LEVEL
from lifeapp.engines.hashlife.root import Root
from lifeapp.engines.hashlife.store import GrowingTable, Store
from lifeapp.engines.hashlife.table import MAX_KEYS

#: A node from each bit plane, for one place.
Square = tuple[Node, ...]

#: How many pairs may be remembered beyond twice the size of the tree.
_SLACK = 20_000


class CellsConverter:
    """Remembers which Square each id stands for, so only what has changed is converted."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._tiles_at_once = MAX_KEYS if store.form.level == LARGE_LEVEL else MAX_KEYS // 16
        self._start_afresh()

    def put(self, cells: Cells, budget: int) -> Root:
        """Raises LimitError if there is no room without collecting garbage."""
        self._drop_stale_pairs()
        planes = [cells.plane(1 << bit) for bit in range(self.store.form.planes)]
        root_level = max(plane.level for plane in planes)
        top = _quarters([tuple(plane.root_at(root_level) for plane in planes)])
        ids = self._ids
        levels: list[list[Square]] = []
        new = [square for square in dict.fromkeys(top) if square not in ids]
        while new and len(levels) < root_level - 1 - tile.LEVEL:
            levels.append(new)
            parts = dict.fromkeys(chain.from_iterable(map(_quarters, _batches(new))))
            new = [part for some in _batches(list(parts)) for part in some if part not in ids]
        for tiles in _batches(new, self._tiles_at_once):
            self._pair(tiles, self._put_tiles(tiles, budget))
        for level in reversed(levels):
            for squares in _batches(level):
                keys = np.array([ids[part] for part in _quarters(squares)], np.int32)
                self._pair(squares, self._numbered(self.store.nodes, keys.reshape(-1, 4), budget))
        return Root(tuple(ids[part] for part in top), root_level)

    def get(self, root: Root) -> Cells:
        self._drop_stale_pairs()
        fields, squares, levels = self.store.fields, self._squares, []
        new, level = list(set(root.quarters).difference(squares)), root.level - 1
        while new and level > tile.LEVEL:
            levels.append(new)
            parts: set[int] = set()
            for some in _batches(new):
                parts.update(fields[some, :4].ravel().tolist())
            new, level = list(parts.difference(squares)), level - 1
        for some in _batches(new, self._tiles_at_once):
            self._pair(self._get_tiles(some), some)
        for new in reversed(levels):
            for some in _batches(new):
                self._pair(self._joined(fields[some, :4].ravel().tolist()), some)
        planes = enumerate(self._joined(list(root.quarters))[0])
        return Cells({Layer(0, 1 << bit): Bitmap(node, root.level) for bit, node in planes})

    def _put_tiles(self, tiles: list[Square], budget: int) -> NDArray[np.int32]:
        store, planes = self.store, cast("Iterator[int]", chain.from_iterable(tiles))
        leaves = store.form.cut(b"".join(bits.to_bytes(tile.BYTES, "little") for bits in planes))
        ids = -self._numbered(store.leaves, leaves, budget)
        for level in reversed(range(tile.LEVEL - store.form.level)):
            keys = ids.reshape(-1, 2, 1 << level, 2).swapaxes(1, 2).reshape(-1, 4)
            ids = self._numbered(store.nodes, np.ascontiguousarray(keys), budget)
        return ids

    def _get_tiles(self, nodes: list[int]) -> list[Square]:
        store, ids = self.store, np.array(nodes)
        for level in range(tile.LEVEL - store.form.level):
            ids = store.fields[ids.ravel(), :4].reshape(-1, 1 << level, 2, 2).swapaxes(1, 2)
        packed = store.form.joined(store.leaves.table.records[-ids.ravel()])
        starts = range(0, len(packed), tile.BYTES)
        tiles = (int.from_bytes(packed[start : start + tile.BYTES], "little") for start in starts)
        return list(zip(*[tiles] * store.form.planes, strict=True))

    def _joined(self, ids: list[int]) -> list[Square]:
        """A square for each four ids."""
        planes = zip(*map(self._squares.__getitem__, ids), strict=True)
        fours = (zip(*[iter(plane)] * 4, strict=True) for plane in planes)
        nodes = ([Branch(four) if any(four) else 0 for four in plane] for plane in fours)
        return list(zip(*nodes, strict=True))

    def _numbered(
        self, growing: GrowingTable, keys: NDArray[Any], budget: int
    ) -> NDArray[np.int32]:
        chore = self.store.grow(growing, len(keys), budget)
        while self.store.carry_on(chore):
            pass
        if growing.room < len(keys):
            raise over_budget(budget)
        return growing.numbered(keys)

    def _pair(self, squares: list[Square], ids: NDArray[np.int32] | list[int]) -> None:
        numbers = ids if isinstance(ids, list) else ids.tolist()
        self._ids.update(zip(squares, numbers, strict=True))
        self._squares.update(zip(numbers, squares, strict=True))

    def _drop_stale_pairs(self) -> None:
        self._tree_size: int = self._tree_size or len(self._ids) - 1
        too_many = len(self._ids) > 2 * self._tree_size + _SLACK
        if too_many or self._collections != self.store.collections:
            self._start_afresh()

    def _start_afresh(self) -> None:
        empty = (0,) * self.store.form.planes
        self._ids: dict[Square, int] = {empty: 0}
        self._squares: dict[int, Square] = {0: empty}
        self._tree_size, self._collections = 0, self.store.collections


def _quarters(squares: list[Square]) -> list[Square]:
    """The four quarters of each square in turn."""
    planes = (
        chain.from_iterable(map(quadtree.quarters, plane)) for plane in zip(*squares, strict=True)
    )
    return list(zip(*planes, strict=True))


def _batches(items: list[Any], length: int = MAX_KEYS) -> Iterator[list[Any]]:
    """Cancelling between batches is safe, as each one is paired before the next begins."""
    for start in range(0, len(items), length):
        check_cancelled()
        yield items[start : start + length]
