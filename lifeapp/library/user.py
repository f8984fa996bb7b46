"""Folders of ordinary pattern files, as library entries."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from lifeapp import formats
from lifeapp.core.errors import LifeError
from lifeapp.core.progress import Progress
from lifeapp.core.regex import regex
from lifeapp.formats.scripts import without_scripts
from lifeapp.library.entry import Entry, stated_rule
from lifeapp.rules import usual_spelling

_EXTENSIONS = "|".join(re.escape(end) for known in formats.READABLE for end in known.extensions)
_PATTERN_FILE = regex(rf"([^.].*)(?:{_EXTENSIONS})(?:\.gz)?", re.IGNORECASE)

#: Files larger than this, and gzipped ones, are listed by file name and read only when chosen.
_MAX_BYTES_READ = 32_768


def own_entries(folders: Iterable[Path | str], progress: Progress) -> list[Entry]:
    """A category for each folder and subfolder. What cannot be read as a pattern is left out."""
    stems = {path: stem for folder in folders for path, stem in _pattern_files(folder, progress)}
    found = []
    for index, (path, stem) in enumerate(stems.items()):
        progress(index / len(stems))
        with suppress(LifeError, OSError):
            status = path.stat()
            version = status.st_mtime_ns, status.st_size
            if path.suffix.lower() == ".gz" or status.st_size > _MAX_BYTES_READ:
                found.append(_entry(path, stem, usual_spelling(stated_rule(path)), "", version))
            else:
                found.append(_read_entry(path, stem, version))
    return found


def _pattern_files(folder: Path | str, progress: Progress) -> Iterator[tuple[Path, str]]:
    for parent, subfolders, names in os.walk(os.path.abspath(folder)):
        progress(0)
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        for name in sorted(names, key=str.casefold):
            if (parts := _PATTERN_FILE.fullmatch(name)) and os.path.isfile(Path(parent, name)):
                yield Path(parent, name), parts[1]


@lru_cache(maxsize=10_000)
def _read_entry(path: Path, stem: str, version: tuple[int, int]) -> Entry:
    """`version` is part of the cache's key, so a file is read again only when it has changed."""
    pattern = formats.read(path).pattern
    prose = without_scripts(pattern.description)
    return _entry(path, pattern.name or stem, str(pattern.rule), prose, version)


def _entry(path: Path, name: str, rule: str, description: str, version: tuple[int, int]) -> Entry:
    return Entry(str(path), name, path.parent.name, rule, description, path, version=version)
