"""One cycle of something that repeats when left alone, and its parts."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, lru_cache

import numpy as np

from lifeapp.core.motion import Motion
from lifeapp.engines.evolution import Tick, untimed
from lifeapp.engines.light.board import Board, Points, lowest_bit, rim, shifted, shifted_bits
from lifeapp.engines.light.logic import Logic

#: The longest period that is looked for without a reason to expect a longer one.
USUAL_PERIOD = 128
#: The most bits in all the boards of a cycle, and in one board.
_MAX_CYCLE_BITS = 2**30
_MAX_BOARD_BITS = 2**23
#: Results are cached for shapes of up to this many cells.
_SMALL = 150

#: (left, top, right, bottom), of the centres of cells.
FloatBox = tuple[float, float, float, float]


class Orbit:
    """The phases of one period. The first has the corner of its bounds at (0, 0)."""

    def __init__(self, logic: Logic, parity: int, boards: list[Board], dx: int, dy: int) -> None:
        self.logic, self.parity, self.boards = logic, parity, boards
        self.period, self.dx, self.dy = len(boards), dx, dy
        self.motion = Motion(self.period, (dx, dy), logic.rule.grid)
        self.velocity = dx / self.period, dy / self.period
        self._phases: dict[int, Points] = {}
        self._later: dict[int, tuple[int, int, Orbit]] = {}
        self._parts: list[tuple[int, int, Orbit]] | None = None

    def points(self, generations: int = 0) -> Points:
        """The cells that many generations later, or earlier, in reading order."""
        cycles, phase = divmod(generations, self.period)
        if phase not in self._phases:
            self._phases[phase] = self.boards[phase].points
        moves = cycles and (self.dx or self.dy)
        points = self._phases[phase]
        return shifted(points, cycles * self.dx, cycles * self.dy) if moves else points

    def from_age(self, age: int) -> tuple[int, int, Orbit]:
        """(x, y, orbit) of the same cycle, begun at a later phase."""
        if age and age not in self._later:
            left, top, _, _ = self.boards[age].bounds
            wrapped = [b._replace(x=b.x + self.dx, y=b.y + self.dy) for b in self.boards[:age]]
            boards = [b._replace(x=b.x - left, y=b.y - top) for b in self.boards[age:] + wrapped]
            parity = (self.parity + age) % self.logic.background_period
            self._later[age] = left, top, Orbit(self.logic, parity, boards, self.dx, self.dy)
        return self._later[age] if age else (0, 0, self)

    @cached_property
    def box(self) -> FloatBox:
        """A box that holds every phase, if it moves at `velocity`."""
        (vx, vy), phases = self.velocity, [board.bounds for board in self.boards]
        return (
            min(each.x - vx * age for age, each in enumerate(phases)),
            min(each.y - vy * age for age, each in enumerate(phases)),
            max(each.right - 1 - vx * age for age, each in enumerate(phases)),
            max(each.bottom - 1 - vy * age for age, each in enumerate(phases)),
        )

    def parts(self, tick: Tick = untimed) -> list[tuple[int, int, Orbit]]:
        """(x, y, orbit) of the smallest pieces that each run alone just as they do here."""
        if self._parts is None:
            masks = self._partition(tick)
            self._parts = [(0, 0, self)] if len(masks) == 1 else list(self._orbits(masks, tick))
        return self._parts

    def _partition(self, tick: Tick) -> list[list[int]]:
        found: list[list[int]] = []
        left = self.boards[0].bits
        while left:
            part = self._closure([1 << lowest_bit(left)] + [0] * (self.period - 1), tick)
            while part[0] & ~left and (needed := [e for e in found if e[0] & part[0]]):
                for other in needed:
                    found.remove(other)
                    part = [mine | theirs for mine, theirs in zip(part, other, strict=True)]
                part = self._closure(part, tick)
            found.append(part)
            left &= ~part[0]
        return found

    def _closure(self, part: list[int], tick: Tick) -> list[int]:
        """Grow a part by its cells' parents and children, and all that it needs to run alone."""
        spread, stride = self.logic.spread, self.boards[0].stride
        live = [board.bits for board in self.boards]
        while True:
            before = part.copy()
            for age, following, shift in self._steps + self._steps[:0:-1]:
                tick()
                part[following] |= shifted_bits(spread(part[age], stride), shift) & live[following]
                part[age] |= spread(shifted_bits(part[following], -shift), stride) & live[age]
            if part != before:
                continue
            for age, following, shift in self._steps:
                alone = self.logic.step(part[age], stride, self.parity + age)
                if wrong := alone ^ shifted_bits(part[following], -shift):
                    part[age] |= spread(wrong, stride) & live[age]
                    break
            if part == before:
                return part

    @cached_property
    def _steps(self) -> list[tuple[int, int, int]]:
        """Each phase, the next, and the shift that takes bits from its board to the next one."""
        _, stride, x, y = self.boards[0]
        corners = [board.y * stride + board.x for board in self.boards]
        corners.append((y + self.dy) * stride + x + self.dx)
        return [
            (age, (age + 1) % self.period, corners[age] - corners[age + 1])
            for age in range(self.period)
        ]

    def _orbits(self, masks: list[list[int]], tick: Tick) -> Iterator[tuple[int, int, Orbit]]:
        for mask in masks:
            points = self.boards[0]._replace(bits=mask[0]).points
            x, y = points.min(axis=0).tolist()
            longest = max(self.period, USUAL_PERIOD)
            orbit = orbit_of(points - (x, y), self.logic, self.parity, longest, tick)
            if orbit is None:  # The part outgrew the search's board, so reuse the whole's.
                boards = [
                    Board(bits, whole.stride, whole.x - x, whole.y - y)
                    for bits, whole in zip(mask, self.boards, strict=True)
                ]
                orbit = Orbit(self.logic, self.parity, boards, self.dx, self.dy)
            yield x, y, orbit


def orbit_of(
    points: Points, logic: Logic, generation: int, longest: int = USUAL_PERIOD, tick: Tick = untimed
) -> Orbit | None:
    """The cycle of cells whose corner is at (0, 0), if they return within `longest` generations."""
    parity = generation % logic.background_period
    if len(points) <= _SMALL and longest <= USUAL_PERIOD:
        return _remembered(points.tobytes(), logic, parity, longest)
    return _search(points, logic, parity, longest, tick)


@lru_cache(maxsize=8192)
def _remembered(shape: bytes, logic: Logic, parity: int, longest: int) -> Orbit | None:
    points = np.frombuffer(shape, np.int64).reshape(-1, 2)
    return _search(points, logic, parity, longest, untimed)


def _search(points: Points, logic: Logic, parity: int, longest: int, tick: Tick) -> Orbit | None:
    margin = min(max(longest // 8, 8), 100) + 4 * (logic.distance - 1)
    stride, rows = (points.max(axis=0) + 1 + 2 * margin).tolist()
    if stride * rows > _MAX_BOARD_BITS:
        return None
    bits, _, x, y = board = Board.of(points, margin)
    start, edge = lowest_bit(bits), rim(stride, rows, logic.distance)
    boards, ages = [board], {(bits >> start, parity): 0}
    for age in range(1, min(longest, _MAX_CYCLE_BITS // (stride * rows)) + 1):
        tick()
        bits = logic.step(bits, stride, parity + age - 1)
        if not bits:
            return None
        if bits & edge:
            left, top, width, height = Board(bits, stride, x, y).bounds
            if min(stride - width, rows - height) < 4 * logic.distance:
                return None
            centred = left - (stride - width) // 2, top - (rows - height) // 2
            bits, _, x, y = Board(bits, stride, x, y).at(*centred)
        first = lowest_bit(bits)
        seen = ages.setdefault((bits >> first, (parity + age) % logic.background_period), age)
        if seen == 0:
            dx = x + first % stride - board.x - start % stride
            dy = y + first // stride - board.y - start // stride
            return Orbit(logic, parity, boards, dx, dy)
        if seen < age:
            return None
        boards.append(Board(bits, stride, x, y))
    return None
