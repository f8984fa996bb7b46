"""Which cells and boxes are near each other, or ever will be. A box is a row of an array."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.rect import Rect
from lifeapp.engines.evolution import Tick
from lifeapp.engines.light.board import Points

#: Rows of (left, top, right, bottom).
Boxes = NDArray[np.float64]
Indices = NDArray[np.int64]
Vector = tuple[float, float]

#: Cells further apart than this have no neighbour in common, at range 1. See `Logic.reach`.
REACH = 2
#: A margin that errs towards a meeting, by far more than floats round within MAX_SPAN.
SLACK = 0.01
MAX_SPAN = 2**36
_PAIRS_AT_ONCE = 2**18


def clusters(points: Points, tick: Tick, reach: int) -> list[Points]:
    """Cells joined by steps of at most `reach`. Each cluster is in reading order."""
    xs, ys = _squeezed(points[:, 0], reach), _squeezed(points[:, 1], reach)
    stride = int(xs.max()) + reach + 1
    order = np.argsort(ys * stride + xs)
    keys = (ys * stride + xs)[order]
    everyone = np.arange(len(keys))
    firsts, seconds = [], []
    for dy in range(reach + 1):
        tick()
        # Within a row, the outermost cells in reach are joined to those between.
        low = np.searchsorted(keys, keys + (dy * stride - reach if dy else 1))
        high = np.searchsorted(keys, keys + dy * stride + reach, "right") - 1
        near = low <= high
        firsts += [everyone[near]] * 2
        seconds += [low[near], high[near]]
    grouped, spans = connected(len(keys), np.concatenate(firsts), np.concatenate(seconds), tick)
    ordered = points[order[grouped]]
    return [ordered[start:end] for start, end in spans]


def _squeezed(values: Indices, reach: int) -> Indices:
    """The coordinates with wide gaps narrowed, so that their products fit an int64."""
    distinct, places = np.unique(values, return_inverse=True)
    return np.cumsum(np.minimum(np.diff(distinct, prepend=distinct[0]), reach + 1))[places]


def connected(
    count: int, firsts: Indices, seconds: Indices, tick: Tick
) -> tuple[Indices, Iterable[tuple[int, int]]]:
    """The numbers below `count`, group by group as the pairs join them, and each group's span."""
    roots = np.arange(count)
    while (apart := roots[firsts] != roots[seconds]).any():
        tick()
        firsts, seconds = roots[firsts[apart]], roots[seconds[apart]]
        roots[np.maximum(firsts, seconds)] = np.minimum(firsts, seconds)
        while ((above := roots[roots]) != roots).any():
            roots = above
    order = np.argsort(roots, kind="stable")
    cuts = [0, *(np.flatnonzero(np.diff(roots[order])) + 1).tolist(), count]
    return order, pairwise(cuts)


def boxes_around(*areas: Rect) -> Boxes:
    return np.array([(each.x, each.y, each.right - 1, each.bottom - 1) for each in areas], float)


def grown(boxes: Boxes, margin: float | NDArray[np.float64]) -> Boxes:
    return boxes + np.outer(margin, [-1, -1, 1, 1]).astype(np.float64)


def near_pairs(boxes: Boxes, tick: Tick, reach: int) -> tuple[Indices, Indices]:
    """The index pairs of the boxes that are within `reach` of each other."""
    # Sweep along the axis with more distinct places, or a trail would compare every pair.
    if len(np.unique(boxes[:, 1])) > len(np.unique(boxes[:, 0])):
        boxes = boxes[:, [1, 0, 3, 2]]
    order = np.argsort(boxes[:, 0])
    left, top, right, bottom = grown(boxes[order], reach / 2 + SLACK).T
    open_ones = np.arange(len(boxes))
    firsts, seconds = [open_ones[:0]], [open_ones[:0]]
    for lead in range(1, len(boxes)):
        tick()
        open_ones = open_ones[open_ones + lead < len(boxes)]
        open_ones = open_ones[left[open_ones + lead] <= right[open_ones]]
        if not len(open_ones):
            break
        others = open_ones + lead
        near = (top[others] <= bottom[open_ones]) & (top[open_ones] <= bottom[others])
        firsts.append(open_ones[near])
        seconds.append(others[near])
    return order[np.concatenate(firsts)], order[np.concatenate(seconds)]


def reached(
    movers: Boxes, targets: Boxes, moves: Sequence[Vector], tick: Tick, reach: int = REACH
) -> Indices:
    """The targets that a mover can come within `reach` of, by any amounts of the moves."""
    axes = {(1.0, 0.0), (0.0, 1.0), *((-dy, dx) for dx, dy in moves if dx or dy)}
    # The directions in which no move advances: a target that lies beyond the movers in one is safe.
    barriers = np.array(
        [
            (nx, ny)
            for x, y in axes
            for nx, ny in ((x, y), (-x, -y))
            if all(nx * dx + ny * dy <= 1e-15 for dx, dy in moves)
        ]
    ).reshape(-1, 2)
    furthest = support(grown(movers, reach + SLACK), barriers)
    nearest = -support(targets, -barriers)
    open_ones = np.flatnonzero((nearest <= furthest.max(axis=0, initial=-np.inf)).all(axis=1))
    found = [open_ones[:0]]
    batch = _PAIRS_AT_ONCE // (len(movers) + 1) + 1
    for start in range(0, len(open_ones), batch):
        tick()
        some = open_ones[start : start + batch]
        found.append(some[np.any(np.all(nearest[some, None] <= furthest, axis=2), axis=1)])
    return np.concatenate(found)


def support(boxes: Boxes, axes: NDArray[np.float64]) -> NDArray[np.float64]:
    """How far each box extends along each axis."""
    return boxes[:, :2] @ np.minimum(axes, 0).T + boxes[:, 2:] @ np.maximum(axes, 0).T


def minus(first: Vector, second: Vector) -> Vector:
    return first[0] - second[0], first[1] - second[1]
