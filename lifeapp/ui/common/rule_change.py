"""Changing the rule, and saying what that costs."""

from functools import partial

from lifeapp.core.rule import Rule
from lifeapp.document.document import Document
from lifeapp.document.rule_preview import RulePreview
from lifeapp.document.rule_swap import in_place_of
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


def apply_table(context: Context, tab: Tab, table: Rule) -> None:
    """For a table that was opened, dropped or pasted. The cells, marks and edges stay."""

    def apply(document: Document) -> str | None:
        if (rule := in_place_of(document.rule, table)) == document.rule:
            tab.session.halted(f"This tab already runs {table}.", False)
            return None
        return " ".join(filter(None, [f"The rule is now {table}.", document.set_rule(rule)]))

    if apply_table not in tab.parts:
        tab.parts[apply_table] = UndoOffer(context, tab)
    tab.parts[apply_table].submit(apply)
