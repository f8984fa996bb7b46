"""Birth and survival as rows of boxes or a grid of letters, with the neighbourhood and states."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QToolButton, QWidget

from lifeapp.core.cells import MAX_STATES
from lifeapp.core.neighbourhood import Neighbourhood
from lifeapp.core.rule import Rule
from lifeapp.core.words import counted
from lifeapp.rules.letters import LetterChoices, letters_of
from lifeapp.rules.worlds import WORLDS, RuleChoices, choices_of, world_of
from lifeapp.ui.features.rules.editor import Choice, Field, Number, RuleEditor
from lifeapp.ui.features.rules.letters import LetterGrid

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
        self._by_letter = QCheckBox("Tell arrangements apart")
        self._by_letter.setAccessibleName(self._by_letter.text())
        self._by_letter.setToolTip("For non-totalistic rules, such as B2-a/S12")
        self._by_letter.clicked.connect(lambda: self.show_rule(self._rule))
        #: Made when first shown.
        self._grids: dict[Neighbourhood, LetterGrid] = {}
        self._grid: LetterGrid | None = None
        self.add_row(self._neighbourhood, self._states)
        for part in self._by_letter, self._birth, self._survival:
            self.column.addWidget(part)

    def show_rule(self, rule: Rule) -> None:
        self._rule, self._world = rule, world_of(rule)
        counts, letters = choices_of(rule), letters_of(rule)
        offered, shown = self._world.neighbourhoods, counts or letters
        self.setVisible(shown is not None and shown.neighbourhood in offered)
        if not shown or shown.neighbourhood not in offered:
            return
        names = [f"{each.size}  ·  {each.name}" for each in offered]
        self._neighbourhood.offer(names, offered.index(shown.neighbourhood))
        self._states.setVisible(self._world.max_states > 2)
        self._states.show_value(shown.states)
        if counts:
            possible = range(counts.neighbourhood.size + 1)
            self._birth.show_counts(counts.birth, possible, self._world.least_birth)
            self._survival.show_counts(counts.survival, possible, 0)
        else:
            self._by_letter.setChecked(True)
        self._by_letter.setVisible(letters is not None)
        # Without its letters, the rule would be another.
        self._by_letter.setEnabled(counts is not None)
        self._neighbourhood.setEnabled(counts is not None)
        self._show_grid(letters if self._by_letter.isChecked() else None)

    def rule(self) -> Rule:
        around = self._world.neighbourhoods[self._neighbourhood.box.currentIndex()]
        rest = around, self._states.box.value(), self._rule.edges
        if self._grid and around == self._rule.neighbourhood:
            return LetterChoices(self._grid.ticked[0], self._grid.ticked[1], *rest).rule()
        birth, survival = self._birth.ticked(around.size), self._survival.ticked(around.size)
        return RuleChoices(birth, survival, *rest).rule()

    def _show_grid(self, letters: LetterChoices | None) -> None:
        if letters and letters.neighbourhood not in self._grids:
            self._grids[letters.neighbourhood] = LetterGrid(letters.neighbourhood, self.announce)
            self.column.addWidget(self._grids[letters.neighbourhood])
        self._grid = self._grids[letters.neighbourhood] if letters else None
        for boxes in self._birth, self._survival:
            boxes.setVisible(not letters)
        for grid in self._grids.values():
            grid.setVisible(grid is self._grid)
        if self._grid and letters:
            self._grid.show_ticked(letters.birth, letters.survival)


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
            box.setToolTip(f"{name} {counted(count, 'live neighbour')}")
            box.clicked.connect(lambda: edited())
            grid.addWidget(box, *divmod(count, _BOXES_IN_A_ROW))

    def show_counts(self, ticked: frozenset[int], possible: range, least: int) -> None:
        for count, box in enumerate(self._boxes):
            box.setVisible(count in possible)
            box.setEnabled(count >= least)
            box.setChecked(count in ticked)

    def ticked(self, most: int) -> frozenset[int]:
        return frozenset(count for count in range(most + 1) if self._boxes[count].isChecked())
