"""Finds room on the screen for each label's plate, beside what it points at."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF

from lifeapp.core.labels import SIDES, Label
from lifeapp.ui.canvas.placement import Obstacles, places_around

#: In pixels, from the target. A note that does not fit at the first two is left out.
_DISTANCES = (14, 40, 70, 100)
_CLEARANCE = QMarginsF(3, 3, 3, 3)


class Placed(NamedTuple):
    label: Label
    #: The box of its cells, as far as they are in view.
    target: QRectF
    plate: QRectF


def arrange(
    wanted: list[tuple[Label, QRectF, QSizeF]], view: QRectF, zoom: float, covered: QRectF | None
) -> list[Placed]:
    """Given each label's target and size. Inputs and outputs choose first."""
    placed: list[Placed] = []
    taken = Obstacles(target for label, target, _ in wanted if label.has_value or label.is_point)
    if covered:
        taken.add(covered)
    for label, target, size in sorted(wanted, key=lambda each: not each[0].has_value):
        for plate in _places(label, target, size, zoom):
            if view.contains(plate) and taken.allow(plate):
                taken.add(plate + _CLEARANCE)
                placed.append(Placed(label, target, plate))
                break
    return placed


def _places(label: Label, target: QRectF, size: QSizeF, zoom: float) -> Iterator[QRectF]:
    """Best first. The last is inside the target, for one that fills the view."""
    sides = sorted(SIDES.values(), key=lambda side: math.dist(side, SIDES[label.side]))
    distances = _DISTANCES if label.has_value else _DISTANCES[:2]
    yield from places_around(
        target, size, sides, (_DISTANCES[0] + label.reach * 2**zoom, *distances)
    )
    inside = QRectF(target.topLeft() + QPointF(_DISTANCES[0], _DISTANCES[0]) * 2, size)
    if target.contains(inside):
        yield inside
