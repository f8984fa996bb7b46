"""What a rule's states mean, for those who show, explain or move its cells."""

from enum import Enum, auto

from lifeapp.core.rule import Rule
from lifeapp.rules.tabulated import Tabulated


class StateKind(Enum):
    #: State 1 is live. Any higher states are dying, as in Generations.
    LIVE_OR_DYING = auto()
    #: Odd states are live and even ones dead, as in History and Super.
    MARKED = auto()
    #: Each state has a meaning of its own, as in a rule table.
    DISTINCT = auto()


def state_kind(rule: Rule) -> StateKind:
    if rule.states == 2:
        return StateKind.LIVE_OR_DYING
    if rule.unmarked != rule:
        return StateKind.MARKED
    if isinstance(rule.unbounded, Tabulated) or rule.appearance.colours:
        return StateKind.DISTINCT
    return StateKind.LIVE_OR_DYING


def state_name(rule: Rule, state: int) -> str:
    """The rule's own name for it, or else a plain one. It may be ""."""
    names = rule.appearance.names
    if state < len(names) and names[state]:
        return " ".join(names[state].split())
    if state_kind(rule) is StateKind.LIVE_OR_DYING:
        return ("empty", "live", "dying")[min(state, 2)]
    return "" if state else "empty"


def state_title(rule: Rule, state: int) -> str:
    """Such as "State 3: copper wire"."""
    return ": ".join(filter(None, [f"State {state}", state_name(rule, state)]))
