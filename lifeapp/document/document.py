"""The open universe. One thread uses it at a time; in the window that is the Runner's."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from lifeapp import engines
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LimitError
from lifeapp.core.limits import DEFAULT_MEMORY_BUDGET, MAX_DIGITS
from lifeapp.core.pattern import Pattern
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.document.checkpoints import Checkpoint, Checkpoints
from lifeapp.document.playhead import Playhead
from lifeapp.document.timeline import Era, Revision, Timeline
from lifeapp.engines.engine import SLICE, Engine
from lifeapp.rules import LIFE

_LAST_GENERATION = 10**MAX_DIGITS - 1


@dataclass(frozen=True)
class Details:
    """What is known of the pattern besides its cells."""

    name: str = ""
    author: str = ""
    description: str = ""
    #: The file that it came from or was saved to.
    path: Path | None = None
    #: Whether saving may overwrite that file without asking.
    rewritable: bool = False
    #: The library entry that it came from.
    library_id: str | None = None
    #: The same from one load to the next, through every edit.
    identity: object = field(default_factory=object, compare=False)


class Moment(NamedTuple):
    """A document as it stood. Undo and recovery each bring one back."""

    timeline: Timeline
    present: Checkpoint
    details: Details
    modified: bool
    selection: Rect | None = None


class _Step(NamedTuple):
    """A moment on the other side of a change."""

    change: str
    moment: Moment


class Document:
    """Changes can be undone; moving in time changes nothing, and so needs no undo."""

    def __init__(
        self,
        engine: str = "auto",
        memory_budget: int = DEFAULT_MEMORY_BUDGET,
        *,
        interactive: bool = False,
    ) -> None:
        self._interactive = interactive
        self.timeline = Timeline((Era(0, Cells(), LIFE, "New"),))
        self.details = Details()
        #: Whether it has been edited since it was loaded or saved.
        self.modified = False
        #: The window owns the selection; this copy lets undo bring it back.
        self.selection: Rect | None = None
        self.checkpoints = Checkpoints()
        self._playhead = Playhead(
            engines.create(engine, memory_budget, interactive=interactive),
            self.timeline.eras[0],
            self.checkpoints,
        )
        self._undo: list[_Step] = []
        self._redo: list[_Step] = []

    @property
    def engine(self) -> Engine:
        """For looking only: population, bounds, raster and the memory budget."""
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
    def pattern(self) -> Pattern:
        about = self.details
        return Pattern(
            self.cells, self.rule, self.generation, about.name, about.author, about.description
        )

    @property
    def moment(self) -> Moment:
        present = Checkpoint(self.generation, self.cells)
        return Moment(self.timeline, present, self.details, self.modified, self.selection)

    @property
    def undo_name(self) -> str | None:
        return self._undo[-1].change if self._undo else None

    @property
    def redo_name(self) -> str | None:
        return self._redo[-1].change if self._redo else None

    def load(
        self,
        pattern: Pattern,
        change: str = "Open",
        *,
        path: Path | None = None,
        rewritable: bool = False,
        library_id: str | None = None,
    ) -> str | None:
        """Begin a new timeline. Like `edit`, it says what the pattern's world could not hold."""
        cells, loss = pattern.rule.admit(pattern.cells)
        era = Era(pattern.generation, cells, pattern.rule, change)
        self._begin(era, Timeline((era,)))
        self.details = Details(
            pattern.name, pattern.author, pattern.description, path, rewritable, library_id
        )
        self.selection, self.modified = None, False
        return loss

    def recover(self, moment: Moment) -> None:
        before = self.moment
        self._return_to(moment)
        self._remember("Recover", before)

    def clear(self) -> None:
        self.load(Pattern(Cells(), self.rule), "Clear")

    def edit(self, change: str, cells: Cells, rule: Rule | None = None) -> str | None:
        """Replace the present cells, and perhaps the rule. What came after is left to undo.

        Returns a sentence on the cells that the world could not hold, if there were any.
        """
        rule = rule or self.rule
        cells, loss = rule.admit(cells, self.rule)
        if rule == self.rule and cells == self.cells:
            return loss
        if not self.cells and self._playhead.era.cells:
            # Whoever draws after everything has died wants Reset to bring back the new drawing.
            era = Era(0, cells, rule, change)
            self._begin(era, Timeline((era,)))
        else:
            era = Era(self.generation, cells, rule, change)
            self._begin(era, self.timeline.branched(era))
        return loss

    def set_rule(self, rule: Rule) -> str | None:
        return self.edit("Change Rule", self.cells, rule)

    def describe(self, name: str, author: str, description: str) -> None:
        details = replace(self.details, name=name, author=author, description=description)
        if details != self.details:
            self._remember("Edit Details", self.moment)
            self.details, self.modified = details, True

    def bookmark(self, generation: int, label: str | None) -> None:
        """Set that generation's bookmark or, with None, remove it."""
        self.timeline = self.timeline.bookmarked(generation, label)

    def mark_saved(self, path: Path) -> None:
        """Undo keeps the file as this pattern's, though it then differs from what is saved."""
        self.details = replace(self.details, path=path, rewritable=True)
        self.modified = False
        for steps in (self._undo, self._redo):
            for index, (change, moment) in enumerate(steps):
                if moment.details.identity is self.details.identity:
                    details = replace(moment.details, path=path, rewritable=True)
                    steps[index] = _Step(change, moment._replace(details=details, modified=True))

    def reset(self) -> None:
        """Go back to the start. Later edits go to undo, or play would repeat them."""
        first = self.timeline.eras[0]
        if len(self.timeline.eras) > 1:
            era = Era(first.start, first.cells, first.rule, "Reset")
            self._begin(era, self.timeline.branched(era))
        else:
            self._playhead.jump(first, Checkpoint(first.start, first.cells))

    def undo(self) -> None:
        self._exchange(self._undo, self._redo)

    def redo(self) -> None:
        self._exchange(self._redo, self._undo)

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
            pass

    def use_engine(self, name: str) -> None:
        budget = self.engine.memory_budget
        self._playhead.use(engines.create(name, budget, interactive=self._interactive))

    def _remember(self, change: str, before: Moment) -> None:
        self._undo.append(_Step(change, before))
        self._redo.clear()

    def _begin(self, era: Era, timeline: Timeline) -> None:
        before = self.moment
        self._playhead.jump(era, Checkpoint(era.start, era.cells))
        self._remember(era.cause, before)
        self.timeline, self.modified = timeline, True

    def _return_to(self, moment: Moment) -> None:
        self._playhead.jump(moment.timeline.era_at(moment.present.generation), moment.present)
        self.timeline, _, self.details, self.modified, self.selection = moment

    def _exchange(self, source: list[_Step], keep: list[_Step]) -> None:
        if source:
            leaving = self.moment
            self._return_to(source[-1].moment)
            keep.append(_Step(source.pop().change, leaving))
