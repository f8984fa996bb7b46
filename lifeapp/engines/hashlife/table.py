"""A hash table that gives each distinct key a number, for a batch of keys at a time.

Record n is a row of `records` that starts with its key; record 0 is the key of all zeros.
The index, `entries`, has buckets of eight, each searched in one instruction;
a full one overflows into the next. Its length is a power of two above every record's number,
so an entry has bits to spare for the rest of the hash:

    hash   [ tag | bucket |   ]
    entry  [ tag | number     ]      0 if vacant

A look-up is two cache misses, the entry and then the record. Done one after another they are
nearly all of HashLife's time, so a batch fetches all its entries, and then all its records.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numpy.typing import NDArray

from lifeapp.engines.jit import inline, intrinsic, kernel
from lifeapp.engines.pages import aligned_zeros
from lifeapp.engines.vectors import (
    LANES,
    emitting,
    lowest_bit,
    pointer_to,
    prefetch,
    scratch,
    splat,
)

#: The most keys in a batch.
MAX_KEYS = 576
#: Counters: the records ever used, how many may be, and the freed ones listed in `spare`.
TOP, LIMIT, SPARE = range(3)
#: The bits of `marks`: KEPT is the collector's, and SEEN is set only within a kernel.
KEPT, SEEN = 1, 2

_BUCKET = LANES
#: Records whose entries are fetched together while an index is rebuilt.
_REINDEXED = 64
#: One for each word of the longest key, and one for their sum.
_MULTIPLIERS = np.random.RandomState(0).randint(0, 2**64, 49, np.uint64) | np.uint64(1)


class Table(NamedTuple):
    records: NDArray[np.int64]
    entries: NDArray[np.uint32]
    spare: NDArray[np.int32]
    marks: NDArray[np.uint8]
    counters: NDArray[np.int64]


def new_table(width: int) -> Table:
    """An empty table with no room, for records of `width` words."""
    return Table(
        aligned_zeros(1, width),
        np.zeros(_BUCKET, np.uint32),
        np.zeros(0, np.int32),
        np.zeros(1, np.uint8),
        np.array([1, 1, 0], np.int64),
    )


@intrinsic
def halves(typing: Any, array: Any) -> Any:
    """A pointer to a contiguous array, as int32."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        start = context.make_array(array)(context, builder, arguments[0]).data
        return builder.bitcast(start, cgutils.int32_t.as_pointer())

    return types.CPointer(types.int32)(array), emit


@inline
def room(table: Table) -> Any:
    counters = pointer_to(table.counters)
    return counters[LIMIT] - counters[TOP] + counters[SPARE]


@intrinsic
def _matches(typing: Any, entries: Any, bucket: Any, value: Any, ignored: Any) -> Any:
    """Bit i is set if entry i of the bucket equals `value`, but for the `ignored` low bits."""

    def emit(builder: Any, entries: Any, bucket: Any, *words: Any) -> Any:
        value, ignored = (splat(builder, builder.trunc(word, cgutils.int32_t)) for word in words)
        address = builder.bitcast(builder.gep(entries, [bucket]), value.type.as_pointer())
        difference = builder.xor(builder.load(address, align=4), value)
        flags = builder.icmp_unsigned("<=", difference, ignored)
        return builder.zext(builder.bitcast(flags, ir.IntType(_BUCKET)), ir.IntType(64))

    return emitting(types.int64(entries, types.int64, types.int64, types.int64), emit)


@inline
def _hash(words: Any, start: int, width: int, length: int) -> Any:
    """A 32-bit hash of a key, which is 0 for the key of zeros."""
    if length < width:  # A node: its ids are small, so their bits need less mixing.
        total = np.uint64(words[start]) * _MULTIPLIERS[0] + np.uint64(words[start + 1])
    else:
        total = np.uint64(0)
        for offset in range(length):
            word = np.uint64(words[start + offset])
            total += (word ^ word >> np.uint64(29)) * _MULTIPLIERS[offset]
        total ^= total >> np.uint64(32)
    return np.int64(total * _MULTIPLIERS[48] >> np.uint64(32))


@inline
def look_up(table: Table, width: int, length: int, keys: Any, count: int, out: Any, at: int) -> Any:
    """Number `count` keys of `length` words, from out[at] on. There must be room for them all.

    No branch depends on what is fetched until the last pass, which few keys need.
    """
    records, entries = pointer_to(table.records), pointer_to(table.entries)
    mask = len(table.entries) - 1
    for key in range(count):
        code = _hash(keys, key * length, width, length)
        out[at + key] = code
        prefetch(entries, code & mask & -_BUCKET)
    for key in range(at, at + count):
        bucket = out[key] & mask & -_BUCKET
        found = _matches(entries, bucket, out[key], mask)
        likely = entries[bucket + lowest_bit(found | 1 << _BUCKET - 1)] & mask
        out[key] = likely = likely if found else 0
        prefetch(records, likely * width)
    for first in range(0, count, 64):
        missed = 0
        for key in range(min(count, first + 64) - 1, first - 1, -1):
            is_equal = _equal(records, out[at + key] * width, keys, key * length, length)
            missed = missed << 1 | (not is_equal)
        while missed:
            key = first + lowest_bit(missed)
            missed &= missed - 1
            out[at + key] = _find_or_add(table, width, length, keys, key * length)


@inline
def _find_or_add(table: Table, width: int, length: int, keys: Any, start: int) -> Any:
    records, entries = pointer_to(table.records), pointer_to(table.entries)
    mask, code = len(table.entries) - 1, _hash(keys, start, width, length)
    bucket = code & mask & -_BUCKET
    while True:
        found = _matches(entries, bucket, code, mask)
        while found:
            number = entries[bucket + lowest_bit(found)] & mask
            if _equal(records, number * width, keys, start, length):
                return number
            found &= found - 1
        if not entries[bucket + _BUCKET - 1]:
            break
        bucket = (bucket + _BUCKET) & mask
    number = _allocate(table)
    _enter(entries, mask, code, number)
    for offset in range(length):
        records[number * width + offset] = keys[start + offset]
    for offset in range(length, width):
        records[number * width + offset] = 0
    return number


@inline
def _enter(entries: Any, mask: int, code: int, number: int) -> None:
    bucket = code & mask & -_BUCKET
    while entries[bucket + _BUCKET - 1]:
        bucket = (bucket + _BUCKET) & mask
    entries[bucket + lowest_bit(_matches(entries, bucket, 0, 0))] = code & ~mask | number


@inline
def _equal(first: Any, here: int, second: Any, there: int, length: int) -> bool:
    difference = 0
    for offset in range(length):
        difference |= first[here + offset] ^ second[there + offset]
    return difference == 0


@inline
def _allocate(table: Table) -> Any:
    counters = pointer_to(table.counters)
    if counters[SPARE]:
        counters[SPARE] -= 1
        return np.int64(pointer_to(table.spare)[counters[SPARE]])
    counters[TOP] += 1
    return counters[TOP] - 1


@kernel(new_table(1), np.zeros((1, 1), np.int64), np.zeros(1, np.int32))
def number_keys(table: Table, keys: NDArray[np.int64], numbers: NDArray[np.int32]) -> None:
    width, (count, length) = table.records.shape[1], keys.shape
    look_up(table, width, length, pointer_to(keys), count, pointer_to(numbers), 0)


@kernel(new_table(1), 0, 0, 0)
def reindex(table: Table, length: int, start: int, stop: int) -> None:
    """Enter the KEPT records of a range in a new index, and list the others as spare."""
    records, index = pointer_to(table.records), pointer_to(table.entries)
    marks, spare = pointer_to(table.marks), pointer_to(table.spare)
    width, mask, batch = table.records.shape[1], len(table.entries) - 1, scratch(_REINDEXED)
    number = stop
    while number > start:
        count = 0
        while number > start and count < _REINDEXED:
            number -= 1
            if marks[number]:
                marks[number] = 0
                code = _hash(records, number * width, width, length)
                prefetch(index, code & mask)
                batch[count] = code << 31 | number
                count += 1
            else:
                spare[table.counters[SPARE]] = number
                table.counters[SPARE] += 1
        for item in range(count):
            _enter(index, mask, batch[item] >> 31, batch[item] & mask)
