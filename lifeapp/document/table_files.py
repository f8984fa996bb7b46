"""Rule tables that the user names by their files, or that a tab already has."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from lifeapp.core.errors import MissingTable
from lifeapp.core.rule import Rule
from lifeapp.document.stored_rules import table_of
from lifeapp.formats import Reading
from lifeapp.rules import Surroundings, parse_rule, read_rule_file
from lifeapp.rules.tabulated import Tabulated


def as_files(rule: Rule) -> dict[str, bytes]:
    """Its table, if it has one, in the form in which `formats.read` takes tables."""
    table = table_of(rule)
    return {f"{table.name}.rule": table.text.encode()} if table else {}


def read_with_fallback(read: Callable[..., Reading], rule: Rule) -> Reading:
    """If the pattern's table is missing and is that rule's, `read` is given it as `tables`."""
    try:
        return read()
    except MissingTable as missing:
        if f"{missing.name}.rule" not in (tables := as_files(rule)):
            raise
        return read(tables=tables)


def read_as(name: str, path: Path) -> Tabulated:
    """The table in that file, under the name by which a pattern refers to it."""
    table = read_rule_file(path)
    if table.name == name:
        return table
    renamed = table_of(parse_rule(name, Surroundings({f"{name}.rule": table.text.encode()})))
    return replace(renamed or table, path=table.path)
