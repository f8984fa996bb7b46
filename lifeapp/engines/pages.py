"""Aligned arrays for kernels, whose pages take memory only once they are used."""

import math
import mmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

_CACHE_LINE, _HUGE_PAGE = 64, 2**21


def zeros(*shape: int, dtype: type[np.integer] = np.int64) -> NDArray[Any]:
    """An array in small pages, for data of which much is never written."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    return np.ndarray(shape, dtype, mmap.mmap(-1, size or 1, access=mmap.ACCESS_COPY))


def aligned_zeros(*shape: int) -> NDArray[np.int64]:
    """An array that starts on a cache line, and is in huge pages if it is large."""
    size = math.prod(shape)
    # numpy asks for huge pages, which spare many faults and misses, for arrays of 4 MB or more.
    alignment = _HUGE_PAGE if 8 * size >= _HUGE_PAGE // 2 else _CACHE_LINE
    words = np.zeros(size + 2 * alignment // 8, np.int64)
    start = -words.ctypes.data % alignment // 8
    return words[start : start + size].reshape(shape)
