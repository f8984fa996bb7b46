"""History, Super and Investigator: a two-state rule with further states that mark cells."""

import re
from collections.abc import Callable

from lifeapp.core.rule import Rule
from lifeapp.rules.errors import BadRule


def parse(text: str, parse_base: Callable[[str], Rule | None]) -> Rule | None:
    if re.fullmatch(r".+(?:history|super|investigator)", text, re.I):
        raise BadRule("is a many-state rule for marking cells, which lifeapp does not run")
    return None
