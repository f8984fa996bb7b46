"""The list of one world's named rules. A long one has a heading for each family."""

from PySide6.QtCore import QSize, Qt, Signal, SignalInstance
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from lifeapp.core.rule import Rule
from lifeapp.rules import NamedRule
from lifeapp.rules.larger_than_life import as_written
from lifeapp.rules.marked import Marked, base_of
from lifeapp.rules.tabulated import Tabulated
from lifeapp.rules.worlds import World, choices_of, world_of
from lifeapp.ui.style.rows import smaller

_LINES_HIGH = 18
_MOST_WITHOUT_HEADINGS = 10
_FAMILIES = ("Life-like", "Non-totalistic", "Generations", "Larger than Life", "Many states")


class NamedRules(QListWidget):
    #: Each with a NamedRule.
    picked, pointed_at = Signal(object), Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._world: World | None = None
        #: By row. Those left out are headings.
        self._named: dict[int, NamedRule] = {}
        self.setAccessibleName("Named rules")
        self.setProperty("role", "flat")
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("Life without Death") + 30)
        self.itemClicked.connect(lambda item: self._announce(self.picked, item))
        self.itemEntered.connect(lambda item: self._announce(self.pointed_at, item))

    def sizeHint(self) -> QSize:
        return QSize(self.width(), _LINES_HIGH * self.fontMetrics().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The picker changes height with the rule, which could hide the rule's own row."""
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def show_rule(self, rule: Rule) -> None:
        """Both Life and LifeHistory stand for LifeHistory, so the row that was picked stays."""
        if (world := world_of(rule)) is not self._world:
            self._fill(world)
        rows = [
            row
            for wanted in (rule.unbounded, base_of(rule))
            for row, named in self._named.items()
            if named.rule == wanted
        ]
        if self.currentRow() not in rows:
            self.setCurrentRow(rows[0] if rows else -1)

    def step(self, *, down: bool) -> NamedRule:
        """Go to the next rule in that direction, if there is one."""
        here, rows = self.currentRow(), list(self._named)
        if down:
            row = next((each for each in rows if each > here), rows[-1])
        else:
            row = next((each for each in reversed(rows) if each < here), rows[0])
        self.scrollToItem(self.item(max(row - 1, 0)))  # It may be the rule's heading.
        self.setCurrentRow(row)
        return self._named[row]

    def _announce(self, signal: SignalInstance, item: QListWidgetItem) -> None:
        if named := self._named.get(self.row(item)):
            signal.emit(named)

    def _fill(self, world: World) -> None:
        self._world, self._named, listed = world, {}, world.named_rules
        self.clear()
        families: dict[str, list[NamedRule]] = {name: [] for name in _FAMILIES}
        for named in listed:
            families[_family(named.rule)].append(named)
        for heading, members in families.items():
            if members and len(listed) > _MOST_WITHOUT_HEADINGS:
                self._add_heading(heading)
            for named in members:
                self._named[self.count()] = named
                self.addItem(named.name)

    def _add_heading(self, text: str) -> None:
        font, item = smaller(self.font()), QListWidgetItem(text, self)
        font.setBold(True)
        item.setFont(font)
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        if self.count() > 1:
            item.setSizeHint(QSize(0, 2 * self.fontMetrics().height() + 4))
            item.setTextAlignment(Qt.AlignmentFlag.AlignBottom)


def _family(rule: Rule) -> str:
    life_like, non_totalistic, generations, larger, many_states = _FAMILIES
    if isinstance(rule, Marked | Tabulated):
        return many_states
    if as_written(rule):
        return larger
    if rule.states > 2:
        return generations
    return life_like if choices_of(rule) else non_totalistic
