"""One open universe. One thread uses it at a time; in the window that is the Runner's."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lifeapp import engines
from lifeapp.core import label_moves
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LifeError, LimitError
from lifeapp.core.labels import Labels
from lifeapp.core.limits import DEFAULT_MEMORY_BUDGET, MAX_DIGITS
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import cancellable, check_cancelled
from lifeapp.core.rect import Rect
from lifeapp.core.region import within
from lifeapp.core.rule import Rule
from lifeapp.document.bookmarks import split_bookmarks, with_bookmarks
from lifeapp.document.checkpoints import Checkpoint, Checkpoints
from lifeapp.document.details import Details
from lifeapp.document.history import Moment, UndoHistory, UndoStep, step_between
from lifeapp.document.playhead import Playhead
from lifeapp.document.rule_swap import in_place_of
from lifeapp.document.timeline import Era, Revision, Timeline
from lifeapp.engines.engine import SLICE, Engine
from lifeapp.rules import LIFE
from lifeapp.rules.birth_on_zero import is_flashing
from lifeapp.rules.marked import base_of

_LAST_GENERATION = 10**MAX_DIGITS - 1


class DocumentState(NamedTuple):
    """All of a document that is worth keeping. It is immutable, so any thread may store it."""

    moment: Moment
    details: Details
    edited: bool
    #: Whether the design is the one that was last read or written.
    is_saved: bool
    undo: tuple[UndoStep, ...] = ()
    redo: tuple[UndoStep, ...] = ()


class Document:
    """Changes can be undone; moving in time changes nothing, and so needs no undo.

    The *design* is the pattern as it was last edited, whatever generation is on screen.
    """

    def __init__(
        self,
        engine: str = "auto",
        memory_budget: int = DEFAULT_MEMORY_BUDGET,
        *,
        interactive: bool = False,
    ) -> None:
        self._interactive = interactive
        #: The engine's name as it was chosen, such as "auto".
        self.engine_choice = engine
        self.timeline = Timeline((Era(0, Cells(), LIFE, "New"),))
        self.details = Details()
        #: Whether it holds any work of the user's. Neither undo nor saving takes that back.
        self.edited = False
        #: Whether the file has been changed or removed since it was read or written.
        self.file_differs = False
        #: The window owns the selection; this copy lets undo bring it back.
        self.selection: Rect | None = None
        #: A Runner calls it after each command, before it draws a frame.
        self.after_command: Callable[[Document], None] | None = None
        self.checkpoints, self.history = Checkpoints(), UndoHistory()
        self._playhead = Playhead(
            engines.create(engine, memory_budget, interactive=interactive),
            self.timeline.eras[0],
            self.checkpoints,
        )
        #: The pattern that was last read or written, if that is known.
        self._saved: Pattern | None = self.design

    @property
    def engine(self) -> Engine:
        """Not to be advanced or loaded. It is for the population, bounds, rasters and budget."""
        return self._playhead.engine

    @property
    def generation(self) -> int:
        return self._playhead.generation

    @property
    def revision(self) -> Revision:
        return Revision(self._playhead.era, self.generation)

    @property
    def rule(self) -> Rule:
        return self._playhead.era.rule

    @property
    def cells(self) -> Cells:
        return self._playhead.cells()

    @property
    def labels(self) -> Labels:
        return self.details.labels

    @property
    def pattern(self) -> Pattern:
        return Pattern(self.cells, self.rule, self.generation, *self.details.texts, self.labels)

    @property
    def design(self) -> Pattern:
        """As it is saved, with its bookmarks."""
        era = self.timeline.eras[-1]
        design = Pattern(era.cells, era.rule, era.start, *self.details.texts, self.labels)
        return with_bookmarks(design, self.timeline.bookmarks)

    @property
    def is_saved(self) -> bool:
        """Whether the design is what was last read or written."""
        if not self.edited:
            return True
        design = self.design
        if is_same := design == self._saved:
            self._saved = design  # The same objects compare at once the next time.
        return is_same

    @property
    def modified(self) -> bool:
        """Whether closing would lose the design."""
        return self.file_differs or not self.is_saved

    @property
    def is_blank(self) -> bool:
        return not (self.edited or self.details.path or self.timeline.eras[0].cells)

    @property
    def state(self) -> DocumentState:
        steps = tuple(self.history.undo), tuple(self.history.redo)
        return DocumentState(self._moment, self.details, self.edited, self.is_saved, *steps)

    @property
    def undo_name(self) -> str | None:
        return self.history.undo[-1].change if self.history.undo else None

    @property
    def redo_name(self) -> str | None:
        return self.history.redo[-1].change if self.history.redo else None

    def selected_labels(self) -> Labels:
        """A selection that holds all the cells holds all the labels."""
        area, labels = self.selection, self.labels
        if not (area and labels) or (self.cells and within(self.cells, area) == self.cells):
            return labels
        return label_moves.inside(labels, area, self.generation)

    def selected_pattern(self) -> Pattern:
        """The cells in the selection, or all if there is none, with their rule and labels."""
        cells = within(self.cells, self.selection) if self.selection else self.cells
        labels = label_moves.renumbered(self.selected_labels(), self.generation)
        return Pattern(cells, self.rule, labels=labels)

    def load(
        self,
        pattern: Pattern,
        *,
        path: Path | None = None,
        rewritable: bool = False,
        library_id: str | None = None,
        digest: str | None = None,
        member: str | None = None,
    ) -> str | None:
        """Begin again, with no undo. Like `edit`, it says what the world could not hold."""
        cells, loss = pattern.rule.admit(pattern.cells)
        moment = _start_of(replace(pattern, cells=cells))
        about = Details(*moment.texts, path, rewritable, library_id, digest, member=member)
        about = replace(about, labels=moment.labels)
        self.restore(DocumentState(moment, about, edited=False, is_saved=True))
        return loss

    def load_unsaved(self, pattern: Pattern) -> None:
        """Begin again with a pattern that is in no file, so that closing asks to save it."""
        self.load(pattern)
        self.edited, self._saved = True, None

    def start_over(self, change: str, pattern: Pattern) -> None:
        """Replace everything by the pattern, as a step of undo."""
        before = self._moment
        self._return_to(_start_of(pattern))
        self._remember(change, before)

    def reload(self, pattern: Pattern, rewritable: bool, digest: str | None) -> None:
        """Take the file's new contents, as a step of undo."""
        was_edited = self.edited
        self.start_over("Reload", pattern)
        self.details, self.edited = replace(self.details, rewritable=rewritable), was_edited
        self.mark_read(self.design, digest)

    def reload_rule(self, rule: Rule) -> str | None:
        """Put a new version of the design's rule in its place, in every era, as a step of undo.

        Time goes back to the last edit, as all since then followed the old version.
        """
        old, eras, losses = base_of(self.timeline.eras[-1].rule), [], []
        for era in self.timeline.eras:
            if base_of(era.rule) == old:
                new = in_place_of(era.rule, rule)
                cells, loss = new.admit(era.cells, era.rule)
                era = Era(era.start, cells, new, era.cause)
                losses.append(loss)
            eras.append(era)
        before, was_edited = self._moment, self.edited
        is_as_saved = self.is_saved and not any(losses)
        self._playhead.jump(eras[-1], Checkpoint(eras[-1].start, eras[-1].cells))
        self.timeline = replace(self.timeline, eras=tuple(eras))
        self._remember("Reload Rule", before)
        if is_as_saved:
            self.edited, self._saved = was_edited, self.design
        return losses[-1]

    def restore(self, state: DocumentState) -> None:
        self._return_to(state.moment)
        self.details, self.edited, self.file_differs = state.details, state.edited, False
        self._saved = self.design if state.is_saved else None
        self.history.undo, self.history.redo = list(state.undo), list(state.redo)
        self.fit_budgets()

    def edit(
        self,
        change: str,
        cells: Cells,
        rule: Rule | None = None,
        *,
        merge: bool = False,
        labels: Labels | None = None,
    ) -> str | None:
        """Replace the present cells, and perhaps the rule and labels. The future is left to undo.

        With `merge`, it is one step of undo with the change before, if that has the same name.
        Returns a sentence on the cells that the world could not hold, if there were any.
        """
        rule = rule or self.rule
        cells, loss = rule.admit(cells, self.rule)
        labels = self.labels if labels is None else labels
        if rule == self.rule and cells == self.cells:
            self.relabel(change, labels)
            return loss
        if not self.cells and self._playhead.era.cells:
            # Whoever draws after everything has died wants Reset to bring back the new drawing.
            self._begin(replace(self.timeline, eras=(Era(0, cells, rule, change),)), labels=labels)
            if self.details.rewritable:  # The drawing is no version of what the file holds.
                self.details = replace(self.details, rewritable=False)
                return loss or "This drawing starts anew. Save will ask for another name"
        else:
            self._begin(
                self.timeline.branched(Era(self.generation, cells, rule, change)), merge, labels
            )
        return loss

    def continue_from(
        self, change: str, timeline: Timeline, present: Checkpoint, labels: Labels
    ) -> None:
        """Take edits and steps that were worked out elsewhere, as one step of undo."""
        before = self._moment
        self._return_to(before._replace(timeline=timeline, present=present, labels=labels))
        self._remember(change, before)

    def set_rule(self, rule: Rule) -> str | None:
        return self.edit("Change Rule", self.cells, rule)

    def describe(self, name: str, author: str, description: str) -> None:
        if (name, author, description) != self.details.texts:
            before = self._moment
            self.details = replace(self.details, name=name, author=author, description=description)
            self._remember("Edit Details", before)

    def relabel(self, change: str, labels: Labels) -> None:
        if labels != self.labels:
            before, self.details = self._moment, replace(self.details, labels=labels)
            self._remember(change, before)

    def bookmark(self, generation: int, label: str | None) -> None:
        """Set that generation's bookmark or, with None, remove it."""
        if (timeline := self.timeline.bookmarked(generation, label)) != self.timeline:
            before, self.timeline = self._moment, timeline
            self._remember("Bookmark", before)

    def make_start(self, generation: int = 0) -> None:
        """Give the present that number. The past and the future are left to undo."""
        rule, now = self.rule, self.generation
        if now == generation:
            return
        if (shift := generation - now) % 2 and is_flashing(rule):
            raise LifeError(
                "Under this rule empty space flashes, so only an even generation can start."
                if not generation
                else "Under this rule empty space flashes, so even stays even and odd stays odd."
            )
        later = tuple((at + shift, label) for at, label in self.timeline.bookmarks if at >= now)
        change = "Set Generation" if generation else "Make This the Start"
        timeline = Timeline((Era(generation, self.cells, rule, change),), later)
        self._begin(timeline, labels=label_moves.renumbered(self.labels, -shift))

    def mark_saved(self, pattern: Pattern, path: Path, digest: str | None) -> None:
        """Note that the file now holds that pattern, which need not be the design."""
        self.details = replace(self.details, path=path, rewritable=True, member=None)
        self.edited = True
        self.mark_read(pattern, digest)

    def mark_read(self, pattern: Pattern, digest: str | None) -> None:
        """Note that the file has been found to hold that pattern."""
        self.details = replace(self.details, digest=digest)
        self._saved, self.file_differs = pattern, False

    def reset(self) -> None:
        """Go back to the start. Later edits go to undo, or play would repeat them."""
        first = self.timeline.eras[0]
        if len(self.timeline.eras) > 1:
            self._begin(self.timeline.branched(Era(first.start, first.cells, first.rule, "Reset")))
        else:
            self._playhead.jump(first, Checkpoint(first.start, first.cells))

    def undo(self) -> None:
        self._exchange(self.history.undo, self.history.redo)

    def redo(self) -> None:
        self._exchange(self.history.redo, self.history.undo)

    def approach(self, generation: int, seconds: float = SLICE) -> bool:
        """Work for about that long towards any generation, and say whether it is reached.

        One before the start of the timeline means the start.
        """
        if generation > _LAST_GENERATION:
            raise LimitError(f"A generation may have at most {MAX_DIGITS:,} digits.")
        goal = max(generation, self.timeline.start)
        self._playhead.approach(self.timeline.era_at(goal), goal, seconds)
        return self.generation == goal

    def go_to(self, generation: int) -> None:
        while not self.approach(generation):
            check_cancelled()

    def use_engine(self, name: str) -> None:
        """A new engine, even of the same name, holds no memory until it is used."""
        budget = self.engine.memory_budget
        self._playhead.use(engines.create(name, budget, interactive=self._interactive))
        self.engine_choice = name

    def fit_budgets(self) -> None:
        self.timeline = self.history.fit_budget(self.timeline, self._playhead.era)
        self.checkpoints.fit_budget(*self.revision)

    @property
    def _moment(self) -> Moment:
        present = Checkpoint(self.generation, self.cells)
        return Moment(self.timeline, present, self.details.texts, self.selection, self.labels)

    def _begin(self, timeline: Timeline, merge: bool = False, labels: Labels | None = None) -> None:
        """Go to the start of the timeline's last era, which is new."""
        before, era = self._moment, timeline.eras[-1]
        self._playhead.jump(era, Checkpoint(era.start, era.cells))
        self.timeline, was_blank = timeline, self.is_blank
        if labels is not None:
            self.details = replace(self.details, labels=labels)
        if merge and self.undo_name == era.cause:
            before = self.history.undo.pop().moment
        self._remember(era.cause, before)
        # Choosing a rule for an empty tab is no work to be protected.
        self.edited = bool(era.cells) or not was_blank

    def _remember(self, change: str, before: Moment) -> None:
        with cancellable(None):
            self.history.undo.append(step_between(change, before, self._moment))
            self.history.redo.clear()
            self.edited = True
            self.fit_budgets()

    def _return_to(self, moment: Moment) -> None:
        self._playhead.jump(moment.era, moment.present)
        self.timeline, _, (name, author, description), self.selection, labels = moment
        self.details = replace(
            self.details, name=name, author=author, description=description, labels=labels
        )

    def _exchange(self, source: list[UndoStep], keep: list[UndoStep]) -> None:
        if source:
            leaving = self._moment
            self._return_to(source[-1].moment)
            keep.append(step_between(source.pop().change, leaving, self._moment))
            self.edited |= self.details.path is not None  # As after undoing a reload.
            self.fit_budgets()


def _start_of(pattern: Pattern) -> Moment:
    description, bookmarks = split_bookmarks(pattern.description)
    timeline = Timeline((Era(pattern.generation, pattern.cells, pattern.rule, "Open"),), bookmarks)
    present = Checkpoint(pattern.generation, pattern.cells)
    return Moment(
        timeline, present, (pattern.name, pattern.author, description), labels=pattern.labels
    )
