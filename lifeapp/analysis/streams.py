"""Reading guns, puffers and rakes off a pattern's proved `zones`, by what flows between them."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from math import gcd, hypot
from typing import NamedTuple

import numpy as np

from lifeapp.analysis.census import Tally, census_of
from lifeapp.analysis.geometry import Vector, minus
from lifeapp.analysis.objects import LifeObject, objects_of
from lifeapp.analysis.pieces import Piece, fits, points_of
from lifeapp.analysis.run import Run
from lifeapp.analysis.sources import bystanders, out_of_phase, separator_for, was_in_place
from lifeapp.analysis.verdict import Emitter, Verdict
from lifeapp.analysis.zones import Move, Zones
from lifeapp.core import tile
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.motion import Kind, Motion
from lifeapp.core.rect import Rect
from lifeapp.engines.light.board import Points
from lifeapp.engines.light.logic import Logic

_STILL = (0, 0)
#: A stream repeats at least this many times as often as the part that makes it.
_SOONER = 4
#: A flow below this is an error of rounding.
_NEGLIGIBLE = 1e-9


class _Stream(NamedTuple):
    """A row of spaceships, or a trail, between two parts."""

    ends: tuple[Move, Move]
    #: The cells, by velocity, in one repeat of it, which is how much longer it gets in a period.
    cells: Counter[Vector]
    #: The objects in that repeat, if they can be told apart.
    objects: list[LifeObject]


@dataclass
class StreamReader:
    """The zones at an age, with a period of `span`. `live` gives the cells at any age."""

    run: Run
    logic: Logic
    live: Callable[[int], Bitmap]
    age: int
    span: int
    zones: Zones

    def verdict(self, gain: int) -> Verdict | None:
        """None unless the streams are understood, and account for the `gain` in a period."""
        rows = [(ends, row) for ends, row in self.zones.streams(self.run.tick) if len(ends) == 2]
        streams = [each for (a, b), row in rows if (each := self._stream((a, b), row))]
        if sum(stream.cells.total() for stream in streams) != gain:
            return None
        ends = sorted({move for each in streams for move in each.ends}, key=_reading_order)
        emitters, is_used_up = [], False
        for move in ends:
            flows = self._flows(move, streams)
            # What only passes by leaves as fast as it arrives.
            is_used_up |= any(sum(rates) < -_NEGLIGIBLE for rates in flows.values())
            sent = {velocity for velocity, rates in flows.items() if sum(rates) > _NEGLIGIBLE}
            arriving = {velocity for velocity, rates in flows.items() if min(rates) < 0}
            emitters += [self._emitter(move, sent, arriving, streams)] if sent else []
        if not emitters:
            return None
        motions = [each.motion for each in emitters]
        is_predecessor = not was_in_place(self.run, self.age, motions)
        return Verdict.of_sources(emitters, is_predecessor, is_used_up)

    def _stream(self, ends: tuple[Move, Move], row: Points) -> _Stream | None:
        """The stream in these squares, by a sample from its middle with room on both sides."""
        step, side = np.array(minus(*ends), np.int64), self.zones.side
        places, repeat = (row * side + side // 2) @ step, int(step @ step)
        start = int(places.min() + places.max() - repeat) // 2
        room = repeat + 2 * side * hypot(*step)
        sample = self._cells_in(row[(start - room <= places) & (places <= start + repeat + room)])
        if not fits(sample):
            return None

        def in_repeat(points: Points) -> int:
            along = points @ step - start
            return int(np.count_nonzero((along >= 0) & (along < repeat)))

        pieces, population = self._pieces(sample), in_repeat(points_of(sample, (0, 0)))
        if any(in_repeat(piece.points) for piece in pieces if not piece.orbit):
            velocity = self._velocity(ends, row[abs(places - start) <= room])
            return _Stream(ends, Counter({velocity: population}), []) if velocity else None
        objects = objects_of([piece for piece in pieces if piece.orbit], (0, 0), self.run.tick)
        objects = [each for each in objects if in_repeat(np.array([[each.x, each.y]]))]
        cells = Counter[Vector]()
        for each in objects:
            assert each.orbit
            cells[each.orbit.velocity] += each.population
        return _Stream(ends, cells, objects) if cells.total() == population else None

    def _velocity(self, ends: tuple[Move, Move], squares: Points) -> Vector | None:
        """The velocity of a stream without separate objects: that at which it repeats soonest."""
        now = self._cells_in(squares)
        found: dict[Move, int] = {}
        for later in range(1, self.span + 1):
            if later > _SOONER * min(found.values(), default=self.span) or len(found) > 1:
                break
            for dx, dy in {*ends, _STILL} - found.keys() if self.span % later == 0 else ():
                (x, odd_x), (y, odd_y) = (divmod(later * step, self.span) for step in (dx, dy))
                if not (odd_x or odd_y) and self._cells_in(squares, later, (x, y)) == now:
                    found[dx, dy] = later
        return self._velocity_of(*found) if len(found) == 1 else None

    def _velocity_of(self, move: Move) -> Vector:
        return move[0] / self.span, move[1] / self.span

    def _flows(self, move: Move, streams: list[_Stream]) -> dict[Vector, list[float]]:
        """By velocity, the rate at which each stream takes cells away. Below 0, it brings them."""
        flows, own = defaultdict(list), self._velocity_of(move)
        for ends, cells, _ in streams:
            if move in ends:
                outwards = minus(ends[ends[0] == move], move)
                for velocity, count in cells.items():
                    repeats = np.dot(minus(velocity, own), outwards) / np.dot(outwards, outwards)
                    flows[velocity].append(count * float(repeats))
        return flows

    def _emitter(
        self, move: Move, sent: set[Vector], arriving: set[Vector], streams: list[_Stream]
    ) -> Emitter:
        kind = Kind.PUFFER if _STILL in sent else Kind.RAKE if any(move) else Kind.GUN
        repeats = self._repeats(move, arriving)
        motion = Motion(self.span // repeats, tuple(s // repeats for s in move), self.run.rule.grid)
        own = [each for each in streams if move in each.ends and each.cells.keys() & sent]
        # A stream gains what is sent into it only if its far end runs free.
        runs_free = all(
            objects and cells.keys() == {self._velocity_of(ends[ends[0] == move])}
            for ends, cells, objects in own
        )
        made = census_of(each for stream in own for each in stream.objects)
        if not runs_free or sent & arriving or any(len(each.objects) % repeats for each in made):
            return Emitter(kind, motion)
        output = (Tally(code, found[: len(found) // repeats]) for code, found in made)
        return Emitter(kind, motion, tuple(output))

    def _repeats(self, move: Move, arriving: set[Vector]) -> int:
        """How many times the part repeats within the period of the whole.

        What comes towards it at one of the velocities `arriving`, and passes by, does not count.
        """
        squares = self.zones.squares[frozenset([move])]
        now = self._cells_in(squares)
        # Bystanders may lie across the edge of the area, or be about to enter it.
        around = (squares[:, None] + np.argwhere(np.ones((5, 5))) - 2).reshape(-1, 2)
        near = self._cells_in(around) if arriving or not any(move) else Bitmap()
        pieces = self._pieces(near) if fits(near) else []
        passing = [piece for piece in pieces if piece.orbit and piece.velocity in arriving]

        def repeats_within_span(count: int) -> bool:
            later, (dx, dy) = self.span // count, (step // count for step in move)
            others = passing if any(move) else passing + out_of_phase(pieces, later)
            changed = now ^ self._cells_in(squares, later, (dx, dy))
            if not others:
                return not changed
            then = self.live(self.age + later).moved(-dx, -dy)
            return not changed - bystanders(others, then, later, (dx, dy))

        found, left, factor = 1, gcd(self.span // self.logic.background_period, *move), 2
        while left > 1:
            if left % factor:
                factor += 1
                continue
            left //= factor
            found *= factor if repeats_within_span(found * factor) else 1
        return found

    def _pieces(self, live: Bitmap) -> list[Piece]:
        return separator_for(self.run, self.logic, self.age).separate(points_of(live, (0, 0)))

    def _cells_in(self, squares: Points, later: int = 0, move: Move = _STILL) -> Bitmap:
        """The cells in the squares `later`, when those have made this move, taken back by it."""
        side, chosen = self.zones.side, set(map(tuple, squares.tolist()))
        if not chosen:
            return Bitmap()
        corners = np.concatenate([squares.min(axis=0), squares.max(axis=0) + 1]) * side
        area, tiles = Rect.spanning(*corners.tolist()), side // tile.SIDE
        live = self.live(self.age + later).cropped(area.moved(*move)).moved(-move[0], -move[1])
        return Bitmap.from_tiles(
            {(x, y): bits for x, y, bits in live.tiles() if (x // tiles, y // tiles) in chosen}
        )


def _reading_order(move: Move) -> tuple[bool, int, int]:
    """What stays comes first."""
    return any(move), move[1], move[0]
