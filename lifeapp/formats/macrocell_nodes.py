"""The node lines of a macrocell file, read into arrays and checked many at a time."""

from array import array
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.errors import FormatError, LifeError, LimitError
from lifeapp.core.limits import MAX_DEPTH
from lifeapp.core.progress import unwatched
from lifeapp.core.rule import Rule
from lifeapp.formats.file_rule import too_high
from lifeapp.formats.macrocell_tree import (
    HEAVY_LEVELS,
    LEAF_LEVEL,
    LEAF_SIDE,
    Indexes,
    Words,
    check_count,
)
from lifeapp.formats.messages import errors_at, quoted
from lifeapp.formats.runs import Integers
from lifeapp.formats.source import lines

_BRANCH = rb"\d{1,9}+" + rb"[ \t]++\d{1,18}+" * 4
_LEAF = rb"[.*$]{1,72}+"
#: As many lines as are read at once.
NODE_LINES = rb"(?:\s*+(?:%s|%s)[^\S\n]*+(?:\n|\Z)){1,8192}+" % (_BRANCH, _LEAF)
#: For the nine flags that a row and its end may take, the clear ones below the lowest set one.
_BEFORE_FIRST = np.array([LEAF_SIDE + 1, *((n & -n).bit_length() - 1 for n in range(1, 512))])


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
        numbers, leaves, leaf_pictures, oversized = _split_lines(text[start:end])
        levels, children, first = numbers[:, 0], numbers[:, 1:], len(self)
        self._levels.frombytes(levels.astype(np.intc).tobytes())
        fault = self._first_fault(first, children, rule)
        if len(oversized) or fault:
            row = min([*oversized[:1].tolist(), *(fault[:1] if fault else ())])
            position, line = next(islice(lines(text, unwatched, start), row, None))
            with errors_at(text, position):
                raise fault[1] if fault and fault[0] == row else not_a_node(line)
        self._weight += len(levels) + int((levels // HEAVY_LEVELS).sum())
        check_count(self._weight)
        pictures = np.zeros(len(levels), np.uint64)
        pictures[leaves] = leaf_pictures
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


def not_a_node(line: bytes) -> FormatError:
    return FormatError(f"{quoted(line)} is neither an 8×8 leaf nor five numbers.")


def _split_lines(text: bytes) -> tuple[Integers, Integers, Words, Integers]:
    """Five numbers for each line; which are leaves; their pictures; and which are over 8×8."""
    characters = np.frombuffer(b"\n%b\n\n" % text, np.uint8)
    is_solid = characters > ord(" ")
    edges = np.flatnonzero(is_solid[1:] != is_solid[:-1]) + 1
    words = np.flatnonzero(characters.take(edges[::2]) < ord("0"))
    # A leaf is one word, and a branch is five.
    leaves = words - (words - np.arange(len(words))) // 5 * 4
    numbers = np.zeros((len(words) + (len(edges) // 2 - len(words)) // 5, 5), np.int64)
    is_branch = np.ones(len(numbers), bool)
    numbers[leaves, 0], is_branch[leaves] = LEAF_LEVEL, False
    if len(leaves) < len(numbers):
        digits = text.translate(None, b".*$")
        numbers[is_branch] = np.fromstring(digits, np.int64, sep=" ").reshape(-1, 5)
    pictures, is_oversized = _pictures(characters, edges[2 * words], edges[2 * words + 1])
    return numbers, leaves, pictures, leaves[is_oversized]


def _pictures(
    characters: NDArray[np.uint8], starts: Integers, stops: Integers
) -> tuple[Words, NDArray[np.bool_]]:
    """The leaves that are spelt in these stretches. A row at a time is read from all of them."""
    live, ends = (_windows(characters == ord(symbol)) for symbol in "*$")
    pictures, places = np.zeros(len(starts), np.uint64), starts
    is_too_wide = np.zeros(len(starts), bool)
    for y in range(LEAF_SIDE):
        shifts = places & 7
        lengths = _BEFORE_FIRST.take(ends.take(places >> 3) >> shifts & 0x1FF)
        lengths = np.minimum(lengths, stops - places)
        is_too_wide |= lengths > LEAF_SIDE
        row = live.take(places >> 3) >> shifts & (1 << lengths) - 1
        pictures |= row.astype(np.uint64) << np.uint64(LEAF_SIDE * y)
        places = np.minimum(places + lengths + 1, stops)
    return pictures, is_too_wide | (places < stops)


def _windows(flags: NDArray[np.bool_]) -> Indexes:
    """Element i has the sixteen flags from 8·i on, as bits."""
    packed = np.append(np.packbits(flags, bitorder="little"), np.uint8(0)).astype(np.uint16)
    return packed[:-1] | packed[1:] << 8
