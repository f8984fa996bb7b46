"""A pop-up in which a world is chosen, and a rule typed, ticked or picked by name."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QFrame,
    QLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from lifeapp.core.errors import LifeError
from lifeapp.core.rule import Rule
from lifeapp.document.rule_swap import in_place_of, with_marks_of
from lifeapp.library import start_for
from lifeapp.rules import LIFE, NAMED_RULES, NamedRule, describe
from lifeapp.rules.captions import rule_caption
from lifeapp.rules.families import describe_family
from lifeapp.rules.worlds import WORLDS, World, world_of
from lifeapp.ui.common.glossary import explain_terms
from lifeapp.ui.features.rules.counts import CountsEditor, widest_row
from lifeapp.ui.features.rules.edges import EdgesEditor
from lifeapp.ui.features.rules.marks import MarksEditor, without_marks
from lifeapp.ui.features.rules.names import NamedRules
from lifeapp.ui.features.rules.ranges import RangeEditor
from lifeapp.ui.features.rules.scroller import FittedScroller
from lifeapp.ui.features.rules.typed import TypedRules
from lifeapp.ui.features.rules.wolfram import WolframEditor
from lifeapp.ui.style.layouts import column, row
from lifeapp.ui.style.widgets import button, label, plain_tooltip, set_role

#: These are shown the rule without its marks.
_EDITORS = [CountsEditor, RangeEditor, WolframEditor, EdgesEditor]
#: Letters of a message that are sure to fit.
_LONGEST_SHOWN = 120


class RulePicker(QFrame):
    chosen = Signal(object)
    #: With the rule, when choosing it also closes the picker.
    finished = Signal(object)
    #: With the library entry that shows the rule's character.
    example_wanted = Signal(object)
    table_wanted = Signal()
    #: With the press outside it that closes it.
    clicked_away = Signal(object)

    def __init__(self, parent: QWidget, rule: Rule, typed: TypedRules) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setObjectName("popup")
        self.setAccessibleName("Rule picker")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        # Or the click on the rule's button that closes this would open it again.
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        #: The rule in the controls, and whether the text stands for it.
        self._rule, self._understood = rule, True
        #: Whether Enter was pressed before the text had been parsed.
        self._is_entered = False
        self._typed, self._top = typed, 0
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
        self._life = button("Back to Life")
        self._life.clicked.connect(self._back_to_life)
        self._editors = [editor() for editor in _EDITORS]
        for editor in self._editors:
            editor.edited.connect(self._apply_with_marks)
        self._marks = MarksEditor()
        self._marks.edited.connect(self._apply)
        self._table = button("Load a Table…", tip="Run the rule in a .rule file")
        self._table.clicked.connect(self._ask_for_table)
        self._names = NamedRules()
        self._names.picked.connect(self._choose_named)
        self._names.pointed_at.connect(self._describe_named)
        self._lay_out()
        self._preview(rule)

    def pop_up(self, top_right: QPoint) -> None:
        self._top = top_right.y()
        self.adjustSize()
        screen = self.screen().availableGeometry()
        left = min(top_right.x(), screen.right()) - self.width()
        self.move(max(screen.left(), left), top_right.y())
        self.show()
        self._field.setFocus()
        self._field.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self._typed.is_busy:
                self._is_entered = True
            elif self._understood:
                self._finish(self._rule)
            else:
                self._say(self._message.text(), failed=True)
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            named = self._names.step(down=event.key() == Qt.Key.Key_Down)
            rule = in_place_of(self._rule, named.rule)
            self._field.setText(named.name if rule == named.rule else str(rule))
            self._field.selectAll()
            self._preview(rule)
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._typed.cancel()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.rect().contains(event.position().toPoint()):
            self.clicked_away.emit(event)
        super().mousePressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """It grows downwards with its editors, so that nothing jumps, while there is room."""
        screen = self.screen().availableGeometry()
        left = max(screen.left(), min(self.x(), screen.right() - self.width()))
        self.move(left, max(screen.top(), min(self._top, screen.bottom() - self.height())))

    def leaveEvent(self, event: object) -> None:
        if self._understood:
            self._describe()

    def _lay_out(self) -> None:
        for index, world in enumerate(WORLDS):
            tab = button(world.title, "tab", world.description, checkable=True)
            tab.clicked.connect(partial(self._choose_world, world))
            self._worlds.addButton(tab, index)
        tabs = row(*((tab, 1) for tab in self._worlds.buttons()), spacing=4)
        controls = column(self._field, (FittedScroller(self._editors), 1), spacing=10)
        controls.addStrut(widest_row(self))
        body = row(
            (controls, 1),
            column(self._life, self._names, self._marks, self._table, spacing=8),
            spacing=12,
        )
        bottom = row((self._message, 1), self._example, spacing=12)
        whole = column(tabs, (body, 1), bottom, on=self, margins=(14, 12, 14, 12), spacing=10)
        whole.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)

    def _preview_typed(self) -> None:
        """Half-typed text is no mistake yet, and the start of a name stands for the name."""
        text, self._is_entered = self._field.text().strip(), False

        def show(rule: Rule) -> None:
            self._preview(rule)
            if self._is_entered:
                self._finish(rule)

        def refuse(reason: str) -> None:
            begun = [n for n in NAMED_RULES if text and n.name.lower().startswith(text.lower())]
            if begun and text.replace(" ", "").isalpha() and len(text) > 1:
                show(begun[0].rule)
            else:
                self._understood = False
                self._names.setCurrentRow(-1)
                self._say(reason, failed=self._is_entered)

        self._say("Reading the rule…")
        self._typed.parse(text, show, refuse)

    def _preview(self, rule: Rule) -> None:
        self._typed.cancel()
        self._rule, self._understood = rule, True
        self._worlds.button(WORLDS.index(world_of(rule))).setChecked(True)
        self._names.show_rule(rule)
        for editor in self._editors:
            editor.show_rule(without_marks(rule))
        self._marks.show_rule(rule)
        self._life.setEnabled(rule != LIFE)
        example = start_for(rule)
        self._example.setVisible(example is not None)
        self._example.setToolTip(plain_tooltip(example.name if example else ""))
        self._describe()

    def _choose_named(self, named: NamedRule) -> None:
        self._apply(partial(in_place_of, self._rule, named.rule))

    def _back_to_life(self) -> None:
        self._field.setFocus()  # The button is about to be disabled.
        self._apply(lambda: LIFE)

    def _describe_named(self, named: NamedRule) -> None:
        self._say(f"{named.rule}  ·  {named.description}")

    def _ask_for_table(self) -> None:
        self.close()
        self.table_wanted.emit()

    def _open_example(self) -> None:
        self.close()
        self.example_wanted.emit(start_for(self._rule))

    def _describe(self) -> None:
        rule = self._rule
        self._say(
            describe(rule)
            or describe_family(rule)
            or rule_caption(rule)
            or world_of(rule).description
        )

    def _choose_world(self, world: World, *_: object) -> None:
        """The bounds go along to a world of as many dimensions, if it can have them."""
        before, rule = self._rule, self._last_in.get(world.grid, world.default)
        if not rule.edges and world.grid.dimensions == before.grid.dimensions:
            rule = in_place_of(before, rule)
        self._apply(lambda: rule)
        if before.edges and not rule.edges:
            self._say("The bounds did not carry over to this world. Choose new ones under Grid.")

    def _apply_with_marks(self, build: Callable[[], Rule]) -> None:
        self._apply(lambda: with_marks_of(self._rule, build()))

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
        self._message.setToolTip(plain_tooltip(text) if len(text) > _LONGEST_SHOWN else "")
        set_role(self._message, "error" if failed else "muted")
        set_role(self._field, "error" if failed else "")
