"""Reads rows of items, each an optional count and a tag, as RLE, MCell and pictures have them.

numpy does the work, on a bounded piece of the text at a time.
"""

import string
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.cells import MAX_STATES
from lifeapp.core.errors import FormatError, LifeError, LimitError
from lifeapp.core.limits import MAX_LISTED_CELLS, MAX_LISTED_SPAN
from lifeapp.core.progress import Progress
from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.formats.builder import CellsBuilder, check_listed
from lifeapp.formats.file_rule import too_high
from lifeapp.formats.messages import line_number, on_line, quoted
from lifeapp.formats.runs import Integers, Runs

NEXT_ROW = -1
#: The characters of a count, which may be split over lines.
COUNT = b"0123456789 \t\n"
#: The tags of states 1 to 24. Each prefix in turn adds 24 more.
CAPITALS = string.ascii_uppercase[:24]
CAPITAL_STATES = {letter: state for state, letter in enumerate(CAPITALS, 1)}

_UNKNOWN, _DIGIT = -2, -3
_PIECE = 2**18
_MOST_DIGITS = len(str(MAX_LISTED_SPAN - 1))
_TOO_FAR = "A list of cells may reach at most 10^18 cells across or down."


@dataclass(frozen=True)
class Alphabet:
    #: From groups of characters to their state, or NEXT_ROW. Other white space is ignored.
    tags: Mapping[str, int]
    prefixes: str = ""
    has_counts: bool = True

    @cached_property
    def meanings(self) -> NDArray[np.int16]:
        table = np.full(256, _UNKNOWN, np.int16)
        table[list(string.digits.encode())] = _DIGIT if self.has_counts else _UNKNOWN
        for characters, meaning in self.tags.items():
            table[list(characters.encode())] = meaning
        return table

    @cached_property
    def live(self) -> bytes:
        return bytes(c for c in range(256) if self.meanings[c] == 1 and chr(c) not in self.prefixes)

    @cached_property
    def ignored(self) -> bytes:
        return bytes(c for c in string.whitespace.encode() if self.meanings[c] == _UNKNOWN)


def parse(
    text: bytes,
    line: int,
    alphabet: Alphabet,
    builder: CellsBuilder,
    progress: Progress,
    rule: Rule | None = None,
) -> int:
    """Adds the text's cells to `builder` and returns how many rows it has. It starts on `line`.

    States that `rule` lacks are refused, or without one those that no rule has.
    """
    if len(text) > MAX_LISTED_CELLS:
        # Each live tag is at least one cell, so counting tags refuses a huge text without parsing.
        check_listed(len(text) - len(text.translate(None, alphabet.live)))
    parser = _Parser(alphabet, builder, rule)
    unfinished = (string.digits + alphabet.prefixes).encode() if alphabet.has_counts else b""
    done, held = 0, b""
    try:
        for start in range(0, len(text), _PIECE):
            progress(start / len(text))
            piece = held + text[start : start + _PIECE].translate(None, alphabet.ignored)
            size = len(piece.rstrip(unfinished))
            if start + _PIECE >= len(text) or len(piece) - size > _MOST_DIGITS + 1:
                size = len(piece.rstrip(string.digits.encode() if alphabet.has_counts else b""))
            if size:
                parser.parse(piece[:size])
            done, held = done + size, piece[size:]
            if len(held) > _MOST_DIGITS + 1:
                raise _ParseError(0, LimitError(_TOO_FAR))
        if held:
            raise _ParseError(0, FormatError(f"The data ends after the count {held.decode()}."))
    except _ParseError as fault:
        position = _position_of(text, done + fault.index, alphabet)
        error = fault.error or FormatError(
            f"{quoted(_character_at(text, position))} is not a cell."
        )
        raise on_line(error, line - 1 + line_number(text, position)) from None
    return parser.y + 1


class _ParseError(Exception):
    """An error at an index of the current piece. If `error` is None, the character is unknown."""

    def __init__(self, index: int, error: LifeError | None = None) -> None:
        self.index, self.error = index, error


class _Parser:
    def __init__(self, alphabet: Alphabet, builder: CellsBuilder, rule: Rule | None) -> None:
        self.alphabet, self.builder, self.rule = alphabet, builder, rule
        self.states = rule.states if rule else MAX_STATES
        self.x = self.y = 0

    def parse(self, piece: bytes) -> None:
        codes = np.frombuffer(piece, np.uint8)
        meanings = self.alphabet.meanings.take(codes)
        tags = np.flatnonzero(meanings != _DIGIT)
        states, counts = meanings[tags], _counts(codes, tags)
        if self.alphabet.prefixes:
            tags, states, counts = self._with_prefixes(codes, tags, states, counts)
        if states.min() == _UNKNOWN or states.max() >= self.states:
            self._refuse(piece, tags, states)

        breaks = np.flatnonzero(states == NEXT_ROW)
        rows = np.cumsum(np.append(self.y, counts[breaks]))
        counts[breaks] = 0
        # The sum may overflow, but differences within a row stay right until one passes the limit.
        ends = np.cumsum(counts)
        row_sizes = np.diff(breaks, prepend=0, append=len(tags))
        ends -= np.repeat(np.append(-self.x, ends[breaks]), row_sizes)
        if max(ends.max(), rows.max()) > MAX_LISTED_SPAN:
            raise LimitError(_TOO_FAR)
        self.x, self.y = int(ends[-1]), int(rows[-1])

        live = np.flatnonzero(states > 0)
        lengths, y = counts[live], np.repeat(rows, row_sizes)[live]
        self.builder.add(Runs(ends[live] - lengths, y, lengths, states[live].astype(np.int64)))

    def _with_prefixes(
        self, codes: NDArray[np.uint8], tags: Integers, states: NDArray[np.int16], counts: Integers
    ) -> tuple[Integers, NDArray[np.int16], Integers]:
        """Make one item of each prefix and the capital right after it."""
        letters, following = codes[tags], np.append(codes, np.uint8(0))[tags + 1]
        rank, capital = letters - ord(self.alphabet.prefixes[0]), following - ord("A")
        pairs = np.flatnonzero((rank < len(self.alphabet.prefixes)) & (capital < len(CAPITALS)))
        states[pairs] = states[pairs + 1] + (rank[pairs].astype(np.int16) + 1) * len(CAPITALS)
        seconds = pairs + 1
        return np.delete(tags, seconds), np.delete(states, seconds), np.delete(counts, seconds)

    def _refuse(self, piece: bytes, tags: Integers, states: NDArray[np.int16]) -> NoReturn:
        first = ((states == _UNKNOWN) | (states >= self.states)).argmax()
        index, state = int(tags[first]), states[first]
        if state == _UNKNOWN:
            raise _ParseError(index)
        letters = piece[index : index + 1 + (state > len(CAPITALS))].decode()
        what = f"The letter {letters} (state {state})"
        message = too_high(what, self.rule) if self.rule else f"{what} is in no rule."
        raise _ParseError(index, FormatError(message))


def _counts(codes: NDArray[np.uint8], tags: Integers) -> Integers:
    """The count before each tag. As in Golly, a missing count or a 0 means 1."""
    digits = np.diff(tags, prepend=-1) - 1
    if digits.max() > _MOST_DIGITS:
        raise _ParseError(int(tags[digits.argmax()]), LimitError(_TOO_FAR))
    counts = ((codes[tags - 1] - ord("0")) * (digits > 0)).astype(np.int64)
    longer = np.flatnonzero(digits > 1)
    for place in range(1, digits.max()):
        counts[longer] += (codes[tags[longer] - 1 - place] - ord("0")).astype(np.int64) * 10**place
        longer = longer[digits[longer] > place + 1]
    return np.maximum(counts, 1)


def _position_of(text: bytes, index: int, alphabet: Alphabet) -> int:
    """Where a character stands in the text, given its index among those not ignored."""
    start = 0
    while index >= (size := len(text[start : start + _PIECE].translate(None, alphabet.ignored))):
        start, index = start + _PIECE, index - size
    kept = regex(b"[^%s]" % alphabet.ignored).finditer(text, start)
    return next(islice(kept, index, None)).start()


def _character_at(text: bytes, position: int) -> bytes:
    return text[position : position + 4].decode(errors="replace")[0].encode()
