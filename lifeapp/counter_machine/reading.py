"""Reads the counters and the present instruction from a machine's cells."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import islice, product
from typing import TypeVar

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LifeError
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import check_cancelled, checked
from lifeapp.core.rect import Rect
from lifeapp.counter_machine.compiler import MachineLayout, ProgramRow
from lifeapp.counter_machine.counter import STEP, block_at
from lifeapp.counter_machine.lanes import to_points
from lifeapp.counter_machine.program import COUNTERS
from lifeapp.engines.evolution import Evolution
from lifeapp.rules import LIFE

T = TypeVar("T")

#: The parts that are at work lack fewer cells than this, and the gliders in flight have fewer.
_MOST_MISSING, _MOST_ADDED = 200, 2_000_000
#: The edge holds a whole part, so that a reaction in it cannot mislead.
_EDGE_ROWS, _MOST_ON_EDGE = 64, 1000
#: A salvo's debris stays within this many steps of the plan from its block.
_DEBRIS = 40
#: The generations at which to look for a block at rest. The longest salvo takes about 4,000.
_BLOCK_AGES = range(0, 8192, 512)
#: A boat stays for longer than this.
_BOAT_STRIDE = 4096


def evolution_of(live: Bitmap) -> Evolution:
    return Evolution(Pattern(Cells.flat(live), LIFE), check_cancelled, engine="hashlife")


def waiting_row(layout: MachineLayout, live: Bitmap) -> ProgramRow | None:
    """The row in which a latch is set."""
    rows = (row for row in layout.rows for boat in row.boats if all(cell in live for cell in boat))
    return next(rows, None)


def is_at_rest(layout: MachineLayout, live: Bitmap) -> bool:
    """Whether it has halted, and the last salvo has reached its block."""
    row = waiting_row(layout, live)
    if not (row and row.instruction.operation == "halt"):
        return False
    moving = live ^ layout.fixed ^ row.boats[0]
    return moving.population == 4 * len(COUNTERS) and all(
        _resting_value(layout, counter, moving) is not None for counter in range(len(COUNTERS))
    )


class Reader:
    """Reads one pattern, wherever it has been moved to.

    What is on its way, a block or a jump, is read where it arrives, by running a copy on.
    """

    def __init__(self, layout: MachineLayout, pattern: Pattern) -> None:
        self._layout = layout
        live = pattern.rule.live(pattern.cells).occupied()
        #: From where the machine was built to where it is.
        self.offset = dx, dy = _offset(layout.fixed, live)
        self._live = live.moved(-dx, -dy)

    def counter(self, index: int) -> int:
        def value(live: Bitmap) -> int | None:
            return _resting_value(self._layout, index, live - self._layout.fixed)

        if (found := self._first(value, _BLOCK_AGES)) is None:
            raise LifeError(f"The block of counter {COUNTERS[index]} is not on its track.")
        return found

    def row(self) -> ProgramRow | None:
        """The present instruction's row. None if an edit keeps the glider from reaching one."""
        bounds = self._layout.fixed.bounds
        assert bounds
        # A glider takes four generations a cell, and a jump may go out, along and back.
        longest_jump = 8 * (bounds.width + bounds.height)
        return self._first(partial(waiting_row, self._layout), range(0, longest_jump, _BOAT_STRIDE))

    def is_at_rest(self) -> bool:
        return is_at_rest(self._layout, self._live)

    @cached_property
    def _evolution(self) -> Evolution:
        return evolution_of(self._live)

    def _first(self, read: Callable[[Bitmap], T | None], ages: range) -> T | None:
        for age in ages:
            live = self._evolution.engine_at(age).cells().occupied() if age else self._live
            if (found := read(live)) is not None:
                return found
        return None


def _resting_value(layout: MachineLayout, counter: int, moving: Bitmap) -> int | None:
    """The block is the furthest thing on its track. It is at rest if nothing else is near."""
    track, zero = layout.zeros[counter]
    points = [
        (u, v)
        for u, v in to_points(checked(moving))
        if abs(u - track) <= _DEBRIS and v >= zero - _DEBRIS
    ]
    middle = max((v for _, v in points), default=zero) - 1
    value, remainder = divmod(middle - zero, STEP)
    nearby = {(u, v) for u, v in points if v >= middle - _DEBRIS}
    return value if value >= 0 and not remainder and nearby == block_at(track, middle) else None


def _offset(fixed: Bitmap, live: Bitmap) -> tuple[int, int]:
    """How far the machine has been moved. Its southern edge tells, as the blocks slide north."""
    if live.population <= fixed.population + _MOST_ADDED:
        if (fixed - live).population <= _MOST_MISSING:
            return 0, 0
        pairs = product(_southern_edge(fixed), _southern_edge(live))
        votes = Counter((x - own_x, y - own_y) for (own_x, own_y), (x, y) in pairs)
        for offset, _ in votes.most_common(1):
            if (fixed.moved(*offset) - live).population <= _MOST_MISSING:
                return offset
    raise LifeError("The cells are not those of this machine, or it has been damaged.")


def _southern_edge(live: Bitmap) -> Iterable[tuple[int, int]]:
    if not (bounds := live.bounds):
        return ()
    edge = Rect(bounds.x, bounds.bottom - _EDGE_ROWS, bounds.width, _EDGE_ROWS)
    return islice(live.cropped(edge), _MOST_ON_EDGE)
