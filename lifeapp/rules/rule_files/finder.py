"""Finds a table's files by its name, and gathers them into the text of one .rule file."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from lifeapp.core.errors import RuleError
from lifeapp.core.limits import MAX_RULE_BYTES
from lifeapp.rules import built_in
from lifeapp.rules.rule_files import old_files
from lifeapp.rules.rule_files.appearance import KEYWORDS
from lifeapp.rules.rule_files.reader import (
    BARE_SUFFIXES,
    defining_keyword,
    from_bare,
    name_in,
    read_table,
)
from lifeapp.rules.rule_files.sections import check_size, decoded, sections_of, tidied, with_section
from lifeapp.rules.surroundings import Surroundings, golly_folders, names_in, user_folders
from lifeapp.rules.tabulated import Tabulated

SUFFIXES = (".rule", *BARE_SUFFIXES)

Place = Path | Mapping[str, bytes]


class _File(NamedTuple):
    name: str
    text: str
    path: Path | None


class Finder:
    """A name is only ever compared with those that a place lists, so it cannot act as a path."""

    def __init__(self, near: Surroundings) -> None:
        #: The places that come before the built-in rules.
        self._own: list[Place] = [near.files] if near.files else []
        self._own += dict.fromkeys([*filter(None, [near.folder]), *user_folders()])

    @cached_property
    def _everywhere(self) -> list[Place]:
        return [*self._own, *golly_folders()]

    def described(self) -> tuple[str, ...]:
        places = self._everywhere
        return tuple(str(p) if isinstance(p, Path) else "the pattern's file" for p in places)

    def names(self) -> list[str]:
        """Of all the tables that can be found."""
        files = (os.path.splitext(name) for place in self._everywhere for name in _listed(place))
        return [stem for stem, suffix in files if suffix.lower() in SUFFIXES]

    def find_own(self, name: str) -> Tabulated | None:
        return self._find(name, self._own)

    def find_anywhere(self, name: str) -> Tabulated | None:
        return self._find(name, self._everywhere)

    def _find(self, name: str, places: Sequence[Place]) -> Tabulated | None:
        """An earlier file of that name with no table gives its colours, names and icons."""
        restyled: _File | None = None
        for place in places:
            for file in (file for suffix in SUFFIXES for file in _files(name + suffix, [place])):
                text = _named_after(file)
                if defining_keyword(sections_of(text)):
                    return self._completed(
                        file, _styled(text, restyled.text if restyled else ""), place
                    )
                restyled = restyled or file._replace(text=text)
        if restyled and built_in.parse(name):
            return read_table(restyled.text, restyled.path, restyled.name)
        return None

    def read(self, path: Path) -> Tabulated:
        file = _File(path.name, _text_of(path), path)
        text = file.text if path.suffix.lower() not in BARE_SUFFIXES else _named_after(file)
        return self._completed(file, text, path.parent)

    def _completed(self, file: _File, text: str, place: Place) -> Tabulated:
        """The rule, with whatever colours and icons other files hold for it."""
        name = name_in(sections_of(text), file.name)
        if not file.name.lower().endswith(".rule"):
            for suffix, keyword, convert in old_files.KINDS:
                for old in _files(name + suffix, [place]):
                    text = with_section(text, keyword, convert(old.text))
        prefix, sections = name.rpartition("-")[0], sections_of(text)
        if prefix and not {"COLORS", "ICONS"} <= sections.keys():
            shared = next(_files(f"{prefix}-shared.rule", [place, *self._everywhere]), None)
            missing = [keyword for keyword in KEYWORDS if keyword not in sections]
            text = _styled(text, shared.text, missing) if shared else text
        return read_table(text, file.path, file.name)


def _styled(text: str, source: str, keywords: Sequence[str] = KEYWORDS) -> str:
    for keyword, section in sections_of(source).items():
        if keyword in keywords:
            text = with_section(text, keyword, section.body)
    return text


def _named_after(file: _File) -> str:
    """Its text as a .rule file that has the file's name, by which patterns refer to it."""
    name, suffix = os.path.splitext(file.name)
    if suffix.lower() in BARE_SUFFIXES:
        return from_bare(name, suffix.lower(), file.text)
    text, count = re.subn(r"(?m)^@RULE\b[ \t]*\S*", lambda _: f"@RULE {name}", file.text, count=1)
    return text if count else f"{text}\n@RULE {name}\n"


def _listed(place: Place) -> list[str]:
    return names_in(place) if isinstance(place, Path) else list(place)


def _files(name: str, places: Sequence[Place]) -> Iterator[_File]:
    """The file of that name in each place that has one, in another case if need be."""
    for place in places:
        alike = sorted(each for each in _listed(place) if each.lower() == name.lower())
        for found in [name] if name in alike else alike[:1]:
            if not isinstance(place, Path):
                yield _File(found, _text_from(place[found], found), None)
            elif os.path.isfile(place / found):
                yield _File(found, _text_of(place / found), place / found)


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return _text_from(file.read(MAX_RULE_BYTES + 1), path.name)
    except OSError as error:
        raise RuleError(f"“{path}” cannot be read: {error.strerror}.") from None


def _text_from(data: bytes, name: str) -> str:
    check_size(len(data), name)
    return tidied(decoded(data), name)
