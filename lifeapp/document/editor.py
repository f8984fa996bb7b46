"""Edits to the selected part of a document, each a named step of undo."""

from collections.abc import Callable
from typing import NamedTuple

from lifeapp.analysis.picking import whole_at
from lifeapp.core.cells import Cells
from lifeapp.core.labels import Labels
from lifeapp.core.pattern import Pattern
from lifeapp.core.rect import Rect
from lifeapp.core.region import Region, within
from lifeapp.document import edits
from lifeapp.document.document import Document
from lifeapp.document.edits import Clip, Transform
from lifeapp.document.timeline import Revision

#: A run of changes with this name is one step of undo.
NUDGE = "Nudge"


class Carried(NamedTuple):
    clip: Clip
    beneath: Cells
    #: The revision in which the document is the clip laid over what is beneath.
    revision: Revision


class Editor:
    """Used on the document's thread.

    Through a run of moves, flips and turns, the selection carries only the cells that it began
    with, so it can pass over others and leave them as they were.
    """

    def __init__(self) -> None:
        self._carried: Carried | None = None
        self._has_moved = False
        #: The labels that were last carried or pasted, and the revision and area after that.
        self._labels: Labels = ()
        self._labels_at: tuple[Revision, Rect | None] | None = None

    def pick(self, document: Document, x: int, y: int) -> None:
        """Select the object at that place, or else nothing."""
        found = whole_at(document.cells, document.rule, x, y, document.generation)
        self.hold(document, Cells.flat(found.bitmap) if found else Cells())

    def hold(self, document: Document, cells: Cells, beneath: Cells | None = None) -> None:
        """Select these cells of the document, and carry no others that share their rectangle."""
        area = document.selection = cells.bounds
        if area:
            rest = document.cells - cells if beneath is None else beneath
            self._carried = Carried(Clip(cells, area), rest, document.revision)
            self._has_moved = False

    def shrink(self, document: Document) -> str | None:
        """Select the least rectangle that holds the selected cells. A region keeps its shape."""
        if (area := document.selection) is None:
            return None
        carried = self.carrying(document, area)
        if not (bounds := carried.clip.cells.bounds):
            return "There are no cells in the selection"
        fitted = Region.of(area.mask.cropped(bounds)) if isinstance(area, Region) else bounds
        document.selection = fitted
        self._carried = carried._replace(clip=Clip(carried.clip.cells, fitted))
        self._has_moved = False
        return None

    def pick_up(self, document: Document) -> Clip | None:
        """What a transform would carry."""
        if document.selection is None:
            return None
        return self.carrying(document, document.selection).clip

    def transform(self, name: str, transform: Transform, document: Document) -> str | None:
        """Returns a sentence on any cells that it took out of the world."""
        if document.selection is None:
            return None
        carried = self.carrying(document, document.selection)
        beneath, held = carried.beneath, self.held_labels(document)
        clip = transform(carried.clip._replace(labels=held), document.rule, document.generation)
        placed = dict(zip(held, clip.labels or held, strict=True))
        labels = tuple(placed.get(label, label) for label in document.labels)
        is_repeat = name == NUDGE and carried is self._carried and self._has_moved
        loss = document.edit(name, beneath | clip.cells, merge=is_repeat, labels=labels)
        self.attach(tuple(placed.values()), clip.area, document)
        self._has_moved = True
        document.selection = clip.area
        self._carried = Carried(clip, beneath, document.revision)
        return loss

    def held_labels(self, document: Document) -> Labels:
        """Those that go with the selection. It gathers no others on its way."""
        goes_on = self._labels_at == (document.revision, document.selection)
        is_same = goes_on and set(self._labels) <= set(document.labels)
        return self._labels if is_same else document.selected_labels()

    def attach(self, labels: Labels, area: Rect | None, document: Document) -> None:
        """Until the cells change, a selection of that area holds just these labels."""
        self._labels, self._labels_at = labels, (document.revision, area)

    def change(self, name: str, change: Callable[[Cells, Rect], Cells], document: Document) -> None:
        """Replace the cells by a function of them and the selection."""
        if document.selection is not None:
            document.edit(name, change(document.cells, document.selection))

    def cut(self, document: Document) -> Pattern:
        """Take out the selected cells, and their labels if there are any cells."""
        taken = document.selected_pattern()
        if document.selection is not None and taken.cells:
            held = set(document.selected_labels())
            left = tuple(label for label in document.labels if label not in held)
            document.edit("Cut", edits.cleared(document.cells, document.selection), labels=left)
        return taken

    def carrying(self, document: Document, area: Rect) -> Carried:
        carried, revision = self._carried, document.revision
        if carried and carried.revision == revision and carried.clip.area == area:
            return carried
        cells = document.cells
        return Carried(Clip(within(cells, area), area), edits.cleared(cells, area), revision)
