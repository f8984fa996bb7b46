"""Arrays that take memory a small page at a time."""

import math
import mmap
from typing import Any

import numpy as np
from numpy.typing import NDArray


def zeros(*shape: int, dtype: type[np.integer] = np.int64) -> NDArray[Any]:
    """Like np.zeros, but aligned for vectors, and costing only address space until written."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    return np.ndarray(shape, dtype, mmap.mmap(-1, size or 1, access=mmap.ACCESS_COPY))
