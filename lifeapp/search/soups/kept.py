"""The window's soup searches: the file that each is kept in, and the rows that are listed."""

import logging
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from lifeapp.core.errors import FormatError
from lifeapp.core.folders import storage_path
from lifeapp.core.progress import check_cancelled
from lifeapp.rules import table_of
from lifeapp.search.soups.running import MAX_SOUPS, search_soups
from lifeapp.search.soups.search import SoupSearch
from lifeapp.search.soups.tally import LongLivedSoup, SoupObject, SoupTally
from lifeapp.search.soups.tally_file import read_tally, starting_tally

MOST_LISTED = 1000


class KeptSearch(NamedTuple):
    search: SoupSearch
    path: Path
    soups: int = 0
    kinds: int = 0
    commonest: tuple[SoupObject, ...] = ()
    rarest: tuple[SoupObject, ...] = ()
    longest: tuple[LongLivedSoup, ...] = ()


def file_for(search: SoupSearch) -> Path:
    table = table_of(search.rule)
    digest = sha256(f"{search}\n{table.text if table else ''}".encode()).hexdigest()
    return _folder() / f"{digest[:16]}.json"


def carry_on(search: SoupSearch, path: Path) -> Iterator[KeptSearch]:
    """Start or resume the search in that file. It runs until it is stopped."""
    path.parent.mkdir(parents=True, exist_ok=True)
    start = starting_tally(path, search.seed, search.rule, search.symmetry)
    return (_kept(tally, path) for tally in search_soups(start, MAX_SOUPS, path=path))


def kept_searches() -> list[KeptSearch]:
    """The latest first. A file that cannot be read is left where it is."""
    found = []
    for path in _folder().glob("*.json"):
        check_cancelled()
        try:
            found.append((path.stat().st_mtime, _kept(read_tally(path), path)))
        except (OSError, FormatError) as error:
            logging.getLogger("lifeapp").warning("%s", error)
    return [kept for _, kept in sorted(found, key=lambda each: -each[0])]


def _folder() -> Path:
    return storage_path("data", "soup searches")


def _kept(tally: SoupTally, path: Path) -> KeptSearch:
    rows = tuple(tally.census)
    ends = rows[:MOST_LISTED], rows[::-1][:MOST_LISTED]
    return KeptSearch(tally.search, path, tally.soups, len(rows), *ends, tuple(tally.longest))
