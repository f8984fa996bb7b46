"""The number of live neighbours, written in every cell in view."""

from collections import defaultdict
from collections.abc import Callable
from itertools import product

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QStaticText

from lifeapp.core.cells import Cell, Cells
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.rules.larger_than_life import as_written
from lifeapp.rules.marked import base_of
from lifeapp.rules.state_kinds import StateKind, state_kind
from lifeapp.rules.tabulated import Tabulated
from lifeapp.ui.canvas.scene import Scene, translucent

#: Pixels to a cell, below which a figure cannot be read.
SMALLEST_COUNTED = 16
#: No neighbour is further away, but across the edge of a bounded grid.
_REACH = 2


def has_counts(rule: Rule) -> bool:
    """Whether a cell's fate hangs on a plain count of live cells nearby."""
    is_counting = state_kind(rule) is not StateKind.DISTINCT and not as_written(base_of(rule))
    return is_counting and not isinstance(rule.unbounded, Tabulated)


def neighbour_counts(cells: Cells, rule: Rule, area: Rect, z: int) -> dict[Cell, int]:
    """For each cell of the area that the world has."""
    near, cells = area.grown(_REACH), rule.live(cells)
    live = {cell for cell, state in cells.cropped(near).states() if state == 1}

    def count(cell: Cell) -> int:
        around = rule.neighbours(cell)
        if rule.edges:
            far = (each for each in around if not near.holds(each[0], each[1]))
            return sum(each in live for each in around) + sum(cells.state_at(*c) == 1 for c in far)
        return sum(map(live.__contains__, around))

    if not (inside := area.intersection(rule.area or area)):
        return {}
    columns = range(inside.x, inside.x + inside.width)
    rows = range(inside.y, inside.y + inside.height)
    return {cell: count(cell) for cell in product(columns, rows, [z])}


class NeighbourCounts:
    """The figures are kept as a picture, as the canvas is painted at each move of the pointer."""

    def __init__(self) -> None:
        self._pictured: tuple[object, ...] = ()
        self._picture = QPixmap()

    def paint(self, painter: QPainter, scene: Scene, cells: Cells, rule: Rule, z: int) -> None:
        if self._pictured != (subject := (scene.camera, scene.palette, cells, rule, z)):
            self._pictured, self._picture = subject, QPixmap(*scene.camera.device_size)
            self._picture.setDevicePixelRatio(scene.camera.ratio)
            self._picture.fill(Qt.GlobalColor.transparent)
            with QPainter(self._picture) as writer:
                _write(writer, scene, cells, rule, z)
        painter.drawPixmap(0, 0, self._picture)


def _write(painter: QPainter, scene: Scene, cells: Cells, rule: Rule, z: int) -> None:
    area, font, palette = scene.shape.cells_in(scene.camera.box), painter.font(), scene.palette
    middle_of, filled = _middles(scene, area), dict(cells.cropped(area).states())
    groups = defaultdict[tuple[int, bool], list[Cell]](list)
    for cell, count in neighbour_counts(cells, rule, area, z).items():
        groups[count, cell in filled].append(cell)
    font.setPixelSize(round(0.5 / scene.camera.span))
    painter.setFont(font)
    # Noughts are most of the grid, and would drown the rest.
    faint, plain = translucent(palette.text, 0.22), QColor(palette.live)
    for (count, is_filled), group in groups.items():
        text = QStaticText(str(count))
        text.prepare(font=font)
        painter.setPen(QColor(palette.background) if is_filled else plain if count else faint)
        left, up = text.size().width() / 2, text.size().height() / 2
        for cell in group:
            x, y = middle_of(cell)
            painter.drawStaticText(QPointF(x - left, y - up), text)


def _middles(scene: Scene, area: Rect) -> Callable[[Cell], tuple[float, float]]:
    """The camera's exact sums are too slow for thousands of cells. Every grid repeats after two."""
    first = {(i, j): scene.point_of(area.x + i, area.y + j) for i in range(3) for j in range(3)}
    starts = {place: (point.x(), point.y()) for place, point in first.items()}
    right, below = first[2, 0] - first[0, 0], first[0, 2] - first[0, 0]
    ax, ay, bx, by = right.x(), right.y(), below.x(), below.y()

    def middle_of(cell: Cell) -> tuple[float, float]:
        (across, i), (down, j) = divmod(cell[0] - area.x, 2), divmod(cell[1] - area.y, 2)
        x, y = starts[i, j]
        return x + across * ax + down * bx, y + across * ay + down * by

    return middle_of
