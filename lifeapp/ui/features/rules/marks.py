"""The choice of History, Super or Investigator over a two-state rule."""

from contextlib import suppress

from lifeapp.core.errors import RuleError
from lifeapp.core.rule import Rule
from lifeapp.rules import parse_rule
from lifeapp.rules.bounded import bounded
from lifeapp.rules.marked import History, Investigator, Marked, Super, base_of
from lifeapp.rules.tabulated import Tabulated
from lifeapp.ui.features.rules.editor import Choice, RuleEditor

_FAMILIES = ["None", *(family.__name__ for family in (History, Super, Investigator))]


def without_marks(rule: Rule) -> Rule:
    return bounded(base_of(rule), rule.edges)


def with_marks_of(model: Rule, rule: Rule) -> Rule:
    """The rule in the model's family of marks, if it can have those."""
    if isinstance(model.unbounded, Marked) and _can_have_marks(rule):
        with suppress(RuleError):
            return _marked(rule, type(model.unbounded).__name__)
    return rule


def _can_have_marks(rule: Rule) -> bool:
    return not isinstance(rule.unbounded, Tabulated) and rule.states == 2


def _marked(rule: Rule, family: str) -> Rule:
    return bounded(parse_rule(f"{rule.unbounded}{family}"), rule.edges)


class MarksEditor(RuleEditor):
    def __init__(self) -> None:
        super().__init__()
        self._family = Choice("Marks", self.announce)
        self._family.setToolTip("Further states, which keep a trail and mark cells")
        self.column.addWidget(self._family)

    def show_rule(self, rule: Rule) -> None:
        self._plain, family = without_marks(rule), type(rule.unbounded).__name__
        self._family.offer(_FAMILIES, _FAMILIES.index(family) if family in _FAMILIES else 0)
        self.setVisible(_can_have_marks(self._plain))

    def rule(self) -> Rule:
        box = self._family.box
        return _marked(self._plain, box.currentText()) if box.currentIndex() else self._plain
