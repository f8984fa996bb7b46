"""One line on each family of rules whose spelling does not speak for itself."""

from lifeapp.core.rule import Rule
from lifeapp.rules.larger_than_life import as_written
from lifeapp.rules.marked import History, Investigator, Super
from lifeapp.rules.tabulated import Tabulated

_MARKED: dict[type, str] = {
    History: "History: cells leave a trail, the envelope, and can be marked.",
    Super: "Super: History's trail and marks, with coloured signals and labels.",
    Investigator: "Investigator: live cells among fixed ones that kill or give birth.",
}


def describe_family(rule: Rule) -> str:
    """It is "" for the other families."""
    plain = rule.unbounded
    if isinstance(plain, Tabulated):
        source = f", from {plain.path}" if plain.path else ""
        return f"A rule table of {plain.states} states{source}."
    if as_written(rule):
        return f"Larger than Life: a cell has {plain.neighbourhood.size:,} neighbours."
    return _MARKED.get(type(plain), "")
