"""Text labels on parts of a library pattern. Some also show a logic gate's inputs or outputs."""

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
    """How a label moves with spaceships, from the generation they appear until they crash."""

    motion: Motion
    since: int = 0
    until: float = math.inf


@dataclass(frozen=True)
class Label:
    text: str
    area: Rect
    switch: Switch | None = None
    #: Whether the label is a gate's output, which is 1 while any cell of the area is alive.
    probe: bool = False
    flight: Flight | None = None
    #: Where its text goes if there is room: "n", "ne", "e" and so on.
    side: str = "ne"
    #: The distance in cells from the area to the text, which keeps nearby cells uncovered.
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
        """The cells with this input flipped. Any glider in the input's area is erased."""
        assert self.switch
        cleared = cells.painted(Bitmap.filled(self.area), 0)
        return cleared.painted(self.switch.stopper, int(self.switch.is_on(cells.occupied())))


def read_labels(tables: Iterable[Mapping[str, Any]]) -> tuple[Label, ...]:
    """The labels from the `labels` tables of a pattern in an index.toml."""
    return tuple(_label(**table) for table in tables)


def _label(text: str, at: list[int], **rest: Any) -> Label:
    area = Rect(*at) if len(at) == 4 else Rect(at[0], at[1], 1, 1)
    rest |= {key: make(**rest[key]) for key, make in _PARTS.items() if key in rest}
    return Label(text, area, **rest)


_PARTS: dict[str, Callable[..., Switch | Flight]] = {
    "switch": lambda stopper, period=1: Switch(Bitmap.of(map(tuple, stopper)), period),
    "flight": lambda heading, **times: Flight(Motion(_SHIP_PERIOD, tuple(heading)), **times),
}
