"""Finds and reads the pattern that a user names."""

import os
import sys
from collections.abc import Mapping
from difflib import get_close_matches
from io import BufferedIOBase
from pathlib import Path
from typing import NamedTuple, cast

from lifeapp import formats
from lifeapp.core.errors import LifeError
from lifeapp.core.folders import user_path
from lifeapp.core.progress import Progress, unwatched
from lifeapp.core.regex import regex
from lifeapp.formats import Reading
from lifeapp.formats.source import contents
from lifeapp.library.ranking import search
from lifeapp.library.shipped import find, shipped_entries
from lifeapp.rules.surroundings import NOTHING

_APGCODE = regex(r"(?:x[spq]\d+|yl\d+|zz|ov)_\w+")


class Source(NamedTuple):
    reading: Reading
    #: Set only for a file of the user's, the one kind of source that may be saved over.
    path: Path | None = None
    library_id: str | None = None


def resolve(
    name: str | os.PathLike[str],
    progress: Progress = unwatched,
    tables: Mapping[str, bytes] = NOTHING.files,
) -> Source:
    """`-` (standard input), a file, archive.zip/member, a library id or an apgcode, in turn."""
    if name == "-":
        return Source(formats.read_bytes(_standard_input(progress), progress, tables=tables))
    path = user_path(name)
    if archive := _enclosing_file(path):
        member = path.relative_to(archive).as_posix()
        return Source(formats.read(archive, progress, member=member, tables=tables))
    if isinstance(name, str) and (os.path.isdir(path) or not os.path.exists(path)):
        if entry := find("-".join(name.casefold().split())):
            return Source(Reading(entry.pattern()), library_id=entry.id)
        if _APGCODE.fullmatch(name):
            return Source(formats.parse(name))
        if not name or not os.path.isdir(path):
            raise LifeError(_unknown(name))
    try:
        reading = formats.read(path, progress, tables=tables)
    except formats.SeveralPatterns as several:
        example = os.path.join(name, several.names[0])
        raise several.reworded(f"{several} Name one, as in “{example}”.") from None
    # A pipe or a device can be read, but is no place to save to.
    return Source(reading, path if os.path.isfile(path) else None)


def _enclosing_file(path: Path) -> Path | None:
    """The file that the path treats as a folder, as in archive.zip/member."""
    return next(filter(os.path.isfile, path.parents), None)


def _standard_input(progress: Progress) -> bytes:
    if sys.stdin is None:
        raise LifeError("Standard input is closed, so no pattern can be read from it.")
    try:
        return contents(cast(BufferedIOBase, sys.stdin.buffer), progress)
    except OSError as error:
        raise LifeError(f"Cannot read standard input: {error.strerror or error}.") from error


def _unknown(name: str) -> str:
    name = " ".join(name.split())[:200]
    if "/" in name or os.sep in name:
        return f"There is no file “{name}”."
    ids = [entry.id for entry in shipped_entries()]
    near = [entry.id for entry in search(name, shipped_entries()) if name]
    near = near[:3] or get_close_matches(name.casefold(), ids)
    hint = f"did you mean {' or '.join(near)}?" if near else "`lifeapp patterns` lists the library."
    return f"There is no file or library pattern called “{name}”; {hint}"
