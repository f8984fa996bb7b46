"""The two tables within a memory budget: how they grow, and how garbage is collected.

Slow upkeep is a generator that yields every few milliseconds. Until it is exhausted
nothing may be added, but the squares that it keeps can be read, as their ids never change.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.errors import LimitError
from lifeapp.core.limits import MAX_DEPTH, MEGABYTE
from lifeapp.engines.hashlife import collector
from lifeapp.engines.hashlife.leaves import SMALL_LEVEL, LeafForm
from lifeapp.engines.hashlife.nodes import FULL, KEY_WORDS, NODE_WORDS, PARTIAL, STAMP
from lifeapp.engines.hashlife.table import (
    KEPT,
    LIMIT,
    MAX_KEYS,
    SPARE,
    TOP,
    new_table,
    number_keys,
    reindex,
)
from lifeapp.engines.pages import aligned_zeros, zeros

Upkeep = Iterator[None]

_RECORDS_PER_CALL = 100_000
#: A record's number shares an int32 with a sign, and an index entry with a few bits of tag.
_MAX_RECORDS = 2**29
#: Address space is reserved in few steps, since each is a copy. Unused pages cost no memory.
_RESERVATIONS = (MEGABYTE // 2, 256 * MEGABYTE, 2048 * MEGABYTE)
#: The largest share of the budget that either table may take, so that the other has room.
_LARGEST_SHARE = 0.75
_FULLEST_INDEX = 11 / 16
#: The garbage among fewer nodes is not worth collecting while the budget has room.
_MANY_NODES = 500_000


class GrowingTable:
    """A Table, with its size in bytes and the upkeep that enlarges and sweeps it."""

    def __init__(self, width: int, key_length: int, other_bytes: int) -> None:
        self.table = new_table(width)
        self._width, self._key_length = width, key_length
        #: A record's size, with up to three index entries, a place in the free list, and a mark.
        self.record_bytes = 8 * width + 12 + 4 + 1 + other_bytes

    @property
    def top(self) -> int:
        return int(self.table.counters[TOP])

    @property
    def limit(self) -> int:
        return int(self.table.counters[LIMIT])

    @property
    def room(self) -> int:
        top, limit, spare = self.table.counters.tolist()
        return int(limit - top + spare)

    def numbered(self, keys: NDArray[Any]) -> NDArray[np.int32]:
        numbers = np.empty(len(keys), np.int32)
        number_keys(self.table, keys.view(np.int64), numbers)
        return numbers

    def extend(self, limit: int, most: int) -> Upkeep:
        """Allow that many records, of the `most` that the budget could ever allow."""
        table, top = self.table, self.top
        if limit > len(table.records):
            sizes = (size // (8 * self._width) for size in _RESERVATIONS)
            capacity = min(next((size for size in sizes if size >= limit), 4 * limit), most)
            records = aligned_zeros(capacity, self._width)
            records[0] = table.records[0]
            for start, stop in _ranges(top):
                records[start:stop] = table.records[start:stop]
                yield
            table = self.table = table._replace(
                records=records, marks=zeros(capacity, dtype=np.uint8)
            )
        if _entries_for(limit) > len(table.entries):
            table.marks[:top] = KEPT
            table.marks[table.spare[: table.counters[SPARE]]] = 0
            del table
            yield from self.sweep(_entries_for(limit))
        self.table.counters[LIMIT] = limit

    def sweep(self, index_size: int) -> Upkeep:
        """Free the records that are not marked."""
        index = aligned_zeros(index_size // 2).view(np.uint32)
        spare = zeros(self.top, dtype=np.int32)
        self.table = self.table._replace(entries=index, spare=spare)
        self.table.counters[SPARE] = self.table.marks[0] = 0
        # Left to the random writes below, a large index would get all its pages in one call.
        for start, stop in _ranges(index_size // 16):
            index[16 * start : 16 * stop : 1024] = 0
            yield
        for start, stop in _ranges(self.top):
            reindex(self.table, self._key_length, start, stop)
            yield


class Store:
    def __init__(self, form: LeafForm) -> None:
        self.form, counts = form, min(form.planes, 2)
        self.nodes = GrowingTable(NODE_WORDS, KEY_WORDS, other_bytes=8 * counts)
        self.leaves = GrowingTable(form.words, form.words, other_bytes=0)
        self._populations = np.zeros((counts, 1), np.int64)
        #: Set if upkeep has failed half way. Then the store may only be read.
        self._is_damaged = False
        #: After each collection, an id from before it may mean another square.
        self.collections = 0
        self._last_full_index = 0
        self.forget(FULL)

    @property
    def fields(self) -> NDArray[np.int32]:
        return self.nodes.table.records.view(np.int32)

    @property
    def populations(self) -> NDArray[np.int64]:
        """[0, node] counts the cells in any plane and [-1, node] those in the lowest.

        They are encoded as population.py describes.
        """
        if self._populations.shape[1] < len(self.nodes.table.records):
            self._populations = zeros(len(self._populations), len(self.nodes.table.records))
        return self._populations

    @property
    def size(self) -> int:
        """An upper bound on the memory in use, in bytes."""
        return sum(growing.limit * growing.record_bytes for growing in (self.nodes, self.leaves))

    def is_fit_for(self, budget: int) -> bool:
        stamps_left = 2**31 - int(self.fields[0, PARTIAL + STAMP])
        return self.size <= budget and stamps_left > 4 and not self._is_damaged

    def forget(self, kind: int) -> None:
        """Outdate the PARTIAL results, or with FULL all of them."""
        for outdated in {kind, PARTIAL}:
            self.fields[0, outdated + STAMP] += 1

    def has_room(self, count: int) -> bool:
        return min(self.nodes.room, self.leaves.room) >= count

    def is_about_to_double(self, count: int, budget: int) -> bool:
        """Whether room for that many nodes takes a new, large index, which the budget allows."""
        nodes = self.nodes
        is_full = _entries_for(nodes.limit + count - nodes.room) > len(nodes.table.entries)
        return is_full and nodes.limit > _MANY_NODES and 2 * self.size <= budget

    def puts_off_doubling(self) -> bool:
        """Small leaves make many short-lived nodes, so each size of index is filled twice."""
        size, nodes = len(self.nodes.table.entries), self.nodes
        is_first, self._last_full_index = size != self._last_full_index, size
        return is_first and self.form.level == SMALL_LEVEL and nodes.room > nodes.limit // 4

    def carry_on(self, upkeep: Upkeep) -> bool:
        """Do the next part of some upkeep, and say whether there may be more."""
        self._is_damaged = True
        try:
            is_over = next(upkeep, True)
        except MemoryError:
            raise LimitError("The system has less memory to give than the memory budget.") from None
        self._is_damaged = False
        return not is_over

    def grow(self, growing: GrowingTable, count: int, budget: int) -> Upkeep:
        """Make room for that many more records, if the budget allows."""
        if growing.room >= count:
            return
        most = min(int(budget * _LARGEST_SHARE) // growing.record_bytes, _MAX_RECORDS)
        affordable = min(growing.limit + (budget - self.size) // growing.record_bytes, most)
        needed = growing.limit + count - growing.room
        if needed > affordable:
            return
        # Small indexes grow fourfold, which spares most of the work of filling them again.
        entries = len(growing.table.entries)
        if _entries_for(needed) > entries:
            entries = max(_entries_for(needed), entries * (4 if entries < 2**18 else 2))
        ample = int(entries * _FULLEST_INDEX)
        limit = max(
            needed, min(ample, affordable, growing.limit + budget // 16 // growing.record_bytes)
        )
        yield from growing.extend(limit, most)

    def grow_for_step(self, count: int, budget: int) -> Upkeep:
        for growing in self.nodes, self.leaves:
            yield from self.grow(growing, count, budget)

    def collect(self, roots: NDArray[np.int32], *, keep_results: bool) -> Upkeep:
        """Keep the roots and their results; and with `keep_results`, those of all their parts."""
        self.collections += 1
        results = self.fields[roots[roots > 0]][:, [FULL, PARTIAL]].ravel()
        stack = np.concatenate([roots, results, np.empty(6 * (MAX_DEPTH + MAX_KEYS), np.int32)])
        height = len(roots) + len(results)
        while height:
            height = collector.mark(
                self.nodes.table, self.leaves.table, stack, height, keep_results
            )
            yield
        for start, stop in _ranges(self.nodes.top):
            collector.forget(self.nodes.table, self.leaves.table, self.populations, start, stop)
            yield
        for growing in self.nodes, self.leaves:
            yield from growing.sweep(len(growing.table.entries))

    @property
    def free_share(self) -> float:
        """The share of the fuller table that is free."""
        return min(growing.room / growing.limit for growing in (self.nodes, self.leaves))


def _entries_for(records: int) -> int:
    return 1 << (math.ceil(records / _FULLEST_INDEX) - 1).bit_length()


def _ranges(top: int) -> Iterator[tuple[int, int]]:
    """The range from 1 to `top`, cut into short ranges, highest first."""
    for stop in range(top, 1, -_RECORDS_PER_CALL):
        yield max(1, stop - _RECORDS_PER_CALL), stop
