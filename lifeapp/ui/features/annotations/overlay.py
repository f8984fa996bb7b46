"""Keeps the open entry's labels on the canvas, with their values up to date."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QPainter

from lifeapp import library
from lifeapp.document import gates
from lifeapp.library.labels import Label
from lifeapp.ui.canvas.caption import Slot
from lifeapp.ui.canvas.widget import Canvas, Pointer
from lifeapp.ui.common.query import Query, Question
from lifeapp.ui.features.annotations import drawing
from lifeapp.ui.features.annotations.layout import Placed, arrange
from lifeapp.ui.features.annotations.truth_table import paint_table, table_box
from lifeapp.ui.tab import Tab
from lifeapp.ui.tools.tool import Tool


class EntryLabels(QObject):
    """They follow from the document's library id, so undo and recovery bring them back too."""

    values_changed = Signal()
    #: With the text of the input.
    toggled = Signal(str)

    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        self._canvas, self._session, self._tools = tab.canvas, tab.session, tab.tools
        self.visible = True
        self.labels: tuple[Label, ...] = ()
        #: What each input and output reads, by its text.
        self.values: dict[str, bool] = {}
        self._library_id: str | None = None
        #: The entry's claim of that name: `rows`, and the generations in which it `settles`.
        self._truth_table: Mapping[str, Any] = {}
        self._switcher = _Switcher(tab, self)
        tab.session.frame_changed.connect(self._find_labels)
        tab.session.loaded.connect(partial(self.set_visible, True))
        Query(tab, self._question, eager=True).answered.connect(self._take)
        tab.canvas.add_overlay(self)
        tab.tools.hotspots.append(lambda at: self._switcher if self.input_at(at) else None)

    def set_visible(self, visible: bool) -> None:
        self.visible = visible
        self._tools.refresh()

    def is_on(self, label: Label) -> bool:
        return self.values.get(label.text, False)

    @property
    def is_pending(self) -> bool:
        """Whether gliders from before the last edit may still be on their way to the outputs."""
        era, generation = self._session.frame.revision
        is_edit = era.cause not in ("Open", "Reset")
        return is_edit and generation < era.start + self._truth_table.get("settles", 0)

    def toggle(self, label: Label) -> None:
        toggle, name = partial(gates.toggle, label), f"Toggle {label.text}"
        self._session.submit(toggle, lambda _: self.toggled.emit(label.text), label=name)

    def placed(self) -> list[Placed]:
        """Those in view for which there is room."""
        if not (self.labels and self.visible):
            return []
        scene, view = self._canvas.scene, QRectF(self._canvas.rect())
        wanted = []
        for label in self.labels:
            area = label.area_at(self._session.frame.generation)
            if area and (target := scene.polygon(area).boundingRect()).intersects(view):
                wanted.append((label, target, drawing.plate_size(label, self._canvas.font())))
        table = table_box(self._canvas, self.labels, self._truth_table.get("rows", {}))
        return arrange(wanted, view, scene.camera.zoom, table)

    def input_at(self, pointer: Pointer) -> Label | None:
        for label, target, plate in self.placed():
            if label.switch and any(box.contains(pointer.position) for box in (plate, target)):
                return label
        return None

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        shown = [(each, self.is_on(each.label)) for each in self.placed()]
        palette, pointer = canvas.scene.palette, canvas.pointer
        is_switching = shown and self._tools.active is self._switcher
        hovered = is_switching and pointer and self.input_at(pointer)
        for each, value in shown:
            drawing.paint_pointer(painter, palette, each, value)
        for each, value in shown:
            known = None if each.label.probe and self.is_pending else value
            drawing.paint_plate(painter, palette, canvas.font(), each, known, each.label is hovered)
        if self.visible and self.values:
            inputs = "".join(str(int(self.is_on(each))) for each in self.labels if each.switch)
            paint_table(painter, canvas, self.labels, self._truth_table.get("rows", {}), inputs)
            if self.is_pending:
                advice = "" if self._session.playing else " Play to see it arrive."
                canvas.captions[Slot.BOTTOM] = f"The answer is on its way.{advice}"

    def _find_labels(self) -> None:
        if (library_id := self._session.frame.details.library_id) != self._library_id:
            entry = library.find(library_id) if library_id else None
            self._library_id, self.values = library_id, {}
            self.labels = entry.labels if entry else ()
            self._truth_table = entry.claims.get("truth_table", {}) if entry else {}

    def _question(self) -> Question | None:
        if not any(label.has_value for label in self.labels):
            return None
        return Question(self.labels, self._session.frame.revision, partial(gates.read, self.labels))

    def _take(self, read: dict[Label, bool]) -> None:
        values = {label.text: value for label, value in read.items()}
        if values != self.values:
            self.values = values
            self.values_changed.emit()
            self._canvas.update()


class _Switcher(Tool):
    holds_play = False

    def __init__(self, tab: Tab, labels: EntryLabels) -> None:
        super().__init__(tab.canvas, tab.selection)
        self._labels = labels

    def cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.PointingHandCursor

    def press(self, pointer: Pointer) -> None:
        if label := self._labels.input_at(pointer):
            self._labels.toggle(label)
