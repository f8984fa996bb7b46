"""Finding the distinct values in arrays of natural numbers, faster than `np.unique` does."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.progress import check_cancelled


def distinct_rows(rows: NDArray[Any]) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """The distinct rows in order, and the index of every row among them.

    Columns are packed into one key where they fit, as numpy sorts whole rows ten times slower.
    """
    keys, bits = np.zeros(len(rows), np.uint64), 0
    for column in rows.T:
        width = _bit_length(column)
        if bits + width > 64:
            keys, bits = _ranks(keys)
        if bits + width > 64:
            column, width = _ranks(column)
        keys, bits = keys << np.uint64(width % 64) | column.astype(np.uint64), bits + width
    samples, indexes = distinct_keys(keys)
    return rows.take(samples, axis=0), indexes


def distinct_keys(keys: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each distinct key is found, the least first, and every key's index among them."""
    check_cancelled()
    index_bits = len(keys).bit_length()
    if _bit_length(keys) + index_bits <= 64:
        # Sorting keys with the index in their low bits is twice as fast as an argsort.
        tagged = keys.astype(np.uint64) << index_bits | np.arange(len(keys), dtype=np.uint64)
        tagged.sort()
        order, in_order = (tagged & (1 << index_bits) - 1).view(np.intp), tagged >> index_bits
    else:
        order = keys.argsort()
        in_order = keys.take(order)
    is_first, indexes = np.ones(len(keys), bool), np.empty(len(keys), np.intp)
    is_first[1:] = in_order[1:] != in_order[:-1]
    indexes[order] = np.cumsum(is_first) - 1
    return order.compress(is_first), indexes


def _ranks(keys: NDArray[Any]) -> tuple[NDArray[np.uint64], int]:
    """Each key's index among the distinct ones, and the bits that those indexes need."""
    samples, indexes = distinct_keys(keys)
    return indexes.view(np.uint64), len(samples).bit_length()


def _bit_length(values: NDArray[Any]) -> int:
    return int(values.max(initial=0)).bit_length()
