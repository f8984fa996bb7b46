"""The node lines of a macrocell file, read into arrays and checked many at a time."""

from array import array
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.errors import FormatError, LifeError, LimitError
from lifeapp.core.limits import MAX_DEPTH
from lifeapp.core.progress import unwatched
from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.formats.file_rule import too_high
from lifeapp.formats.macrocell_tree import HEAVY_LEVELS, LEAF_LEVEL, LEAF_SIDE, check_count
from lifeapp.formats.runs import Integers
from lifeapp.formats.source import errors_at, lines

_BRANCH = rb"\d{1,9}+" + rb"[ \t]++\d{1,18}+" * 4
_LEAF = rb"(?=[.*$])[.*]{0,8}+(?:\$[.*]{0,8}+){0,7}+\$?+"
#: As many lines as are read at once.
NODE_LINES = rb"(?:\s*+(?:%s|%s)[^\S\n]*+(?:\n|\Z)){1,8192}+" % (_BRANCH, _LEAF)

_PICTURE = regex(rb"([.*$]++)")
#: Stands in for a leaf's picture among the numbers. No line of a file has a negative level.
_LEAF_AS_NUMBERS = b"-%d 0 0 0 0" % LEAF_LEVEL
#: Every spelling of a leaf's row.
_ROWS = {
    bytes(b".*"[bits >> x & 1] for x in range(width)): bits
    for width in range(LEAF_SIDE + 1)
    for bits in range(1 << width)
}


class Nodes:
    """The nodes by their numbers. Node 0 is empty."""

    def __init__(self) -> None:
        self._levels, self._children = array("i", [0]), array("i", [0] * 4)
        self._pictures = array("Q", [0])
        self._weight = 0

    def __len__(self) -> int:
        return len(self._levels)

    @property
    def levels(self) -> NDArray[np.intc]:
        return np.frombuffer(self._levels, np.intc)

    @property
    def children(self) -> NDArray[np.intc]:
        """Four node numbers for each node, or at level 1 four states."""
        return np.frombuffer(self._children, np.intc).reshape(-1, 4)

    @property
    def pictures(self) -> NDArray[np.uint64]:
        """The live cells of each two-state leaf, with (x, y) at bit 8·y + x. 0 for a branch."""
        return np.frombuffer(self._pictures, np.uint64)

    def add(self, text: bytes, start: int, end: int, rule: Rule) -> None:
        """Adds a part of the text that matches NODE_LINES."""
        parts = _PICTURE.split(text[start:end])
        numbers = np.fromstring(_LEAF_AS_NUMBERS.join(parts[::2]), np.int64, sep=" ").reshape(-1, 5)
        levels, children, first = abs(numbers[:, 0]), numbers[:, 1:], len(self)
        self._levels.frombytes(levels.astype(np.intc).tobytes())
        if fault := self._first_fault(first, children, rule):
            position, _ = next(islice(lines(text, unwatched, start), fault[0], None))
            with errors_at(text, position):
                raise fault[1]
        self._weight += len(levels) + int((levels // HEAVY_LEVELS).sum())
        check_count(self._weight)
        pictures = np.zeros(len(levels), np.uint64)
        pictures[numbers[:, 0] < 0] = np.frombuffer(b"".join(map(_picture, parts[1::2])), "<u8")
        self._children.frombytes(children.astype(np.intc).tobytes())
        self._pictures.frombytes(pictures.tobytes())

    def add_branch(self, level: int, *children: int) -> int:
        """Returns its number."""
        self._levels.append(level)
        self._children.extend(children)
        self._pictures.append(0)
        return len(self) - 1

    def has_strays(self) -> bool:
        """Whether any node but the last has no parent."""
        children = self.children[self.levels > 1]
        return not np.bincount(children.ravel(), minlength=len(self))[1:-1].all()

    def _first_fault(
        self, first: int, children: Integers, rule: Rule
    ) -> tuple[int, LifeError] | None:
        """Checks the nodes from `first` on, and counts from there."""
        levels = self.levels[first:, None]
        undefined = children >= np.arange(first, len(self))[:, None]
        found = self.levels[np.where(undefined, 0, children)]
        misplaced = (children > 0) & (found != levels - 1)
        # A file may have one level more than a Bitmap, because its centre is one row off ours.
        impossible = (levels < 1) | (levels > MAX_DEPTH + 1)
        faults = impossible | np.where(levels == 1, children >= rule.states, misplaced)
        if not faults.any():
            return None
        row, column = divmod(int(faults.argmax()), 4)
        level, child = levels[row, 0], children[row, column]
        if impossible[row, 0]:
            return row, LimitError(f"A node’s level must lie between 1 and {MAX_DEPTH:,}.")
        if level == 1:
            return row, FormatError(too_high(f"State {child}", rule))
        if undefined[row, column]:
            return row, FormatError(f"Node {child} is used, but not defined above.")
        return row, FormatError(f"Node {child} has level {found[row, column]}, not {level - 1}.")


def _picture(leaf: bytes) -> bytes:
    return bytes(map(_ROWS.__getitem__, leaf.split(b"$")[:LEAF_SIDE])).ljust(LEAF_SIDE, b"\0")
