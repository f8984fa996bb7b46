"""What History, Super and Investigator share: the base rule's world, and how states convert."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import ClassVar

from lifeapp.core.cells import Cell, Cells, Layer
from lifeapp.core.diagram import Diagram
from lifeapp.core.neighbourhood import Neighbourhood
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.core.words import counted
from lifeapp.rules.lifelike import LIFE
from lifeapp.rules.tables import is_flat, tables

#: The states that occur among a cell's neighbours.
Seen = frozenset[int]


@dataclass(frozen=True, repr=False)
class Marked(Rule):
    """The base rule says whether a cell lives; the states around it then choose its state."""

    #: A rule of two states, on an unbounded grid.
    base: Rule

    #: States convert between the families by way of History's. A state not listed becomes 0.
    TO_HISTORY: ClassVar[Mapping[int, int]]
    FROM_HISTORY: ClassVar[Sequence[int]]

    @abstractmethod
    def counts_as_live(self, neighbour: int, state: int) -> int:
        """0 or 1: what the base rule takes a neighbour for, as seen by a cell in `state`."""

    @abstractmethod
    def outcome(self, state: int, lives: int, seen: Seen) -> int:
        """The next state, given what the base rule says and the states of the neighbours."""

    @abstractmethod
    def relevant(self, state: int, seen: Seen) -> Seen:
        """A small set that gives the same outcomes as `seen`, whatever is added to both."""

    @abstractmethod
    def plain(self, cells: Cells) -> Cells:
        """The live cells, all in state 1."""

    @abstractmethod
    def obstacles(self, cells: Cells) -> Cells:
        """The cells that can keep the live ones from following the base rule."""

    @property
    def neighbourhood(self) -> Neighbourhood:
        return self.base.neighbourhood

    @property
    def backgrounds(self) -> tuple[int, int]:
        return self.base.backgrounds

    @property
    def distance(self) -> int:
        return self.base.distance

    @property
    def area(self) -> Rect | None:
        return self.base.area

    @cached_property
    def diagram(self) -> Diagram | None:
        return _diagram(self)

    def neighbours(self, cell: Cell) -> Sequence[Cell]:
        return self.base.neighbours(cell)

    def reach(self, cell: Cell) -> Sequence[Cell]:
        return self.base.reach(cell)

    def phase(self, cell: Cell, generation: int) -> int:
        return self.base.phase(cell, generation)

    def next_state(self, state: int, neighbours: Sequence[int], phase: int) -> int:
        live = [self.counts_as_live(each, state) for each in neighbours]
        lives = self.base.next_state(state & 1, live, phase)
        return self.outcome(state, lives, frozenset(neighbours))

    def live_background(self, generation: int, bounds: Rect | None) -> range:
        return self.base.live_background(generation, bounds)

    def placed(self, cells: Cells, previous: Rule) -> Cells:
        return self.base.placed(cells, base_of(previous))

    def without_marks(self, cells: Cells) -> tuple[Cells, str | None]:
        return self.plain(cells), self._dropping(cells - cells.below_state(2))

    def converted(self, cells: Cells, previous: Rule) -> tuple[Cells, str | None]:
        if type(previous) is type(self):
            return cells, None
        if not isinstance(previous, Marked):
            live = cells.below_state(2)
            count = cells.population - live.population
            return live, f"Cut off {counted(count, 'cell')} in states above 1." if count else None
        kept = lost = Cells()
        for (z, state), bits in cells.layers.items():
            new = self.FROM_HISTORY[previous.TO_HISTORY.get(state, 0)]
            kept |= Cells({Layer(z, new): bits})
            if previous.FROM_HISTORY[self.TO_HISTORY.get(new, 0)] != state:
                lost |= Cells({Layer(z, state): bits})
        return kept, previous._dropping(lost)

    def _dropping(self, marks: Cells) -> str | None:
        if not marks:
            return None
        count = marks.population
        notice = f"Dropped the {'marks' if count > 1 else 'mark'} of {counted(count, 'cell')}."
        if self.obstacles(marks):
            notice += " The pattern may evolve differently, as marks acted on their neighbours."
        return notice

    def __str__(self) -> str:
        return f"{'Life' if self.base == LIFE else self.base}{type(self).__name__}"


def only(cells: Cells, *states: int) -> Cells:
    """The cells that are in those states."""
    layers = (Layer(z, state) for z in cells.slices for state in states)
    return Cells({layer: cells.in_state(layer.state, layer.z) for layer in layers})


def base_of(rule: Rule) -> Rule:
    """The rule without its marks, if it has any, and on an unbounded grid."""
    plain = rule.unbounded
    return plain.base if isinstance(plain, Marked) else plain


@lru_cache(maxsize=16)
def _diagram(rule: Marked) -> Diagram | None:
    """None unless the base rule reads a 3×3 block, and has one phase."""
    by_phase = tables(rule.base) if is_flat(rule.base) else None
    if not by_phase or by_phase[0] != by_phase[1]:
        return None
    inputs = [(0, 0), *((dx, dy) for dx, dy, _ in rule.neighbourhood.offsets)]
    weights = [1 << 4 - 3 * dy - dx for dx, dy in inputs]
    base = Diagram.explored(
        inputs, 0, lambda block, index: (block, block | weights[index]), by_phase[0].__getitem__
    )
    states = range(rule.states)
    live = [[rule.counts_as_live(each, state) for each in states] for state in states]

    @cache
    def widened(state: int, seen: Seen) -> list[Seen]:
        return [rule.relevant(state, seen | {each}) for each in states]

    # A summary is the cell's own state, a node of the base's diagram, and the states seen so far.
    def successors(summary: tuple[int, int, Seen], index: int) -> list[tuple[int, int, Seen]]:
        state, node, seen = summary
        nodes = base.levels[index][node].tolist()
        if not index:
            return [(each, nodes[each & 1], seen) for each in states]
        pairs = zip(live[state], widened(state, seen), strict=True)
        return [(state, nodes[bit], more) for bit, more in pairs]

    start: tuple[int, int, Seen] = 0, 0, frozenset()
    return Diagram.explored(inputs, start, successors, lambda summary: rule.outcome(*summary))
