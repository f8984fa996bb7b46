"""Converting Cells to and from the store, a level at a time and each distinct square once."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, filterfalse
from typing import Any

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

#: For one place, a tuple with a node from each bit plane; or, to be quicker, the only plane's node.
Square = Any

#: How many pairs may be remembered beyond twice the size of the tree.
_SLACK = 20_000
#: A pair keeps a tile or a branch alive, and is in two dicts.
_PAIR_BYTES = 750


class CellsConverter:
    """Remembers which Square each id stands for, so only what has changed is converted."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._tiles_at_once = MAX_KEYS if store.form.level == LARGE_LEVEL else MAX_KEYS // 16
        self.forget()

    @property
    def size(self) -> int:
        """About how many bytes the pairs keep in use."""
        return len(self._ids) * _PAIR_BYTES

    def put(self, cells: Cells, budget: int) -> Root:
        """Raises LimitError if there is no room without collecting garbage."""
        self._drop_stale_pairs()
        planes = [cells.plane(1 << bit) for bit in range(self.store.form.planes)]
        root_level = max(plane.level for plane in planes)
        top = self._quarters(self._zipped([plane.root_at(root_level)] for plane in planes))
        ids, batches, level = self._ids, [], root_level - 1
        new = [square for square in dict.fromkeys(top) if square not in ids]
        while new and level > tile.LEVEL:
            distinct: dict[Square, None] = {}
            for squares in _batches(new):
                batches.append((squares, parts := self._quarters(squares)))
                distinct.update(dict.fromkeys(filterfalse(ids.__contains__, parts)))
            new, level = list(distinct), level - 1
        for tiles in _batches(new, self._tiles_at_once):
            self._pair(tiles, self._put_tiles(tiles, budget))
        for squares, parts in reversed(batches):
            check_cancelled()
            keys = np.fromiter(map(ids.__getitem__, parts), np.int32).reshape(-1, 4)
            self._pair(squares, self._numbered(self.store.nodes, keys, budget))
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
        planes = enumerate(self._unzipped(self._joined(list(root.quarters))))
        return Cells({Layer(0, 1 << bit): Bitmap(node, root.level) for bit, [node] in planes})

    def _put_tiles(self, tiles: list[Square], budget: int) -> NDArray[np.int32]:
        store = self.store
        planes = tiles if store.form.planes == 1 else chain.from_iterable(tiles)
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
        tiles = [int.from_bytes(packed[start : start + tile.BYTES], "little") for start in starts]
        return self._zipped(tiles[plane :: store.form.planes] for plane in range(store.form.planes))

    def _quarters(self, squares: list[Square]) -> list[Square]:
        """The four quarters of each square in turn."""
        planes = self._unzipped(squares)
        return self._zipped(chain.from_iterable(map(quadtree.quarters, each)) for each in planes)

    def _joined(self, ids: list[int]) -> list[Square]:
        """A square for each four ids."""
        planes = self._unzipped(list(map(self._squares.__getitem__, ids)))
        fours = (zip(*[iter(plane)] * 4, strict=True) for plane in planes)
        return self._zipped([Branch(four) if any(four) else 0 for four in each] for each in fours)

    def _zipped(self, planes: Iterable[Iterable[Node]]) -> list[Square]:
        first, *others = planes
        return list(zip(first, *others, strict=True)) if others else list(first)

    def _unzipped(self, squares: list[Square]) -> Iterable[Sequence[Node]]:
        return [squares] if self.store.form.planes == 1 else zip(*squares, strict=True)

    def _numbered(
        self, growing: GrowingTable, keys: NDArray[Any], budget: int
    ) -> NDArray[np.int32]:
        upkeep = self.store.grow(growing, len(keys), budget)
        while self.store.carry_on(upkeep):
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
            self.forget()

    def forget(self) -> None:
        [empty] = self._zipped([[0]] * self.store.form.planes)
        self._ids: dict[Square, int] = {empty: 0}
        self._squares: dict[int, Square] = {0: empty}
        self._tree_size, self._collections = 0, self.store.collections


def _batches(items: list[Any], length: int = MAX_KEYS) -> Iterator[list[Any]]:
    """Cancelling between batches is safe, as each one is paired before the next begins."""
    for start in range(0, len(items), length):
        check_cancelled()
        yield items[start : start + length]
