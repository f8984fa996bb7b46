"""A row in the list of rules that are offered by name."""

from typing import NamedTuple

from lifeapp.core.rule import Rule


class NamedRule(NamedTuple):
    name: str
    rule: Rule
    description: str
