"""Pattern files: read by their content, written by their extension."""

import gzip
import io
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext, suppress
from dataclasses import replace
from types import MappingProxyType

from lifeapp.core.cells import Cells
from lifeapp.core.errors import FormatError, LifeError, LimitError
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress, reporting, unwatched
from lifeapp.core.rule import Rule
from lifeapp.formats import file_rule, macrocell, posts, rle, source, table
from lifeapp.formats.atomic import replacing
from lifeapp.formats.format import Format, Reading, SeveralPatterns
from lifeapp.formats.table import READABLE, writable_for
from lifeapp.rules import LIFE

__all__ = [
    "READABLE",
    "Format",
    "Reading",
    "SeveralPatterns",
    "clipboard_text",
    "clipping",
    "losses",
    "parse",
    "read",
    "read_bytes",
    "to_text",
    "writable_for",
    "write",
]

FilePath = str | os.PathLike[str]

#: Higher gzip levels take many times as long to save a few percent.
_GZIP_LEVEL = 4
#: Above this population, RLE takes seconds to write and tens of megabytes to hold.
_MOST_CELLS_COPIED_AS_RLE = 25_000_000
_NO_FILES: Mapping[str, bytes] = MappingProxyType({})


def parse(
    text: str,
    progress: Progress = unwatched,
    *,
    member: str | None = None,
    tables: Mapping[str, bytes] = _NO_FILES,
) -> Reading:
    source.check_size(len(text))
    return read_bytes(text.encode(errors="replace"), progress, member=member, tables=tables)


def read_bytes(
    data: bytes,
    progress: Progress = unwatched,
    *,
    member: str | None = None,
    tables: Mapping[str, bytes] = _NO_FILES,
) -> Reading:
    with reporting(progress) as report:
        if source.is_zip(data) or member is not None:
            return _read_member(data, member, report)
        _, reading = _read(source.text_of(data, report), report)
    return replace(reading, rewritable=False)


def read(
    path: FilePath,
    progress: Progress = unwatched,
    *,
    member: str | None = None,
    tables: Mapping[str, bytes] = _NO_FILES,
) -> Reading:
    """`member` picks a file of a zip archive. `tables` are further rule files, by base name."""
    try:
        with open(path, "rb") as file, reporting(progress) as report:
            data = source.contents(file, report)
            if source.is_zip(data) or member is not None:
                return _read_member(data, member, report)
            packed = source.is_gzip(data)
            data = source.text_of(data, report)
            found, reading = _read(data, report)
    except OSError as error:
        raise FormatError(f"Cannot open {os.fspath(path)}: {error.strerror or error}.") from error
    except LifeError as error:
        raise _with_path(path, error) from None
    same_format = found is table.for_saving(path) and found in writable_for(reading.pattern.rule)
    rewritable = reading.rewritable and same_format and packed == _packs(path)
    return replace(reading, rewritable=rewritable and not losses(reading.pattern, path))


def to_text(pattern: Pattern, progress: Progress = unwatched) -> str:
    """The pattern as RLE, or as RLE3 if its rule is 3D."""
    return _text(pattern, writable_for(pattern.rule)[0], progress)


def clipboard_text(pattern: Pattern, progress: Progress = unwatched) -> str:
    """As `to_text`, but macrocell for a flat pattern that is huge or that RLE cannot hold."""
    if macrocell.FORMAT not in writable_for(pattern.rule):
        return to_text(pattern, progress)
    preferred, fallback = rle.FORMAT, macrocell.FORMAT
    if pattern.cells.population > _MOST_CELLS_COPIED_AS_RLE:
        preferred, fallback = fallback, preferred
    with suppress(LimitError):
        return _text(pattern, preferred, progress)
    try:
        return _text(pattern, fallback, progress)
    except LimitError:
        raise LimitError("The pattern is too large to copy, as RLE or as macrocell.") from None


def clipping(cells: Cells, rule: Rule) -> Pattern:
    """The cells moved to a file's default position, so that their RLE needs no #CXRLE line."""
    x, y, width, height = file_rule.file_frame(cells, rule)
    left, top = file_rule.usual_corner(rule, width, height)
    moved = cells.moved(*rule.grid.snap(left - x, top - y))
    return Pattern(cells if rule.admit(moved)[1] else moved, rule)


def write(
    pattern: Pattern,
    path: FilePath,
    progress: Progress = unwatched,
    before_replacing: Callable[[], object] = lambda: None,
) -> None:
    """If this fails or is cancelled, or `before_replacing` raises, the path is left as it was."""
    chosen = _format_for(path, pattern.rule)
    _refuse_archive(path)
    with (
        reporting(progress) as report,
        replacing(path) as file,
        gzip.GzipFile("", "wb", _GZIP_LEVEL, file, 0) if _packs(path) else nullcontext(file) as out,
    ):
        for piece in _pieces(pattern, path, chosen, report):
            out.write(piece)
        before_replacing()


def losses(pattern: Pattern, path: FilePath) -> list[str]:
    """The features of the pattern that saving it in this path's format would lose."""
    bounds = pattern.bounds
    has = {
        "rule": pattern.rule != LIFE,
        "position": bounds and (bounds.x or bounds.y),
        "generation": pattern.generation,
        "states": pattern.cells.state_bits > 1,
        "name": pattern.name,
        "author": pattern.author,
        "comments": pattern.description,
    }
    return [feature for feature in _format_for(path, pattern.rule).lacks if has[feature]]


def _read_member(data: bytes, name: str | None, progress: Progress) -> Reading:
    from lifeapp.formats import archive  # zipfile is slow to import, and rarely needed.

    if not source.is_zip(data):
        raise FormatError(f"This is not a zip archive, so it holds no “{name}”.")
    member = archive.chosen(data, name, progress)
    try:
        _, reading = _read(source.text_of(member.data, progress), progress)
    except LifeError as error:
        raise _with_path(member.name, error) from None
    notices = reading.notices + member.notices
    return replace(reading, notices=notices, rewritable=False, member=member.name)


def _read(text: bytes, progress: Progress) -> tuple[Format, Reading]:
    found, reading = _read_as_written(text, progress)
    cells, loss = reading.pattern.rule.admit(reading.pattern.cells)
    if loss:
        reading = Reading(replace(reading.pattern, cells=cells), (*reading.notices, loss))
    return found, reading


def _read_as_written(text: bytes, progress: Progress) -> tuple[Format, Reading]:
    table.refuse_other_files(text)
    post = posts.unquoted(text)
    for excerpt, notices in posts.excerpts(post):
        if found := table.for_content(excerpt):
            reading = found.read(excerpt, progress)
            if excerpt != text:
                reading = Reading(reading.pattern, reading.notices + notices)
            return found, reading
    if rle.in_a_sentence(post):
        return rle.FORMAT, replace(rle.FORMAT.read(post, progress), rewritable=False)
    names = ", ".join(known.name for known in READABLE)
    raise FormatError(f"No pattern format was recognised; lifeapp reads {names}.")


def _text(pattern: Pattern, chosen: Format, progress: Progress) -> str:
    assert chosen.write
    text = io.BytesIO()
    with reporting(progress) as report:
        text.writelines(source.within_limit(chosen.write(pattern, report)))
    return text.getvalue().decode()


def _pieces(
    pattern: Pattern, path: FilePath, chosen: Format, progress: Progress
) -> Iterator[bytes]:
    assert chosen.write
    try:
        # Nothing is saved that is too large to be opened again.
        yield from source.within_limit(chosen.write(pattern, progress))
    except LifeError as error:
        raise _with_path(path, error) from None


def _format_for(path: FilePath, rule: Rule) -> Format:
    chosen, possible = table.for_saving(path), writable_for(rule)
    if chosen and chosen in possible:
        return chosen
    endings = ", ".join(known.extensions[0] for known in possible)
    wanted = f"the name must end in {'one of ' * (len(possible) > 1)}{endings}"
    cause = f"{chosen.name} cannot hold a pattern of {rule}, so " if chosen else ""
    raise FormatError(f"Cannot save {os.fspath(path)}: {cause}{wanted}.")


def _refuse_archive(path: FilePath) -> None:
    """An archive may have any name, and holds more than the pattern that would replace it."""
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                if source.is_zip(file.read(4)):
                    raise FormatError(f"Cannot save {os.fspath(path)}: it is a zip archive.")


def _packs(path: FilePath) -> bool:
    return os.fspath(path).lower().endswith(".gz")


def _with_path(path: FilePath, error: LifeError) -> LifeError:
    message = str(error)
    rest = f", l{message[1:]}" if message.startswith("Line ") else f": {message}"
    return error.reworded(os.fspath(path) + rest)
