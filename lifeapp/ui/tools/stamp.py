"""A pattern that floats under the pointer until it is put down."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter

from lifeapp.core import label_moves
from lifeapp.core.cells import MAX_STATES, Cells
from lifeapp.core.labels import Labels
from lifeapp.core.raster import Viewport, rasterise
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.document import edits
from lifeapp.document.document import Document
from lifeapp.document.edits import Clip, PasteMode, Transform
from lifeapp.render.palette import Colours, Palette, packed, see_through, tint
from lifeapp.render.shape import XY
from lifeapp.render.state_colours import cell_colours
from lifeapp.rules import LIFE
from lifeapp.rules.state_kinds import StateKind, state_kind
from lifeapp.ui.canvas.caption import Slot, key_list
from lifeapp.ui.canvas.ghost import Ghost
from lifeapp.ui.canvas.widget import Canvas, Pointer
from lifeapp.ui.selection import Selection
from lifeapp.ui.tools.tool import Tool

#: An outline would only blur a stamp that is no more cells across than this.
_SMALL = 16
_OPACITY = 0.9
#: The modes in which all of a stamp's cells are there afterwards.
_ADDING = PasteMode.MERGE, PasteMode.REPLACE
_KEYS = (
    "Click to place",
    "Shift+click for more",
    "[flip-x] [flip-y] flip",
    "[turn-left] [turn-right] turn",
    "[advance-alone] advance",
    "[stamp-replaces] {mode}",
    "[let-go] cancel",
)
_MODE_NOTES = {
    PasteMode.REPLACE: "Replace: it clears what is in its frame",
    PasteMode.XOR: "XOR: it inverts the cells under its own",
    PasteMode.AND: "AND: in its frame, only cells under its own stay",
}


@dataclass
class _Stamp:
    #: Replaced only on the document's thread, so that transforms and placings keep their order.
    clip: Clip
    ghost: Ghost
    #: The rule that its states belong to. They are converted only when it is put down, so that
    #: switching to that rule loses none.
    source: Rule

    def transform(self, transform: Transform, pinned: bool, document: Document) -> None:
        has_own_states = self.source.states > 2 and self.source.grid is document.rule.grid
        rule = self.source if has_own_states else document.rule
        cells, area, _, labels = transform(self.clip, rule, document.generation)
        axle = self.clip.pivot if pinned else None
        self.clip = Clip(cells, cells.bounds or area, axle, labels or self.clip.labels)


@dataclass(frozen=True, eq=False)
class _Placing:
    stamp: _Stamp
    #: Where the stamp's pivot goes.
    cell: XY
    mode: PasteMode
    #: Whether the cells are selected once they are there.
    select: bool = False

    def apply(self, selection: Selection, document: Document) -> str | None:
        clip = self.stamp.clip
        clip = clip._replace(cells=edits.in_states_of(document.rule, clip.cells, self.stamp.source))
        clip = edits.moved(clip, *document.rule.grid.snap(*self.offset(clip)))
        if self.mode is not PasteMode.REPLACE:
            clip = edits.trails_behind(clip, document.cells, document.rule)
        replaces = self.mode is PasteMode.REPLACE
        beneath = edits.cleared(document.cells, clip.area) if replaces else document.cells
        cells = edits.put_down(document.cells, clip, self.mode, document.rule)
        added = label_moves.renumbered(clip.labels, -document.generation)
        loss = document.edit("Paste", cells, labels=label_moves.joined(document.labels, added))
        if added:
            selection.editor.attach(added, clip.cells.bounds, document)
        if self.select and not loss:
            selection.aimer.hold(clip.cells, document, beneath)
        else:
            is_whole = not loss and self.mode in _ADDING
            selection.aimer.stamped(clip.cells if is_whole else Cells(), document, beneath)
        return loss

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        scene, clip, rule = canvas.scene, self.stamp.clip, canvas.session.frame.rule
        offset = rule.grid.snap(*self.offset(clip))
        area = clip.area.moved(*offset)
        if self.mode is PasteMode.REPLACE:
            scene.outline(painter, area, scene.palette.background, fill=0.85)
        colours = tint(scene.palette.accent, _OPACITY)
        if not scene.camera.shift:
            colours = _ghost_colours(scene.palette, rule, self.stamp.source)
        self.stamp.ghost.paint(painter, colours, offset)
        if self.mode is not PasteMode.MERGE:
            scene.outline(painter, area, scene.palette.warning)
        elif scene.camera.shift or rule.states > 2 or max(area.width, area.height) > _SMALL:
            scene.outline(painter, area, scene.palette.accent, width=1)

    def offset(self, clip: Clip) -> XY:
        return self.cell[0] - clip.pivot[0], self.cell[1] - clip.pivot[1]


@lru_cache(maxsize=2)
def _ghost_colours(palette: Palette, rule: Rule, source: Rule) -> Colours:
    """For each state of the source, the colour of what it will become. Live is the accent."""
    every_state = Cells.of({(state, 0, 0): state for state in range(source.states)})
    converted = edits.in_states_of(rule, every_state, source).below_state(rule.states)
    colours = cell_colours(palette, rule).copy()
    if state_kind(rule) is not StateKind.DISTINCT:
        colours[1] = packed(palette.accent)[0]
    new_states = rasterise(converted, Viewport(0, 0, MAX_STATES, 1))
    return see_through(colours, _OPACITY)[new_states.ravel()]


class StampTool(Tool):
    """While a stamp floats, this takes the place of the chosen tool."""

    #: The stamp has appeared, gone, moved or changed.
    changed = Signal()

    def __init__(self, canvas: Canvas, selection: Selection) -> None:
        super().__init__(canvas, selection)
        self.mode = PasteMode.MERGE
        #: Fills in the keys. Whoever gives the stamp its actions sets it.
        self.hints: Callable[[Iterable[str]], list[str]] = lambda _: [_KEYS[0]]
        self._stamp: _Stamp | None = None
        self._nudge = 0, 0
        canvas.pointer_moved.connect(self._show)
        canvas.view_changed.connect(self._show)

    @property
    def floating(self) -> bool:
        return self._stamp is not None

    @property
    def replaces(self) -> bool:
        """Whether putting it down first clears its rectangle."""
        return self.mode is PasteMode.REPLACE

    @property
    def adds(self) -> bool:
        """Whether all its cells will be there once it is put down."""
        return self.mode in _ADDING

    @property
    def source(self) -> Rule:
        """The rule that the floating stamp's states belong to."""
        assert self._stamp
        return self._stamp.source

    @property
    def hovering(self) -> tuple[Clip, XY]:
        """The floating stamp, and how far a click would move it."""
        placing = self._placing()
        assert placing
        clip = placing.stamp.clip
        return clip, self.canvas.session.frame.rule.grid.snap(*placing.offset(clip))

    def pick_up(self, cells: Cells, source: Rule = LIFE, labels: Labels = ()) -> None:
        clip = Clip(cells, cells.bounds or Rect(0, 0, 1, 1), labels=labels)
        self._stamp, self._nudge = _Stamp(clip, Ghost(self.canvas), source), (0, 0)
        self._show()

    def dismiss(self) -> None:
        if self.floating:
            self._stamp = None
            self.changed.emit()

    def transform(self, transform: Transform, *, pinned: bool = False) -> None:
        """The result is centred on the pointer again, unless `pinned` lets it move away."""
        if stamp := self._stamp:
            change = partial(stamp.transform, transform, pinned)
            self.canvas.session.submit(change, lambda _: self._show(), label="Changing the stamp")

    def nudge(self, dx: int, dy: int) -> None:
        dx, dy = self.canvas.session.frame.rule.grid.snap(dx, dy)
        self._nudge = self._nudge[0] + dx, self._nudge[1] + dy
        self._show()

    def switch_mode(self, mode: PasteMode) -> None:
        """To that mode or, if it is in it, back to merging."""
        self.mode = PasteMode.MERGE if mode is self.mode else mode
        self._show()

    def put_down(self, *, keep: bool = False) -> None:
        if placing := self._placing():
            self.canvas.submit(partial(placing.apply, self.selection), placing, "Paste")
        if not keep:
            self.dismiss()

    def drop_at(self, cell: XY) -> None:
        """Put it down there, selected if all its cells are added."""
        if self._stamp:
            placing = _Placing(self._stamp, cell, self.mode, select=self.adds)
            self.canvas.submit(partial(placing.apply, self.selection), placing, "Paste")
            self.selection.ask()
            self.dismiss()
            if note := _MODE_NOTES.get(self.mode):  # No caption has shown the mode beforehand.
                self.canvas.flash(note)

    def release(self, pointer: Pointer) -> None:
        self.put_down(keep=bool(pointer.modifiers & Qt.KeyboardModifier.ShiftModifier))

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        if placing := self._placing():
            placing.paint(painter, canvas)
            mode = "merge" if self.replaces else "replace"
            canvas.captions[Slot.TOP] = key_list(self.hints(key.format(mode=mode) for key in _KEYS))
            if not self.adds:
                canvas.second_top_line = _MODE_NOTES[self.mode]

    def _show(self) -> None:
        if self._stamp:
            clip, offset = self.hovering
            self._stamp.ghost.show(clip.cells, offset)
            self.changed.emit()

    def _placing(self) -> _Placing | None:
        x, y = self.canvas.aimed_cell()
        cell = x + self._nudge[0], y + self._nudge[1]
        return _Placing(self._stamp, cell, self.mode) if self._stamp else None
