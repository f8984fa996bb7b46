"""`lifeapp.Pattern`: a pattern with the operations that need rules, engines, files or pictures."""

import io
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifeapp import formats
from lifeapp.analysis.occurrences import occurrences
from lifeapp.api import conversions, moves
from lifeapp.api.arguments import (
    RuleSource,
    chosen_rule,
    expect,
    expect_rule,
    under_rule,
    warn,
    whole,
    whole_count,
)
from lifeapp.core import label_moves
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LifeError
from lifeapp.core.labels import Labels
from lifeapp.core.pattern import Pattern
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.engines.evolution import Evolution
from lifeapp.rules.birth_on_zero import is_flashing


class PublicPattern(Pattern):
    """An immutable set of live cells, with its rule and description.

    Every operation returns a new pattern in the same rule.
    """

    @classmethod
    def of(cls, pattern: Pattern) -> Self:
        if isinstance(pattern, cls):
            return pattern
        return cls(*(getattr(pattern, field.name) for field in fields(pattern)))

    @classmethod
    def from_cells(
        cls, cells: Iterable[Sequence[int]] | Mapping[Any, int], rule: RuleSource = "B3/S23"
    ) -> Self:
        """From live cells as (x, y), or from {(x, y): state}."""
        chosen = chosen_rule(rule)
        return cls(conversions.from_cells(cells, chosen), chosen)

    @classmethod
    def from_array(cls, array: ArrayLike, rule: RuleSource = "B3/S23") -> Self:
        """array[y, x] is the state at (x, y); in three dimensions, array[z, y, x]."""
        chosen = chosen_rule(rule)
        return cls(conversions.from_array(array, chosen), chosen)

    def to_array(self) -> NDArray[np.uint8]:
        """The states within `bounds`, as array[y, x]; in three dimensions, array[z, y, x]."""
        return conversions.to_array(self.cells, self.rule)

    def to_rle(self) -> str:
        return formats.to_text(self)

    def moved(self, dx: int, dy: int, dz: int = 0) -> Self:
        step = whole(dx, "dx"), whole(dy, "dy"), whole(dz, "dz")
        cells = moves.moved(self.cells, self.rule, *step)
        return self._placed(cells, label_moves.moved(self.labels, *step[:2]))

    def rotated(self, turns: int = 1) -> Self:
        """Turned clockwise about the origin, by quarters; on hexagons and triangles, by sixths."""
        count = whole(turns, "turns")
        return self._turned(lambda cells, rule: moves.rotated(cells, rule, count))

    def flipped(self, axis: str) -> Self:
        """With "x", left and right change places; with "y", top and bottom."""
        expect(axis, (str,), 'flipped() takes "x" or "y"')
        return self._turned(lambda cells, rule: moves.flipped(cells, rule, axis))

    def cropped(self, x: int, y: int, width: int, height: int) -> Self:
        area = Rect(whole(x, "x"), whole(y, "y"), whole(width, "width"), whole(height, "height"))
        if min(area.width, area.height) < 0:
            raise LifeError("A width or height cannot be negative.")
        labels = label_moves.inside(self.labels, area, self.generation)
        return replace(self, cells=self.cells.cropped(area), labels=labels)

    def advanced(self, generations: float | str = 1) -> Self:
        count = whole_count(generations)
        return self.of(Evolution(self).pattern_at(count)) if count else self

    def with_rule(self, rule: RuleSource) -> Self:
        """The same cells in another rule, with a warning if its world cannot hold them all."""
        expect_rule(rule)
        pattern, losses = under_rule(self, rule)
        warn(losses)
        return pattern

    def find(self, part: Pattern) -> list[tuple[int, ...]]:
        """Each move, in order, that puts `part` in this pattern with dead cells all round it."""
        expect(part, (Pattern,), "find() takes a Pattern")
        if not part:
            raise LifeError("There is nothing to look for: the part has no live cells.")
        if part.rule.grid is not self.rule.grid:
            raise LifeError(f"The part is in {part.rule}, whose grid is not that of {self.rule}.")
        found = occurrences(self.rule.live(self.cells), part.rule.live(part.cells), self.rule.grid)
        return [move[: self._coordinates] for move in found]

    def __or__(self, other: Pattern) -> Self:
        return self._combined(other, operator.or_)

    def __and__(self, other: Pattern) -> Self:
        return self._combined(other, operator.and_)

    def __sub__(self, other: Pattern) -> Self:
        return self._combined(other, operator.sub)

    def __xor__(self, other: Pattern) -> Self:
        return self._combined(other, operator.xor)

    def _combined(self, other: object, operation: Callable[[Cells, Cells], Cells]) -> Self:
        """Live cells and marks are combined separately, so that no mark covers a live cell."""
        if not isinstance(other, Pattern):
            return NotImplemented  # type: ignore[no-any-return]
        rule = self.rule
        if other.rule != rule:
            raise LifeError(
                f"One pattern is in {rule} and the other in {other.rule}; use with_rule()."
            )
        if is_flashing(rule) and (self.generation - other.generation) % 2:
            raise LifeError("The two patterns have opposite backgrounds; advance one by 1.")
        cells = operation(self.cells, other.cells)
        if rule.unmarked != rule:
            live, other_live = (each.cells & rule.live(each.cells) for each in (self, other))
            cells = operation(self.cells - live, other.cells - other_live) | operation(
                live, other_live
            )
        added = label_moves.renumbered(other.labels, other.generation - self.generation)
        adds_cells = operation in (operator.or_, operator.xor)
        labels = label_moves.joined(self.labels, added if adds_cells else ())
        return type(self)(cells, rule, self.generation, labels=labels)

    def _turned(self, turn: Callable[[Cells, Rule], Cells]) -> Self:
        """Labels may lie outside a bounded grid, so they turn on an unbounded one."""
        cells, plane = turn(self.cells, self.rule), self.rule.unbounded
        return self._placed(cells, label_moves.mapped(self.labels, lambda c: turn(c, plane)))

    def _placed(self, cells: Cells, labels: Labels) -> Self:
        labels = moves.wrapped_labels(self.labels, labels, self.rule)
        return replace(self, cells=cells, labels=labels)

    def _repr_png_(self) -> bytes | None:
        """The picture that Jupyter shows. Without one, it shows the `repr`."""
        from lifeapp import export  # Pillow is slow to import.

        try:
            picture = export.still(export.plan(export.Request(self, labelled=True)))
        except LifeError:
            return None
        picture.save(png := io.BytesIO(), "PNG")
        return png.getvalue()


# Python's messages and help() should use the name that users know.
PublicPattern.__name__ = "Pattern"
