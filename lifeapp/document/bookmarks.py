"""Bookmarks in a pattern file, where each is a line at the end of the comments."""

import re
from dataclasses import replace

from lifeapp.core.limits import MAX_DIGITS
from lifeapp.core.numbers import exact, parse_integer
from lifeapp.core.pattern import Pattern
from lifeapp.document.timeline import Bookmarks

_LINE = re.compile(rf"Bookmark at generation ([0-9]{{1,{MAX_DIGITS}}}): (.+)")


def with_bookmarks(pattern: Pattern, bookmarks: Bookmarks) -> Pattern:
    lines = [f"Bookmark at generation {exact(at)}: {_one_line(label)}" for at, label in bookmarks]
    return replace(pattern, description="\n".join(filter(None, [pattern.description, *lines])))


def split_bookmarks(description: str) -> tuple[str, Bookmarks]:
    """The description without its bookmarks, and those."""
    lines, found = description.split("\n"), dict[int, str]()
    while lines and (line := _LINE.fullmatch(lines[-1])) and parse_integer(line[1]) not in found:
        found[parse_integer(line[1])] = line[2]
        lines.pop()
    return "\n".join(lines), tuple(sorted(found.items()))


def _one_line(label: str) -> str:
    return " ".join(label.split())
