"""The stretches of lanes that gliders fly along, for drawing."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from lifeapp.counter_machine.lanes import Lane, Point


class Paths:
    def __init__(self) -> None:
        #: The places along each lane, and whether a glider can start from each.
        self._stops: dict[Lane, list[tuple[int, bool]]] = defaultdict(list)

    def start(self, lane: Lane, along: int) -> None:
        self._stops[lane].append((along, True))

    def end(self, lane: Lane, along: int) -> None:
        self._stops[lane].append((along, False))

    def stretches(self) -> Iterator[tuple[Point, Point]]:
        """From each start to the next place on its lane."""
        for lane, stops in self._stops.items():
            forwards = sum(lane.heading)
            ordered = sorted(stops, key=lambda stop: (stop[0] * forwards, stop[1]))
            for (first, is_start), (second, _) in pairwise(ordered):
                if is_start:
                    yield lane.point(first), lane.point(second)
