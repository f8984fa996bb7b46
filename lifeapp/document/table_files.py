"""Rule tables that the user names by their files, or that a tab already has."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from lifeapp.core.errors import MissingTable
from lifeapp.core.rule import Rule
from lifeapp.document.rule_swap import in_place_of
from lifeapp.formats import Reading
from lifeapp.rules import Surroundings, parse_rule, read_rule_file, table_of
from lifeapp.rules.tabulated import Tabulated


def as_files(rule: Rule) -> dict[str, bytes]:
    """Its table, if it has one, in the form in which `formats.read` takes tables."""
    table = table_of(rule)
    return {f"{table.name}.rule": table.text.encode()} if table else {}


def read_with_fallback(read: Callable[..., Reading], rule: Rule) -> Reading:
    """If the pattern's table is missing and is that rule's, it is read with that."""
    try:
        return read()
    except MissingTable as missing:
        if f"{missing.name}.rule" not in as_files(rule):
            raise
        return read_with_table(read, rule)


def read_with_table(read: Callable[..., Reading], rule: Rule) -> Reading:
    """`read` is given that rule's table as `tables`."""
    reading = read(tables=as_files(rule))
    found = with_file_of(table_of(rule), reading.pattern.rule)
    return replace(reading, pattern=replace(reading.pattern, rule=found))


def with_file_of(table: Tabulated | None, rule: Rule) -> Rule:
    """A rule that was read from `as_files` knows no file to watch, until it gets this table's."""
    return in_place_of(rule, table) if table and table_of(rule) == table else rule


def read_as(name: str, path: Path) -> Tabulated:
    """The table in that file, under the name by which a pattern refers to it."""
    table = read_rule_file(path)
    if table.name == name:
        return table
    renamed = table_of(parse_rule(name, Surroundings({f"{name}.rule": table.text.encode()})))
    return replace(renamed or table, path=table.path)
