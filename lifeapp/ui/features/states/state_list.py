"""Every state of a rule as a small picture, with its number and, where there is room, its name."""

import numpy as np
from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from lifeapp.render.icons import state_pictures
from lifeapp.rules.state_kinds import state_name, state_title
from lifeapp.ui.context import Context
from lifeapp.ui.style.rows import paint_backing, set_up_list, write_line
from lifeapp.ui.style.widgets import Index, key_tooltip

#: More states than fit in so many lines are scrolled to.
_MOST_LINES = 2
_PADDING = 5
_LONGEST_NAME = 24


class StateList(QListWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._chips = context, _ChipDelegate(self, context)
        self._shown: tuple[object, ...] = ()
        self._names: list[str] = []
        set_up_list(self, "State to draw", self._chips, 12)
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setMouseTracking(True)
        self.currentRowChanged.connect(self._choose)

    def follow(self) -> None:
        context = self._context
        if self._shown != (shown := (context.frame.rule.unbounded, context.theme.palette)):
            self._shown = shown
            self.refill()
        if self.currentRow() != (pen := context.tab.canvas.pen_state):
            self.setCurrentRow(pen)

    def refill(self) -> None:
        context, rule = self._context, self._context.frame.rule
        self._names = [_shortened(state_name(rule, state)) for state in range(rule.states)]
        side = round(self._chips.side * self.devicePixelRatioF())
        pictures = state_pictures(rule, context.theme.palette, side)
        self._chips.pictures = [_image(picture) for picture in pictures]
        self.blockSignals(True)
        self.clear()
        for state in range(rule.states):
            item = QListWidgetItem(title := state_title(rule, state), self)
            item.setToolTip(key_tooltip(title, context.actions.key_of(f"state-{state}")))
        self.setCurrentRow(context.tab.canvas.pen_state)
        self.blockSignals(False)
        self._arrange()

    def minimumSizeHint(self) -> QSize:
        return QSize(4 * self._chips.side, self._chips.height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self._names:
            self.refill()

    def _choose(self, state: int) -> None:
        canvas = self._context.tab.canvas
        canvas.set_pen_state(state)
        if self._chips.least_width and self._names[state]:  # The chips have only numbers.
            canvas.flash(state_title(self._context.frame.rule, state))
        self._context.actions.refresh()

    def _arrange(self) -> None:
        """Names are left to the tooltips if they would not all be in sight."""
        chips, numbers = self._chips, [str(state) for state in range(len(self._names))]
        chips.texts = [f"{n}  {name}".strip() for n, name in zip(numbers, self._names, strict=True)]
        chips.least_width = 0
        if self._lines() > _MOST_LINES:
            chips.texts = numbers
            chips.least_width = chips.width(numbers[-1])
        self.setFixedHeight(min(self._lines(), _MOST_LINES) * chips.height + 1)
        self.scheduleDelayedItemsLayout()

    def _lines(self) -> int:
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2
        lines, used = 1, 0
        for width in map(self._chips.width, self._chips.texts):
            lines, used = (lines + 1, width) if used + width > room else (lines, used + width)
        return lines


class _ChipDelegate(QStyledItemDelegate):
    def __init__(self, view: QListWidget, context: Context) -> None:
        super().__init__(view)
        self._view, self._theme = view, context.theme
        self.texts: list[str] = []
        self.pictures: list[QImage] = []
        #: Makes columns of the chips that have only numbers.
        self.least_width = 0

    @property
    def side(self) -> int:
        return self._view.fontMetrics().height() + 3

    @property
    def height(self) -> int:
        return self.side + 2 * _PADDING

    def width(self, text: str) -> int:
        width = self.side + self._view.fontMetrics().horizontalAdvance(text) + 4 * _PADDING
        return max(width, self.least_width)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        texts = self.texts[index.row() : index.row() + 1]  # There are none while it is refilled.
        return QSize(self.width("".join(texts)), self.height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, room = self._theme.colours, option.rect
        place = QRect(room.x() + _PADDING, room.y() + _PADDING, self.side, self.side)
        painter.save()
        paint_backing(painter, option, colours)
        words = room.adjusted(self.side + 2 * _PADDING, 0, 0, 0)
        text, middle = self.texts[index.row()], Qt.AlignmentFlag.AlignVCenter
        write_line(painter, words, text, option.font, colours.text, middle)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawImage(place, self.pictures[index.row()])
        painter.setPen(colours.line)
        painter.drawRect(place.adjusted(-1, -1, 0, 0))
        painter.restore()


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _image(picture: np.ndarray) -> QImage:
    side = len(picture)
    return QImage(picture.tobytes(), side, side, QImage.Format.Format_RGB32).copy()
