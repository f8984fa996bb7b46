"""Plaintext: a picture with a character for each cell, below comments that start with !.

Pictures from dblife also have counts, as in 3.2O, and lines of commands, such as 6k@!.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lifeapp.core import label_moves
from lifeapp.core.errors import FormatError
from lifeapp.core.limits import MAX_COMMENT_BYTES, MEGABYTE
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.core.regex import regex
from lifeapp.formats import items
from lifeapp.formats.builder import CellsBuilder
from lifeapp.formats.comments import FileComments, Tags, comment_lines
from lifeapp.formats.file_rule import file_frame
from lifeapp.formats.format import Format, Reading
from lifeapp.formats.messages import line_number
from lifeapp.formats.posts import LONGEST_POST
from lifeapp.formats.runs import Integers, in_reading_order
from lifeapp.formats.source import check_size, lines
from lifeapp.rules import LIFE, Surroundings

_LIVE = "Oo*#Xx@"
#: What word processors and blogs make of three dots.
_ELLIPSIS = "…"
_ROW = rf"(?:[.{_LIVE} \t]++|{_ELLIPSIS})++(?:\n|\Z)".encode()
#: A line that starts with # is a comment only if it cannot be a row.
_COMMENT = rb"(?:!|(?!%s)#|#[ \t]*+(?=\n#[^.#\s]))[^\n]*+" % _ROW
_PREAMBLE = regex(rb"(?:\s*+%s)*+(?:[ \t]*+\n)*+" % _COMMENT)
_FIRST_ROW = regex(_ROW)
#: Pictures that could be taken for RLE: rows with counts but no $, or with $ but no counts.
_LIKE_RLE = regex(
    rb"\s*+(?:(?=[^\d]*+\d)(?:\d*+[.O])++(?:\s++(?:\d*+[.O])++)++|(?=[^$]*+\$)(?=[^.]*+\.)[.oO*$\s]++)\s*+"
)
_COMMANDS = regex(rb"(?m)^[ \t]*+(?:\d*+[hjkl])++@!?[ \t]*+$")
_STRAY_COUNT = regex(rb"\d(?![\d.O])")
_TEN_DEAD = "Each $ in the picture was read as ten dead cells, as Golly does."
_LATER_COMMENT = regex(rb"^[ \t]*+!([^\n]*+)\n?", re.MULTILINE)
_DOUBLE_SPACED = regex(rb"[^\n]++(?:\n\n[^\n]++){2,}+\n*+")
_FIELD = regex(rb"!(?:(name)|author):", re.IGNORECASE)
_TAGS = Tags("!Name:", "!Author:", "!")
_DOTTED = items.Alphabet({".": 0, _LIVE: 1, "\n": items.NEXT_ROW}, has_counts=False)
_COUNTED = items.Alphabet(_DOTTED.tags)
_SPACED = items.Alphabet({" ": 0, _LIVE: 1, "\n": items.NEXT_ROW}, has_counts=False)
_SAMPLE = 2**12


def _start_of_picture(text: bytes) -> int:
    preamble = _PREAMBLE.match(text, 0, 2 * MAX_COMMENT_BYTES)
    return preamble.end() if preamble else 0


def is_like_rle(text: bytes) -> object:
    return len(text) <= LONGEST_POST and _LIKE_RLE.fullmatch(text)


def _recognises(text: bytes) -> object:
    start = _start_of_picture(text)
    has_comments = text[:start].lstrip()[:1] == b"!"
    return _FIRST_ROW.match(text, start, start + _SAMPLE) or has_comments or is_like_rle(text)


def _read(text: bytes, near: Surroundings, progress: Progress) -> Reading:
    start, comments = _start_of_picture(text), FileComments()
    for _, line in lines(text, progress, 0, start):
        if line.startswith(b"#"):
            comments.add_hash_line(line)
        elif field := _FIELD.match(line):
            comments.add(comments.names if field[1] else comments.authors, line[field.end() :])
        else:
            comments.add(comments.description, line[1:])

    def taken_out(comment: re.Match[bytes]) -> bytes:
        comments.add(comments.description, comment[1])
        return b""

    picture = text[start:].replace(_ELLIPSIS.encode(), b"...")
    if b"@" in picture:
        picture = _COMMANDS.sub(b"", picture)
    has_tens = not text[:start].strip() and b"$" in picture
    if has_tens:
        check_size(len(picture) + 9 * picture.count(b"$"))
        picture = picture.replace(b"$", b"." * 10)
    if b"!" in picture:
        picture = _LATER_COMMENT.sub(taken_out, picture)
    if not picture or picture.isspace():
        raise FormatError("There are comments, but no rows of cells.")
    builder = CellsBuilder()
    # Where dots stand for dead cells, spaces are only layout.
    alphabet = _DOTTED if b"." in picture else _SPACED
    has_digits = any(digit in picture for digit in b"123456789")
    if has_digits and not _STRAY_COUNT.search(picture):
        alphabet = _COUNTED
    items.parse(picture, line_number(text, start), alphabet, builder, progress)
    pattern = comments.pattern(builder.cells(progress), LIFE)
    if has_tens:
        return Reading(pattern, (_TEN_DEAD,))
    if _DOUBLE_SPACED.fullmatch(picture):
        return Reading(pattern, ("Every second row is empty, so the text may be double-spaced.",))
    return Reading(pattern, rewritable=True)


def _write(pattern: Pattern, progress: Progress) -> Iterator[bytes]:
    cells = pattern.rule.live(pattern.cells)
    bounds = file_frame(cells, pattern.rule)
    stride = max(bounds.width, 1) + 1
    size = stride * max(bounds.height, 1)
    check_size(size)
    labels = label_moves.moved(pattern.labels, -bounds.x, -bounds.y)
    yield comment_lines(replace(pattern, labels=labels), _TAGS)
    done = 0
    for x, y, length, _ in in_reading_order(cells, progress, bounds[:2]):
        starts = y * stride + x
        edges = np.stack([starts, starts + length], axis=1).ravel()
        yield from _stretch(done, int(edges[-1]), edges, stride)
        done = int(edges[-1])
    yield from _stretch(done, size, np.array([size]), stride)


def _stretch(start: int, end: int, edges: Integers, stride: int) -> Iterator[bytes]:
    """The picture's bytes from `start` to `end`. Cells switch between . and O at `edges`."""
    marks = np.resize(np.frombuffer(b".O", np.uint8), len(edges))
    for first in range(start, end, MEGABYTE):
        piece = np.repeat(marks, np.diff(edges.clip(first, first + MEGABYTE), prepend=first))
        piece[(-1 - first) % stride :: stride] = ord("\n")
        yield piece.tobytes()


FORMAT = Format(
    "Plaintext",
    (".cells", ".txt"),
    _recognises,
    _read,
    _write,
    lacks=("rule", "position", "generation", "states", "marks"),
)
