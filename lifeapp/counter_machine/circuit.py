"""Places parts along the lanes of gliders. Only lanes matter to them, never timing."""

from typing import NamedTuple

from lifeapp.counter_machine.lanes import LEFT, Lane, Point
from lifeapp.counter_machine.parts import (
    COLOUR_CHANGER,
    LATCH,
    MERGER,
    SNARK,
    SPLITTER,
    FixedPart,
    facing,
)
from lifeapp.counter_machine.paths import Paths


class Latch(NamedTuple):
    set: Lane
    read: Lane
    output: Lane
    boat: frozenset[Point]


class MachineCircuit:
    def __init__(self) -> None:
        self.points: set[Point] = set()
        self.paths = Paths()

    def route(self, start: Lane, *lanes: Lane) -> None:
        """Turn a glider onto each lane in turn. All but the last may shift by a step.

        They shift so that only the first turn can need the large reflector.
        """
        end = lanes[-1]
        for lane in reversed(lanes[:-1]):
            if not _joining(SNARK, lane, end):
                lane = lane.shifted(1)
            self._turn(lane, end)
            end = lane
        self._turn(start, end)

    def split(self, lane: Lane, side: Lane) -> tuple[Lane, Lane]:
        """The lanes of the two copies: within a step of `side`, and onward."""
        part = _joining(SPLITTER, lane, side) or _joining(SPLITTER, lane, side.shifted(1))
        assert part
        self._place(part)
        return part.lanes[1], part.lanes[2]

    def merge(self, onto: Lane, along: int, side: int) -> Lane:
        """The lane from which a glider joins `onto`. That runs the other way, on the given side."""
        (du, dv) = onto.heading
        (part,) = (
            each
            for each in facing(MERGER, (-du, -dv), onto.heading)
            if (each.lanes[0].at - each.lanes[1].at) * side > 0
        )
        return self._add(part, onto, along).lanes[0]

    def latch(self, read: Lane, along: int) -> Latch:
        """Place a latch that an upright lane reads. Its output heads left."""
        (part,) = facing(LATCH, (0, -read.heading[1]), read.heading, LEFT)
        part = self._add(part, read, along)
        self.paths.end(read, part.lanes[2].at)
        return Latch(part.lanes[0], read, part.lanes[2], part.boat)

    def _place(self, part: FixedPart) -> None:
        self.points |= part.points
        first, *others = part.lanes
        self.paths.end(first, _along(part, first))
        for lane in others:
            self.paths.start(lane, _along(part, lane))

    def _turn(self, start: Lane, end: Lane) -> None:
        part = _joining(SNARK, start, end) or _joining(COLOUR_CHANGER, start, end)
        assert part
        self._place(part)

    def _add(self, part: FixedPart, second_lane: Lane, along: int) -> FixedPart:
        across = second_lane.at - part.lanes[1].at
        along += (along + across) % 2
        part = part.moved(along, across) if second_lane.is_level else part.moved(across, along)
        self._place(part)
        return part


def _along(part: FixedPart, lane: Lane) -> int:
    """Where on one of its lanes a part is: at the corner if it has one, or else at its middle."""
    corners = [other.at for other in part.lanes if other.is_level != lane.is_level]
    axis = 0 if lane.is_level else 1
    return corners[0] if corners else sum(each[axis] for each in part.points) // len(part.points)


def _joining(part: FixedPart, start: Lane, end: Lane) -> FixedPart | None:
    """The part between two lanes at a right angle, if that puts it on cells."""
    (part,) = facing(part, start.heading, end.heading)
    first, second = start.at - part.lanes[0].at, end.at - part.lanes[1].at
    if (first + second) % 2:
        return None
    return part.moved(second, first) if start.is_level else part.moved(first, second)
