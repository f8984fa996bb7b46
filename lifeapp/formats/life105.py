"""Life 1.05: blocks of rows, each placed by a #P line."""

import numpy as np

from lifeapp.core.errors import FormatError, LifeError
from lifeapp.core.progress import Progress
from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.formats.builder import CellsBuilder
from lifeapp.formats.comments import FileComments
from lifeapp.formats.file_rule import rule_named
from lifeapp.formats.format import Format, Reading
from lifeapp.formats.messages import line_number, on_line, quoted
from lifeapp.formats.source import lines
from lifeapp.rules import LIFE, Surroundings

_SIGNATURE = regex(
    rb"\s*+(?i:#Life[ \t]*+1\.05)"
    # A file without that header is recognised by a #P line followed by a row.
    rb"|(?:\s*+#[^P][^\n]*+){0,1000}+\s*+#P[-+\d \t]*+\s++[.*]++[ \t]*+(?:\n|\Z)"
)
_BLOCK = regex(rb"#P\s*+(?:([-+]?\d{1,18})[,\s]++([-+]?\d{1,18}))?\s*+")
_ROW = regex(rb"[.*Oo]++\s*+")
_RUN = regex(rb"[*Oo]++")
_RUNS_AT_ONCE = 2**15


def read_hash_line(line: bytes, rule: Rule, comments: FileComments, near: Surroundings) -> Rule:
    """Reads a # line of Life 1.05 or 1.06, and returns the rule that applies after it."""
    if line.rstrip() == b"#N":
        return LIFE
    if line[:3].upper() in (b"#R ", b"#R\t"):
        return rule_named(line[2:], near)
    if not line.lower().startswith(b"#life"):
        comments.add_hash_line(line)
    return rule


def _read(text: bytes, near: Surroundings, progress: Progress) -> Reading:
    rule: Rule = LIFE
    comments, builder = FileComments(), CellsBuilder()
    runs: list[tuple[int, int, int]] = []

    def flush() -> None:
        builder.add_live(*np.array(runs, np.int64).reshape(-1, 3).T)
        runs.clear()

    left = y = position = 0
    row_end = None
    try:
        for position, line in lines(text, progress):
            if _ROW.fullmatch(line):
                # A blank line between two rows is an empty row.
                y += text.count(b"\n", row_end, position) if row_end else 0
                row_end = position + len(line)
                for run in _RUN.finditer(line):
                    runs.append((left + run.start(), y, run.end() - run.start()))
                    if len(runs) == _RUNS_AT_ONCE:
                        flush()
                        progress((position + run.end()) / len(text))
            elif block := _BLOCK.fullmatch(line):
                left, y, row_end = int(block[1] or 0), int(block[2] or 0), None
            elif line.startswith(b"#") and not line.startswith(b"#P "):
                rule = read_hash_line(line, rule, comments, near)
                row_end = row_end and position + len(line)
            else:
                raise FormatError(f"{quoted(line)} is neither a row of . and * nor like #P -4 7.")
    except LifeError as error:
        raise on_line(error, line_number(text, position)) from None
    flush()
    return Reading(comments.pattern(builder.cells(progress), rule))


FORMAT = Format("Life 1.05", (".lif", ".life"), _SIGNATURE.match, _read)
