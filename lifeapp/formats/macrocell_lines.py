"""The node lines of a macrocell file, numbered and spelt many at a time.

Each piece of a line is looked up as bytes of one width, padded with zeros that are then deleted.
"""

from collections.abc import Iterator

import numpy as np

from lifeapp.core.distinct import distinct_rows
from lifeapp.core.progress import Progress
from lifeapp.formats.macrocell_tree import (
    LEAF_LEVEL,
    LEAF_SIDE,
    Indexes,
    Words,
    check_count,
    weight_of,
)

_LINES_AT_ONCE = 2**13
_SPELLINGS = [bytes(b".*"[n >> x & 1] for x in range(n.bit_length())) + b"$" for n in range(256)]
_NOTHING, _LINE_END = 256, 257
_ROWS = np.array([*_SPELLINGS, b"", b"\n"], "S9")
#: A number has at most seven digits, and a space follows.
_DIGITS = 7


class Listing:
    def __init__(self) -> None:
        self._pictures = np.zeros(0, np.uint64)
        #: A row of the level and four children for each line after the pictures.
        self._branches = [np.zeros((0, 5), np.int32)]
        self._count = self._weight = 0

    def add_pictures(self, pictures: Words) -> Indexes:
        """List distinct two-state leaves, after an empty one. Returns their numbers."""
        self._pictures = pictures[1:]
        self._count_lines(len(self._pictures), LEAF_LEVEL)
        return np.arange(len(pictures), dtype=np.int32)

    def add_branches(self, level: int, quarters: Indexes) -> Indexes:
        """List the distinct rows of four children. Returns the number of every row."""
        nw, ne, sw, se = quarters.T
        used, numbers = np.flatnonzero(nw | ne | sw | se != 0), np.zeros(len(quarters), np.int32)
        distinct, indexes = distinct_rows(quarters.take(used, axis=0))
        numbers[used] = self._count + 1 + indexes
        lines = np.full((len(distinct), 5), level, np.int32)
        lines[:, 1:] = distinct
        self._branches.append(lines)
        self._count_lines(len(lines), level)
        return numbers

    def lines(self, progress: Progress) -> Iterator[bytes]:
        for first in range(0, len(self._pictures), _LINES_AT_ONCE):
            progress(first / self._count)
            yield _picture_lines(self._pictures[first : first + _LINES_AT_ONCE])
        branches = np.concatenate(self._branches)
        decimals = _decimals(int(branches.max(initial=0)) + 1)
        for first in range(0, len(branches), _LINES_AT_ONCE):
            progress((len(self._pictures) + first) / self._count)
            text = decimals.take(branches[first : first + _LINES_AT_ONCE]).view(np.uint8)
            text[:, -1] = ord("\n")
            yield text.tobytes().translate(None, b"\0")

    def _count_lines(self, count: int, level: int) -> None:
        self._count += count
        self._weight += weight_of(count, level)
        check_count(self._weight)


def _picture_lines(pictures: Words) -> bytes:
    pieces = np.full((len(pictures), LEAF_SIDE + 1), _LINE_END, np.intp)
    for y in range(LEAF_SIDE):
        rest = (pictures >> np.uint64(LEAF_SIDE * y)).view(np.int64)
        pieces[:, y] = np.where(rest, rest & 0xFF, _NOTHING)
    return _ROWS.take(pieces).tobytes().translate(None, b"\0")


def _decimals(count: int) -> Words:
    """The numbers below `count`, each as eight bytes."""
    text = np.zeros((count, _DIGITS + 1), np.uint8)
    digits = np.frombuffer(b"0123456789", np.uint8)
    for place in range(len(str(count))):
        unit = 10**place
        first = unit if place else 0
        text[first:, _DIGITS - 1 - place] = np.resize(digits.repeat(unit), count)[first:]
    text[:, _DIGITS] = ord(" ")
    return text.view(np.uint64).ravel()
