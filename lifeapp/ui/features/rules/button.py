"""The button that names the rule and opens the picker, and the one that leads back to Life."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QPushButton, QWidget

from lifeapp.core.rule import Rule
from lifeapp.library import start_for
from lifeapp.rules import LIFE, name_of, read_rule_file
from lifeapp.ui.common.file_dialogs import ask_for_table
from lifeapp.ui.common.opening import open_entry
from lifeapp.ui.common.rule_change import RuleChange, apply_table
from lifeapp.ui.context import Context
from lifeapp.ui.features.rules.under_picker import SecondClickFilter, ViewShifter
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.style.layouts import row

_WIDEST_TEXT = 130
#: Pixels between the picker and the button.
_DROP = 8
#: Pixels by which the picker reaches past the middle of the window, to lie under the button.
_PAST_THE_MIDDLE = 110


def install(context: Context) -> list[Action]:
    button, changes = QPushButton(), context.tabs.each(partial(RuleChange, context))
    button.setAccessibleName("Rule")
    to_life, both = QPushButton("Life"), QWidget()
    to_life.setObjectName("home")
    to_life.setAccessibleName("Return to Life")
    context.theme.keep_icon(to_life, "ph.arrow-u-up-left", "accent")
    row(button, to_life, on=both, spacing=2)
    offer = _ExampleOffer(context)
    second_clicks = context.tabs.each(lambda tab: SecondClickFilter(tab.canvas))
    shown: Rule | None = None

    def show_rule() -> None:
        nonlocal shown
        if context.frame.rule != shown:
            shown = context.frame.rule
            offer.withdraw()
            to_life.setVisible(shown != LIFE)
            button.setText(_caption(shown, button.fontMetrics()).replace("&", "&&") + " ")

    def pick() -> None:
        # The start need not wait for these.
        from lifeapp.ui.features.rules.picker import RulePicker
        from lifeapp.ui.features.rules.typed import TypedRules

        canvas, change = context.tab.canvas, changes.current
        canvas.setFocus()
        offer.withdraw()
        typed = TypedRules(context.tab.tasks, context.frame.rule, context.frame.details.path)
        picker = RulePicker(context.window, context.frame.rule, typed)
        picker.table_wanted.connect(load_table)
        change.begin()
        picker.chosen.connect(change.apply)
        picker.finished.connect(partial(offer.make, context.frame.rule))
        picker.example_wanted.connect(partial(open_entry, context))
        # Not by the button's edge or the canvas's, which move with the rule.
        right = context.window.geometry().center().x() + _PAST_THE_MIDDLE
        picker.pop_up(QPoint(right, button.mapToGlobal(QPoint(0, button.height() + _DROP)).y()))
        picker.clicked_away.connect(second_clicks.current.expect)
        ViewShifter(canvas, picker)

    def load_table() -> None:
        tab = context.tab

        def read(path: Path) -> None:
            apply = partial(apply_table, context, tab)
            tab.tasks.start(f"Reading {path.name}", lambda _: read_rule_file(path), apply)

        ask_for_table(context, read)

    def back_to_life() -> None:
        changes.current.begin()
        changes.current.apply(LIFE)

    context.tabs.follow(lambda tab: tab.session.frame_changed, show_rule)
    context.theme.keep_icon(button, "ph.caret-down", "muted")
    # This puts the arrow after the text.
    button.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
    context.actions.keep_tooltip(button, "Change the Rule", "rule")
    button.clicked.connect(pick)
    context.actions.bind(to_life, "life")
    context.actions.keep_tooltip(to_life, "Back to Life, on an unbounded square grid", "life")
    context.window.add_toolbar_widget(both)
    return [
        Action("rule", "Rule…", pick, "Run", 80, ("R",)),
        Action("load-table", "Load a Rule Table…", load_table, "Run", 80),
        Action(
            "life",
            "Back to Life",
            back_to_life,
            "Run",
            80,
            enabled=lambda: context.frame.rule != LIFE,
        ),
    ]


def _caption(rule: Rule, metrics: QFontMetrics) -> str:
    """The fullest that fits."""
    name, spelling = name_of(rule.unbounded), str(rule)
    texts = [f"{name}  ·  {spelling}" if name and not spelling.startswith(name) else spelling]
    if name:
        texts += [f"{name}, bounded", name] if rule.edges else [name]
    text = next((t for t in texts if metrics.horizontalAdvance(t) <= _WIDEST_TEXT), texts[-1])
    return metrics.elidedText(text, Qt.TextElideMode.ElideRight, _WIDEST_TEXT)


class _ExampleOffer:
    """Entering a name closes the picker, so a notice carries on its offer of an example."""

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
