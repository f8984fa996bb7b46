"""Birth and survival as rows of boxes, with the neighbourhood and the number of states."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from lifeapp.core.cells import MAX_STATES
from lifeapp.core.rule import Rule
from lifeapp.rules.worlds import WORLDS, RuleChoices, choices_of, world_of
from lifeapp.ui.features.rules.editor import Choice, Field, Number, RuleEditor

_MOST_NEIGHBOURS = max(each.size for world in WORLDS for each in world.neighbourhoods)
_BOXES_IN_A_ROW, _GAP = 9, 3


def widest_row(widget: QWidget) -> int:
    return _BOXES_IN_A_ROW * (_box_width(widget) + _GAP)


def _box_width(widget: QWidget) -> int:
    return widget.fontMetrics().horizontalAdvance("00") + 13


class CountsEditor(RuleEditor):
    def __init__(self) -> None:
        super().__init__()
        self._neighbourhood = Choice("Neighbours", self.announce)
        self._states = Number("States", range(2, MAX_STATES + 1), self.announce)
        self._states.setToolTip("With more than two, a dying cell fades through the others")
        self._birth = _Boxes("Born with", self.announce)
        self._survival = _Boxes("Survives with", self.announce)
        self.add_row(self._neighbourhood, self._states)
        self.add_row(self._birth)
        self.add_row(self._survival)

    def show_rule(self, rule: Rule) -> None:
        self._world, self._edges, recipe = world_of(rule), rule.edges, choices_of(rule)
        offered = self._world.neighbourhoods
        self.setVisible(recipe is not None and recipe.neighbourhood in offered)
        if recipe and recipe.neighbourhood in offered:
            names = [f"{each.size}  ·  {each.name}" for each in offered]
            self._neighbourhood.offer(names, offered.index(recipe.neighbourhood))
            self._states.setVisible(self._world.max_states > 2)
            self._states.show_value(recipe.states)
            counts = range(recipe.neighbourhood.size + 1)
            self._birth.show_counts(recipe.birth, counts, self._world.least_birth)
            self._survival.show_counts(recipe.survival, counts, 0)

    def rule(self) -> Rule:
        around = self._world.neighbourhoods[self._neighbourhood.box.currentIndex()]
        birth, survival = self._birth.ticked(around.size), self._survival.ticked(around.size)
        return RuleChoices(birth, survival, around, self._states.box.value(), self._edges).rule()


class _Boxes(Field):
    def __init__(self, name: str, edited: Callable[[], None]) -> None:
        boxes = QWidget()
        super().__init__(name, boxes)
        grid = QGridLayout(boxes)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(_GAP)
        grid.setAlignment(Qt.AlignmentFlag.AlignLeft)
        self._boxes = [QToolButton() for _ in range(_MOST_NEIGHBOURS + 1)]
        for count, box in enumerate(self._boxes):
            box.setText(str(count))
            box.setCheckable(True)
            box.setProperty("role", "count")
            box.setFixedWidth(_box_width(self))
            box.setAccessibleName(f"{name} {count}")
            box.setToolTip(f"{name} {count} live neighbour{'s' * (count != 1)}")
            box.clicked.connect(lambda: edited())
            grid.addWidget(box, *divmod(count, _BOXES_IN_A_ROW))

    def show_counts(self, ticked: frozenset[int], possible: range, least: int) -> None:
        for count, box in enumerate(self._boxes):
            box.setVisible(count in possible)
            box.setEnabled(count >= least)
            box.setChecked(count in ticked)

    def ticked(self, most: int) -> frozenset[int]:
        return frozenset(count for count in range(most + 1) if self._boxes[count].isChecked())
