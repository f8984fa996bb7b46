"""What the library knows of a pattern before reading its cells."""

import gzip
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from lifeapp import formats
from lifeapp.core.errors import FormatError
from lifeapp.core.labels import Label
from lifeapp.core.pattern import Pattern
from lifeapp.core.rect import Rect
from lifeapp.core.regex import regex
from lifeapp.rules import LIFE, NAMED_RULES

_HEAD_BYTES = 16_384
_RULE_LINE = regex(
    rb"^[ \t]*(?:x.*rule *= *|#R +(?![-+]?\d+[, ]+[-+]?\d+\s*$))(\S+)", re.MULTILINE | re.IGNORECASE
)
_RULE_NAMES = {named.spelling: named.name for named in NAMED_RULES}


@dataclass(frozen=True)
class Entry:
    #: Works as PATTERN on the command line. For a user's file it is the path.
    id: str
    name: str
    category: str
    rule: str
    description: str
    path: Path
    #: Generations a second at which it is best watched.
    speed: int | None = None
    discoverer: str = ""
    year: int | None = None
    other_names: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    #: The cells to show on opening, where fitting the pattern would miss the action.
    view: Rect | None = None
    labels: tuple[Label, ...] = field(default=(), compare=False)
    #: What the pattern is said to do (see patterns/README.md). The tests check every claim.
    claims: Mapping[str, Any] = field(default_factory=dict, compare=False)
    #: The modification time and size of a user's file, so that caches notice a change.
    version: tuple[int, int] | None = None

    @property
    def kind(self) -> str | None:
        """The kind of object, in the words of `identify`: still life, oscillator, gun..."""
        return self.claims.get("kind")

    @property
    def period(self) -> int | None:
        return self.claims.get("period")

    @property
    def velocity(self) -> str | None:
        """A spaceship's velocity, such as c/4."""
        return self.claims.get("velocity")

    @property
    def rule_name(self) -> str:
        """The rule's name, or else its spelling. Empty for Life, which is the default."""
        return "" if self.rule == str(LIFE) else _RULE_NAMES.get(self.rule, self.rule)

    def is_within(self, size: int) -> bool:
        """Whether the file has at most `size` bytes, once it is unpacked."""
        return len(_head(self.path, size + 1)) <= size

    def pattern(self) -> Pattern:
        pattern = formats.read(self.path).pattern
        return replace(
            pattern,
            name=self.name,
            author=", ".join(str(fact) for fact in (self.discoverer, self.year) if fact)
            or pattern.author,
            # A user's entry has only the part of the file's comments that is shown.
            description=pattern.description
            if self.version
            else self.description or pattern.description,
            labels=self.labels or pattern.labels,
        )


def stated_rule(path: Path) -> str:
    """The rule in the header of an RLE, RLE3 or macrocell file, reading only the file's start."""
    line = _RULE_LINE.search(_head(path, _HEAD_BYTES))
    return line[1].decode(errors="replace") if line else str(LIFE)


def _head(path: Path, size: int) -> bytes:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            return file.read(size)
    except (OSError, EOFError, zlib.error) as error:
        raise FormatError(f"“{path.name}” cannot be read.") from error
