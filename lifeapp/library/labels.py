"""Words that point at parts of a pattern. Some are its inputs, and some read its outputs."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.motion import Motion
from lifeapp.core.rect import Rect

_SHIP_PERIOD = 4


@dataclass(frozen=True)
class Switch:
    """An input, which is 0 while its stopper stands in the way of a stream."""

    stopper: Bitmap
    #: The stopper can come or go without damage only at multiples of this generation.
    period: int = 1

    def is_on(self, live: Bitmap) -> bool:
        # A stopper loses a cell or two as it eats, and a passing glider lights a few of its own.
        return 3 * (live & self.stopper).population < 2 * self.stopper.population

    def last_chance(self, generation: int) -> int:
        return generation - generation % self.period


@dataclass(frozen=True)
class Flight:
    """How a label keeps up with spaceships, from the generation they appear until they crash."""

    motion: Motion
    since: int = 0
    until: float = math.inf


@dataclass(frozen=True)
class Label:
    text: str
    area: Rect
    switch: Switch | None = None
    #: Whether it is an output, which is 1 while any cell of the area is alive.
    probe: bool = False
    flight: Flight | None = None
    #: Where its text goes if there is room: "n", "ne", "e" and so on.
    side: str = "ne"
    #: How many cells its text stands off, so as not to cover what is next to the area.
    reach: int = 0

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
        period, (dx, dy), _ = self.flight.motion
        return self.area.moved(generation // period * dx, generation // period * dy)

    def value(self, live: Bitmap) -> bool | None:
        """What an input or output reads, given at least the live cells of the area."""
        if self.switch:
            return self.switch.is_on(live)
        return bool(live.cropped(self.area)) if self.probe else None

    def toggled(self, cells: Cells) -> Cells:
        """With its switch thrown. A glider that has only just passed makes way for the stopper."""
        assert self.switch
        cleared = cells.painted(Bitmap.filled(self.area), 0)
        return cleared.painted(self.switch.stopper, int(self.switch.is_on(cells.occupied())))


def read_labels(tables: Iterable[Mapping[str, Any]]) -> tuple[Label, ...]:
    """From the `labels` of an entry in an index."""
    return tuple(_label(**table) for table in tables)


def _label(text: str, at: list[int], **rest: Any) -> Label:
    area = Rect(*at) if len(at) == 4 else Rect(at[0], at[1], 1, 1)
    rest |= {key: make(**rest[key]) for key, make in _PARTS.items() if key in rest}
    return Label(text, area, **rest)


_PARTS: dict[str, Callable[..., Switch | Flight]] = {
    "switch": lambda stopper, period=1: Switch(Bitmap.of(map(tuple, stopper)), period),
    "flight": lambda heading, **times: Flight(Motion(_SHIP_PERIOD, tuple(heading)), **times),
}
