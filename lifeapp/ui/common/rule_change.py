"""Changing the rule, and saying what that costs."""

from functools import partial

from lifeapp.core.rule import Rule
from lifeapp.document.rule_preview import RulePreview
from lifeapp.ui.common.undo_offer import UndoOffer
from lifeapp.ui.context import Context
from lifeapp.ui.tab import Tab


class RuleChange(UndoOffer):
    def __init__(self, context: Context, tab: Tab) -> None:
        super().__init__(context, tab)
        self._preview = RulePreview()

    def begin(self) -> None:
        """The rules applied from now on replace one another, but not those before."""
        self._preview = RulePreview()

    def apply(self, rule: Rule) -> None:
        self.submit(partial(self._preview.attempt, rule))
