"""Finding room on the canvas for a label, beside what it names."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF


def places_around(
    target: QRectF, size: QSizeF, sides: Sequence[tuple[int, int]], gaps: Iterable[float]
) -> Iterator[QRectF]:
    """Boxes of that size, on each side at the first gap, then at the next. North is (0, −1)."""
    for gap, (dx, dy) in product(gaps, sides):
        step = gap / math.hypot(dx, dy)
        x = target.center().x() + dx * (step + (target.width() + size.width()) / 2)
        y = target.center().y() + dy * (step + (target.height() + size.height()) / 2)
        yield QRectF(QPointF(round(x - size.width() / 2), round(y - size.height() / 2)), size)


class Obstacles:
    """Boxes on the screen that a label must not cover."""

    def __init__(self, boxes: Iterable[QRectF] = ()) -> None:
        self._corners = np.array([box.getCoords() for box in boxes]).reshape(-1, 4)

    def add(self, box: QRectF) -> None:
        self._corners = np.vstack([self._corners, np.array(box.getCoords())])

    def allow(self, place: QRectF) -> bool:
        starts_before = self._corners[:, :2] < (place.right(), place.bottom())
        ends_after = self._corners[:, 2:] > (place.left(), place.top())
        return not (starts_before & ends_after).all(axis=1).any()

    def overlap(self, place: QRectF) -> float:
        """The area that a box there would cover."""
        starts = np.maximum(self._corners[:, :2], (place.left(), place.top()))
        ends = np.minimum(self._corners[:, 2:], (place.right(), place.bottom()))
        return float(np.maximum(ends - starts, 0).prod(axis=1).sum())
