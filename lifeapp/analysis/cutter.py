"""Cutting a generation into pieces, each of which repeats when left alone or is still active."""

from math import lcm

import numpy as np

from lifeapp.analysis import geometry
from lifeapp.analysis.geometry import Indices
from lifeapp.analysis.orbit import USUAL_PERIOD, Orbit, orbit_of
from lifeapp.analysis.pieces import Piece, boxes_of, points_in
from lifeapp.engines.evolution import Tick
from lifeapp.engines.light.board import Points
from lifeapp.engines.light.logic import Logic

#: How much further than its neighbours an active piece looks for the rest of itself, in turn.
_REACHES = (1, 3, 7, 15)
#: Every piece is run this long. Longer periods are sought while the patience lasts.
_GLANCE = 16
_LONGEST_JOINT_PERIOD = 5000
#: Patience is counted in searches that fail on a small piece; one of this area costs two.
USUAL_PATIENCE = 60
_DEAR_AREA = 6000


class Cutter:
    def __init__(
        self,
        logic: Logic,
        generation: int,
        tick: Tick,
        patience: float = USUAL_PATIENCE,
        longest: int = USUAL_PERIOD,
        reaches: tuple[int, ...] = _REACHES,
    ) -> None:
        self._logic, self._generation, self._tick = logic, generation, tick
        self._patience, self._longest, self._reaches = patience, longest, reaches
        self._searched: dict[tuple[bytes, int], Orbit | None] = {}

    def cut(self, points: Points) -> list[Piece]:
        """Pieces that repeat and move alike are clear of each other for good."""
        if not len(points):
            return []
        clusters = sorted(geometry.clusters(points, self._tick), key=len)
        pieces = self._joined_with_companions([self.piece(each) for each in clusters])
        for reach in self._reaches:
            active = {place for place, piece in enumerate(pieces) if not piece.orbit}
            # A spaceship's stray spark is too common to be left to patience.
            if self._patience >= 2 or reach == _REACHES[0]:
                pieces = self.completed(pieces, active, reach)
        return pieces

    def piece(self, points: Points, expected: int = 1) -> Piece:
        """`expected` is a period that is tried whatever it costs."""
        self._tick()
        piece = Piece.of(points)
        key = piece.shape.tobytes(), expected
        if key not in self._searched:
            self._searched[key] = self._orbit(piece.shape, expected)
        return piece._replace(orbit=self._searched[key])

    def completed(self, pieces: list[Piece], lacking: set[int], reach: int) -> list[Piece]:
        """Some pieces joined to those around them, wherever the whole then repeats."""
        if not lacking:
            return pieces
        groups = sorted(self.neighbourhoods(pieces, lacking, reach), key=len)
        result = [group[0] for group in groups if len(group) == 1]
        for group in groups[len(result) :]:
            whole = self._joined(group)
            active = [each for each in group if not each.orbit]
            # Bystanders may be what spoils it.
            if not whole.orbit and 1 < len(active) < len(group):
                core = self._joined(active)
                group = [core, *(each for each in group if each.orbit)] if core.orbit else group
            result += [whole] if whole.orbit else group
        return self._joined_with_companions(result) if len(result) < len(pieces) else result

    def neighbourhoods(
        self, pieces: list[Piece], chosen: set[int], reach: int
    ) -> list[list[Piece]]:
        """The pieces in groups: each chosen one with all that is near it."""
        is_chosen = np.isin(np.arange(len(pieces)), list(chosen))
        boxes = geometry.grown(boxes_of(pieces), is_chosen.astype(np.float64) * reach)
        firsts, seconds = geometry.near_pairs(boxes, self._tick)
        wanted = is_chosen[firsts] | is_chosen[seconds]
        return self._groups(pieces, firsts[wanted], seconds[wanted])

    def _orbit(self, shape: Points, expected: int) -> Orbit | None:
        def search(longest: int) -> Orbit | None:
            return orbit_of(shape, self._logic, self._generation, longest, self._tick)

        if orbit := search(_GLANCE):
            return orbit
        cost = 1 + float(np.prod(shape.max(axis=0) + 1.0)) / _DEAR_AREA
        if cost > self._patience and expected <= _GLANCE:
            return None
        orbit = search(max(expected, self._longest))
        self._patience -= 0 if orbit else cost
        return orbit

    def _joined_with_companions(self, pieces: list[Piece]) -> list[Piece]:
        """Pieces that move alike, and may touch in some phase, have to be run together."""
        while True:
            firsts, seconds = geometry.near_pairs(boxes_of(pieces), self._tick)
            pairs = zip(firsts.tolist(), seconds.tolist(), strict=True)
            wanted = np.array([_may_touch(pieces[a], pieces[b]) for a, b in pairs], bool)
            if not wanted.any():
                return pieces
            groups = self._groups(pieces, firsts[wanted], seconds[wanted])
            pieces = [self._joined(group) for group in groups]

    def _groups(self, pieces: list[Piece], firsts: Indices, seconds: Indices) -> list[list[Piece]]:
        order, spans = geometry.connected(len(pieces), firsts, seconds, self._tick)
        ordered = [pieces[place] for place in order.tolist()]
        return [ordered[start:end] for start, end in spans]

    def _joined(self, group: list[Piece]) -> Piece:
        if len(group) == 1:
            return group[0]
        periods = [each.orbit.period for each in group if each.orbit]
        period = lcm(*periods) if len(periods) == len(group) else 1
        return self.piece(points_in(group), min(period, _LONGEST_JOINT_PERIOD))


def _may_touch(first: Piece, second: Piece) -> bool:
    if not first.orbit or not second.orbit or first.velocity != second.velocity:
        return False
    return first.orbit.period > 1 or second.orbit.period > 1
