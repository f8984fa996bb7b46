"""Rules that are spelt out in a notation, rather than named."""

from lifeapp.core.rule import Rule
from lifeapp.rules import cubic, flat, larger_than_life, marked, wolfram
from lifeapp.rules.lifelike import LIFE

_NOTATIONS = (flat.parse, wolfram.parse, cubic.parse, larger_than_life.parse)


def parse(spelling: str) -> Rule | None:
    """None if it is in no notation. “Life” counts as a spelling, as in LifeHistory."""
    if spelling.casefold() == "life":
        return LIFE
    rules = (notation(spelling) for notation in _NOTATIONS)
    return marked.parse(spelling, parse) or next(filter(None, rules), None)
