"""Showing that a pattern is a gun, a puffer or a rake for ever.

The core is what makes the output. Around it lies a ring wider than light travels in two
periods. If core and ring come back after a period, and all outside the core is still or a
spaceship that keeps clear of everything else, then every later period is the same.
"""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import permutations
from math import gcd, lcm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.analysis import geometry
from lifeapp.analysis.budget import OutOfTime
from lifeapp.analysis.census import Tally, census_of
from lifeapp.analysis.geometry import Boxes, Vector, minus
from lifeapp.analysis.objects import objects_of
from lifeapp.analysis.pieces import Piece, boxes_of, fits, points_in, points_of
from lifeapp.analysis.run import Run
from lifeapp.analysis.separation import Separator
from lifeapp.analysis.verdict import Verdict
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.motion import Kind, Motion
from lifeapp.core.rect import Rect
from lifeapp.engines.light.board import bitmap_of
from lifeapp.engines.light.logic import Logic

_STILL = (0.0, 0.0)
#: The multiples of the population's period that are tried as the true period.
PERIOD_MULTIPLES = (1, 2, 4, 3)
#: Output as slow as c/12 fills a ring in this many generations for each cell of its width.
_FILL_TIME = 24
#: While waiting for the ring to fill, the pattern gets at most this many times as old.
_FURTHEST = 32
#: Separation reaches further than usual here, as the engines of a Cordership stand far apart.
_EFFORT, _REACHES = 500, (1, 3, 7, 15, 31)
_NOWHERE = Bitmap()


class _Snapshot(NamedTuple):
    """One generation, in coordinates from the origin of the search."""

    live: Bitmap
    pieces: list[Piece]
    #: The cells that are in no spaceship.
    ground: Bitmap


def source_verdict(run: Run, logic: Logic, age: int, cycle: int, limit: int) -> Verdict | None:
    """Prove a gun, puffer or rake by age `limit`. `cycle` is the population's period at `age`."""
    bounds = run.cells(age).bounds
    assert bounds
    here = _Search(run, logic, separator_for(run, logic, age), bounds[:2], age)
    periods = (piece.orbit.period for piece in here.snapshot(0).pieces if piece.orbit)
    base = lcm(cycle, logic.background_period, *periods)
    for span in (base * multiple for multiple in PERIOD_MULTIPLES):
        if span > age or age + 2 * span > limit or not (found := here.core(span)):
            continue
        core, move = found
        # The core's spaceships may react, or cross, well outside it, so two margins are tried.
        light = span * logic.distance
        for outskirts in (light, 3 * light + max(core[2:])):
            last = min(_FILL_TIME * (outskirts + 2 * light), _FURTHEST * age, limit)
            padded = core.grown(outskirts + logic.reach)
            if filled := here.once_ring_is_full(padded, span, move, last):
                there, inner = filled
                if there.repeats_for_ever(inner, span, move):
                    return there.described(inner, span, move)
    return None


@dataclass
class _Search:
    """The proof at one age. One separator serves every age, as they are whole periods apart."""

    run: Run
    logic: Logic
    separator: Separator
    origin: tuple[int, int]
    age: int
    snapshots: dict[int, _Snapshot] = field(default_factory=dict)

    def _ring(self, inner: Rect, span: int, move: tuple[int, int]) -> Rect:
        return inner.grown(self.logic.reach * span + max(map(abs, move)))

    def _live(self, later: int) -> Bitmap:
        x, y = self.origin
        return self.run.leap(self.age + later).occupied().moved(-x, -y)

    def snapshot(self, later: int) -> _Snapshot:
        if later not in self.snapshots:
            live = self._live(later)
            pieces = self.separator.separate(points_of(live, (0, 0)))
            ships = points_in(piece for piece in pieces if piece.velocity != _STILL)
            self.snapshots[later] = _Snapshot(live, pieces, live - bitmap_of(ships, 0, 0))
        return self.snapshots[later]

    def _changed(self, later: int, span: int) -> Rect | None:
        return (self.snapshot(later).ground ^ self.snapshot(later + span).ground).bounds

    def core(self, span: int) -> tuple[Rect, tuple[int, int]] | None:
        """The bounds of what makes the output, and how far they move in `span` generations."""
        if not fits(self._live(2 * span)):
            return None
        changed, ground = self._changed(0, span), self.snapshot(0).ground.bounds
        if not changed:
            return (ground, (0, 0)) if ground else None
        later = self._changed(span, span)
        if later and later[2:] == changed[2:] and later != changed:
            return changed, (later.x - changed.x, later.y - changed.y)
        return None

    def once_ring_is_full(
        self, inner: Rect, span: int, move: tuple[int, int], last: int
    ) -> "tuple[_Search, Rect] | None":
        """The search and core at an age when output has filled the ring, which then repeats."""
        there, gain = self, self._gain(span)
        while gain > 0 and there._gain(span) == gain:
            if there.returns(self._ring(inner, span, move), span, move):
                return there, inner
            cycles = (there.age // span + 1) // 2
            if there.age + (cycles + 1) * span > last:
                break
            there = replace(there, age=there.age + cycles * span, snapshots={})
            inner = inner.moved(cycles * move[0], cycles * move[1])
        return None

    def _gain(self, span: int) -> int:
        now, then = (self.run.leap(self.age + later) for later in (0, span))
        return then.population - now.population

    def repeats_for_ever(self, inner: Rect, span: int, move: tuple[int, int]) -> bool:
        """Whether all outside the core keeps clear for ever, given that core and ring repeat."""
        outer, tick, reach = self._ring(inner, span, move), self.run.tick, self.logic.reach
        if not fits(self._live(span)):
            return False
        if (changed := self._changed(0, span)) and not inner.covers(changed):
            return False
        own = move[0] / span, move[1] / span
        outside = self._outside(inner, span)
        ring = {key: boxes[_touching(boxes, outer, reach)] for key, boxes in outside.items()}
        for velocity, boxes in outside.items():
            drift = minus(velocity, own)
            beyond = boxes[~_touching(boxes, outer, reach)]
            if self._enters(boxes, inner, drift) or self._enters(beyond, outer, drift):
                return False
        for first, second in permutations(outside, 2):
            # What is in the ring is made again in every period, wherever the core is by then.
            for movers, targets, moves in (
                (outside[first], outside[second], [minus(first, second)]),
                (ring[first], outside[second], [minus(first, second), minus(own, second)]),
                (ring[first], ring[second], [minus(first, own), minus(own, second)]),
            ):
                if len(geometry.reached(movers, targets, moves, tick, reach)):
                    return False
        return True

    def _enters(self, boxes: Boxes, area: Rect, drift: Vector) -> bool:
        tick, reach = self.run.tick, self.logic.reach
        return bool(len(geometry.reached(boxes, geometry.boxes_around(area), [drift], tick, reach)))

    def returns(
        self, area: Rect, later: int, move: tuple[int, int], ignored: Bitmap = _NOWHERE
    ) -> bool:
        (x, y), (dx, dy) = self.origin, move
        now = self.run.leap(self.age).occupied().cropped(area.moved(x, y))
        then = self.run.leap(self.age + later).occupied().cropped(area.moved(x + dx, y + dy))
        if not ignored and now.population != then.population:
            return False
        return not (now.moved(dx, dy) ^ then) - ignored.moved(x, y)

    def _outside(self, inner: Rect, span: int) -> dict[Vector, Boxes]:
        """The boxes of all that is outside the core, by velocity."""
        pieces = self.snapshot(0).pieces
        boxes = boxes_of(pieces)
        in_core = _touching(boxes, inner, self.logic.reach)
        near = geometry.boxes_around(inner.grown(span * self.logic.distance))
        sticks_out = np.any((boxes[:, :2] < near[:, :2]) | (boxes[:, 2:] > near[:, 2:]), axis=1)
        found = defaultdict(list)
        for piece, box, is_in, is_long in zip(pieces, boxes, in_core, sticks_out, strict=True):
            # A trail that is joined to the core repeats too, and strays as light does in `span`. A
            # dense stream counts as one long spaceship, whose cells stray within its own period.
            stray = span if not piece.orbit or piece.velocity == _STILL else 2 * piece.orbit.period
            is_fine = piece.velocity == _STILL or 4 * stray <= span
            if not piece.orbit or (is_in and is_long and is_fine):
                cells = geometry.grown(
                    np.tile(piece.points, 2).astype(float), stray * self.logic.distance
                )
                found[piece.velocity].append(cells[~_touching(cells, inner, self.logic.reach)])
            elif is_long or not is_in:
                found[piece.velocity].append(box[None])
        return {velocity: np.concatenate(each) for velocity, each in found.items()}

    def described(self, inner: Rect, span: int, move: tuple[int, int]) -> Verdict:
        dx, dy = move
        most = gcd(span // self.logic.background_period, dx, dy)

        def repeats_within_span(count: int) -> bool:
            later, step = span // count, (dx // count, dy // count)
            pieces = out_of_phase(self.snapshot(0).pieces, later)
            ignored = _NOWHERE if dx or dy else bystanders(pieces, self._live(later), later)
            return self.returns(inner.grown(span), later, step, ignored)

        repeats = next(n for n in range(most, 0, -1) if most % n == 0 and repeats_within_span(n))
        motion = Motion(span // repeats, (dx // repeats, dy // repeats), self.run.rule.grid)
        now, then = self.snapshot(0), self.snapshot(span)
        leaves_trail = then.ground.population > now.ground.population
        kind = Kind.PUFFER if leaves_trail else Kind.RAKE if dx or dy else Kind.GUN
        verdict = Verdict(
            kind, motion, is_predecessor=not was_in_place(self.run, self.age, [motion])
        )
        self.run.clock.limit_for_details()
        with suppress(OutOfTime):
            return replace(verdict, output=self._output(span, repeats))
        return verdict

    def _output(self, span: int, repeats: int) -> tuple[Tally, ...]:
        """The objects added in each period, or none unless they account for all of the gain."""
        tick = self.run.tick
        now, then = self.snapshot(0), self.snapshot(span)
        before, after = (
            {t.apgcode: t.objects for t in census_of(objects_of(pieces, self.origin, tick))}
            for pieces in (now.pieces, then.pieces)
        )
        loose = [sum(len(p.shape) for p in each.pieces if not p.orbit) for each in (now, then)]
        gains = {code: len(found) - len(before.get(code, ())) for code, found in after.items()}
        if before.keys() - after.keys():
            return ()
        if loose[0] != loose[1] or any(gain < 0 or gain % repeats for gain in gains.values()):
            return ()
        return census_of(
            each for code, gain in gains.items() for each in after[code][: gain // repeats]
        )


def separator_for(run: Run, logic: Logic, age: int) -> Separator:
    return Separator(logic, run.start + age, run.tick, _EFFORT, reaches=_REACHES)


def was_in_place(run: Run, age: int, motions: list[Motion]) -> bool:
    """Whether the sources still have most of the first cells. If not, it “becomes” them."""
    first, kept = run.cells(0).occupied(), Bitmap()
    for period, (dx, dy), _ in motions:
        cycles = age // period
        x, y = cycles * dx, cycles * dy
        kept |= (first.moved(x, y) & run.leap(cycles * period).occupied()).moved(-x, -y)
    return 2 * kept.population > first.population


def out_of_phase(pieces: list[Piece], later: int) -> list[Piece]:
    """The oscillators that are not back by then, such as a blinker beside a gun."""
    return [p for p in pieces if p.orbit and p.velocity == _STILL and later % p.orbit.period]


def bystanders(
    pieces: list[Piece], then: Bitmap, later: int, move: tuple[int, int] = (0, 0)
) -> Bitmap:
    """The cells, now and `later`, of the pieces that nothing disturbs. `move` is the observer's."""
    found = Bitmap()
    for x, y, shape, orbit in pieces:
        assert orbit
        expected = bitmap_of(orbit.points(later), x - move[0], y - move[1])
        if not expected - then:
            found |= expected | bitmap_of(shape, x, y)
    return found


def _touching(boxes: Boxes, area: Rect, reach: int) -> NDArray[np.bool_]:
    """Which boxes are near the area, with a margin so that the others are out of its reach."""
    near = geometry.boxes_around(area.grown(reach + 1))
    return np.asarray(((boxes[:, :2] <= near[:, 2:]) & (boxes[:, 2:] >= near[:, :2])).all(axis=1))
