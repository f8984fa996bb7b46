"""Changes to cells, as pure functions. The grid supplies flips, turns and the moves it allows."""

from __future__ import annotations

from collections.abc import Callable
from enum import StrEnum
from math import isqrt
from typing import NamedTuple

from lifeapp.core import label_moves
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.labels import Labels
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import check_cancelled
from lifeapp.core.rect import Rect
from lifeapp.core.region import Region, mask_of, within
from lifeapp.core.rule import Rule
from lifeapp.engines.evolution import Evolution
from lifeapp.rules.marked import cleared_envelope, has_envelope
from lifeapp.rules.tabulated import Tabulated


class Clip(NamedTuple):
    """Cells that have been picked up, with the rectangle that they came in."""

    cells: Cells
    area: Rect
    #: What it turns about, once a turn has left that off the middle of the area.
    axle: tuple[int, int] | None = None
    #: A transform that returns none leaves them where they were.
    labels: Labels = ()

    @property
    def pivot(self) -> tuple[int, int]:
        x, y, width, height = self.area
        return self.axle or (x + width // 2, y + height // 2)


class PasteMode(StrEnum):
    MERGE = "merge"
    REPLACE = "replace"
    XOR = "XOR"
    AND = "AND"


#: Given the rule and the generation of the universe that the clip belongs to.
Transform = Callable[[Clip, Rule, int], Clip]


def move(dx: int, dy: int) -> Transform:
    return lambda clip, rule, _: moved(clip, *rule.grid.snap(dx, dy))


def flip_x(clip: Clip, rule: Rule, generation: int) -> Clip:
    return _in_place(clip, rule, rule.grid.flip_x)


def flip_y(clip: Clip, rule: Rule, generation: int) -> Clip:
    return _in_place(clip, rule, rule.grid.flip_y)


def turn(clockwise: bool) -> Transform:
    return lambda clip, rule, _: _in_place(clip, rule, lambda c: rule.grid.turn(c, clockwise))


def advance(memory_budget: int) -> Transform:
    """One generation on, as if nothing else were there. The area grows to hold the result."""

    def advanced(clip: Clip, rule: Rule, generation: int) -> Clip:
        alone = Pattern(rule.unbounded.admit(clip.cells)[0], rule.unbounded, generation)
        cells = (
            Evolution(alone, check_cancelled, memory_budget, interactive=True).pattern_at(1).cells
        )
        if isinstance(clip.area, Region):
            return Clip(cells, _covering(clip.area.mask, cells))
        return Clip(cells, clip.area.union(cells.bounds or clip.area))

    return advanced


def moved(clip: Clip, dx: int, dy: int) -> Clip:
    axle = (clip.axle[0] + dx, clip.axle[1] + dy) if clip.axle else None
    labels = label_moves.moved(clip.labels, dx, dy)
    return Clip(clip.cells.moved(dx, dy), clip.area.moved(dx, dy), axle, labels)


def brought_to(cells: Cells, z: int) -> Cells:
    """Cells that have none in that slice, moved in depth until their middle slice is that one."""
    slices = cells.slices
    return cells.lifted(z - slices[len(slices) // 2]) if slices and z not in slices else cells


def in_states_of(rule: Rule, cells: Cells, source: Rule) -> Cells:
    """Cells from another rule, for pasting. Where states mean nothing here, the shape is kept."""
    if rule.unbounded == source.unbounded:
        return cells
    if isinstance(source.unbounded, Tabulated) and not isinstance(rule.unbounded, Tabulated):
        return Cells.flat(cells.occupied())
    return rule.unbounded.converted(cells, source.unbounded)[0]


def trails_behind(clip: Clip, cells: Cells, rule: Rule) -> Clip:
    """Without those of the clip's trails that would cover other cells, and so kill them."""
    if not has_envelope(rule):
        return clip
    return clip._replace(cells=(clip.cells - cells) | cleared_envelope(rule, clip.cells))


def put_down(cells: Cells, clip: Clip, mode: PasteMode, rule: Rule) -> Cells:
    """XOR and AND ask only whether cells are live, whatever their states."""
    if mode is PasteMode.REPLACE:
        return cleared(cells, clip.area) | clip.cells
    if mode is PasteMode.AND:
        return cells - (rule.live(cells.cropped(clip.area)) - rule.live(clip.cells))
    merged = cells | clip.cells
    return merged - (rule.live(clip.cells) & rule.live(cells)) if mode is PasteMode.XOR else merged


def cleared(cells: Cells, area: Rect) -> Cells:
    return cells - within(cells, area)


def inverted(cells: Cells, area: Rect, state: int = 1, z: int = 0) -> Cells:
    """In one slice of the area, occupied cells are emptied and empty ones get the state."""
    whole = mask_of(area)
    return cells.painted(whole, 0, z).painted(whole - cells.occupied(z), state, z)


def rectangle(area: Rect) -> Bitmap:
    inside = area.grown(-1)
    hollow = inside.width > 0 and inside.height > 0
    return Bitmap.filled(area) - Bitmap.filled(inside) if hollow else Bitmap.filled(area)


def ellipse(area: Rect) -> Bitmap:
    """The rim of the ellipse that touches all four sides."""
    width, height = area.width, area.height

    def indent(row: int) -> int:
        """How many cells at each end of a row have their centres outside the ellipse."""
        if not 0 <= row < height:
            return width
        across = isqrt(width**2 * (height**2 - (2 * row + 1 - height) ** 2) // height**2)
        in_the_middle = abs(2 * row + 1 - height) <= 1
        return 0 if in_the_middle else min((width - across) // 2, (width - 1) // 2)

    rim = []
    for row in range(height):
        start = indent(row)
        end = min(max(indent(row - 1), indent(row + 1), start + 1), (width + 1) // 2)
        for x in range(start, end):
            rim += [(area.x + x, area.y + row), (area.right - 1 - x, area.y + row)]
    return Bitmap.of(rim)


def _covering(mask: Bitmap, cells: Cells) -> Region:
    for z in cells.slices:
        mask |= cells.occupied(z)
    return Region.of(mask)


def _in_place(clip: Clip, rule: Rule, change: Callable[[Cells], Cells]) -> Clip:
    """The pivot stays where it was, which is why a full circle of turns comes home."""

    def labels_about(x: int, y: int) -> Labels:
        about_origin = label_moves.mapped(label_moves.moved(clip.labels, -x, -y), change)
        return label_moves.moved(about_origin, x, y)

    if isinstance(clip.area, Region):
        # Both turn about the same pivot, which must then stay put however the bounds change.
        dx, dy = rule.grid.snap(*clip.pivot)
        cells, places = (
            change(each.moved(-dx, -dy)).moved(dx, dy)
            for each in (clip.cells, Cells.flat(clip.area.mask))
        )
        return Clip(cells, Region.of(places.occupied()), clip.pivot, labels_about(dx, dy))
    if not rule.grid.keeps_rectangles:
        # An area that held the turned area would grow with every turn, so it hugs the cells.
        dx, dy = rule.grid.snap(*clip.pivot)
        cells = change(clip.cells.moved(-dx, -dy)).moved(dx, dy)
        return Clip(cells, cells.bounds or clip.area, clip.pivot, labels_about(dx, dy))
    x, y, width, height = clip.area
    corners = Bitmap.of((x + dx, y + dy) for dx in (0, width - 1) for dy in (0, height - 1))
    area = change(Cells.flat(corners)).bounds or clip.area
    changed = Clip(change(clip.cells), area, labels=labels_about(0, 0))
    (x, y), (stray_x, stray_y) = clip.pivot, changed.pivot
    return moved(changed, *rule.grid.snap(x - stray_x, y - stray_y))
