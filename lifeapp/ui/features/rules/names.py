"""The list of one world's named rules."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from lifeapp.core.rule import Rule
from lifeapp.rules import NamedRule
from lifeapp.rules.worlds import world_of

_LINES_HIGH = 18


class NamedRules(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.listed: list[NamedRule] = []
        self.setAccessibleName("Named rules")
        self.setProperty("role", "flat")
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("Life without Death") + 30)

    def sizeHint(self) -> QSize:
        return QSize(self.width(), _LINES_HIGH * self.fontMetrics().height())

    def show_rule(self, rule: Rule) -> None:
        if (listed := world_of(rule).named_rules) != self.listed:
            self.listed = listed
            self.clear()
            self.addItems([named.name for named in listed])
        rules = [named.rule for named in listed]
        self.setCurrentRow(rules.index(rule.unbounded) if rule.unbounded in rules else -1)

    def named(self, item: QListWidgetItem) -> NamedRule:
        return self.listed[self.row(item)]
