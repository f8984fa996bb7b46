"""Lays a program out as rows below the two counters, with its jumps to the left of the rows."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.progress import check_cancelled
from lifeapp.core.rect import Rect
from lifeapp.counter_machine.circuit import Latch, MachineCircuit
from lifeapp.counter_machine.counter import (
    DEPTH,
    LEFT_REACH,
    RIGHT_REACH,
    STEP,
    CounterLanes,
    add_counter,
    block_at,
)
from lifeapp.counter_machine.lanes import DOWN, RIGHT, UP, Lane, Point, to_bitmap, to_cell
from lifeapp.counter_machine.parts import GLIDER
from lifeapp.counter_machine.program import COUNTERS, Instruction

_TRACKS = [1 + index * (LEFT_REACH + RIGHT_REACH) for index in range(len(COUNTERS))]
_LEFT_EDGE = _TRACKS[0] - LEFT_REACH - 60
_ROW_PITCH, _ROW_ABOVE = 460, 330
#: Above a row's own lane. The latches are at two heights, so that their outputs are apart.
_LATCH_HEIGHTS = (190, 120)
_JUMP_PITCH = 130
#: How far a jump's parts reach beyond the ends of its column.
_JUMP_MARGIN = 80


class ProgramRow(NamedTuple):
    instruction: Instruction
    #: One of these is there while the instruction waits for its counter's answer.
    boats: tuple[Bitmap, ...]
    #: Opposite corners of its parts and lanes.
    top_left: Point
    bottom_right: Point


class MachineLayout(NamedTuple):
    #: All that stays in place: everything but the blocks, the boats and the gliders.
    fixed: Bitmap
    #: The glider that starts the first instruction.
    starter: Bitmap
    rows: tuple[ProgramRow, ...]
    #: The middle of each counter's block at zero.
    zeros: tuple[Point, ...]
    #: The ends of each straight stretch that gliders fly along.
    paths: tuple[tuple[Point, Point], ...]

    @property
    def extent(self) -> Rect:
        """With the far ends of the rows, where there are no cells, and without the blocks."""
        assert self.fixed.bounds
        (_, top), (right, bottom) = self.rows[-1].top_left, self.rows[-1].bottom_right
        ends = (Rect(*to_cell(right, v), 1, 1) for v in (top, bottom))
        return reduce(Rect.union, ends, self.fixed.bounds)

    def block_middle(self, counter: int, value: int) -> Point:
        u, v = self.zeros[counter]
        return u, v + STEP * value

    def block(self, counter: int, value: int) -> Bitmap:
        return to_bitmap(block_at(*self.block_middle(counter, value)))


def compile_program(program: Sequence[Instruction]) -> MachineLayout:
    circuit = MachineCircuit()
    counters = [add_counter(circuit, track) for track in _TRACKS]
    entries = [
        Lane(RIGHT, -DEPTH - _ROW_ABOVE - index * _ROW_PITCH) for index in range(len(program))
    ]
    rows, jumps = [], []
    for instruction, entry in zip(program, entries, strict=True):
        check_cancelled()
        counter = counters[instruction.counter]
        latches = _add_row(circuit, instruction.operation, counter, entry)
        jumps += [
            (latch.output, entries[target])
            for latch, target in zip(latches, instruction.targets, strict=False)
        ]
        boats = tuple(to_bitmap(latch.boat) for latch in latches)
        top = entry.at + _ROW_ABOVE
        corner = _TRACKS[-1] + RIGHT_REACH, top - _ROW_PITCH
        rows.append(ProgramRow(instruction, boats, (_LEFT_EDGE, top), corner))
    _add_jumps(circuit, jumps)
    dv = entries[0].at - GLIDER.lanes[0].at
    starter = GLIDER.moved(_LEFT_EDGE + (_LEFT_EDGE + dv) % 2, dv)
    zeros = tuple(counter.zero for counter in counters)
    circuit.paths.start(entries[0], _LEFT_EDGE)
    fixed, paths = to_bitmap(circuit.points), tuple(circuit.paths.stretches())
    return MachineLayout(fixed, to_bitmap(starter.points), tuple(rows), zeros, paths)


def _add_row(
    circuit: MachineCircuit, operation: str, counter: CounterLanes, entry: Lane
) -> list[Latch]:
    """A glider on `entry` sets a latch for each possible answer, and goes on as the command.

    A `halt` sends no command, so its latch stays set.
    """
    is_dec = operation == "dec"
    answers = (counter.pulled, counter.was_zero) if is_dec else (counter.pushed,)
    latches = [
        circuit.latch(answer, entry.at + height)
        for answer, height in zip(answers, _LATCH_HEIGHTS, strict=False)
    ]
    lane = entry
    for latch in reversed(latches):
        # A splitter straight below the latch would stand in the answer's lane.
        up, across = latch.set.shifted(-60), Lane(RIGHT, lane.at + 85)
        if operation == "halt":
            circuit.route(lane, up, across, latch.set)
            return latches
        copy, lane = circuit.split(lane, up)
        circuit.route(copy, across, latch.set)
    circuit.route(lane, circuit.merge(counter.dec if is_dec else counter.inc, entry.at - 60, -1))
    return latches


def _add_jumps(circuit: MachineCircuit, jumps: list[tuple[Lane, Lane]]) -> None:
    """Each jump runs up or down in the nearest column that is free all the way."""
    columns: list[list[range]] = []
    for output, entry in jumps:
        check_cancelled()
        low, high = sorted((output.at, entry.at))
        span = range(low - 2 * _JUMP_MARGIN, high + _JUMP_MARGIN)
        index = next(
            index
            for index, taken in enumerate([*columns, []])
            if not any(span.start < other.stop and other.start < span.stop for other in taken)
        )
        if index == len(columns):
            columns.append([])
        columns[index].append(span)
        column = _LEFT_EDGE - 40 - index * _JUMP_PITCH
        way_in = circuit.merge(entry, column - 45, -1)
        circuit.route(output, Lane(UP if entry.at > output.at else DOWN, column), way_in)
