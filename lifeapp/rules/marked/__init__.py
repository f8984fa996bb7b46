"""History, Super and Investigator: a two-state rule with further states that mark cells."""

import re
from collections.abc import Callable

from lifeapp.core.rule import Rule
from lifeapp.rules.errors import BadRule
from lifeapp.rules.lifelike import LIFE
from lifeapp.rules.marked.envelope import (
    cleared_envelope,
    has_envelope,
    with_envelope,
    without_envelope,
)
from lifeapp.rules.marked.history import History
from lifeapp.rules.marked.investigator import Investigator
from lifeapp.rules.marked.marked import Marked
from lifeapp.rules.marked.super import Super

__all__ = [
    "History",
    "Investigator",
    "Marked",
    "Super",
    "cleared_envelope",
    "has_envelope",
    "parse",
    "with_envelope",
    "without_envelope",
]

_FAMILIES: dict[str, Callable[[Rule], Marked]] = {
    "history": History,
    "super": Super,
    "investigator": Investigator,
}


def parse(text: str, parse_base: Callable[[str], Rule | None]) -> Rule | None:
    """The rule, or None if the text is not a known rule followed by one of the suffixes."""
    parts = re.fullmatch(rf"(.*)({'|'.join(_FAMILIES)})", text, re.IGNORECASE | re.ASCII)
    base = parts and (parse_base(parts[1]) if parts[1] else LIFE)
    if not parts or not base:
        return None
    if base.states > 2:
        raise BadRule(f"needs a rule of two states before “{parts[2]}”")
    return _FAMILIES[parts[2].lower()](base)
