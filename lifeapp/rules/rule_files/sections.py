"""The text of a .rule file, and the sections into which lines such as @TABLE divide it."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from lifeapp.core.errors import RuleError
from lifeapp.core.progress import checked

_HEADING = re.compile(r"^@(RULE|TABLE|TREE|COLORS|NAMES|ICONS)\b(.*)", re.MULTILINE)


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


def tidied(text: str) -> str:
    """With plain line ends and spaces, and with no indent before a heading."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\xa0", " ")
    if re.match(r"\s*?[ \t]@RULE", text):  # The whole file was indented, as in a post.
        return re.sub(r"^[ \t]+", "", text, flags=re.MULTILINE)
    return text


def sections_of(text: str) -> dict[str, Section]:
    """By keyword, in the file's order. Of two with the same keyword, the first counts."""
    found: dict[str, Section] = {}
    for heading in checked(_HEADING.finditer(text)):
        if heading[1] not in found:
            end = text.find("\n@", heading.end())
            body = text[heading.end() : end if end >= 0 else None]
            line = text.count("\n", 0, heading.start()) + 1
            found[heading[1]] = Section(line, heading[2].strip(), body)
    return found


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
