"""The choice of History, Super or Investigator over a two-state rule."""

from lifeapp.core.rule import Rule
from lifeapp.rules.bounded import bounded
from lifeapp.rules.marked import History, Investigator, Super, base_of
from lifeapp.ui.features.rules.editor import Choice, RuleEditor

_FAMILIES = (History, Super, Investigator)
_NAMES = ["None", *(family.__name__ for family in _FAMILIES)]


def without_marks(rule: Rule) -> Rule:
    return bounded(base_of(rule), rule.edges)


class MarksEditor(RuleEditor):
    def __init__(self) -> None:
        super().__init__()
        self._family = Choice("Marks", self.announce)
        self._family.setToolTip("Further states, which keep a trail and mark cells")
        self.column.addWidget(self._family)

    def show_rule(self, rule: Rule) -> None:
        self._plain, family = without_marks(rule), type(rule.unbounded)
        self._family.offer(_NAMES, _NAMES.index(family.__name__) if family in _FAMILIES else 0)
        self.setVisible(self._plain.states == 2)

    def rule(self) -> Rule:
        if not (place := self._family.box.currentIndex()):
            return self._plain
        return bounded(_FAMILIES[place - 1](self._plain.unbounded), self._plain.edges)
