"""Any rule on a bounded grid: B3/S23:T30,20."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lifeapp.core.appearance import Appearance
from lifeapp.core.cells import Cell, Cells
from lifeapp.core.diagram import Diagram
from lifeapp.core.edges import Edges, Surface
from lifeapp.core.grid import CUBIC, TRIANGULAR
from lifeapp.core.neighbourhood import MOORE, Neighbourhood
from lifeapp.core.rect import Rect
from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.rules.errors import BadRule
from lifeapp.rules.larger_than_life import as_written
from lifeapp.rules.marked import base_of

#: The longest side of a bounded grid, as in Golly.
MAX_SIDE = 2_000_000_000
#: The sides of a wrapping cube. Golly stops at 100.
CUBE_SIDES = range(3, 1025)

_SIDE = r"([0-9]{1,500})(\*?)([-+][0-9]{1,500})?"
_SPELLING = regex(rf"([PTKCS]){_SIDE}(?:,|,{_SIDE}(?:,([0-9]{{1,500}}))?)?")


@dataclass(frozen=True, repr=False)
class Bounded(Rule):
    base: Rule
    _edges: Edges

    @property
    def states(self) -> int:
        return self.base.states

    @property
    def neighbourhood(self) -> Neighbourhood:
        return self.base.neighbourhood

    @property
    def distance(self) -> int:
        return self.base.distance

    @property
    def diagram(self) -> Diagram | None:
        return self.base.diagram

    @property
    def appearance(self) -> Appearance:
        return self.base.appearance

    @property
    def unmarked(self) -> Rule:
        return self.on_same_grid(self.base.unmarked)

    @property
    def edges(self) -> Edges:
        return self._edges

    @property
    def backgrounds(self) -> tuple[int, int]:
        return self.base.backgrounds

    @property
    def unbounded(self) -> Rule:
        return self.base

    def on_same_grid(self, other: Rule) -> Rule:
        return replace(self, base=other)

    @cached_property
    def area(self) -> Rect | None:
        return self.edges.area.intersection(self.base.area or self.edges.area)

    @property
    def slices(self) -> range:
        return self.edges.slices

    def neighbours(self, cell: Cell) -> Sequence[Cell]:
        return [self.edges.inside(each) or each for each in self.base.neighbours(cell)]

    def reach(self, cell: Cell) -> Sequence[Cell]:
        # Across a twisted edge, a lopsided neighbourhood is seen mirrored or turned.
        twisted = self.edges.surface not in (Surface.PLANE, Surface.TORUS)
        near = MOORE.around(cell) if twisted else self.base.reach(cell)
        return list(filter(None, map(self.edges.inside, near)))

    def phase(self, cell: Cell, generation: int) -> int:
        return self.base.phase(cell, generation)

    def next_state(self, state: int, neighbours: Sequence[int], phase: int) -> int:
        return self.base.next_state(state, neighbours, phase)

    def counts_for_life(self, state: int) -> frozenset[int] | None:
        return self.base.counts_for_life(state)

    def live_background(self, generation: int, bounds: Rect | None) -> range:
        return self.base.live_background(generation, bounds)

    def placed(self, cells: Cells, previous: Rule) -> Cells:
        """Cells from an unbounded world go to the middle, if that saves them from being cut."""
        cells = self.base.placed(cells, previous)
        if previous.edges or not cells.bounds or self._holds(cells):
            return cells
        x, y, width, height = cells.bounds
        dx = -x - width // 2 if self.edges.width else 0
        dy = -y - height // 2 if self.edges.height else 0
        dz = -((cells.slices[0] + cells.slices[-1] + 1) // 2) if self.edges.depth else 0
        centred = cells.moved(*self.grid.snap(dx, dy)).lifted(dz)
        return centred if self._holds(centred) else cells

    def _holds(self, cells: Cells) -> bool:
        in_depth = not self.edges.depth or all(z in self.slices for z in cells.slices)
        return in_depth and cells.cropped(self.edges.area).population == cells.population

    def __str__(self) -> str:
        return f"{self.base}:{self.edges}"


def bounded(rule: Rule, edges: Edges | None) -> Rule:
    """The rule with these edges, or none, in place of its own. Impossible ones are refused."""
    rule = rule.unbounded
    if edges is None:
        return rule
    _check_shape(edges)
    edges = _canonical(edges)
    if written := as_written(base_of(rule)):
        edges = _for_long_range(edges, 2 * written.shape.range_x)
    if not edges.width and not edges.height:
        return rule
    if rule.grid is CUBIC:
        return Bounded(rule, _cube(edges))
    _check_flat(rule, edges)
    return Bounded(rule, edges)


def surfaces_for(rule: Rule) -> tuple[Surface, ...]:
    if rule.grid is CUBIC or rule.unbounded.area:
        return (Surface.TORUS,)
    is_plain = rule.grid is TRIANGULAR or as_written(base_of(rule))
    return (Surface.PLANE, Surface.TORUS) if is_plain else tuple(Surface)


def parse_edges(text: str) -> Edges:
    """The edges from the part of a rule's spelling after the colon, such as T30,20."""
    parts = _SPELLING.fullmatch(text.upper())
    if not parts:
        raise BadRule("needs a grid after its colon: P, T, K, C or S and a size, like :T30,20")
    letter, width, star_x, shift_x, height, star_y, shift_y, depth = parts.groups("")
    if (star_x or star_y) and (letter != "K" or (star_x and star_y)):
        raise BadRule("has a stray *, which marks the one twisted side of a Klein bottle")
    sizes = int(width), int(height or width), int(shift_x or 0), int(shift_y or 0)
    return Edges(Surface(letter), *sizes, twisted_top=bool(star_x), depth=int(depth or 0))


def _check_shape(edges: Edges) -> None:
    surface, sizes = edges.surface, (edges.width, edges.height)
    if not all(0 <= size <= MAX_SIDE for size in sizes):
        raise BadRule(f"has a grid that is too large: a side may be at most {MAX_SIDE:,}")
    if 0 in sizes and surface not in (Surface.PLANE, Surface.TORUS):
        raise BadRule("has an endless side (size 0), which only a plane or a torus may have")
    if surface is Surface.SPHERE and edges.width != edges.height:
        raise BadRule("is on a sphere, whose width and height must be the same")
    if not edges.shift_x and not edges.shift_y:
        return
    if surface not in (Surface.TORUS, Surface.KLEIN_BOTTLE):
        raise BadRule("has a shift, which only a torus or a Klein bottle may have")
    if (edges.shift_x and edges.shift_y) or 0 in sizes:
        raise BadRule("may shift only one pair of edges, and none if a side is endless")
    if surface is Surface.KLEIN_BOTTLE and bool(edges.shift_x) != edges.twisted_top:
        raise BadRule("may shift only the twisted side of a Klein bottle, the one with the *")


def _canonical(edges: Edges) -> Edges:
    klein = edges.surface is Surface.KLEIN_BOTTLE

    def reduced(shift: int, size: int) -> int:
        if not shift:
            return 0
        # On a Klein bottle, every shift is equivalent to 1 if the side is even, and to 0 if odd.
        return 1 - size % 2 if klein else shift % (size if shift > 0 else -size)

    return replace(
        edges,
        shift_x=reduced(edges.shift_x, edges.width),
        shift_y=reduced(edges.shift_y, edges.height),
        twisted_top=klein and edges.twisted_top,
    )


def _for_long_range(edges: Edges, least: int) -> Edges:
    """As in Golly, a side shorter than twice the range is lengthened, even one of 0."""
    if edges.surface not in (Surface.PLANE, Surface.TORUS) or edges.shift_x or edges.shift_y:
        raise BadRule("is Larger than Life, so its grid must be a plane (P) or a plain torus (T)")
    return replace(edges, width=max(edges.width, least), height=max(edges.height, least))


def _cube(edges: Edges) -> Edges:
    side = edges.width
    cube = Edges(Surface.TORUS, side, side, depth=side)
    if replace(edges, depth=edges.depth or side) != cube or side not in CUBE_SIDES:
        sides = f"{CUBE_SIDES[0]} to {CUBE_SIDES[-1]:,}"
        raise BadRule(f"is 3D, so its grid must be a wrapping cube of side {sides}, like :T30")
    return cube


def _check_flat(rule: Rule, edges: Edges) -> None:
    if edges.depth:
        raise BadRule("is flat, so its grid has only a width and a height")
    allowed = edges.surface in surfaces_for(rule)
    if rule.area and (not allowed or edges.height):
        raise BadRule("has a changing background, so its grid must be a ring, like :T100,0")
    if not allowed:
        raise BadRule("is triangular, so its grid must be a plane (P) or a torus (T)")
    laps = edges.width + edges.shift_y, edges.height + edges.shift_x
    if rule.grid is TRIANGULAR and edges.surface is Surface.TORUS and any(n % 2 for n in laps):
        raise BadRule("is triangular, so its torus needs even sizes for the triangles to meet")
