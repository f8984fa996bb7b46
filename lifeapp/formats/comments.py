"""A pattern's name, author and description, to and from comment lines.

Any text reads back exactly, and never as cell data. A character that a line cannot hold is written
as an HTML character number, like &#13;, and a line that ends in &#; goes on in the next.
"""

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from lifeapp.core.cells import Cells
from lifeapp.core.errors import LimitError
from lifeapp.core.limits import MAX_COMMENT_BYTES, MAX_COMMENT_LINES, MEGABYTE
from lifeapp.core.pattern import Pattern
from lifeapp.core.rule import Rule
from lifeapp.formats.source import ODD_SPACES

#: Longer comments are split, because Golly reads whatever follows a line's 10,000th byte as data.
_LONGEST_LINE = 2000
_GOES_ON = "&#;"
_NUMBERED = re.compile(r"&#([0-9]{1,7});")
_UNSAFE = re.compile(
    rf"&(?=#)|[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffd{''.join(ODD_SPACES)}]"
    r"|\A\s|\s\Z|[^\S\n](?=\n)"
)


class Tags(NamedTuple):
    """How a format starts each kind of line."""

    name: str
    author: str
    comment: str


HASH_TAGS = Tags("#N", "#O", "#C")


class FileComments:
    """Gathers comment lines while a file is read."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.authors: list[str] = []
        self.description: list[str] = []
        self._size = 0

    def add(self, kind: list[str], content: bytes) -> None:
        self._size += len(content) + 1
        _check_size(self._size, len(self.names) + len(self.authors) + len(self.description) + 1)
        kind.append(content.decode(errors="replace").removeprefix(" ").rstrip())

    def add_hash_line(self, line: bytes) -> None:
        """Adds a # line. Without a known one-letter tag, all of it is description."""
        tag = line[:3].rstrip()
        kinds = {b"#N": self.names, b"#O": self.authors}
        tagged = tag in (*kinds, b"#c", b"#d") or line.startswith((b"#C", b"#D"))
        is_word = line[2:3].islower()
        self.add(kinds.get(tag, self.description), line[2:] if tagged and not is_word else line[1:])

    def pattern(self, cells: Cells, rule: Rule, generation: int = 0) -> Pattern:
        name, *more_names = _joined(self.names).split("\n")
        author, *more_authors = _joined(self.authors).split("\n")
        description = "\n".join([*more_names, *more_authors, _joined(self.description)])
        texts = (name.strip(), author.strip(), description.strip("\n"))
        return Pattern(cells, rule, generation, *(_NUMBERED.sub(_character, t) for t in texts))


def comment_lines(pattern: Pattern, tags: Tags) -> bytes:
    name, author, description = (
        _UNSAFE.sub(lambda unsafe: f"&#{ord(unsafe[0])};", text)
        for text in (pattern.name, pattern.author, pattern.description)
    )
    texts = (name.replace("\n", "&#10;"), author.replace("\n", "&#10;"), description)
    written = "".join(
        f"{tag} {piece}\n" if piece else f"{tag}\n"
        for tag, text in zip(tags, texts, strict=True)
        if text
        for line in text.split("\n")
        for piece in _pieces(line)
    ).encode()
    _check_size(len(written), written.count(b"\n"))
    return written


def _pieces(line: str) -> Iterator[str]:
    for start in range(0, len(line) or 1, _LONGEST_LINE):
        end = start + _LONGEST_LINE
        yield line[start:end] + _GOES_ON * (end < len(line))


def _joined(lines: list[str]) -> str:
    return "\n".join(lines).replace(_GOES_ON + "\n", "")


def _character(numbered: re.Match[str]) -> str:
    return chr(int(numbered[1])) if int(numbered[1]) <= sys.maxunicode else numbered[0]


def _check_size(size: int, lines: int) -> None:
    if size > MAX_COMMENT_BYTES or lines > MAX_COMMENT_LINES:
        raise LimitError(
            f"Comments may take at most {MAX_COMMENT_BYTES // MEGABYTE} MB "
            f"and {MAX_COMMENT_LINES:,} lines."
        )
