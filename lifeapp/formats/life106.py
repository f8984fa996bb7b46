"""Life 1.06: the x and y of one live cell on each line."""

from collections.abc import Iterator

import numpy as np

from lifeapp.core.errors import FormatError, LifeError, LimitError
from lifeapp.core.limits import MAX_LISTED_SPAN
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.formats import life105
from lifeapp.formats.builder import CellsBuilder
from lifeapp.formats.comments import FileComments
from lifeapp.formats.format import Format, Reading
from lifeapp.formats.messages import line_number, on_line, quoted
from lifeapp.formats.runs import in_reading_order, listable_bounds
from lifeapp.formats.source import check_size
from lifeapp.rules import LIFE, Surroundings

_AT_ONCE = 2**15
_PAIR = rb"[-+]?\d{1,18}+[, \t]++[-+]?\d{1,18}+[ \t]*+(?:\n|\Z)"
_SIGNATURE = regex(rb"\s*+(?i:#Life[ \t]*+1\.06)|(?:\s*+%s){2}" % _PAIR)
_PART = regex(rb"\s*+(?:((?:\s*+%s){1,%d}+)|(#[^\n]*+)|([^\n]++))" % (_PAIR, _AT_ONCE))


def _read(text: bytes, near: Surroundings, progress: Progress) -> Reading:
    rule: Rule = LIFE
    comments, builder = FileComments(), CellsBuilder()
    numbers: list[bytes] = []

    def flush() -> None:
        x, y = np.array(numbers, "S19").astype(np.int64).reshape(-1, 2).T
        builder.add_live(x, y, np.ones_like(x))
        numbers.clear()

    position = 0
    while part := _PART.match(text, position):
        pairs, comment, other = part.groups()
        try:
            if other:
                raise FormatError(f"{quoted(other)} is not an x and a y of up to 18 digits.")
            if comment:
                rule = life105.read_hash_line(comment, rule, comments, near)
        except LifeError as error:
            raise on_line(error, line_number(text, part.end())) from None
        numbers += (pairs or b"").replace(b",", b" ").split()
        if len(numbers) >= _AT_ONCE:
            progress(position / len(text))
            flush()
        position = part.end()
    flush()
    return Reading(comments.pattern(builder.cells(progress), rule), rewritable=True)


def _write(pattern: Pattern, progress: Progress) -> Iterator[bytes]:
    cells = pattern.rule.live(pattern.cells)
    bounds = listable_bounds(cells)
    if max(-bounds.x, -bounds.y, bounds.right, bounds.bottom) >= MAX_LISTED_SPAN:
        raise LimitError("The pattern lies too far out for Life 1.06: save it as RLE (.rle).")
    # Estimates the size first. The check during writing would fail only after a long wait.
    check_size(pattern.population * len("1000 1000\n"))
    yield b"#Life 1.06\n"
    for x, y, length, _ in in_reading_order(cells, progress, bounds[:2]):
        ends = np.cumsum(length)
        for first in range(0, ends[-1], _AT_ONCE):
            cell = np.arange(first, min(first + _AT_ONCE, ends[-1]))
            run = np.searchsorted(ends, cell, "right")
            across = x[run] + length[run] - (ends[run] - cell)
            places = np.stack([across + bounds.x, y[run] + bounds.y], axis=1)
            yield b"%d %d\n" * len(cell) % tuple(places.ravel().tolist())


FORMAT = Format(
    "Life 1.06",
    (".lif", ".life"),
    _SIGNATURE.match,
    _read,
    _write,
    lacks=("rule", "generation", "states", "marks", "name", "author", "comments", "labels"),
)
