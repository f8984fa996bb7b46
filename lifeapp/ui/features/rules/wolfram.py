"""An elementary rule as its number, and as eight pictures of three cells over their outcome."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QToolButton, QWidget

from lifeapp.core.rule import Rule
from lifeapp.rules.bounded import bounded
from lifeapp.rules.wolfram import Wolfram
from lifeapp.ui.features.rules.editor import Field, Number, RuleEditor
from lifeapp.ui.style.layouts import row

_CELL = 8


class WolframEditor(RuleEditor):
    def __init__(self) -> None:
        super().__init__()
        self._number = Number("Wolfram number", range(256), self.announce)
        self._cases = [_Case(above) for above in range(8)]
        pictures = QWidget()
        row(*reversed(self._cases), on=pictures, spacing=2)
        for case in self._cases:
            case.clicked.connect(self._add_up)
        self.add_row(self._number)
        self.add_row(Field("Click to change what three cells give", pictures))

    def show_rule(self, rule: Rule) -> None:
        self._edges, plain = rule.edges, rule.unbounded
        self.setVisible(isinstance(plain, Wolfram))
        if isinstance(plain, Wolfram):
            self._number.show_value(plain.number)
            for case in self._cases:
                case.setChecked(bool(plain.number >> case.above & 1))

    def rule(self) -> Rule:
        return bounded(Wolfram(self._number.box.value()), self._edges)

    def _add_up(self) -> None:
        self._number.box.setValue(sum(case.isChecked() << case.above for case in self._cases))


class _Case(QToolButton):
    def __init__(self, above: int) -> None:
        super().__init__()
        self.above = above
        self.setCheckable(True)
        self.setFixedSize(4 * _CELL + 1, 4 * _CELL)
        self.setAccessibleName(f"Live below {above:03b}")

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        role, colour = QPalette.ColorRole, QPalette().color
        cells = [(x, 0, self.above >> 2 - x & 1, role.Text) for x in range(3)]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate((self.width() - 3 * _CELL) / 2, (self.height() - 2 * _CELL) / 2)
            for x, y, live, ink in [*cells, (1, 1, self.isChecked(), role.Accent)]:
                painter.setPen(colour(ink if live else role.PlaceholderText))
                painter.setBrush(colour(ink) if live else Qt.BrushStyle.NoBrush)
                square = QRectF(x * _CELL, y * _CELL, _CELL, _CELL)
                painter.drawRoundedRect(square.adjusted(1, 1, -1, -1), 1.5, 1.5)
