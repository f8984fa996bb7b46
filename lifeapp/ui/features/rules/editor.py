"""What the picker's editors have in common."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QGridLayout,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QWidget,
)

from lifeapp.core.rule import Rule
from lifeapp.ui.common.glossary import explain_terms
from lifeapp.ui.style.layouts import column, row
from lifeapp.ui.style.widgets import label

_OPTIONS_IN_A_ROW = 3


class RuleEditor(QWidget):
    """Controls for one aspect of a rule. It hides itself for a rule that lacks that aspect."""

    #: With `rule`, to be called by the receiver, as it may raise a RuleError.
    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.column = column(on=self, spacing=10)

    def show_rule(self, rule: Rule) -> None:
        raise NotImplementedError

    def rule(self) -> Rule:
        """The rule last shown, as the controls now have it."""
        raise NotImplementedError

    def announce(self) -> None:
        self.edited.emit(self.rule)

    def add_row(self, *fields: QWidget) -> None:
        line = row(*fields, spacing=8)
        line.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.column.addLayout(line)


class Field(QWidget):
    """A control under its name."""

    def __init__(self, name: str, control: QWidget) -> None:
        super().__init__()
        self._name, self._control = explain_terms(label(role="muted")), control
        column(self._name, control, on=self, spacing=4)
        self.rename(name)

    def rename(self, name: str) -> None:
        self._name.setText(name)
        self._control.setAccessibleName(name)


class Number(Field):
    def __init__(self, name: str, values: range, edited: Callable[[], None]) -> None:
        self.box = QSpinBox(minimum=values[0], maximum=values[-1])
        self.box.setKeyboardTracking(False)
        line = self.box.fontMetrics().height()
        self.box.setFixedSize(7 * line, 2 * line)
        self.box.valueChanged.connect(lambda _: edited())
        super().__init__(name, self.box)

    def show_value(self, value: int) -> None:
        self.box.blockSignals(True)
        self.box.setValue(value)
        self.box.blockSignals(False)


class Choice(Field):
    def __init__(self, name: str, edited: Callable[[], None]) -> None:
        self.box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.box.setFixedHeight(2 * self.box.fontMetrics().height())
        explain_terms(self.box)
        self.box.activated.connect(lambda _: edited())
        super().__init__(name, self.box)

    def offer(self, texts: list[str], chosen: int) -> None:
        self.box.clear()
        self.box.addItems(texts)
        self.box.setCurrentIndex(chosen)


class Options(Field):
    """A choice that takes one click, as all its options are in sight."""

    def __init__(self, name: str, texts: list[str], edited: Callable[[], None]) -> None:
        buttons = QWidget()
        super().__init__(name, buttons)
        self.group = QButtonGroup(self)
        self.group.idClicked.connect(lambda _: edited())
        grid = QGridLayout(buttons)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        for index, text in enumerate(texts):
            button = explain_terms(QToolButton())
            button.setText(text)
            button.setAccessibleName(text)
            button.setCheckable(True)
            button.setProperty("role", "count")
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            self.group.addButton(button, index)
            grid.addWidget(button, *divmod(index, _OPTIONS_IN_A_ROW))

    def offer(self, possible: list[bool], chosen: int) -> None:
        for button, enabled in zip(self.group.buttons(), possible, strict=True):
            button.setEnabled(enabled)
        self.group.button(chosen).setChecked(True)
