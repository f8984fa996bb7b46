"""One counter: a block on a track, and the circuits that push it, pull it and test it for zero.

Heights are counted from the block at zero, and the other coordinate from the track.
"""

from typing import NamedTuple

from lifeapp.counter_machine.circuit import MachineCircuit
from lifeapp.counter_machine.lanes import DOWN, LEFT, RIGHT, UP, Lane, Point
from lifeapp.counter_machine.parts import CLEARING_SHIFT

#: How far up one push moves the block. That is three cells along a diagonal.
STEP = 6
#: The lanes of each salvo, in order. Each glider finds still lifes, so timing does not matter.
PUSH = (-6, -6, -8, -1, 2, -6, 8)
PULL = (-6, 4)
#: A glider from the right grazes a block at zero, and moves it. One from the left moves it back.
_TEST, _RESTORE = -6, 4

#: How far the circuits reach to the left of the track, to its right, and down.
LEFT_REACH, RIGHT_REACH, DEPTH = 1480, 360, 2100

_FIRST_MERGER, _MERGER_PITCH = -560, 160
_PUSH_CHAIN = -2030
_COLUMN_PITCH = 100


class CounterLanes(NamedTuple):
    """Commands come up from the program, and answers go down to it."""

    #: The middle of the block at zero.
    zero: Point
    inc: Lane
    dec: Lane
    pushed: Lane
    pulled: Lane
    was_zero: Lane


def block_at(u: int, v: int) -> frozenset[Point]:
    return frozenset([(u - 1, v), (u + 1, v), (u, v - 1), (u, v + 1)])


def add_counter(circuit: MachineCircuit, track: int) -> CounterLanes:
    """`track` is odd, as the middle of a block is no cell."""
    # At these columns a Snark turns a row's glider. The larger reflector would block them.
    inc, dec = Lane(UP, track + 120), Lane(UP, track + 200)
    mergers = _add_mergers(circuit, track)
    is_zero, is_more = _add_zero_test(circuit, track, dec)

    chain = Lane(LEFT, _PUSH_CHAIN)
    circuit.route(inc, chain)
    chain = _add_salvo(circuit, chain, track - 160, UP, mergers[: len(PUSH)])
    pushed = Lane(DOWN, track - 860)
    circuit.route(chain, pushed)

    chain = _add_salvo(circuit, is_more, track - 960, DOWN, mergers[len(PUSH) :])
    return CounterLanes((track, 0), inc, dec, pushed, *_add_answers(circuit, track, chain, is_zero))


def _add_mergers(circuit: MachineCircuit, track: int) -> list[tuple[Lane, Lane]]:
    """The way onto the track for each glider of PUSH and PULL, as two lanes.

    A merger stands left of its lane, so those further left must be further up.
    """
    lanes = PUSH + PULL
    ways = {}
    for place, index in enumerate(sorted(range(len(lanes)), key=lanes.__getitem__)):
        height = _FIRST_MERGER - place * _MERGER_PITCH
        down = circuit.merge(Lane(UP, track + lanes[index]), height, -1)
        circuit.paths.end(Lane(UP, track + lanes[index]), 0)
        ways[index] = Lane(RIGHT, height + 60), down
    return [ways[index] for index in range(len(lanes))]


def _add_salvo(
    circuit: MachineCircuit, chain: Lane, first: int, heading: Point, ways: list[tuple[Lane, Lane]]
) -> Lane:
    """Copies a glider once for each way. Each copy starts further out, and so arrives later."""
    for index, way in enumerate(ways):
        copy, chain = circuit.split(chain, Lane(heading, first - index * _COLUMN_PITCH))
        circuit.route(copy, *way)
    return chain


def _add_zero_test(circuit: MachineCircuit, track: int, dec: Lane) -> tuple[Lane, Lane]:
    """The lanes by which a glider leaves if the counter is zero, and if it is more.

    A test glider that gets past the block sets a latch, which a later glider reads.
    """
    test, reader = circuit.split(dec, Lane(LEFT, _TEST))
    assert test.at == _TEST
    latch = circuit.latch(Lane(UP, track - 300), -130)
    circuit.route(test, latch.set)
    circuit.route(reader, Lane(RIGHT, 120), Lane(DOWN, track + 320), Lane(LEFT, -380), latch.read)
    is_zero, restorer = circuit.split(latch.read, Lane(LEFT, 120))
    back = circuit.merge(Lane(RIGHT, _RESTORE), track - 150, 1)
    circuit.paths.end(Lane(RIGHT, _RESTORE), track)
    circuit.route(restorer, Lane(RIGHT, 240), Lane(DOWN, track - 90), back)
    return is_zero, latch.output


def _add_answers(
    circuit: MachineCircuit, track: int, pulled: Lane, is_zero: Lane
) -> tuple[Lane, Lane]:
    """A `dec` waits with a latch for each answer, so each answer also clears the other's latch."""
    buses, clearers = [], []
    for answer, column in (pulled, track - 1180), (is_zero, track - 1420):
        circuit.route(answer, down := Lane(DOWN, column))
        clearer, bus = circuit.split(down, Lane(RIGHT, -1720))
        buses.append(bus)
        clearers.append((clearer, Lane(DOWN, bus.at + 110)))
    ways_across = Lane(LEFT, -2020), Lane(RIGHT, -1950)
    for bus, way_down, across in zip(reversed(buses), clearers, ways_across, strict=True):
        circuit.route(*way_down, across, circuit.merge(bus.shifted(CLEARING_SHIFT), -1880, 1))
    return buses[0], buses[1]
