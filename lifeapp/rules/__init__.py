"""Rules, their spellings and their names."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from lifeapp.core.errors import MissingTable, RuleError
from lifeapp.core.folders import user_path
from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.rules import bounded, built_in, larger_than_life, marked, named, spellings, unsupported
from lifeapp.rules.errors import BadRule
from lifeapp.rules.lifelike import LIFE
from lifeapp.rules.named import NAMED_RULES, NamedRule, describe, name_of, rule_called
from lifeapp.rules.surroundings import NOTHING, Surroundings, is_table_name, user_rule_folder
from lifeapp.rules.tabulated import Tabulated

if TYPE_CHECKING:
    from lifeapp.rules.rule_files.finder import Finder

__all__ = [
    "LIFE",
    "NAMED_RULES",
    "NamedRule",
    "Surroundings",
    "describe",
    "is_rule_file",
    "name_of",
    "parse_rule",
    "read_rule_file",
    "read_table",
    "rule_from",
    "table_of",
    "user_rule_folder",
    "usual_spelling",
]

#: Characters in a rule's spelling: several times the longest, but for Larger than Life.
_MAX_LENGTH = 500
_ADVICE = "write it like B36/S23, 23/36 or HighLife"
_RULE_FILE = regex(r"(.+\.(?:rule|table|tree))(?::([^:/\\]*))?", re.IGNORECASE)


def parse_rule(text: str, near: Surroundings = NOTHING) -> Rule:
    """The rule with that name or spelling. Spaces are ignored, and so is case outside a MAP.

    A table's name is looked up, first among the files `near` the pattern. It is never a path.
    """
    text = " ".join(text.split())
    if not text:
        raise RuleError(f"The rule is empty: {_ADVICE}.")
    most = larger_than_life.MAX_LENGTH if larger_than_life.is_spelling(text) else _MAX_LENGTH
    if len(text) > most:
        raise RuleError(f"The rule “{text[:20]}…” is longer than {most:,} characters.")
    spelling, colon, grid = named.without_spaces(text).partition(":")
    with _faults_named(text):
        if rule := _unbounded(spelling, near):
            return bounded.bounded(rule, bounded.parse_edges(grid)) if colon else rule
    if family := unsupported.family_of(spelling):
        raise RuleError(f"The rule {text} {family}, which lifeapp does not run.")
    raise _unknown(text, spelling, near)


def rule_from(source: str | os.PathLike[str], near: Surroundings = NOTHING) -> Rule:
    """For what a user gives: a spelling, a name, or the path of a .rule file with any grid."""
    text = os.fspath(source)
    if not (file := _RULE_FILE.fullmatch(text)):
        return parse_rule(text, near) if isinstance(source, str) else read_rule_file(source)
    rule = read_rule_file(file[1])
    with _faults_named(text):
        return rule if file[2] is None else bounded.bounded(rule, bounded.parse_edges(file[2]))


def is_rule_file(text: str) -> bool:
    """Whether `rule_from` takes the text for a path."""
    return bool(_RULE_FILE.fullmatch(text))


def usual_spelling(text: str) -> str:
    """A spelling as it is written back. Other text stays as it is, and no table is looked for."""
    with suppress(RuleError):
        if len(text) <= _MAX_LENGTH and spellings.parse(text.partition(":")[0]):
            return str(parse_rule(text))
    return text


def table_of(rule: Rule) -> Tabulated | None:
    """The rule without its edges and marks, if it was made from the text of a .rule file."""
    plain = marked.base_of(rule)
    return plain if isinstance(plain, Tabulated) and plain.text else None


def read_table(text: str, path: Path | None = None) -> Tabulated:
    """The rule in the text of a .rule file. No file is read; `path` is where the text is from."""
    from lifeapp.rules.rule_files import reader  # Imported on demand, to keep start-up quick.

    return reader.read_table(text, path)


def read_rule_file(path: str | os.PathLike[str]) -> Tabulated:
    """The rule in a .rule, .table or .tree file, with colours and icons that other files hold."""
    return _finder(NOTHING).read(user_path(path).absolute())


@contextmanager
def _faults_named(text: str) -> Iterator[None]:
    try:
        yield
    except BadRule as error:
        shown = text if len(text) <= _MAX_LENGTH else f"{text[:40]}…"
        raise RuleError(f"The rule {shown} {error.fault}.") from None


def _finder(near: Surroundings) -> "Finder":
    from lifeapp.rules.rule_files.finder import Finder

    return Finder(near)


def _unbounded(spelling: str, near: Surroundings) -> Rule | None:
    """As in Golly, a table cannot replace a spelling, but the user's own can replace a name."""
    with suppress(BadRule):  # A table's name may look like a faulty spelling.
        if rule := spellings.parse(spelling):
            return rule
    if not is_table_name(spelling):
        return _named(spelling)
    if near.table and near.table.name.lower() == spelling.lower():
        return near.table
    finder = _finder(near)
    own = finder.find_own(spelling)
    found = own or _named(spelling) or built_in.parse(spelling) or finder.find_anywhere(spelling)
    return found or marked.parse(spelling, lambda base: _unbounded(base, near))


def _named(spelling: str) -> Rule | None:
    """A name is tried first, as it may look like a faulty spelling."""
    return marked.parse(spelling, _named) or rule_called(spelling) or spellings.parse(spelling)


def _unknown(text: str, spelling: str, near: Surroundings) -> RuleError:
    from difflib import get_close_matches

    start = f"The rule “{text}”"
    if re.fullmatch(r"[bs]?\d*", spelling, re.IGNORECASE):
        return RuleError(f"{start} needs both its birth and its survival counts: {_ADVICE}.")
    stray = re.search(r"[^\dbs/]", spelling, re.IGNORECASE | re.ASCII)
    if stray and re.match(r"[bs]?\d*/|[bs]\d[^_]*$", spelling, re.IGNORECASE):
        return RuleError(f"{start} has “{stray[0]}” where a digit from 0 to 8 belongs: {_ADVICE}.")
    finder = _finder(near)
    tables = finder.names()
    if spelling.lower() in map(str.lower, tables):
        message = f"{start} cannot be run, as {spelling}.rule has neither a @TABLE nor a @TREE."
        return MissingTable(message, spelling, finder.described())
    known = [*tables, *named.known_names()]
    names = {name.casefold(): name for name in known}
    nearest = [names[key] for key in get_close_matches(spelling.casefold(), names, 3, 0.75)]
    hint = f"; the nearest name is {' or '.join(nearest)}" if nearest else ""
    if not is_table_name(spelling):
        return RuleError(f"{start} is unknown{hint or f': {_ADVICE}'}.")
    places = finder.described()
    message = f"{start} is unknown{hint}. There is no {spelling}.rule in {', '.join(places)}."
    return MissingTable(message, spelling, places)
