"""A pattern's text labels and arrows. Some labels also show a logic gate's inputs or outputs."""

import math
from dataclasses import dataclass, field

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.motion import Motion
from lifeapp.core.rect import Rect

#: The way from a label's area to its text.
SIDES = {
    "n": (0, -1),
    "ne": (1, -1),
    "e": (1, 0),
    "se": (1, 1),
    "s": (0, 1),
    "sw": (-1, 1),
    "w": (-1, 0),
    "nw": (-1, -1),
}


@dataclass(frozen=True)
class Switch:
    """A gate's input. It is 0 while its stopper, an eater, blocks a stream of gliders."""

    stopper: Bitmap
    #: The stopper can be safely added or removed only at generations that are multiples of this.
    period: int = 1

    def is_on(self, live: Bitmap) -> bool:
        # Inexact, because a stopper loses cells as it eats, and a passing glider overlaps a few.
        return 3 * (live & self.stopper).population < 2 * self.stopper.population

    def last_safe_generation(self, generation: int) -> int:
        return generation - generation % self.period


@dataclass(frozen=True)
class Flight:
    """When a label is shown, and how it moves with spaceships meanwhile."""

    motion: Motion
    since: int = 0
    until: float = math.inf

    def offset_at(self, generation: int) -> tuple[int, int]:
        period, (dx, dy), _ = self.motion
        return generation // period * dx, generation // period * dy


@dataclass(frozen=True)
class Label:
    """Text on a cell, text beside an area if it has a `side`, or an arrow if it has a `tail`."""

    text: str
    area: Rect
    switch: Switch | None = None
    #: Whether the label is a gate's output, which is 1 while any cell of the area is alive.
    probe: bool = False
    flight: Flight | None = None
    #: Where its text goes if there is room: one of SIDES, or "" for on the area itself.
    side: str = ""
    #: The distance in cells from the area to the text, which keeps nearby cells uncovered.
    reach: int = 0
    #: Where an arrow starts, counted from the cell that it points at. An arrow has no text.
    tail: tuple[int, int] | None = None
    #: For LifeViewer alone: the zoom at which it shows the label, and commands such as LABELSIZE.
    viewer_zoom: str = field(default="", compare=False)
    viewer_style: tuple[tuple[str, str], ...] = field(default=(), compare=False)

    @property
    def has_value(self) -> bool:
        return bool(self.switch or self.probe)

    @property
    def is_point(self) -> bool:
        return self.area.area == 1

    def area_at(self, generation: int) -> Rect | None:
        if not self.flight:
            return self.area
        if not self.flight.since <= generation < self.flight.until:
            return None
        return self.area.moved(*self.flight.offset_at(generation))

    def value(self, live: Bitmap) -> bool | None:
        """What an input or output reads, given at least the live cells of the area."""
        if self.switch:
            return self.switch.is_on(live)
        return bool(live.cropped(self.area)) if self.probe else None

    def toggled(self, cells: Cells) -> Cells:
        """The cells with this input flipped. Any glider in the input's area is erased."""
        assert self.switch
        cleared = cells.painted(Bitmap.filled(self.area), 0)
        return cleared.painted(self.switch.stopper, int(self.switch.is_on(cells.occupied())))


Labels = tuple[Label, ...]
