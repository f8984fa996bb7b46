"""Rules as recovery stores them. A table's text is kept too, as its file may change or go."""

from collections.abc import Callable, Sequence
from typing import Any

from lifeapp.core.folders import stored_path
from lifeapp.core.rule import Rule
from lifeapp.rules import built_in, marked, parse_rule, read_table, table_of
from lifeapp.rules.bounded import bounded, parse_edges

#: A spelling, or for a table its spelling, the number of its text, and its file.
StoredRule = str | list[Any]


def stored_rule(rule: Rule, number_of: Callable[[str], int]) -> StoredRule:
    if table := table_of(rule):
        return [str(rule), number_of(table.text), table.path and str(table.path)]
    return str(rule)


def restored_rule(stored: StoredRule, texts: Sequence[str]) -> Rule:
    """A built-in rule stays itself, whatever table the user has since given its name to."""
    parts: list[Any] = [stored] if isinstance(stored, str) else stored
    spelling, *table = parts
    name, _, grid = spelling.partition(":")
    if table:
        base = read_table(texts[table[0]], stored_path(table[1]) if table[1] else None)
        rule = (name != base.name and marked.parse(name, lambda _: base)) or base
    else:
        rule = built_in.parse(name) or parse_rule(name)
    return bounded(rule, parse_edges(grid)) if grid else rule
