"""The button that names the rule, and opens the picker."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QPushButton

from lifeapp.core.rule import Rule
from lifeapp.library import start_for
from lifeapp.rules import name_of
from lifeapp.ui.common.opening import open_entry
from lifeapp.ui.common.rule_change import RuleChange
from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action

_WIDEST_TEXT = 150
#: Pixels between the picker and what it lies against.
_DROP = 8
#: Pixels of the canvas that it leaves uncovered, at the right.
_LEFT_IN_SIGHT = 220


def install(context: Context) -> list[Action]:
    button, changes = QPushButton(), context.tabs.each(partial(RuleChange, context))
    button.setAccessibleName("Rule")
    offer = _ExampleOffer(context)
    shown: Rule | None = None

    def show_rule() -> None:
        nonlocal shown
        if context.frame.rule != shown:
            shown = context.frame.rule
            offer.withdraw()
            name, metrics = name_of(shown.unbounded), button.fontMetrics()
            text = "  ·  ".join(dict.fromkeys(filter(None, [name, str(shown)])))
            if name and metrics.horizontalAdvance(text) > _WIDEST_TEXT:
                text = name
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, _WIDEST_TEXT)
            button.setText(text.replace("&", "&&") + " ")

    def pick() -> None:
        from lifeapp.ui.features.rules.picker import RulePicker  # The start need not wait for it.

        canvas, change = context.tab.canvas, changes.current
        canvas.setFocus()
        offer.withdraw()
        picker = RulePicker(context.window, context.frame.rule)
        change.begin()
        picker.chosen.connect(change.apply)
        picker.finished.connect(partial(offer.make, context.frame.rule))
        picker.example_wanted.connect(partial(open_entry, context))
        corner = button.mapToGlobal(QPoint(button.width(), button.height() + _DROP))
        left = canvas.mapToGlobal(QPoint()).x()
        furthest = left + canvas.width() - _LEFT_IN_SIGHT
        corner.setX(min(corner.x(), furthest))
        picker.pop_up(corner, min(left + _DROP, furthest - picker.sizeHint().width()))
        # So that the cells can be seen obeying each change.
        canvas.navigator.cover(canvas.mapFromGlobal(picker.geometry().topRight()).x())
        picker.destroyed.connect(canvas.navigator.uncover)

    context.tabs.follow(lambda tab: tab.session.frame_changed, show_rule)
    context.theme.keep_icon(button, "ph.caret-down", "muted")
    # This puts the arrow after the text.
    button.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
    context.actions.keep_tooltip(button, "Change the Rule", "rule")
    button.clicked.connect(pick)
    context.window.add_toolbar_widget(button)
    return [Action("rule", "Rule…", pick, "Run", 80, ("R",))]


class _ExampleOffer:
    """Picking a name closes the picker, so a notice carries on its offer of an example."""

    def __init__(self, context: Context) -> None:
        self._context, self._text = context, ""

    def make(self, before: Rule, rule: Rule) -> None:
        if rule.unbounded == before.unbounded:
            return
        context, name, entry = self._context, name_of(rule.unbounded), start_for(rule)

        def show() -> None:
            if name and entry and context.frame.rule == rule:
                self._text = f"An example of {name}: “{entry.name}”."
                context.tab.notices.show(
                    self._text, offer=("Open", partial(open_entry, context, entry))
                )

        context.tab.session.after(show)

    def withdraw(self) -> None:
        self._context.tab.notices.dismiss(self._text)
