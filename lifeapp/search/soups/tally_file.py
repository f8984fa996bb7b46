"""A search's progress as a file of JSON. Version 1 is what `lifeapp soups --json` prints, with a
`format`, a `version` and, for a rule table, the `table`'s text."""

import json
import os
from pathlib import Path
from typing import Any, TypeVar

from lifeapp.core.errors import FormatError, LifeError
from lifeapp.core.limits import MAX_FILE_BYTES
from lifeapp.core.rule import Rule
from lifeapp.document.stored_rules import restored_rule
from lifeapp.formats.atomic import replacing
from lifeapp.rules import table_of
from lifeapp.search.soups.search import SoupSearch
from lifeapp.search.soups.tally import Lifespan, Sighting, SoupCounts, SoupTally, longest_of

_FORMAT, _VERSION = "lifeapp soup search", 1
_Value = TypeVar("_Value")


def write_tally(tally: SoupTally, path: Path) -> None:
    stored = {"format": _FORMAT, "version": _VERSION} | tally.as_dict()
    if table := table_of(tally.search.rule):
        stored["table"] = table.text
    with replacing(path) as file:
        file.write(json.dumps(stored).encode() + b"\n")


def read_tally(path: Path) -> SoupTally:
    try:
        if not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
            raise ValueError
        stored = json.loads(path.read_bytes())
        if stored["format"] != _FORMAT:
            raise ValueError
        if stored["version"] <= _VERSION:
            return _tally_from(stored)
    except OSError as error:
        raise FormatError(f"Cannot read {path}: {error.strerror or error}.") from None
    except (ValueError, TypeError, LookupError, RecursionError, LifeError):
        raise FormatError(f"{path} is not a soup search’s file, or is damaged.") from None
    raise FormatError(f"{path} is from a later version of lifeapp.")


def starting_tally(
    path: Path | None, seed: str | None, rule: Rule | None, symmetry: str | None
) -> SoupTally:
    """What the file holds, if it exists, or else no soups. It supplies whatever is not given."""
    if not path or not os.path.exists(path) or (path.is_file() and not path.stat().st_size):
        return SoupTally(SoupSearch.of(seed, rule, symmetry))
    tally = read_tally(path)
    held = tally.search
    seed = held.seed if seed is None else seed
    if SoupSearch.of(seed, rule or held.rule, symmetry or held.symmetry) != held:
        raise LifeError(f"{path} holds another search ({held}): choose another file.")
    return tally


def _tally_from(stored: dict[str, Any]) -> SoupTally:
    spelling, table = _typed(stored["rule"], str), _typed(stored.get("table", ""), str)
    rule = restored_rule([spelling, 0, None] if table else spelling, [table])
    search = SoupSearch.of(_typed(stored["seed"], str), rule, _typed(stored["symmetry"], str))
    soups = _count(stored["soups"])

    def number(seed: object) -> int:
        found = _count(int(_typed(seed, str)[len(search.seed) :]))
        if found >= soups or search.seed_of(found) != seed:
            raise ValueError
        return found

    def sighting(row: dict[str, Any]) -> Sighting:
        name = None if row["name"] is None else _typed(row["name"], str)
        if not (row["count"] and row["samples"]):
            raise ValueError
        return Sighting(name, _count(row["count"]), tuple(map(number, row["samples"])))

    objects = {_typed(row["apgcode"], str): sighting(row) for row in stored["census"]}
    longest = (Lifespan(_count(row["lifespan"]), number(row["seed"])) for row in stored["longest"])
    return SoupTally(search, SoupCounts(soups, objects, longest_of(longest)))


def _typed(value: object, kind: type[_Value]) -> _Value:
    if not isinstance(value, kind):
        raise TypeError
    return value


def _count(value: Any) -> int:
    if not 0 <= _typed(value, int) < 2**63:
        raise ValueError
    return int(value)
