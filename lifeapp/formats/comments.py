"""A pattern's name, author and description, to and from comment lines.

Any text reads back exactly, and never as cell data. A character that a line cannot hold is written
as an HTML character number, like &#13;. A line goes on in the next if it ends in &#;, or if it is
very long and ends in a space, which keeps a LifeViewer script whole.
"""

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from lifeapp.core.cells import Cells
from lifeapp.core.errors import LimitError
from lifeapp.core.limits import MAX_COMMENT_BYTES, MAX_COMMENT_LINES, MEGABYTE
from lifeapp.core.pattern import Pattern
from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.formats.label_reader import split_labels
from lifeapp.formats.label_writer import with_labels
from lifeapp.formats.source import ODD_SPACES

#: Longer comments are split, because Golly reads whatever follows a line's 10,000th byte as data.
_LONGEST_LINE = 8000
_LONG_LINE = _LONGEST_LINE // 2
#: The rest of a line, or as many words of it as fit, or else as many UTF-8 characters.
_PIECE = regex(
    rb".{0,%d}\Z|.{%d,%d} |(?P<cut>.{1,%d})(?![\x80-\xbf])"
    % (_LONGEST_LINE, _LONG_LINE, _LONGEST_LINE, _LONGEST_LINE)
)
#: Another program's tag, such as #CSYNTH. It stays in the description, and is written as it came.
_TAG = regex(r"#(?![CDNO]\b)[A-Z]++(?:[ \t]|$)")
#: Tags that a reader would take for its own.
_RESERVED = "#(?:CXRLE|LIFE|MCELL|[LPR]\\b)"
_GOES_ON = "&#;"
_NUMBERED = regex(r"&#([0-9]{1,7});")
_UNSAFE = regex(
    rf"&(?=#)|[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffd{''.join(ODD_SPACES)}]"
    r"|\A\s|\s\Z|[^\S\n](?=\n)"
)


class Tags(NamedTuple):
    """How a format starts each kind of line."""

    name: str
    author: str
    comment: str
    #: A regex for the other programs' tags that cannot start a line of this format.
    reserved: str = "#"


HASH_TAGS = Tags("#N", "#O", "#C", _RESERVED)
MACROCELL_TAGS = HASH_TAGS._replace(reserved=f"{_RESERVED}|#[FGR]")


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
        text = content.decode(errors="replace").removeprefix(" ")
        goes_on = len(content) > _LONG_LINE and text.endswith(" ")
        kind.append(text + _GOES_ON if goes_on else text.rstrip())

    def add_hash_line(self, line: bytes) -> None:
        """Adds a # line. Without a known one-letter tag, all of it is description."""
        if _TAG.match(line[:_LONG_LINE].decode(errors="replace")):
            self.add(self.description, line)
            return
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
        name, author, description = (_NUMBERED.sub(_character, text) for text in texts)
        return Pattern(cells, rule, generation, name, author, *split_labels(description))


def comment_lines(pattern: Pattern, tags: Tags) -> bytes:
    name, author, description = (
        _UNSAFE.sub(lambda unsafe: f"&#{ord(unsafe[0])};", text)
        for text in (pattern.name, pattern.author, with_labels(pattern))
    )
    texts = (name.replace("\n", "&#10;"), author.replace("\n", "&#10;"), description)
    written = "".join(
        piece
        for tag, text in zip(tags[:3], texts, strict=True)
        if text
        for line in text.split("\n")
        for piece in _written(line, tag, tags)
    ).encode()
    _check_size(len(written), written.count(b"\n"))
    return written


def _written(line: str, tag: str, tags: Tags) -> Iterator[str]:
    is_tagged = tag == tags.comment and _TAG.match(line) and not re.match(tags.reserved, line)
    if not line:
        yield f"{tag}\n"
    for piece in _PIECE.finditer(line.encode()):
        if piece[0]:
            start = "" if is_tagged and not piece.start() else f"{tag} "
            yield f"{start}{piece[0].decode()}{_GOES_ON * bool(piece['cut'])}\n"


def _joined(lines: list[str]) -> str:
    return "\n".join(lines).replace(_GOES_ON + "\n", "").removesuffix(_GOES_ON)


def _character(numbered: re.Match[str]) -> str:
    return chr(int(numbered[1])) if int(numbered[1]) <= sys.maxunicode else numbered[0]


def _check_size(size: int, lines: int) -> None:
    if size > MAX_COMMENT_BYTES or lines > MAX_COMMENT_LINES:
        raise LimitError(
            f"Comments may take at most {MAX_COMMENT_BYTES // MEGABYTE} MB "
            f"and {MAX_COMMENT_LINES:,} lines."
        )
