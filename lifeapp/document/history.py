"""Undo and redo, within a memory budget."""

from typing import NamedTuple

from lifeapp.core.labels import Labels
from lifeapp.core.limits import MEGABYTE
from lifeapp.core.rect import Rect
from lifeapp.document.checkpoints import Checkpoint
from lifeapp.document.sizes import size_of
from lifeapp.document.timeline import Era, Timeline

_STEP_BYTES = 500
_POINTER_BYTES = 8


class Moment(NamedTuple):
    """What undo brings back."""

    timeline: Timeline
    present: Checkpoint
    #: The name, the author and the description.
    texts: tuple[str, str, str]
    selection: Rect | None = None
    labels: Labels = ()

    @property
    def era(self) -> Era:
        return self.timeline.era_at(self.present.generation)


class UndoStep(NamedTuple):
    """The moment on the other side of a change."""

    change: str
    moment: Moment
    #: Bytes that only this step keeps in use.
    size: int


def step_between(change: str, moment: Moment, present: Moment) -> UndoStep:
    """The step that leads from the present to that moment."""
    cells, eras = moment.present.cells, moment.timeline.eras
    own_eras = (era for era in {*eras}.difference(present.timeline.eras) if era.cells is not cells)
    size = size_of(cells, besides=present.era.cells) + sum(era.size for era in own_eras)
    return UndoStep(change, moment, size + _STEP_BYTES + _POINTER_BYTES * len(eras))


class UndoHistory:
    """The budget covers the steps, and the eras between a timeline's first and its last."""

    def __init__(self, budget: int = 256 * MEGABYTE) -> None:
        self.budget = budget
        #: The nearest step is the last of each.
        self.undo: list[UndoStep] = []
        self.redo: list[UndoStep] = []
        #: In bytes, as of the last `fit_budget`.
        self.size = 0
        #: Whether anything has had to be given up.
        self.is_shortened = False

    def fit_budget(self, timeline: Timeline, present: Era) -> Timeline:
        """Give up the oldest steps and edits, but never the nearest step in either direction."""
        while self._measure(timeline) > self.budget:
            moments = [step.moment for step in (*self.undo, *self.redo)]
            needed = {present, *(era for m in moments for era in (m.era, m.timeline.eras[-1]))}
            if spare := next((era for era in timeline.eras[1:-1] if era not in needed), None):
                timeline = timeline.without(spare)
                for steps in (self.undo, self.redo):
                    steps[:] = [_without(step, spare) for step in steps]
            elif len(self.undo) > 1 or len(self.redo) > 1:
                del (self.undo if len(self.undo) > 1 else self.redo)[0]
            else:
                break
            self.is_shortened = True
        return timeline

    def _measure(self, timeline: Timeline) -> int:
        self.size = sum(step.size for step in (*self.undo, *self.redo))
        self.size += sum(era.size for era in timeline.eras[1:-1])
        return self.size


def _without(step: UndoStep, era: Era) -> UndoStep:
    return step._replace(moment=step.moment._replace(timeline=step.moment.timeline.without(era)))
