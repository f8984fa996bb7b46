"""Two engines without kernels: for small patterns, and for the newest row of a line."""

import time

import numpy as np

from lifeapp.core.arrays import from_array, to_points
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LimitError, RuleError
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.engines.engine import SLICE, Engine
from lifeapp.engines.light.board import Board, bitmap_of, rim
from lifeapp.engines.light.logic import logic_of
from lifeapp.rules.tables import is_near, tables

#: Past this area the tiles engine is faster by enough to be worth loading.
_MAX_AREA = 40_000
_MARGIN = 8
_MAX_ROW = 2**22


class BoardEngine(Engine):
    name = "board"
    _board: Board
    _rim: int

    def load(self, cells: Cells, rule: Rule, generation: int = 0) -> None:
        logic = logic_of(rule)
        if not logic or rule.edges or not is_near(rule):
            raise RuleError(f"A board does not run {rule}.")
        bounds = cells.bounds or Rect(0, 0, 0, 0)
        _check_area(bounds)
        points = np.stack(to_points(cells.occupied()), axis=1)
        self._logic, self._origin, self.generation = logic, bounds[:2], generation
        self._lay_out(Board.of(points, _MARGIN) if cells else Board(0, 1, 0, 0))

    def advance(self, generations: int, seconds: float = SLICE) -> int:
        deadline, start = time.perf_counter() + seconds, self.generation
        while self.generation < start + generations:
            if self._board.bits & self._rim:
                _check_area(self._board.bounds)
                self._lay_out(Board.of(self._board.points, _MARGIN))
            bits, stride, x, y = self._board
            self._board = Board(self._logic.step(bits, stride, self.generation), stride, x, y)
            self.generation = self.generation + 1 if bits else start + generations
            if time.perf_counter() > deadline:
                break
        return self.generation - start

    def cells(self) -> Cells:
        return Cells.flat(bitmap_of(self._board.points, *self._origin))

    @property
    def population(self) -> int:
        return self._board.bits.bit_count()

    @property
    def bounds(self) -> Rect | None:
        return self._board.bounds.moved(*self._origin) if self._board.bits else None

    def _lay_out(self, board: Board) -> None:
        self._board = board
        self._rim = rim(board.stride, board.bits.bit_length() // board.stride + _MARGIN)


def _check_area(bounds: Rect) -> None:
    if bounds.grown(_MARGIN).area > _MAX_AREA:
        raise LimitError("The pattern is too large for a board.")


class RowEngine(Engine):
    """Holds only the lowest row of a one-dimensional pattern. Each generation moves it down."""

    name = "row"

    def load(self, cells: Cells, rule: Rule, generation: int = 0) -> None:
        row = newest_row(cells)
        x, y, width, _ = row.bounds or Rect(0, 0, 0, 0)
        pair = tables(rule.unbounded)
        assert pair
        if rule.edges and rule.edges.width:
            left, width = rule.edges.area.x, rule.edges.width
        else:
            left = x
        if width > _MAX_ROW:
            raise LimitError(f"A row may be at most {_MAX_ROW:,} cells wide to be identified.")
        live = to_points(row.occupied())[0] + (x - left)
        self._row = np.zeros(width, np.uint8)
        self._row[live] = 1
        self._tables = [np.frombuffer(table[::64], np.uint8) for table in pair]
        self._x, self._y, self._rule, self.generation = left, y, rule, generation

    def advance(self, generations: int, seconds: float = SLICE) -> int:
        """Goes one generation at a time."""
        if not generations:
            return 0
        edges = self._rule.edges
        if edges and edges.width:
            beyond = (edges.inside((x, 0, 0)) for x in (self._x - 1, self._x + edges.width))
            west, east = ([self._row[each[0] - self._x] if each else 0] for each in beyond)
        else:
            west = east = [0, 0]
            self._x -= 1
        row = np.concatenate([west, self._row, east]).astype(np.uint8)
        self._y += 1
        table = self._tables[self._rule.unbounded.phase((0, self._y, 0), self.generation)]
        self._row = table[4 * row[:-2] + 2 * row[1:-1] + row[2:]]
        self.generation += 1
        return 1

    def cells(self) -> Cells:
        return Cells.flat(from_array(self._row[None], self._x, self._y))

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self._row))

    @property
    def bounds(self) -> Rect | None:
        live = np.flatnonzero(self._row)
        if not len(live):
            return None
        first, last = live[[0, -1]].tolist()
        return Rect(self._x + first, self._y, last - first + 1, 1)


def newest_row(cells: Cells) -> Cells:
    bounds = cells.bounds
    return cells.cropped(bounds._replace(y=bounds.bottom - 1, height=1)) if bounds else cells
