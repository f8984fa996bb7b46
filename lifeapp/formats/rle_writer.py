"""Writes RLE as Golly does, in lines of at most 70 characters."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.cells import Cells
from lifeapp.core.numbers import exact
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.core.regex import regex
from lifeapp.formats.comments import HASH_TAGS, comment_lines
from lifeapp.formats.file_rule import file_frame, usual_corner
from lifeapp.formats.items import CAPITALS, NEXT_ROW
from lifeapp.formats.runs import Integers, in_reading_order

PREFIXES = "pqrstuvwxy"

_LINE = regex(rb".{0,69}[bo.$/!A-X]|.+?/", re.DOTALL)
#: The prefix (or a space) and letter of each state. Index NEXT_ROW, the last, is the $.
_TWO_STATES, _MANY_STATES = (
    np.frombuffer(f"{tags} $".encode(), np.uint8).reshape(-1, 2).T.copy()
    for tags in (" b o", " ." + "".join(p + c for p in " " + PREFIXES for c in CAPITALS))
)


def write(pattern: Pattern, progress: Progress) -> Iterator[bytes]:
    x, y, width, height = file_frame(pattern.cells, pattern.rule)
    if pattern.generation or (x, y) != usual_corner(pattern.rule, width, height):
        generation = f" Gen={exact(pattern.generation)}" if pattern.generation else ""
        # Golly reads this line only if it is the first.
        yield f"#CXRLE Pos={exact(x)},{exact(y)}{generation}\n".encode()
    yield comment_lines(pattern, HASH_TAGS)
    yield f"x = {width}, y = {height}, rule = {pattern.rule}\n".encode()
    yield from in_lines(spelt(pattern.cells, (x, y), pattern.rule.states, progress))


def in_lines(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Breaks RLE data into lines without splitting an item, and adds the closing !."""
    unfinished = b""
    for piece in pieces:
        *full, unfinished = _LINE.findall(unfinished + piece)
        yield b"\n".join([*full, b""])
    yield b"\n".join(_LINE.findall(unfinished + b"!")) + b"\n"


def spelt(
    cells: Cells, corner: tuple[int, int], states: int, progress: Progress
) -> Iterator[bytes]:
    """The RLE data of one slice, from a corner at or before the corner of its bounds."""
    tags = _TWO_STATES if states == 2 else _MANY_STATES
    return (_spelt(*batch, tags) for batch in _items(cells, corner, progress))


def _items(
    cells: Cells, corner: tuple[int, int], progress: Progress
) -> Iterator[tuple[Integers, Integers]]:
    """Counts and states. Each run gives up to three items: rows down, a gap, and itself."""
    last_end = last_y = 0
    for x, y, length, state in in_reading_order(cells, progress, corner):
        down = np.diff(y, prepend=last_y)
        gap = x - np.append(last_end, (x + length)[:-1]) * (down == 0)
        last_end, last_y = x[-1] + length[-1], y[-1]
        counts = np.stack([down, gap, length], axis=1).ravel()
        states = np.stack(np.broadcast_arrays(NEXT_ROW, 0, state), axis=1).ravel()
        needed = np.flatnonzero(counts != 0)
        yield counts[needed], states[needed]


def _spelt(counts: Integers, states: Integers, tags: NDArray[np.uint8]) -> bytes:
    """Items as text. Each is right-aligned in a row of an array, then the padding is dropped."""
    digits = len(str(counts.max()))
    table = np.full((len(counts), digits + 2), ord(" "), np.uint8)
    table[:, -2], table[:, -1] = tags[0].take(states), tags[1].take(states)
    shown = np.flatnonzero(counts > 1)
    left = counts[shown]
    for column in reversed(range(digits)):
        tens = left // 10
        table[:, column][shown] = left - 10 * tens + ord("0")
        more = np.flatnonzero(tens != 0)
        shown, left = shown[more], tens[more]
    return table.tobytes().translate(None, b" ")
