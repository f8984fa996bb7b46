"""A grid of the arrangements of neighbours, each with its picture and its letter."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QToolButton, QWidget

from lifeapp.core.grid import HEXAGONAL
from lifeapp.core.neighbourhood import Neighbourhood
from lifeapp.rules.isotropic import Arrangement
from lifeapp.rules.letters import examples
from lifeapp.ui.style.layouts import column, row
from lifeapp.ui.style.rows import smaller
from lifeapp.ui.style.widgets import button

_SIDES = ("Born with", "Survives with")
#: Pixels from one cell of a picture to the next.
_CELL = 5


class LetterGrid(QWidget):
    """It shows birth or survival, one at a time. A count's own button sets all its letters."""

    def __init__(self, neighbourhood: Neighbourhood, edited: Callable[[], None]) -> None:
        super().__init__()
        #: For birth and for survival.
        self.ticked: list[frozenset[Arrangement]] = [frozenset(), frozenset()]
        self._edited, self._sides = edited, QButtonGroup(self)
        self._buttons: dict[QToolButton, tuple[str, frozenset[Arrangement]]] = {}
        for index, side in enumerate(_SIDES):
            self._sides.addButton(button(side, "tab", checkable=True), index)
        self._sides.button(0).setChecked(True)
        self._sides.idClicked.connect(lambda _: self._show())
        grid = QGridLayout()
        grid.setSpacing(2)
        grid.setVerticalSpacing(4)
        grid.setAlignment(Qt.AlignmentFlag.AlignLeft)
        pictures, size, place = examples(neighbourhood), neighbourhood.size, 0
        for count, group in groupby(pictures, lambda arrangement: arrangement[0]):
            arrangements, whole = list(group), QToolButton()
            whole.setText(str(count))
            # The three lowest counts have few letters and share a row, as do the three highest.
            line = min(max(count, 2), size - 2)
            place = place + 2 if count in (1, 2, size - 1, size) else 0
            grid.addWidget(self._added(whole, str(count), arrangements), line, place)
            for each in arrangements if len(arrangements) > 1 else ():
                place += 1
                picture = _Picture(neighbourhood, pictures[each], each[1])
                grid.addWidget(self._added(picture, f"{count}{each[1]}", [each]), line, place)
        column(row(*self._sides.buttons(), spacing=4), grid, on=self, spacing=6)

    def show_ticked(self, birth: frozenset[Arrangement], survival: frozenset[Arrangement]) -> None:
        self.ticked = [birth, survival]
        self._show()

    def _added(self, box: QToolButton, name: str, arrangements: list[Arrangement]) -> QToolButton:
        self._buttons[box] = name, frozenset(arrangements)
        box.setCheckable(True)
        box.setProperty("role", "letter")
        box.setFixedSize(4 * _CELL + 2, 3 * _CELL + self.fontMetrics().height() + 5)
        box.clicked.connect(partial(self._toggle, frozenset(arrangements)))
        return box

    def _toggle(self, arrangements: frozenset[Arrangement], *_: object) -> None:
        side = self._sides.checkedId()
        before = self.ticked[side]
        self.ticked[side] = (
            before - arrangements if arrangements <= before else before | arrangements
        )
        self._show()
        self._edited()

    def _show(self) -> None:
        side = self._sides.checkedId()
        for box, (name, arrangements) in self._buttons.items():
            box.setChecked(arrangements <= self.ticked[side])
            box.setAccessibleName(f"{_SIDES[side]} {name}")
            box.setToolTip(box.accessibleName())


class _Picture(QToolButton):
    def __init__(self, neighbourhood: Neighbourhood, states: tuple[int, ...], letter: str) -> None:
        super().__init__()
        self._letter, self._is_hexagonal = letter, neighbourhood.grid is HEXAGONAL
        self._cells = [
            (QPointF(dx - dy / 2 * self._is_hexagonal, dy) * _CELL, state)
            for (dx, dy, _), state in zip(neighbourhood.offsets, states, strict=True)
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        role = QPalette.ColorRole
        ink = QPalette().color(role.HighlightedText if self.isChecked() else role.Text)
        faint = QColor(ink)
        faint.setAlphaF(0.2)
        corner = QPointF(self.width() // 2 - _CELL // 2, 4 + _CELL)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, self._is_hexagonal)
            painter.setPen(Qt.PenStyle.NoPen)
            draw = painter.drawEllipse if self._is_hexagonal else painter.drawRect
            for place, state in self._cells:
                painter.setBrush(ink if state else faint)
                draw(QRectF(0, 0, _CELL - 1, _CELL - 1).translated(corner + place))
            painter.setPen(ink)
            painter.setFont(smaller(self.font()))
            below = Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignHCenter
            painter.drawText(self.rect().adjusted(0, 0, 0, -2), below, self._letter)
