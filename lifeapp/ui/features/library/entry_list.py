"""The list of entries under their categories."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from lifeapp.library import Entry
from lifeapp.ui.features.library.animation_player import AnimationPlayer
from lifeapp.ui.features.library.thumbnails import Thumbnails
from lifeapp.ui.jobs import Tasks
from lifeapp.ui.style.rows import (
    GAP,
    paint_backing,
    paint_picture,
    set_up_list,
    smaller,
    write_line,
    write_name,
)
from lifeapp.ui.style.theme import Theme
from lifeapp.ui.style.widgets import PICKING_KEYS, Index

_PICTURE = 44
_PADDING = 5
#: The entries that a folded category shows.
_SAMPLES = 3


class Heading(NamedTuple):
    category: str


class Fold(NamedTuple):
    """The row that shows or hides the rest of a category."""

    category: str
    rest: int


class EntryList(QListWidget):
    picked = Signal(object)
    dragged = Signal(object)
    #: With the entry under the pointer, or else the one that the keys are on, or else None.
    pointed_at = Signal(object)

    def __init__(self, tasks: Tasks, theme: Theme) -> None:
        super().__init__()
        self.rows: list[Entry | Heading | Fold] = []
        self.thumbnails = Thumbnails(tasks, theme, self)
        self.thumbnails.ready.connect(self.viewport().update)
        self.player = AnimationPlayer(tasks, theme, self)
        self.player.advanced.connect(self.viewport().update)
        self._entries: Sequence[Entry] = ()
        self._unfolded: set[str] = set()
        self._pointer: QPoint | None = None
        self._has_keyboard = False
        set_up_list(self, "Patterns", _EntryDelegate(self, theme), _PICTURE // 2)
        self.setDragEnabled(True)
        self.setMouseTracking(True)
        self.clicked.connect(self.pick_current)
        self.currentRowChanged.connect(lambda _: self._point_at(None))
        self.verticalScrollBar().valueChanged.connect(lambda _: self._point_at(self._pointer))

    @property
    def current(self) -> Entry | None:
        return self._entry_in(self.currentRow())

    @property
    def picture_side(self) -> int:
        return round(_PICTURE * self.devicePixelRatioF())

    def show_matches(self, entries: Sequence[Entry]) -> None:
        self._fill(list(entries))
        self.scrollToTop()
        self.setCurrentRow(0)

    def show_categories(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        rows: list[Entry | Heading | Fold] = []
        for category, group in groupby(entries, lambda entry: entry.category):
            members = list(group)
            rest = len(members) - _SAMPLES
            folded = rest > 1 and category not in self._unfolded
            rows += [Heading(category), *(members[:_SAMPLES] if folded else members)]
            rows += [Fold(category, rest)] * (rest > 1)
        self._fill(rows)

    def jump_to(self, category: str) -> None:
        self._unfolded.add(category)
        self.show_categories(self._entries)
        row = self.rows.index(Heading(category))
        self.setCurrentRow(row + 1)
        self.scrollToItem(self.item(row), QListWidget.ScrollHint.PositionAtTop)

    def follow_keyboard(self, has_keyboard: bool) -> None:
        """The current row moves only while the keys lead through the list."""
        self._has_keyboard = has_keyboard
        self._point_at(self._pointer)

    def pick_current(self) -> None:
        row = self.rows[self.currentRow()] if self.currentRow() >= 0 else None
        if isinstance(row, Entry):
            self.picked.emit(row)
        elif isinstance(row, Fold):
            self._toggle(row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in PICKING_KEYS:
            self.pick_current()
        else:
            super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position().toPoint())
        super().mouseMoveEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Leave, QEvent.Type.Hide):
            self._point_at(None)
        return super().viewportEvent(event)

    def startDrag(self, actions: Qt.DropAction) -> None:
        if self.current:
            self.dragged.emit(self.current)

    def _toggle(self, fold: Fold) -> None:
        place = self.currentRow()
        self._unfolded ^= {fold.category}
        self.show_categories(self._entries)
        self.setCurrentRow(place if fold.category in self._unfolded else place - fold.rest)

    def _fill(self, rows: list[Entry | Heading | Fold]) -> None:
        """The list keeps its place and its current entry, as far as it can."""
        marked, scrolled = self.current, self.verticalScrollBar().value()
        self.setCurrentRow(-1)
        self.clear()
        self.rows = rows
        for row in rows:
            if isinstance(row, Heading):
                QListWidgetItem(row.category, self).setFlags(Qt.ItemFlag.NoItemFlags)
            elif isinstance(row, Fold):
                self.addItem("Fewer" if row.category in self._unfolded else f"{row.rest:,} more")
            else:
                self.addItem(row.name)
        if marked and marked in rows:
            self.setCurrentRow(rows.index(marked))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def _point_at(self, point: QPoint | None) -> None:
        self._pointer = point
        hovered = None if point is None else self._entry_in(self.indexAt(point).row())
        pointed_at = hovered or (self.current if self._has_keyboard else None)
        self.player.play(pointed_at, self.picture_side)
        self.pointed_at.emit(pointed_at)

    def _entry_in(self, row: int) -> Entry | None:
        content = self.rows[row] if row >= 0 else None
        return content if isinstance(content, Entry) else None


class _EntryDelegate(QStyledItemDelegate):
    def __init__(self, view: EntryList, theme: Theme) -> None:
        super().__init__(view)
        self._view, self._theme = view, theme

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        line, row = option.fontMetrics.height(), self._view.rows[index.row()]
        if isinstance(row, Heading):
            return QSize(0, 2 * line)
        return QSize(
            0, (max(_PICTURE, 2 * line) if isinstance(row, Entry) else line) + 2 * _PADDING
        )

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours, align = self._view, self._theme.colours, Qt.AlignmentFlag
        row = view.rows[index.row()]
        room = option.rect.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
        words = room.adjusted(_PICTURE + GAP, 0, 0, 0)
        small = smaller(option.font)
        painter.save()
        if isinstance(row, Heading):
            small.setWeight(QFont.Weight.DemiBold)
            write_line(painter, room, row.category, small, colours.muted, align.AlignBottom)
        elif isinstance(row, Fold):
            paint_backing(painter, option, colours)
            write_line(painter, words, index.data(), small, colours.accent, align.AlignVCenter)
        else:
            paint_backing(painter, option, colours)
            write_name(painter, words, row.name, row.description or row.rule, option.font, colours)
            moving = view.player.picture if row == view.player.entry else None
            image = moving or view.thumbnails.get(row, view.picture_side)
            paint_picture(painter, QRect(room.x(), room.y(), _PICTURE, _PICTURE), image, colours)
        painter.restore()
