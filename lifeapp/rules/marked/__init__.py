"""History, Super and Investigator: a two-state rule with further states that mark cells."""

import re
from collections.abc import Callable

from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.rules.errors import BadRule
from lifeapp.rules.lifelike import LIFE
from lifeapp.rules.marked.envelope import (
    cleared_envelope,
    has_envelope,
    with_envelope,
)
from lifeapp.rules.marked.history import History
from lifeapp.rules.marked.investigator import Investigator
from lifeapp.rules.marked.marked import Marked, base_of
from lifeapp.rules.marked.super import Super

__all__ = [
    "History",
    "Investigator",
    "Marked",
    "Super",
    "base_of",
    "cleared_envelope",
    "has_envelope",
    "parse",
    "with_envelope",
]

_FAMILIES: dict[str, Callable[[Rule], Marked]] = {
    "history": History,
    "super": Super,
    "investigator": Investigator,
}
_SPELLING = regex(rf"(.*)({'|'.join(_FAMILIES)})", re.IGNORECASE | re.ASCII)


def parse(text: str, parse_base: Callable[[str], Rule | None]) -> Rule | None:
    """The rule, or None if the text is not a known rule followed by one of the suffixes."""
    if not (parts := _SPELLING.fullmatch(text)):
        return None
    before, suffix = parts.groups()
    if not _SPELLING.fullmatch(before):
        base = parse_base(before) if before else LIFE
        if not base or base.states == 2:
            return base and _FAMILIES[suffix.lower()](base)
    raise BadRule(f"needs a rule of two states before “{suffix}”")
