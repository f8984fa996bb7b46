"""Cut, copy and paste through the system clipboard, and text that is dragged onto the canvas."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QDropEvent

from lifeapp import formats
from lifeapp.core import label_moves
from lifeapp.core.pattern import Pattern
from lifeapp.core.rule import Rule
from lifeapp.document import edits
from lifeapp.document.document import Document
from lifeapp.formats import Reading
from lifeapp.render.shape import XY
from lifeapp.rules import LIFE, name_of
from lifeapp.rules.state_kinds import StateKind, state_kind
from lifeapp.rules.worlds import world_of
from lifeapp.ui.common.reading import AskingReader
from lifeapp.ui.common.rule_change import RuleChange, apply_table
from lifeapp.ui.context import Context
from lifeapp.ui.features.editing.shared_copy import SharedCopy
from lifeapp.ui.jobs import LatestJob
from lifeapp.ui.tab import Tab


class Clipboard(QObject):
    def __init__(self, context: Context, shared: SharedCopy, tab: Tab) -> None:
        super().__init__(tab)
        self._tab, self._stamp = tab, tab.tools.stamp
        self._context = context
        self._tabs, self._shared, self._reading = context.tabs, shared, LatestJob(tab.tasks)
        self._rule_change = RuleChange(context, tab)
        tab.canvas.setAcceptDrops(True)
        tab.canvas.installEventFilter(self)

    def copy(self) -> None:
        """The selection or, without one, the whole pattern with its name and comments."""
        self._take("Copy", _copied)

    def cut(self) -> None:
        self._take("Cut", self._tab.selection.editor.cut)

    def paste(self, in_place: bool = False) -> None:
        """It waits for a copy that is still being taken, in whichever tab."""
        here, source = self._tab.session, self._shared.copying_from
        if source and not source.is_closed:
            source.after(lambda: here.post(partial(self._paste, in_place)))
        else:
            self._paste(in_place)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DragLeave:
            self._reading.cancel()
            self._stamp.dismiss()
        if not isinstance(event, QDropEvent):
            return False
        dragged, canvas = event.mimeData(), self._tab.canvas
        if dragged.hasUrls() or not dragged.hasText():
            return False  # Files are for the window, which opens them.
        event.acceptProposedAction()
        pointer = self._tab.tools.move(event.position(), event.modifiers())
        if event.type() == QEvent.Type.DragEnter:
            self._tabs.select(self._tab)  # Side by side, the keys must go where the stamp is.
            self._stamp.mode = edits.PasteMode.MERGE  # No key can change it during the drag.
            self._read(dragged.text(), quietly=True)
        elif event.type() == QEvent.Type.Drop:
            self._stamp.dismiss()
            self._read(dragged.text(), drop_at=pointer.cell)
            canvas.activateWindow()
            canvas.setFocus()
        return True

    def _take(self, label: str, take: Callable[[Document], Pattern]) -> None:
        def put(pattern: Pattern | None = None) -> None:
            self._shared.copying_from = None
            if pattern is not None and pattern.cells:
                self._shared.put(pattern)
            elif pattern is not None:
                self._tab.notices.show("There are no live cells to copy.")

        self._shared.copying_from = self._tab.session
        self._tab.session.submit(take, put, put, label)

    def _paste(self, in_place: bool) -> None:
        if isinstance(copied := self._shared.get(), Pattern):
            self._float(Reading(copied), in_place=in_place)
        elif copied.strip():
            self._read(copied, in_place=in_place)
        else:
            self._tab.notices.show("The clipboard holds no text to paste.")

    def _read(
        self, text: str, *, quietly: bool = False, drop_at: XY | None = None, in_place: bool = False
    ) -> None:
        """Text that is only passing over the canvas is read quietly."""
        parse = partial(formats.parse, text)
        if quietly:
            self._reading.start(None, parse, self._preview, lambda reason: None)
        else:
            start = partial(self._reading.start, "Reading the pattern")
            done = partial(self._float, drop_at=drop_at, in_place=in_place)
            AskingReader(self._context, start, parse, done).begin()

    def _preview(self, reading: Reading) -> None:
        if cells := reading.pattern.cells:
            cells, pattern = edits.brought_to(cells, self._tab.canvas.z), reading.pattern
            labels = label_moves.renumbered(pattern.labels, pattern.generation)
            self._stamp.pick_up(cells, pattern.rule, labels)

    def _float(self, reading: Reading, drop_at: XY | None = None, in_place: bool = False) -> None:
        session, notices, rule = self._tab.session, self._tab.notices, reading.pattern.rule
        if reading.is_table:
            apply_table(self._context, self._tab, rule)
            return
        if not reading.pattern.cells:
            notices.show("That pattern has no live cells.")
            return
        self._preview(reading)
        if in_place:
            clip, canvas = self._stamp.hovering[0], self._tab.canvas
            drop_at = clip.pivot
            if not canvas.visible_cells().intersection(clip.area):
                canvas.navigator.look_at(canvas.shape.centre(*drop_at))
        if drop_at:
            self._stamp.drop_at(drop_at)
        for notice in reading.notices:
            notices.show(notice)
        if difference := _difference(rule, session.frame.rule):
            notices.show(difference, offer=("Switch Rule", partial(self._switch, rule)))

    def _switch(self, rule: Rule) -> None:
        self._rule_change.begin()
        self._rule_change.apply(rule)


def _copied(document: Document) -> Pattern:
    name, author, description = ("", "", "") if document.selection else document.details.texts
    return replace(document.selected_pattern(), name=name, author=author, description=description)


def _difference(pasted: Rule, here: Rule) -> str | None:
    made_for = f"This pattern was made for {name_of(pasted) or pasted}"
    if pasted.grid is not here.grid:
        world = world_of(pasted).title
        return f"{made_for}, in another world ({world}). Here it keeps only its rows and columns."
    # Text that names no rule is read as Life, so that says nothing of what it was made for.
    if pasted in (here, here.unbounded, here.unmarked, LIFE):
        return None
    if state_kind(pasted) is StateKind.MARKED and state_kind(here) is not StateKind.MARKED:
        return f"{made_for}. Here it has only its live cells."
    return f"{made_for}."
