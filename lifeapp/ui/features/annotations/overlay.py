"""Keeps the pattern's labels on the canvas, with their values up to date."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QPainter

from lifeapp import library
from lifeapp.core.labels import Label
from lifeapp.core.progress import Progress
from lifeapp.core.rule import Rule
from lifeapp.document import gates
from lifeapp.engines.engine import Engine
from lifeapp.ui.canvas.caption import Slot
from lifeapp.ui.canvas.exported_marks import MarkPainter
from lifeapp.ui.canvas.scene import Scene
from lifeapp.ui.canvas.widget import Canvas, Pointer
from lifeapp.ui.common.query import Query, Question
from lifeapp.ui.features.annotations.free_labels import PlacedArrow, placed_arrows
from lifeapp.ui.features.annotations.layout import Placed
from lifeapp.ui.features.annotations.sheet import LabelSheet
from lifeapp.ui.tab import Tab
from lifeapp.ui.tools.tool import Tool


class PatternLabels(QObject):
    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        self._canvas, self._session, self._tools = tab.canvas, tab.session, tab.tools
        self.visible = True
        self.labels: tuple[Label, ...] = ()
        self.hovered: Label | None = None
        #: A label that is being dragged, and where it has got to.
        self._draft: tuple[Label, Label] | None = None
        #: What each input and output reads, by its text.
        self.values: dict[str, bool] = {}
        self._library_id: str | None = None
        #: The entry's claim of that name: `rows`, and the generations in which it `settles`.
        self._truth_table: Mapping[str, Any] = {}
        self._own_rule = ""
        self._switcher = _Switcher(tab, self)
        tab.session.frame_changed.connect(self._find_labels)
        tab.session.loaded.connect(partial(self.set_visible, True))
        Query(tab, self._question, eager=True).answered.connect(self._take)
        tab.canvas.add_overlay(self)
        tab.tools.hotspots.append(lambda at: self._switcher if self.input_at(at) else None)

    def set_visible(self, visible: bool) -> None:
        self.visible = visible
        self._tools.refresh()

    def show_draft(self, draft: tuple[Label, Label] | None) -> None:
        self._draft = draft
        self._canvas.update()

    def is_on(self, label: Label) -> bool:
        return self.values.get(label.text, False)

    @property
    def is_pending(self) -> bool:
        return self._sheet.is_pending(self._session.frame.generation, self.values)

    @property
    def _sheet(self) -> LabelSheet:
        era = self._session.frame.revision.era
        table = self._truth_table if str(era.rule.unmarked) == self._own_rule else {}
        labels = self.labels
        if self._draft:
            old, new = self._draft
            labels = tuple(new if each == old else each for each in labels)
            labels += (new,) * (new not in labels)
        return LabelSheet(labels, table.get("rows", {}), era.start + table.get("settles", 0))

    def toggle(self, label: Label) -> None:
        self._session.submit(partial(gates.toggle, label), label=f"Toggle {label.text}")

    def placed(self) -> list[Placed]:
        """Those in view for which there is room."""
        if not (self.labels and self.visible):
            return []
        return self._sheet.placed(
            self._canvas.scene, self._canvas.font(), self._session.frame.generation
        )

    def arrows(self) -> list[PlacedArrow]:
        if not (self.labels and self.visible):
            return []
        return placed_arrows(self.labels, self._canvas.scene, self._session.frame.generation)

    def input_at(self, pointer: Pointer) -> Label | None:
        for label, target, plate in self.placed():
            if label.switch and any(box.contains(pointer.position) for box in (plate, target)):
                return label
        return None

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        if not ((self.labels or self._draft) and self.visible):
            return
        pointer = canvas.pointer if self._tools.active is self._switcher else None
        hovered = self.input_at(pointer) if pointer else self.hovered
        generation = self._session.frame.generation
        self._sheet.paint(painter, canvas.scene, generation, self.values, hovered)
        if self.is_pending:
            advice = "" if self._session.playing else " Play to see it arrive."
            canvas.captions[Slot.BOTTOM] = f"The answer is on its way.{advice}"

    def mark_painter(self) -> MarkPainter | None:
        rule = self._session.frame.rule
        return partial(_paint_exported, self._sheet, rule) if self.labels and self.visible else None

    def _find_labels(self) -> None:
        details = self._session.frame.details
        if details.labels is self.labels and details.library_id == self._library_id:
            return
        entry = library.find(details.library_id) if details.library_id else None
        if _parts(details.labels) != _parts(self.labels) or details.library_id != self._library_id:
            self.values = {}
        self._library_id, self.labels = details.library_id, details.labels
        self._own_rule = entry.rule if entry else ""
        # The table's columns are the entry's own inputs and outputs.
        self._truth_table = {}
        if entry and _parts(entry.labels) == _parts(self.labels):
            self._truth_table = entry.claims.get("truth_table", {})

    def _question(self) -> Question | None:
        if not any(label.has_value for label in self.labels):
            return None
        labels, revision = self.labels, self._session.frame.revision
        return Question(
            labels, revision, lambda document: gates.read(labels, document.engine, document.rule)
        )

    def _take(self, read: dict[Label, bool]) -> None:
        values = {label.text: value for label, value in read.items()}
        if values != self.values:
            self.values = values
            self._canvas.update()


def _parts(labels: tuple[Label, ...]) -> list[str]:
    return [label.text for label in labels if label.has_value]


def _paint_exported(
    sheet: LabelSheet, rule: Rule, painter: QPainter, scene: Scene, engine: Engine, _: Progress
) -> None:
    read = gates.read(sheet.labels, engine, rule)
    values = {label.text: value for label, value in read.items()}
    sheet.paint(painter, scene, engine.generation, values)


class _Switcher(Tool):
    holds_play = False

    def __init__(self, tab: Tab, labels: PatternLabels) -> None:
        super().__init__(tab.canvas, tab.selection)
        self._labels = labels

    def cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.PointingHandCursor

    def press(self, pointer: Pointer) -> None:
        if label := self._labels.input_at(pointer):
            self._labels.toggle(label)
