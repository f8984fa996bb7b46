"""Where an object's labels go when Snap moves and turns it."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from lifeapp.analysis.circuits.shapes import middle, object_of
from lifeapp.analysis.objects import LifeObject
from lifeapp.core import label_moves
from lifeapp.core.cells import Cells
from lifeapp.core.labels import Labels
from lifeapp.engines.light.board import shifted


def labels_after(labels: Labels, before: LifeObject, after: LifeObject) -> Labels:
    """`after` may be in another phase. Snap never turns a spaceship or a gun."""
    assert before.orbit
    if labels and not any(before.heading):
        turns = sorted(before.orbit.logic.symmetries, key=lambda turn: -np.trace(turn))
        phases = [before.after(age) for age in range(before.orbit.period)]
        for turn in turns:
            for phase in phases:
                points = shifted(phase.shape, phase.x - before.x, phase.y - before.y)
                turned = object_of(points @ turn, 0, 0)
                if np.array_equal(turned.shape, after.shape):
                    labels = label_moves.moved(labels, -before.x, -before.y)
                    labels = label_moves.mapped(labels, partial(_turned, turn))
                    return label_moves.moved(labels, after.x - turned.x, after.y - turned.y)
    (from_x, from_y), (x, y) = middle(before), middle(after)
    return label_moves.moved(labels, x - from_x, y - from_y)


def _turned(turn: NDArray[np.int64], cells: Cells) -> Cells:
    (a, b), (c, d) = turn.tolist()
    return Cells.of({(x * a + y * c, x * b + y * d, 0): 1 for (x, y, _), _ in cells.states()})
