"""A Larger than Life rule as its range, its neighbourhood and the limits of its counts."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from lifeapp.core.cells import MAX_STATES
from lifeapp.core.rule import Rule
from lifeapp.rules import parse_rule
from lifeapp.rules.bounded import bounded
from lifeapp.rules.larger_than_life import as_written
from lifeapp.rules.larger_than_life.shapes import KINDS, MAX_RANGE, Shape
from lifeapp.ui.features.rules.editor import Choice, Number, RuleEditor
from lifeapp.ui.style.layouts import STRETCH, row

#: Gaussian weights add up to the most.
_COUNTS = range(10**7)


class RangeEditor(RuleEditor):
    """Rules with lists of weights, or with several runs of counts, can only be typed."""

    def __init__(self) -> None:
        super().__init__()
        self._range = Number("Range", range(1, MAX_RANGE + 1), self.announce)
        self._states = Number("States", range(2, MAX_STATES + 1), self.announce)
        self._shape = Choice("Neighbourhood", self.announce)
        self._limits = [
            (
                Number(f"{verb} from", _COUNTS, self.announce),
                Number("Up to", _COUNTS, self.announce),
            )
            for verb in ("Born", "Survives")
        ]
        self._middle = QCheckBox("A cell counts itself")
        self._middle.clicked.connect(lambda: self.announce())
        self.add_row(self._range, self._shape)
        for side, limits in zip(("Born", "Survives"), self._limits, strict=True):
            limits[1].box.setAccessibleName(f"{side} up to")
            self.add_row(*limits)
        self._middle.setFixedHeight(self._states.box.height())
        last = row(self._states, self._middle, STRETCH, spacing=8)
        last.setAlignment(self._middle, Qt.AlignmentFlag.AlignBottom)
        self.column.addLayout(last)

    def show_rule(self, rule: Rule) -> None:
        shown = as_written(rule)
        if not shown or shown.shape.digits or not len(shown.birth) == len(shown.survival) == 1:
            self.hide()
            return
        self._shown, self._edges = shown, rule.edges
        self._letters = [k for k, kind in KINDS.items() if kind.formula and kind.grid is rule.grid]
        names = [KINDS[letter].name for letter in self._letters]
        self._shape.offer(names, self._letters.index(shown.shape.letter))
        self._range.show_value(shown.distance)
        self._states.show_value(shown.states)
        for (least, most), (span,) in zip(self._limits, (shown.birth, shown.survival), strict=True):
            least.show_value(span[0])
            most.show_value(span[-1])
        self._middle.setVisible(shown.middle is not None)
        self._middle.setChecked(bool(shown.middle))
        self.show()

    def rule(self) -> Rule:
        birth, survival = (
            (range(least.box.value(), max(least.box.value(), most.box.value()) + 1),)
            for least, most in self._limits
        )
        shape = Shape(self._letters[self._shape.box.currentIndex()], self._range.box.value())
        middle = None if self._shown.middle is None else int(self._middle.isChecked())
        states = self._states.box.value()
        edited = replace(
            self._shown, shape=shape, birth=birth, survival=survival, states=states, middle=middle
        )
        # The parser holds the checks.
        return bounded(parse_rule(str(edited)), self._edges)
