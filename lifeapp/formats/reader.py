"""From a file, bytes or text to a pattern: unpacking, finding the format, and rule tables."""

import os
from collections import ChainMap
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import cast

from lifeapp.core.cells import Cells
from lifeapp.core.errors import FormatError, LifeError
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress, reporting, unwatched
from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.formats import inline_tables, posts, registry, rle, scripts, source
from lifeapp.formats.format import Format, Reading
from lifeapp.formats.messages import with_path
from lifeapp.formats.save_losses import dropped
from lifeapp.formats.source import FilePath
from lifeapp.rules import Surroundings, read_rule_file, read_table

_NO_FILES: Mapping[str, bytes] = MappingProxyType({})
_RULE_FILE = regex(rb"(?:\s*+#[^\n]*+)*+\s*+@RULE")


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
            return _read_member(data, member, Surroundings(tables), report)
        _, reading = _read(source.text_of(data, report), Surroundings(tables), report)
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
            near = Surroundings(tables, Path(path).absolute().parent)
            data = source.contents(file, report)
            if source.is_zip(data) or member is not None:
                return _read_member(data, member, near, report)
            packed = source.is_gzip(data)
            data = source.text_of(data, report)
            suffix = Path(path).suffix.lower()
            if suffix in (".table", ".tree") or (suffix == ".rule" and _RULE_FILE.match(data)):
                return _of_table(read_rule_file(path))
            found, reading = _read(data, near, report)
    except OSError as error:
        raise FormatError(f"Cannot open {os.fspath(path)}: {error.strerror or error}.") from error
    except LifeError as error:
        raise with_path(path, error) from None
    same_format = found is registry.for_saving(path) and packed == registry.is_packed(path)
    fits = same_format and found in registry.writable_for(reading.pattern.rule)
    rewritable = reading.rewritable and fits and not dropped(reading.pattern, path)
    return replace(reading, rewritable=rewritable)


def _read_member(data: bytes, name: str | None, near: Surroundings, progress: Progress) -> Reading:
    from lifeapp.formats import archive  # zipfile is slow to import, and rarely needed.

    if not source.is_zip(data):
        raise FormatError(f"This is not a zip archive, so it holds no “{name}”.")
    member = archive.chosen(data, name, progress)
    near = near._replace(files=_chained(near.files, member.files))
    try:
        _, reading = _read(source.text_of(member.data, progress), near, progress)
    except LifeError as error:
        raise with_path(member.name, error) from None
    notices = reading.notices + member.notices
    return replace(reading, notices=notices, rewritable=False, member=member.name)


def _read(text: bytes, near: Surroundings, progress: Progress) -> tuple[Format | None, Reading]:
    """The format is None for a rule table by itself."""
    registry.refuse_other_files(text)
    text, inline = inline_tables.split(text)
    post = posts.unquoted(text)
    if not inline and post != text:
        post, inline = inline_tables.split(post)
    if inline:
        near = near._replace(files=_chained(inline_tables.as_files(inline), near.files))
    with inline_tables.errors_in_place(inline):
        if located := _located(post):
            found, (excerpt, notices) = located
            reading = found.read(excerpt, near, progress)
        elif inline:
            rule = read_table(inline[0].text.decode(errors="replace"))
            return None, replace(_of_table(rule), notices=inline_tables.unused(inline, rule))
        else:
            names = ", ".join(known.name for known in registry.READABLE)
            raise FormatError(f"No pattern format was recognised; lifeapp reads {names}.")
    pattern = reading.pattern
    notices += inline_tables.unused(inline, pattern.rule)
    # The readers have checked the states, which for a large pattern is slow to do again.
    if pattern.rule.area:
        cells, loss = pattern.rule.admit(pattern.cells)
        pattern, notices = replace(pattern, cells=cells), notices + ((loss,) if loss else ())
    rewritable = reading.rewritable and excerpt == text and not notices
    notices += scripts.notices(pattern.description, bool(pattern.cells))
    notices = reading.notices + notices
    return found, Reading(pattern, notices, rewritable, near=near, stated_size=reading.stated_size)


def _located(post: bytes) -> tuple[Format, posts.Excerpt] | None:
    for excerpt, notices in posts.excerpts(post):
        excerpt = posts.signature_first(excerpt)
        if found := registry.for_content(excerpt):
            return found, (excerpt, notices)
    return (rle.FORMAT, (post, ())) if rle.in_a_sentence(post) else None


def _of_table(rule: Rule) -> Reading:
    return Reading(Pattern(Cells(), rule), is_table=True)


def _chained(*files: Mapping[str, bytes]) -> Mapping[str, bytes]:
    # ChainMap is declared for mappings that can change, but only reads these.
    return ChainMap(*cast("tuple[dict[str, bytes], ...]", files))
