"""Rule tables in a pattern's own text, each from a line that starts with @RULE."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lifeapp.core.errors import LifeError, LimitError, RuleError
from lifeapp.core.limits import MAX_COMMENT_LINES, MAX_RULE_BYTES, MEGABYTE
from lifeapp.core.progress import checked
from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.formats.posts import OPENING_MARK
from lifeapp.rules import Surroundings, parse_rule, table_of
from lifeapp.rules.tabulated import Tabulated

_HEADING = regex(rb"@RULE[ \t]++(?P<name>[^\s\[<`]{1,250})")
#: What may stand before a heading: its indent, and the mark that opens a code block.
_LEAD = regex(
    rb"^(?![ \t]*+[#!])(?:[^\n]*?(?P<mark>%s)(?:[ \t]*+\n)?)?(?P<indent>[ \t]*+)\Z" % OPENING_MARK,
    re.IGNORECASE | re.MULTILINE,
)
_LONGEST_LEAD = 1000
#: Without the characters that end a name in an RLE header or in a post.
_WRITABLE_NAME = regex(r"[^$!=\[`#][^$!=\[`]*(?<![,;])")
_SECTION = regex(rb"\n[ \t]*+@(?:TABLE|TREE|COLORS|NAMES|ICONS)\b")
#: The end of a code block, or the start of an RLE with its comments.
_END = regex(
    rb"(?P<mark>\[/code\]|</pre>|```(?=[ \t]*+$))"
    rb"|^(?=(?:[ \t]*+#[CNO][^\n]*+\n){0,50}+[ \t]*+x *+= *+\d++[, ]*+y *+=)",
    re.IGNORECASE | re.MULTILINE,
)


class InlineTable(NamedTuple):
    name: str
    text: bytes
    #: How many lines of the whole text come before it.
    lines_above: int


def split(text: bytes) -> tuple[bytes, list[InlineTable]]:
    """The text with blank lines in place of its tables, and the tables."""
    starts = list(_starts(text))
    if not starts:
        return text, []
    kept, tables, done, lines = [], [], 0, 0
    limits = [lead.start() for _, lead in starts[1:]] + [len(text)]
    for (name, lead), limit in zip(starts, limits, strict=True):
        start = lead.start("indent")
        if limit - start > MAX_RULE_BYTES:
            raise LimitError(
                f"The table {name} is over the limit of {MAX_RULE_BYTES // MEGABYTE} MB."
            )
        # The free text above the first section may hold anything, such as an example.
        section = _SECTION.search(text, start, limit)
        found = section and _END.search(text, section.end(), limit)
        end = found.start() if found else max(limit, start)
        tables.append(InlineTable(name, text[start:end], lines + text.count(b"\n", done, start)))
        if lead["mark"] and found and found["mark"]:
            start, end = lead.start("mark"), found.end()
        kept += [text[done:start], b"\n" * text.count(b"\n", start, end)]
        done, lines = end, lines + text.count(b"\n", done, end)
    return b"".join([*kept, text[done:]]), tables


def _starts(text: bytes) -> Iterator[tuple[str, re.Match[bytes]]]:
    for heading in checked(islice(_HEADING.finditer(text), MAX_COMMENT_LINES)):
        window = max(heading.start() - _LONGEST_LEAD, 0)
        line = max(text.rfind(b"\n", window, heading.start()), window)
        above = max(text.rfind(b"\n", window, line), window)
        if lead := _LEAD.search(text, above, heading.start()):
            yield heading["name"].decode(errors="replace"), lead


def as_files(tables: Sequence[InlineTable]) -> Mapping[str, bytes]:
    return {f"{table.name}.rule": table.text for table in reversed(tables)}


@contextmanager
def errors_in_place(tables: Sequence[InlineTable]) -> Iterator[None]:
    """Gives an error on a table's line the number that the line has in the whole text."""
    try:
        yield
    except RuleError as error:
        place = re.match(r"(?s)(?:Line \d+: )?(\S+)\.rule, line ([\d,]+): (.*)", str(error))
        for table in tables:
            if place and place[1] == table.name:
                line = table.lines_above + int(place[2].replace(",", ""))
                message = f"Line {line}: In the table {table.name}, {place[3]}"
                raise error.reworded(message) from None
        raise


def unused(tables: Sequence[InlineTable], rule: Rule) -> tuple[str, ...]:
    """A notice, if any of the tables has no part in the rule."""
    name = table.name if (table := table_of(rule)) else ""
    used = name.casefold(), f"{name.rpartition('-')[0]}-shared".casefold()
    others = [each.name for each in tables if each.name.casefold() not in used]
    return (f"The table {others[0]} was left out, as the rule is {rule}.",) if others else ()


def to_append(rule: Rule, folder: Path | None = None) -> bytes:
    """The rule's table, unless it is a file that a pattern in the folder finds by its name."""
    table = table_of(rule)
    if not table or (table.path and _found(table, Surroundings(folder=folder)) == table):
        return b""
    # Here the heading marks the table's start, though a file may have it anywhere.
    above, heading, below = re.split(r"(?m)(^@RULE\b.*\n?)", table.text, maxsplit=1)
    return (heading + above + below).encode(errors="replace")


def is_lost(rule: Rule, folder: Path, is_appended: bool) -> bool:
    """Whether a file in the folder would open without the rule's table."""
    table = table_of(rule)
    if not table:
        return False
    if not is_appended:
        return _found(table, Surroundings(folder=folder)) != table
    if not _WRITABLE_NAME.fullmatch(table.name):
        return True
    # No table can replace a rule such as Life.
    return not _found(table, Surroundings({f"{table.name}.rule": table.text.encode()}))


def _found(table: Tabulated, near: Surroundings) -> Tabulated | None:
    try:
        return table_of(parse_rule(table.name, near))
    except LifeError:
        return None
