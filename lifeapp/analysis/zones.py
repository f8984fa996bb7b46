"""Showing that a pattern goes on for ever as parts that move apart, and streams between them.

A place *keeps* a move if its cells are there again a period later, shifted by that move. A core
keeps one move. A stream or trail keeps those of both its ends. A zone is the squares that keep the
same moves, and each period it spreads to wherever those moves can take it.

Suppose that all zones within reach of any place have a move in common, now and for ever. Then the
next period there is the last one, shifted by that move. So whatever fails to keep some other move
has only shifted too, and still lies in a zone that does not claim it. By induction, each zone keeps
its moves for ever. This needs no knowledge of objects, and nothing but two generations.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from lifeapp.analysis import geometry
from lifeapp.analysis.geometry import Boxes, Indices, minus
from lifeapp.core import tile
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.rect import Rect
from lifeapp.engines.evolution import Tick
from lifeapp.engines.light.board import Points

Move = tuple[int, int]
Moves = frozenset[Move]

_MOST_MOVES, _MOST_WIDE = 20, 12
#: A move is believed if it holds this far around the cell that suggested it.
_SURROUNDINGS = 24
#: A square's key is its row times this, plus its column. Within geometry.MAX_SPAN, both are less.
_STRIDE = 2**32


class Zones(NamedTuple):
    #: The side of a square, in cells.
    side: int
    #: The (column, row) of the squares that matter, by the moves that they keep.
    squares: dict[Moves, Points]

    def boxes(self, moves: Moves) -> Boxes:
        corners = self.squares[moves] * float(self.side)
        return np.hstack([corners, corners + self.side - 1])

    def streams(self, tick: Tick) -> Iterator[tuple[list[Move], Points]]:
        """Each unbroken row of squares that keep several moves, after the moves of its ends."""
        for moves, squares in self._lines().items():
            for row in geometry.clusters(squares, tick, self._gap(moves)):
                yield self._ends(moves, row, tick), row

    def _lines(self) -> dict[Moves, Points]:
        """The squares of streams. Zones with two moves in common lie in line, and are joined."""
        found: dict[Moves, Points] = {}
        for moves, squares in self.squares.items():
            if len(moves) > 1:
                others = [each for each in found if len(each & moves) > 1]
                found[moves.union(*others)] = np.concatenate([squares, *map(found.pop, others)])
        return found

    def _gap(self, moves: Moves) -> int:
        """How many squares apart the objects of a stream that keeps these moves can be."""
        return length(minus(min(moves), max(moves))) // self.side + 2

    def _ends(self, moves: Moves, stream: Points, tick: Tick) -> list[Move]:
        """Those of the moves whose own parts lie beside the squares of a stream, in order."""

        def is_beside(move: Move) -> bool:
            part = self.squares.get(frozenset([move]), stream[:0])
            movers, targets = (np.tile(each, 2).astype(float) for each in (part, stream))
            return bool(len(geometry.reached(movers, targets, [], tick, self._gap(moves))))

        return sorted(filter(is_beside, moves))


def moves_between(first: Bitmap, second: Bitmap, third: Bitmap, light: int) -> list[Move] | None:
    """A guess at how the parts move, from three generations a period apart."""
    moves: list[Move] = []
    unexplained, later = second, third
    while unexplained and later and len(moves) < _MOST_MOVES:
        # An outermost cell is never in the middle of a stream, so it moves with one part.
        (x, y), (later_x, later_y) = _first_cell(unexplained), _first_cell(later)
        move = later_x - x, later_y - y
        around = Rect(x, y, 1, 1).grown(_SURROUNDINGS)
        if move in moves or length(move) > light:
            return None
        if second.cropped(around).moved(*move) != third.cropped(around.moved(*move)):
            return None
        moves.append(move)
        unexplained, later = unexplained - first.moved(*move), later - second.moved(*move)
    return None if unexplained or later else moves


def zones_of(now: Bitmap, then: Bitmap, moves: Sequence[Move], tick: Tick) -> Zones:
    """The zones of a generation, given the one a period later."""
    # The start of a trail is easily overlooked, as moves in line with it explain all its cells.
    moves = sorted({*moves, (0, 0)})
    tiles = max(map(length, moves)) // (2 * tile.SIDE) + 1
    side = tiles * tile.SIDE
    broken = [_keys(now ^ then.moved(-dx, -dy), tiles) for dx, dy in moves]
    keys = np.unique(np.concatenate([_keys(now, tiles), *broken]))
    # Empty squares beside a stream keep most moves by chance, so a break counts some way around.
    spread = max(length(minus(a, b)) for a, b in product(moves, moves)) // side + 1
    kept = sum(
        (~np.isin(keys, _spread(each, int(spread)))).astype(np.int64) << place
        for place, each in enumerate(broken)
    )
    rows = (keys + _STRIDE // 2) // _STRIDE
    squares = np.stack([keys - rows * _STRIDE, rows], axis=1)
    zones = Zones(side, {})
    for bits in np.unique(kept).tolist():
        chosen = frozenset(move for place, move in enumerate(moves) if bits >> place & 1)
        zones.squares[chosen] = squares[kept == bits]
    return _trimmed(zones, tick)


def _trimmed(zones: Zones, tick: Tick) -> Zones:
    """A stream also keeps moves in line with it, but it does not spread beyond its ends.

    To claim fewer moves is always safe.
    """
    ends_at = {
        square: ends
        for ends, row in zones.streams(tick)
        if len(ends) > 1
        for square in map(tuple, row.tolist())
    }
    found = defaultdict(list)
    for moves, squares in zones.squares.items():
        for square in map(tuple, squares.tolist()):
            ends = ends_at.get(square)
            between = frozenset(m for m in moves if not ends or ends[0] <= m <= ends[-1])
            found[between].append(square)
    return Zones(zones.side, {moves: np.array(each) for moves, each in found.items()})


def last_for_ever(zones: Zones, light: int, tick: Tick) -> bool:
    """Whether zones without a move in common never come within reach of one place.

    `light` is how far a signal can travel in a period.
    """
    kinds = list(zones.squares)
    if not all(moves and _are_in_line(moves) for moves in kinds):
        return False
    if _needs_four_to_differ(kinds):
        return False
    reach = light + max(length(move) for moves in kinds for move in moves)
    boxes = {moves: geometry.grown(zones.boxes(moves), reach) for moves in kinds}
    for first, second in combinations(kinds, 2):
        drifts = [minus(a, b) for a, b in product(first, second)]
        if not first & second and len(geometry.reached(boxes[first], boxes[second], drifts, tick)):
            return False
    return all(
        _stay_a_triangle({moves: boxes[moves] for moves in (a, b, c)})
        for a, b, c in combinations(kinds, 3)
        if a & b and b & c and c & a and not a & b & c
    )


def length(move: Iterable[float]) -> int:
    """The longer of its steps across and down."""
    return int(max(map(abs, move)))


def _stay_a_triangle(boxes: dict[Moves, Boxes]) -> bool:
    """Whether three zones, which meet two at a time, never all hold one place.

    The normals of a triangle's sides add up to nothing, and so do a place's distances along them.
    So no place is in all three if their furthest extents add up to less, and that sum never rises.
    """
    a, b, c = boxes
    corners = np.array([min(c & a), min(a & b), min(b & c)], float)
    turned = (np.roll(corners, -1, axis=0) - corners)[:, ::-1] * (1, -1)
    for normals in (turned, -turned):
        sides = list(zip(boxes, normals, strict=True))
        extent = sum(
            geometry.support(geometry.grown(boxes[moves], 1), normal[None]).max()
            for moves, normal in sides
        )
        rise = sum((np.array(list(moves)) @ normal).max() for moves, normal in sides)
        if extent < 0 and rise <= 0:
            return True
    return False


def _needs_four_to_differ(kinds: list[Moves]) -> bool:
    """Whether four or more zones may lack a common move although any fewer of them have one.

    Only pairs and triangles are checked for meeting. Each such zone keeps at least three moves.
    """
    wide = [moves for moves in kinds if len(moves) >= 3]
    return len(wide) > _MOST_WIDE or any(
        not frozenset.intersection(*some)
        and all(frozenset.intersection(*fewer) for fewer in combinations(some, size - 1))
        for size in range(4, len(wide) + 1)
        for some in combinations(wide, size)
    )


def _are_in_line(moves: Moves) -> bool:
    """If not, the zone is an area, and the growth is not linear."""
    steps = [minus(move, min(moves)) for move in moves]
    return all(ax * by == ay * bx for (ax, ay), (bx, by) in combinations(steps, 2))


def _first_cell(live: Bitmap) -> tuple[int, int]:
    assert live.bounds
    top_row = live.cropped(live.bounds._replace(height=1)).bounds
    assert top_row
    return top_row[:2]


def _keys(live: Bitmap, tiles: int) -> Indices:
    """The squares, of that many tiles a side, that hold cells."""
    keys = [row // tiles * _STRIDE + column // tiles for column, row, _ in live.tiles()]
    return np.unique(np.array(keys, np.int64))


def _spread(keys: Indices, squares: int) -> Indices:
    for step in (1, _STRIDE):
        keys = np.unique(keys[:, None] + step * np.arange(-squares, squares + 1))
    return keys
