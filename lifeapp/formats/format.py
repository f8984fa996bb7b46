"""The description of a file format, and the result of reading a file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from lifeapp.core.errors import FormatError
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.rules.surroundings import NOTHING, Surroundings

_MOST_NAMES_SHOWN = 30


@dataclass(frozen=True)
class Reading:
    pattern: Pattern
    #: Warnings to show to the user, each a sentence.
    notices: tuple[str, ...] = ()
    #: Whether saving over the source keeps its format and drops nothing that it holds.
    rewritable: bool = False
    #: The file within a zip archive that was read.
    member: str | None = None
    #: Whether the source is a rule table by itself. The pattern is then empty, in that rule.
    is_table: bool = False
    #: What came with the pattern, among which the table of another rule may be looked for.
    near: Surroundings = field(default=NOTHING, compare=False, repr=False)
    #: The width and height that an RLE header states. A script's X and Y count from their middle.
    stated_size: tuple[int, int] = field(default=(0, 0), compare=False, repr=False)


class SeveralPatterns(FormatError):
    """An archive holds more than one pattern. Read it again with one of `names` as `member`."""

    def __init__(self, names: tuple[str, ...]) -> None:
        shown = ", ".join(names[:_MOST_NAMES_SHOWN]) + ", …" * (len(names) > _MOST_NAMES_SHOWN)
        super().__init__(f"The archive holds {len(names):,} patterns: {shown}.")
        self.names = names

    def __reduce__(self) -> tuple[object, ...]:
        return SeveralPatterns, (self.names,), {"args": self.args}


@dataclass(frozen=True)
class Format:
    """`recognises` and `read` are given UTF-8 with LF line ends.

    `read` sets `rewritable` if it dropped nothing. Its caller checks the file's extension.
    """

    name: str
    #: File extensions with their dots, the usual one first.
    extensions: tuple[str, ...]
    recognises: Callable[[bytes], object]
    read: Callable[[bytes, Surroundings, Progress], Reading]
    write: Callable[[Pattern, Progress], Iterator[bytes]] | None = None
    #: The features that the format cannot store, as `formats.losses` names them.
    lacks: tuple[str, ...] = ()
    #: Whether the format holds patterns of 3D rules, and only those.
    is_3d: bool = False
