"""The still lifes that the machine is made of, and the lanes by which gliders enter and leave.

The layouts are those of the Life Lexicon. docs/counter-machine.md credits their discoverers.
"""

from __future__ import annotations

from functools import cache
from itertools import product
from typing import NamedTuple

from lifeapp import formats
from lifeapp.counter_machine.lanes import DOWN, LEFT, RIGHT, UP, Lane, Point, to_points


class FixedPart(NamedTuple):
    points: frozenset[Point]
    #: The input comes first.
    lanes: tuple[Lane, ...]
    #: Where a latch keeps its boat.
    boat: frozenset[Point] = frozenset()

    def moved(self, du: int, dv: int) -> FixedPart:
        points, boat = (
            frozenset((u + du, v + dv) for u, v in each) for each in (self.points, self.boat)
        )
        return FixedPart(points, tuple(lane.moved(du, dv) for lane in self.lanes), boat)


@cache
def facing(part: FixedPart, *headings: Point) -> tuple[FixedPart, ...]:
    """Those of its eight orientations in which its first lanes have these headings."""
    every = (_oriented(part, *way) for way in product((False, True), (1, -1), (1, -1)))
    return tuple(
        each
        for each in every
        if tuple(lane.heading for lane in each.lanes[: len(headings)]) == headings
    )


def _oriented(part: FixedPart, swap: bool, u_sign: int, v_sign: int) -> FixedPart:
    def point(old: Point) -> Point:
        u, v = old[::-1] if swap else old
        return u * u_sign, v * v_sign

    def lane(old: Lane) -> Lane:
        new = Lane(point(old.heading), old.at)
        is_mirrored = (v_sign if new.is_level else u_sign) < 0
        return Lane(new.heading, -1 - old.at) if is_mirrored else new

    points, boat = (frozenset(map(point, each)) for each in (part.points, part.boat))
    return FixedPart(points, tuple(map(lane, part.lanes)), boat)


def _shape(rle: str, x: int = 0, y: int = 0) -> frozenset[Point]:
    return to_points(formats.parse(rle).pattern.cells.occupied().moved(x, y))


def _stopped(part: FixedPart, lane: Lane, v: int) -> frozenset[Point]:
    """The part with an eater on an upward lane, a little above that height."""
    eater = facing(_EATER, UP)[0]
    du = lane.at - eater.lanes[0].at
    return part.points | eater.moved(du, v + (du + v) % 2).points


_EATER = FixedPart(_shape("2o$obo$2bo$2b2o!", 4, 4), (Lane(RIGHT, -1),))

GLIDER = FixedPart(_shape("bo$2bo$3o!"), (Lane(RIGHT, -1),))

#: Turns a glider by a right angle. It can join only half of all pairs of lanes.
SNARK = FixedPart(
    _shape(
        "9b2o$8bobo$2b2o4bo$o2bo2b2ob4o$2obobobobo2bo$3bobobobo$3bobob2o$4bo2$17b2o$8b2o7bo$"
        "8b2o5bobo$15b2o7$5b2o$6bo$3b3o$3bo!",
        20,
    ),
    (Lane(LEFT, 13), Lane(DOWN, 36)),
)

#: Sends one glider to the side and one onward.
SPLITTER = FixedPart(
    _shape(
        "10b2o11bo6b2o$10b2o10bobo4bo2bo$22bobo3bob3o2b2o$21b2ob2obobo6bo$25bobo3b2o3bobo$"
        "21b2obo2b4obo4b2o$21b2obobo3bo$25bobo3bo$26bobo3bo$27bo3b2o14bo$46bobo$47bo2$18b2o$18b2o$"
        "3b2o$2bo2bo$bob2o42b2o$bo45b2o$2o$15b2o$15bo$16b3o$18bo5b2o$23bobo$23bo$22b2o3$30bo15b2o$"
        "29bobo14bobo$29bobo16bo$30bo17b2o$34b2o$34bobo$36bo$36b2o!",
        6,
    ),
    (Lane(UP, 34), Lane(RIGHT, -6), Lane(UP, 54)),
)

#: Turns a glider between the pairs of lanes that a Snark cannot join.
COLOUR_CHANGER = FixedPart(_stopped(SPLITTER, SPLITTER.lanes[2], 40), SPLITTER.lanes[:2])

_REVERSING_SPLITTER = FixedPart(
    _shape(
        "10b2o11bo6b2o$10b2o10bobo4bo2bo$22bobo3bob3o3bo$21b2ob2obobo6b3o$25bobo3b2o6bo$"
        "21b2obo2b4obo5b2o$21b2obobo3bo$25bobo3bo$26bobo3bo$27bo3b2o4$18b2o$18b2o$3b2o$2bo2bo$"
        "bob2o$bo48b2o$2o48b2o$15b2o$15bo$16b3o$18bo10b2o$28bobo$28bo$27b2o!"
    ),
    (Lane(UP, 28), Lane(DOWN, 75), Lane(UP, 50)),
)

#: Sends a glider back along a lane at its very edge. Other gliders pass on that lane and beyond.
MERGER = FixedPart(
    _stopped(_REVERSING_SPLITTER, _REVERSING_SPLITTER.lanes[2], 36), _REVERSING_SPLITTER.lanes[:2]
)

#: A syringe, Fx77 and a demultiplexer. A glider on the first lane leaves a boat. The boat turns a
#: glider from the second lane to the third.
LATCH = FixedPart(
    _shape(
        "44b2o$45bo$45bobo$46b2o2$28bo$28b3o40b2o$31bo39bo$18bo11b2o11b2o24bobo$"
        "16b3o24b2o24b2o4b2o$15bo59bo$15b2o56bobo$2o71b2o$bo$bob2o$2bo2bo$3b2o$18b2o$18b2o34b2o$"
        "53bobo$53bo$52b2o$27bo3b2o$26bobo3bo$25bobo3bo12b2o$21b2obobo3bo13bobo$"
        "21b2obo2b4obo13bo$25bobo3bobo12b2o$21b2ob2o2bo2bobo$22bobo2b2o3bo$10b2o10bobo$10b2o11bo!",
        y=-5,
    ),
    (Lane(RIGHT, 2), Lane(LEFT, 55), Lane(DOWN, 87)),
    boat=_shape("bo$obo$2o!", 67, 10),
)
#: A glider this far from the second lane, away from the output, vanishes with the boat instead.
CLEARING_SHIFT = 2
