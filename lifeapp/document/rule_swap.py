"""Putting one rule in another's place, so that the marks and the grid's edges stay."""

from contextlib import suppress

from lifeapp.core.errors import RuleError
from lifeapp.core.rule import Rule
from lifeapp.rules.bounded import bounded
from lifeapp.rules.marked import Marked


def in_place_of(model: Rule, rule: Rule) -> Rule:
    """The rule with the model's marks and edges, as far as it can have those."""
    rule = with_marks_of(model, rule)
    with suppress(RuleError):
        return bounded(rule, model.edges)
    return rule


def with_marks_of(model: Rule, rule: Rule) -> Rule:
    if isinstance(family := model.unbounded, Marked) and rule.states == 2:
        with suppress(RuleError):
            return bounded(type(family)(rule.unbounded), rule.edges)
    return rule
