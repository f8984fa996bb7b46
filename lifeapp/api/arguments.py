"""Checking and converting what Python's callers pass in."""

import operator
import os
import sys
import warnings
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from lifeapp.core.errors import LifeError, LimitError
from lifeapp.core.limits import MAX_DIGITS
from lifeapp.core.numbers import parse_count, readable
from lifeapp.core.pattern import Pattern
from lifeapp.core.rule import Rule
from lifeapp.rules import rule_from, table_of
from lifeapp.rules.surroundings import NOTHING, Surroundings

RuleSource = str | os.PathLike[str] | Rule
_AnyPattern = TypeVar("_AnyPattern", bound=Pattern)
_TOO_MANY = 10**MAX_DIGITS


def under_rule(
    pattern: _AnyPattern, rule: RuleSource | None, near: Surroundings = NOTHING
) -> tuple[_AnyPattern, list[str]]:
    """The pattern in another rule's world, with a sentence on any cells that it loses."""
    near = near._replace(table=table_of(pattern.rule))
    chosen = rule_from(rule, near) if isinstance(rule, str | os.PathLike) else rule or pattern.rule
    cells, loss = chosen.admit(pattern.cells, pattern.rule)
    return replace(pattern, cells=cells, rule=chosen), [loss] if loss else []


def whole_count(number: float | str, unit: str = "generations") -> int:
    """A count given as 1000, 1e9 or "2^40"."""
    if isinstance(number, str | float):
        # Parsing a float's digits makes 1e30 exactly 10^30, and not the nearest double.
        return parse_count(str(number))
    count = whole(number, f"A count of {unit}")
    if count < 0 and unit == "generations":
        raise LifeError(f"A universe only steps forwards, not by {readable(count)} generations.")
    if count < 0:
        raise LifeError(f"A count of {unit} cannot be negative.")
    if count >= _TOO_MANY:
        raise LimitError(f"A count of {unit} may have at most {MAX_DIGITS:,} digits.")
    return count


def time_limit(seconds: float) -> float:
    expect(seconds, (int, float), "seconds is a number")
    if not seconds > 0:
        raise LifeError("The search needs more than 0 seconds.")
    return min(seconds, sys.float_info.max)


def expect(value: object, kinds: tuple[type, ...], wanted: str) -> None:
    if not isinstance(value, kinds):
        raise TypeError(f"{wanted}, not {type(value).__name__}.")


def warn(notices: Iterable[str]) -> None:
    for notice in notices:
        warnings.warn(notice, stacklevel=3)


def expect_rule(rule: object) -> None:
    wanted = "The rule is a name, a spelling such as B3/S23 or the path of a .rule file"
    expect(rule, (str, os.PathLike, Rule), wanted)


def chosen_rule(rule: RuleSource) -> Rule:
    expect_rule(rule)
    return rule if isinstance(rule, Rule) else rule_from(rule)


def whole(number: Any, what: str) -> int:
    """An int of Python's or numpy's as a Python int."""
    try:
        return operator.index(number)
    except TypeError:
        raise TypeError(f"{what} is a whole number, not {type(number).__name__}.") from None
