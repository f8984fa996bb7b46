"""Aligned arrays for kernels, whose pages take memory only once they are used.

They are mapped directly, as the C library would keep the memory of a freed array for itself.
"""

import math
import mmap
import sys
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

_HUGE_PAGE = 2**21


def zeros(*shape: int, dtype: type[np.integer] = np.int64) -> NDArray[Any]:
    """An array in small pages, for data of which much is never written."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    return np.ndarray(shape, dtype, mmap.mmap(-1, size or 1, access=mmap.ACCESS_COPY))


def aligned_zeros(*shape: int) -> NDArray[np.int64]:
    """An array that starts on a cache line, and is in huge pages if it is large."""
    size = 8 * math.prod(shape)
    if size < _HUGE_PAGE // 2 or sys.platform != "linux":
        return zeros(*shape)
    pages = mmap.mmap(-1, size + 2 * _HUGE_PAGE, access=mmap.ACCESS_COPY)
    with suppress(OSError):  # Huge pages spare many faults and misses, where the system has them.
        pages.madvise(mmap.MADV_HUGEPAGE)
    start = -np.frombuffer(pages, np.uint8).ctypes.data % _HUGE_PAGE
    return np.ndarray(shape, np.int64, pages, start)
