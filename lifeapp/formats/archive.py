"""Finds the pattern in a zip archive. Members are unpacked in memory, and none is executed."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple, cast

from lifeapp.core.errors import FormatError, LimitError
from lifeapp.core.limits import MAX_ARCHIVE_MEMBERS, MAX_FILE_BYTES, MAX_RULE_BYTES, MEGABYTE
from lifeapp.core.progress import Progress, unwatched
from lifeapp.formats import registry, source
from lifeapp.formats.format import SeveralPatterns

_EXTENSIONS = tuple(end for known in registry.READABLE for end in known.extensions if end != ".txt")
_SCRIPTS = (".lua", ".py", ".pl")
#: Folders, hidden files, and what macOS adds to an archive.
_IGNORED = re.compile(r"/$|(?:^|/)(?:\.[^./]|__MACOSX/)")
_DIRECTORY_ENTRY = b"PK\x01\x02"
_SAMPLE = 2**12
#: Of the text files, only this many are examined for a pattern.
_MOST_SAMPLED = 2000


class Member(NamedTuple):
    name: str
    data: bytes
    #: The archive's files by their base names, among which rule tables are looked for.
    files: Mapping[str, bytes]
    notices: tuple[str, ...]


def chosen(data: bytes, name: str | None, progress: Progress) -> Member:
    """The member of that name, or else the only pattern."""
    # Counted first, because zipfile lists them all at once.
    if data.count(_DIRECTORY_ENTRY) > MAX_ARCHIVE_MEMBERS:
        raise LimitError(f"An archive may hold at most {MAX_ARCHIVE_MEMBERS:,} files.")
    with _damage_reported():
        archive = zipfile.ZipFile(io.BytesIO(data))
    listed = {info.filename.replace("\\", "/"): info for info in archive.infolist()}
    members = {path: info for path, info in listed.items() if path and not _IGNORED.search(path)}
    scripts = [path for path in members if path.lower().endswith(_SCRIPTS)]
    if name is None:
        names = _patterns(archive, members)
        if not names:
            only_scripts = ", and lifeapp does not run its scripts" if scripts else ""
            raise FormatError(f"The archive holds no pattern{only_scripts}.")
    else:
        name = name.replace("\\", "/")
        names = [name] if name in members else [m for m in members if m.endswith(f"/{name}")]
        if not names:
            raise FormatError(f"The archive holds no file “{name}”.")
    if len(names) > 1:
        raise SeveralPatterns(tuple(names))
    folder = PurePosixPath(names[0]).parent
    # Of files with one base name, that in the pattern's folder comes last, and so is kept.
    nearest_last = sorted(map(PurePosixPath, members), key=lambda path: path.parent == folder)
    by_path = {PurePosixPath(path): info for path, info in members.items()}
    files = _Files(archive, {path.name: by_path[path] for path in nearest_last})
    notices = ("The archive also holds scripts, which lifeapp does not run.",) if scripts else ()
    content = _unpacked(archive, members[names[0]], MAX_FILE_BYTES, progress)
    return Member(names[0], content, files, notices)


def _patterns(archive: zipfile.ZipFile, members: Mapping[str, zipfile.ZipInfo]) -> list[str]:
    """Files named as patterns; or else text files that start like one; or else rule tables."""

    def starts_like_one(name: str) -> bool:
        with _opened(archive, members[name]) as file:
            start = file.read(_SAMPLE)
        is_packed = source.is_gzip(start) or source.is_zip(start)
        return not is_packed and bool(registry.for_content(source.text_of(start, unwatched)))

    names = sorted(members, key=str.casefold)
    texts = (name for name in names if PurePosixPath(name.lower()).suffix in ("", ".txt"))
    return (
        [name for name in names if name.lower().removesuffix(".gz").endswith(_EXTENSIONS)]
        or list(filter(starts_like_one, islice(texts, _MOST_SAMPLED)))
        or [name for name in names if name.lower().endswith(".rule")]
    )


class _Files(Mapping[str, bytes]):
    """The files that may be rule tables. Only one that is asked for is unpacked."""

    def __init__(self, archive: zipfile.ZipFile, members: Mapping[str, zipfile.ZipInfo]) -> None:
        self._archive, self._members = archive, members

    def __getitem__(self, name: str) -> bytes:
        info = self._members[name]
        return _unpacked(self._archive, info, MAX_RULE_BYTES, unwatched)

    def __contains__(self, name: object) -> bool:
        return name in self._members

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)


def _unpacked(
    archive: zipfile.ZipFile, info: zipfile.ZipInfo, most: int, progress: Progress
) -> bytes:
    # zipfile unpacks no more than the stated size.
    if info.file_size > most:
        limit = most // MEGABYTE
        raise LimitError(f"“{info.filename}” unpacks to more than {limit} MB, which is the limit.")
    with _opened(archive, info) as file:
        return source.contents(file, progress)


@contextmanager
def _opened(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Iterator[io.BufferedIOBase]:
    if info.flag_bits & 1:
        raise FormatError(f"“{info.filename}” needs a password: unpack it first.")
    # With the other methods, zipfile puts no bound on what one read unpacks.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FormatError(f"“{info.filename}” is not packed with Deflate: unpack it first.")
    with _damage_reported(), archive.open(info) as file:
        yield cast(io.BufferedIOBase, file)


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError) as error:
        raise FormatError("The zip archive is damaged or cut off.") from error
    except NotImplementedError as error:
        raise FormatError("The zip archive is of an unknown kind: unpack it first.") from error
