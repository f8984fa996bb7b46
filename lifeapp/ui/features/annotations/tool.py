"""Adding, dragging and clicking labels and arrows, whichever tool is chosen."""

from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPainter

from lifeapp.core import label_moves
from lifeapp.core.labels import Label, Labels
from lifeapp.core.rect import Rect
from lifeapp.document.document import Document
from lifeapp.ui.canvas.caption import Slot
from lifeapp.ui.canvas.widget import Canvas, Pointer
from lifeapp.ui.features.annotations.forms import ask_for_text, show_arrow_menu
from lifeapp.ui.features.annotations.overlay import PatternLabels
from lifeapp.ui.tab import Tab
from lifeapp.ui.tools.tool import Tool, paint_hovered

Addition = Literal["label", "arrow"]

#: In pixels: how near the pointer must be to an arrow's end, and to its shaft.
_END_REACH, _SHAFT_REACH = 9, 4
_PROMPTS = {
    "label": "Click where the label goes",
    "arrow": "Drag from the arrow’s tail to its head",
}


class _Grip(NamedTuple):
    label: Label
    part: Literal["whole", "head", "tail"]

    def dragged(self, dx: int, dy: int) -> Label:
        [moved] = label_moves.moved((self.label,), dx, dy)
        if self.part == "whole" or not self.label.tail:
            return moved
        x, y = self.label.tail
        if self.part == "head":
            return replace(moved, tail=(x - dx, y - dy))
        return replace(self.label, tail=(x + dx, y + dy))


class LabelTool(Tool):
    def __init__(self, tab: Tab, labels: PatternLabels) -> None:
        super().__init__(tab.canvas, tab.selection)
        self._tab, self._labels = tab, labels
        #: What the next press adds.
        self.adding: Addition | None = None
        self._drag: tuple[_Grip, Pointer] | None = None
        self._has_moved = False
        tab.tools.hotspots.append(lambda at: self if self.adding or self._grip_at(at) else None)
        tab.tools.tool_changed.connect(partial(self.begin, None))
        tab.session.loaded.connect(partial(self.begin, None))
        tab.canvas.pointer_moved.connect(self._follow_pointer)
        tab.canvas.add_overlay(_Prompt(self))

    def begin(self, adding: Addition | None) -> None:
        if adding:
            self._tab.tools.stamp.dismiss()
            self._labels.set_visible(True)
        self.adding = adding
        self._tab.tools.refresh()

    def cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.CrossCursor if self.adding else Qt.CursorShape.SizeAllCursor

    def press(self, pointer: Pointer) -> None:
        new = Label("", Rect(*pointer.cell, 1, 1), tail=(0, 0) if self.adding == "arrow" else None)
        grip = _Grip(new, "head") if self.adding else self._grip_at(pointer)
        self._drag, self._has_moved = grip and (grip, pointer), False

    def drag(self, pointer: Pointer) -> None:
        if self._drag and self.adding != "label":
            grip, start = self._drag
            self._has_moved |= pointer.has_left(start)
            if self._has_moved:
                self._labels.show_draft((grip.label, self._dragged(pointer)))

    def release(self, pointer: Pointer) -> None:
        if not self._drag:
            return
        old, new = self._drag[0].label, self._dragged(pointer)
        done, self._drag = partial(self._replace, old), None
        if self.adding == "label":
            self.begin(None)
            ask_for_text(self.canvas, old, partial(self._replace, None))
        elif not (self._has_moved or self.adding):
            if old.tail:
                show_arrow_menu(self.canvas, pointer.position.toPoint(), old, done)
            else:
                ask_for_text(self.canvas, old, done)
        elif new.tail == (0, 0):
            self.cancel()
        elif self.adding:
            self.begin(None)
            self._replace(None, "Add Arrow", new)
        else:
            done("Move Arrow" if old.tail else "Move Label", new)

    def cancel(self) -> None:
        self._drag = None
        self._labels.show_draft(None)

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        if self.adding and not self._drag:
            paint_hovered(painter, canvas)

    def _dragged(self, pointer: Pointer) -> Label:
        assert self._drag
        grip, start = self._drag
        return grip.dragged(pointer.cell[0] - start.cell[0], pointer.cell[1] - start.cell[1])

    def _grip_at(self, pointer: Pointer) -> _Grip | None:
        """That of whatever is painted on top."""
        for label, _, plate in reversed(self._labels.placed()):
            if plate.contains(pointer.position):
                return _Grip(label, "whole")
        for arrow in reversed(self._labels.arrows()):
            if QLineF(arrow.line.p2(), pointer.position).length() <= _END_REACH:
                return _Grip(arrow.label, "head")
            if QLineF(arrow.line.p1(), pointer.position).length() <= _END_REACH:
                return _Grip(arrow.label, "tail")
            if arrow.distance_to(pointer.position) <= _SHAFT_REACH:
                return _Grip(arrow.label, "whole")
        return None

    def _follow_pointer(self) -> None:
        pointer = self.canvas.pointer
        is_free = pointer and not self.adding and self._tab.tools.active is self
        grip = self._grip_at(pointer) if pointer and is_free else None
        self._labels.hovered = grip.label if grip else None

    def _replace(self, old: Label | None, change: str, new: Label | None) -> None:
        """The draft stays in sight until the document has the change."""

        def relabel(document: Document) -> None:
            labels = list(document.labels)
            index = labels.index(old) if old and old in labels else len(labels)
            del labels[index : index + 1]
            if new:
                labels.insert(index, _with_unique_text(new, tuple(labels)))
            document.relabel(change, tuple(labels))

        def end(_: None = None) -> None:
            if not self._drag:
                self._labels.show_draft(None)

        self._tab.session.submit(relabel, end, end)


def _with_unique_text(label: Label, others: Labels) -> Label:
    """An input or output is known by its text, so it is numbered if another has the same."""
    return label_moves.joined(others, (label,))[-1] if label.has_value else label


class _Prompt:
    """An overlay of its own, as a tool paints only while the pointer is on the canvas."""

    def __init__(self, tool: LabelTool) -> None:
        self._tool = tool

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        if self._tool.adding:
            canvas.captions[Slot.TOP] = _PROMPTS[self._tool.adding]
