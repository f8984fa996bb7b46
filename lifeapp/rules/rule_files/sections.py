"""The text of a .rule file, and the sections into which lines such as @TABLE divide it."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from lifeapp.core.errors import LimitError, RuleError
from lifeapp.core.limits import MAX_RULE_BYTES, MAX_RULE_LINES, MEGABYTE
from lifeapp.core.progress import check_cancelled, checked

_KEYWORDS = ("RULE", "TABLE", "TREE", "COLORS", "NAMES", "ICONS")


class BadLine(RuleError):
    """The reader adds the file's name to the message."""

    def __init__(self, number: int, fault: str) -> None:
        super().__init__(fault)
        self.number = number


class Section(NamedTuple):
    #: The number of the heading's line, from 1.
    line: int
    #: What follows the keyword on that line.
    title: str
    body: str

    def lines(self) -> Iterator[tuple[int, str]]:
        """The number and text of each line that has more than a comment."""
        for number, line in checked(enumerate(self.body.split("\n"), self.line)):
            if text := line.partition("#")[0].strip():
                yield number, text


def decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def check_size(size: int, name: str) -> None:
    if size > MAX_RULE_BYTES:
        raise LimitError(f"{name} is larger than {MAX_RULE_BYTES // MEGABYTE} MB, the limit.")


def tidied(text: str, name: str) -> str:
    """With plain line ends and spaces, and no indent before a heading. `name` is for errors."""
    check_size(len(text), name)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\xa0", " ")
    if text.count("\n") > MAX_RULE_LINES:
        raise LimitError(f"{name} has more than {MAX_RULE_LINES:,} lines, the limit.")
    if re.match(r"\s*?[ \t]@RULE", text):  # The whole file was indented, as in a post.
        return re.sub(r"^[ \t]+", "", text, flags=re.MULTILINE)
    return text


def sections_of(text: str) -> dict[str, Section]:
    """By keyword, in the file's order. Of two with the same keyword, the first counts."""
    found: dict[str, Section] = {}
    text = f"\n{text}"  # A search for a line end is many times as fast as one for ^.
    for keyword in _KEYWORDS:
        check_cancelled()
        if heading := re.search(rf"\n@{keyword}\b(.*)", text):
            end = text.find("\n@", heading.end())
            body = text[heading.end() : end if end >= 0 else None]
            found[keyword] = Section(text.count("\n", 0, heading.end()), heading[1].strip(), body)
    return dict(sorted(found.items(), key=lambda item: item[1].line))


def with_section(text: str, keyword: str, body: str) -> str:
    """The text with this section at its end. One that it replaces is left, under another name."""
    text = re.sub(rf"^@{keyword}\b", f"@UNUSED {keyword}", text, flags=re.MULTILINE)
    return f"{text.rstrip()}\n\n@{keyword}\n{body.strip()}\n"


def number_in(word: str) -> int | None:
    """The number that the word starts with. Golly ignores whatever follows it."""
    digits = re.match(r"\s*\+?([0-9]{1,18})", word)
    return int(digits[1]) if digits else None


def quoted(word: str) -> str:
    return f"“{word[:30]}…”" if len(word) > 30 else f"“{word}”"
