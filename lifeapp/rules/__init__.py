"""Rules, their spellings and their names."""

import re
from difflib import get_close_matches

from lifeapp.core.errors import RuleError
from lifeapp.core.rule import Rule
from lifeapp.rules import bounded, cubic, flat, larger_than_life, marked, unsupported, wolfram
from lifeapp.rules.errors import BadRule
from lifeapp.rules.lifelike import LIFE
from lifeapp.rules.named import NAMED_RULES, NamedRule, describe, name_of, rule_called

__all__ = ["LIFE", "NAMED_RULES", "NamedRule", "describe", "name_of", "parse_rule"]

#: Characters in a rule's spelling: several times the longest valid one.
_MAX_LENGTH = 4000
_ADVICE = "write it like B36/S23, 23/36 or HighLife"


def parse_rule(text: str) -> Rule:
    """The rule with that name or spelling. Spaces are ignored, and so is case outside a MAP."""
    text = " ".join(text.split())
    if not text:
        raise RuleError(f"The rule is empty: {_ADVICE}.")
    if len(text) > _MAX_LENGTH:
        raise RuleError(f"The rule “{text[:20]}…” is longer than {_MAX_LENGTH} characters.")
    spelling, colon, grid = text.replace(" ", "").partition(":")
    try:
        rule = _unbounded(spelling)
        if rule:
            return bounded.bounded(rule, bounded.parse_edges(grid)) if colon else rule
    except BadRule as error:
        raise RuleError(f"The rule {text} {error.fault}.") from None
    if family := unsupported.family_of(spelling):
        raise RuleError(f"The rule {text} {family}, which lifeapp does not run.")
    raise RuleError(f"The rule “{text}” {_fault(spelling)}.")


def _unbounded(spelling: str) -> Rule | None:
    if rule := marked.parse(spelling, _unbounded):
        return rule
    parsers = (rule_called, flat.parse, wolfram.parse, cubic.parse, larger_than_life.parse)
    return next(filter(None, (parse(spelling) for parse in parsers)), None)


def _fault(spelling: str) -> str:
    if re.fullmatch(r"[bs]?\d*", spelling, re.IGNORECASE):
        return f"needs both its birth and its survival counts: {_ADVICE}"
    stray = re.search(r"[^\dbs/]", spelling, re.IGNORECASE | re.ASCII)
    if stray and re.match(r"[bs]?\d*/|[bs]\d", spelling, re.IGNORECASE):
        return f"has “{stray[0]}” where a digit from 0 to 8 belongs: {_ADVICE}"
    names = {named.name.casefold(): named.name for named in NAMED_RULES if "/" not in named.name}
    if near := get_close_matches(spelling.casefold(), names, n=1, cutoff=0.75):
        return f"is unknown; the nearest name is {names[near[0]]}"
    return f"is unknown, and lifeapp does not run rule tables: {_ADVICE}"
