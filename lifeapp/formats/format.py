"""The description of a file format, and the result of reading a file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress


@dataclass(frozen=True)
class Reading:
    pattern: Pattern
    #: Warnings to show to the user, each a sentence.
    notices: tuple[str, ...] = ()
    #: Whether saving over the source keeps its format and drops nothing that it holds.
    rewritable: bool = False


@dataclass(frozen=True)
class Format:
    """`recognises` and `read` are given UTF-8 with LF line ends.

    `read` sets `rewritable` if it dropped nothing. Its caller checks the file's extension.
    """

    name: str
    #: File extensions with their dots, the usual one first.
    extensions: tuple[str, ...]
    recognises: Callable[[bytes], object]
    read: Callable[[bytes, Progress], Reading]
    write: Callable[[Pattern, Progress], Iterator[bytes]] | None = None
    #: The features that the format cannot store, as `formats.losses` names them.
    lacks: tuple[str, ...] = ()
    #: Whether the format holds patterns of 3D rules, and only those.
    is_3d: bool = False
