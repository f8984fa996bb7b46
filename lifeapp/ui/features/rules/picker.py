"""A pop-up in which a world is chosen, and a rule typed, ticked or picked by name."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QFrame,
    QLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from lifeapp.core.errors import LifeError, RuleError
from lifeapp.core.rule import Rule
from lifeapp.library import start_for
from lifeapp.rules import NAMED_RULES, NamedRule, describe, parse_rule
from lifeapp.rules.bounded import bounded
from lifeapp.rules.captions import rule_caption
from lifeapp.rules.worlds import WORLDS, World, world_of
from lifeapp.ui.common.glossary import explain_terms
from lifeapp.ui.features.rules.counts import CountsEditor, widest_row
from lifeapp.ui.features.rules.edges import EdgesEditor
from lifeapp.ui.features.rules.names import NamedRules
from lifeapp.ui.features.rules.wolfram import WolframEditor
from lifeapp.ui.style.layouts import STRETCH, column, row
from lifeapp.ui.style.widgets import button, label, plain_tooltip, set_role

_EDITORS = [CountsEditor, WolframEditor, EdgesEditor]


class RulePicker(QFrame):
    chosen = Signal(object)
    #: With the rule, when choosing it also closes the picker.
    finished = Signal(object)
    #: With the library entry that shows the rule's character.
    example_wanted = Signal(object)

    def __init__(self, parent: QWidget, rule: Rule) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setObjectName("popup")
        self.setAccessibleName("Rule picker")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        # Or the click on the rule's button that closes this would open it again.
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        #: The rule in the controls, and whether the text stands for it.
        self._rule, self._understood = rule, True
        #: So that a look at another world and back changes nothing.
        self._last_in = {rule.grid: rule}
        self._worlds = QButtonGroup(self)
        self._field = QLineEdit(str(rule), placeholderText="B36/S23, 23/36 or HighLife")
        self._field.setAccessibleName("Rule name or notation")
        explain_terms(self._field)
        self._field.textEdited.connect(self._preview_typed)
        self._message = explain_terms(label(wrap=True))
        self._message.setObjectName("rule-message")
        self._message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._message.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 2)
        self._example = QPushButton("Open an Example")
        self._example.setAccessibleName("Open an example")
        self._example.clicked.connect(self._open_example)
        self._editors = [editor() for editor in _EDITORS]
        for editor in self._editors:
            editor.edited.connect(self._apply)
        self._names = names = NamedRules()
        names.itemClicked.connect(lambda item: self._finish(self._here(names.named(item).rule)))
        names.itemEntered.connect(lambda item: self._introduce(names.named(item)))
        self._lay_out()
        self._preview(rule)

    def pop_up(self, top_right: QPoint, least_x: int) -> None:
        self.adjustSize()
        screen = self.screen().availableGeometry()
        left = min(max(top_right.x() - self.width(), least_x), screen.right() - self.width())
        self.move(max(screen.left(), left), top_right.y())
        self.show()
        self._field.setFocus()
        self._field.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self._understood:
                self._finish(self._rule)
            else:
                self._say(self._message.text(), failed=True)
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            place = self._names.currentRow() + (1 if event.key() == Qt.Key.Key_Down else -1)
            named = self._names.listed[max(0, min(place, self._names.count() - 1))]
            rule = self._here(named.rule)
            self._field.setText(str(rule) if rule.edges else named.name)
            self._field.selectAll()
            self._preview(rule)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """It grows downwards with its editors, so that nothing jumps, while there is room."""
        screen = self.screen().availableGeometry()
        self.move(self.x(), max(screen.top(), min(self.y(), screen.bottom() - self.height())))

    def leaveEvent(self, event: object) -> None:
        if self._understood:
            self._describe()

    def _lay_out(self) -> None:
        for index, world in enumerate(WORLDS):
            tab = button(world.title, "tab", world.description, checkable=True)
            tab.clicked.connect(partial(self._enter, world))
            self._worlds.addButton(tab, index)
        tabs = row(*((tab, 1) for tab in self._worlds.buttons()), spacing=4)
        controls = column(self._field, *self._editors, STRETCH, spacing=10)
        controls.addStrut(widest_row(self))
        body = row((controls, 1), self._names, spacing=12)
        bottom = row((self._message, 1), self._example, spacing=12)
        whole = column(tabs, (body, 1), bottom, on=self, margins=(14, 12, 14, 12), spacing=10)
        whole.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)

    def _preview_typed(self) -> None:
        """Half-typed text is no mistake yet, and the start of a name stands for the name."""
        text = self._field.text().strip()
        try:
            self._preview(parse_rule(text))
        except LifeError as error:
            begun = [n for n in NAMED_RULES if text and n.name.lower().startswith(text.lower())]
            if begun and text.replace(" ", "").isalpha() and len(text) > 1:
                self._preview(begun[0].rule)
            else:
                self._understood = False
                self._names.setCurrentRow(-1)
                self._say(str(error))

    def _preview(self, rule: Rule) -> None:
        self._rule, self._understood = rule, True
        self._worlds.button(WORLDS.index(world_of(rule))).setChecked(True)
        self._names.show_rule(rule)
        for editor in self._editors:
            editor.show_rule(rule)
        example = start_for(rule)
        self._example.setVisible(example is not None)
        self._example.setToolTip(plain_tooltip(example.name if example else ""))
        self._describe()

    def _introduce(self, named: NamedRule) -> None:
        self._say(f"{named.rule}  ·  {named.description}")

    def _open_example(self) -> None:
        self.close()
        self.example_wanted.emit(start_for(self._rule))

    def _describe(self) -> None:
        rule = self._rule
        self._say(describe(rule) or rule_caption(rule) or world_of(rule).description)

    def _enter(self, world: World, *_: object) -> None:
        """The bounds go along to a world of as many dimensions, if it can have them."""
        before, rule = self._rule, self._last_in.get(world.grid, world.default)
        if not rule.edges and world.grid.dimensions == before.grid.dimensions:
            rule = self._here(rule)
        self._apply(lambda: rule)
        if before.edges and not rule.edges:
            self._say("The bounds did not carry over to this world. Choose new ones under Grid.")

    def _here(self, rule: Rule) -> Rule:
        """On the present grid, if it can run there."""
        try:
            return bounded(rule, self._rule.edges)
        except RuleError:
            return rule

    def _apply(self, build: Callable[[], Rule]) -> None:
        try:
            rule = build()
        except LifeError as error:
            self._understood = False
            self._say(str(error), failed=True)
            return
        self._last_in[rule.grid] = rule
        self._field.setText(str(rule))
        self._preview(rule)
        self.chosen.emit(rule)

    def _finish(self, rule: Rule) -> None:
        self.chosen.emit(rule)
        self.close()
        self.finished.emit(rule)

    def _say(self, text: str, failed: bool = False) -> None:
        self._message.setText(text)
        set_role(self._message, "error" if failed else "muted")
        set_role(self._field, "error" if failed else "")
