"""Separating a generation into pieces, each of which repeats when left alone or is still active."""

from math import lcm

import numpy as np

from lifeapp.analysis import geometry
from lifeapp.analysis.geometry import Indices
from lifeapp.analysis.orbit import USUAL_PERIOD, Orbit, orbit_of
from lifeapp.analysis.pieces import Piece, boxes_of, points_in
from lifeapp.engines.evolution import Tick
from lifeapp.engines.light.board import Points
from lifeapp.engines.light.logic import Logic

#: The distances, tried in turn, within which an active piece is joined to other pieces.
_REACHES = (1, 3, 7, 15)
#: Every piece is run for this many generations. Longer periods are sought while effort remains.
_SHORT_SEARCH = 16
_LONGEST_JOINT_PERIOD = 5000
#: Effort is counted in failed searches for a small piece's period. A piece of this area costs two.
USUAL_EFFORT = 60
_DOUBLE_COST_AREA = 6000


class Separator:
    def __init__(
        self,
        logic: Logic,
        generation: int,
        tick: Tick,
        effort: float = USUAL_EFFORT,
        longest: int = USUAL_PERIOD,
        reaches: tuple[int, ...] = _REACHES,
    ) -> None:
        self._logic, self._generation, self._tick = logic, generation, tick
        self._effort, self._longest, self._reaches = effort, longest, reaches
        self._searched: dict[tuple[bytes, int], Orbit | None] = {}

    def separate(self, points: Points) -> list[Piece]:
        """The pieces of these cells. Those that repeat and move alike never touch each other."""
        if not len(points):
            return []
        clusters = sorted(geometry.clusters(points, self._tick, self._logic.reach), key=len)
        pieces = self._joined_with_companions([self.piece(each) for each in clusters])
        for reach in self._reaches:
            active = {place for place, piece in enumerate(pieces) if not piece.orbit}
            # The nearest reach is always tried, because spaceships often have detached sparks.
            if self._effort >= 2 or reach == _REACHES[0]:
                pieces = self.completed(pieces, active, reach)
        return pieces

    def piece(self, points: Points, expected: int = 1) -> Piece:
        """The cells as one piece, with any orbit. A period up to `expected` is always sought."""
        self._tick()
        piece = Piece.of(points)
        key = piece.shape.tobytes(), expected
        if key not in self._searched:
            self._searched[key] = self._orbit(piece.shape, expected)
        return piece._replace(orbit=self._searched[key])

    def completed(self, pieces: list[Piece], lacking: set[int], reach: int) -> list[Piece]:
        """Join each piece in `lacking` to those within `reach`, wherever the whole then repeats."""
        if not lacking:
            return pieces
        groups = sorted(self.neighbourhoods(pieces, lacking, reach), key=len)
        result = [group[0] for group in groups if len(group) == 1]
        for group in groups[len(result) :]:
            whole = self._joined(group)
            active = [each for each in group if not each.orbit]
            # Repeating neighbours may be unrelated, so try the active pieces without them.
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
        firsts, seconds = geometry.near_pairs(boxes, self._tick, self._logic.reach)
        wanted = is_chosen[firsts] | is_chosen[seconds]
        return self._groups(pieces, firsts[wanted], seconds[wanted])

    def _orbit(self, shape: Points, expected: int) -> Orbit | None:
        def search(longest: int) -> Orbit | None:
            return orbit_of(shape, self._logic, self._generation, longest, self._tick)

        if orbit := search(_SHORT_SEARCH):
            return orbit
        cost = 1 + float(np.prod(shape.max(axis=0) + 1.0)) / _DOUBLE_COST_AREA
        if cost > self._effort and expected <= _SHORT_SEARCH:
            return None
        orbit = search(max(expected, self._longest))
        self._effort -= 0 if orbit else cost
        return orbit

    def _joined_with_companions(self, pieces: list[Piece]) -> list[Piece]:
        """Pieces that move alike, and may touch in some phase, have to be run together."""
        while True:
            firsts, seconds = geometry.near_pairs(boxes_of(pieces), self._tick, self._logic.reach)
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
