"""Python ints as rows of bits, lowest first. Imports no numba."""

import numpy as np
from numpy.typing import NDArray


def as_bits(flags: NDArray[np.uint8] | NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def as_flags(bits: int, count: int) -> NDArray[np.uint8]:
    """A byte for each bit. `count` must be at least the bit length."""
    packed = np.frombuffer(bits.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little")
