"""The envelope: the trail of every cell that has been live, as History and Super keep it."""

from lifeapp.core.cells import Cells
from lifeapp.core.errors import RuleError
from lifeapp.core.rule import Rule
from lifeapp.rules.marked.history import History, OddStatesLive
from lifeapp.rules.marked.marked import only


def has_envelope(rule: Rule) -> bool:
    return isinstance(rule.unbounded, OddStatesLive)


def with_envelope(rule: Rule, cells: Cells) -> tuple[Rule, Cells]:
    """The same pattern under the rule's History form. Raises RuleError if there is none."""
    if has_envelope(rule):
        return rule, cells
    if rule.states > 2:
        raise RuleError(f"Only a rule of two states has an envelope, and {rule} has {rule.states}.")
    return rule.on_same_grid(History(rule.unbounded)), cells


def cleared_envelope(rule: Rule, cells: Cells) -> Cells:
    """The cells without their trails. Marks that were put there on purpose stay."""
    plain = rule.unbounded
    return cells - only(cells, *plain.TRAILS) if isinstance(plain, OddStatesLive) else cells
