"""Captions that explain the view, for rules whose picture is not simply the live cells."""

from lifeapp.core.rule import Rule
from lifeapp.rules.birth_on_zero import BirthOnZero
from lifeapp.rules.marked import base_of
from lifeapp.rules.wolfram import Wolfram


def rule_caption(rule: Rule) -> str:
    """One line, or "" when none is needed."""
    plain = base_of(rule)
    if isinstance(plain, Wolfram):
        return "↓  Time runs down: each generation is a new row"
    if not isinstance(plain, BirthOnZero):
        return ""
    if all(plain.backgrounds):
        return "Birth on 0 fills empty space, so the cells shown are the dead ones"
    return "Birth on 0 makes empty space flash, so odd generations are shown in negative"
