"""History rules by logic on bit planes: the base rule steps the lowest, and the marks follow.

Generations are kept side by side in strips, `spacing` words apart. Word y of strip g is row
y + g of generation g, as a circuit writes each row's result one word earlier.
"""

from typing import Any, NamedTuple

from lifeapp.core.cells import Cells
from lifeapp.core.rule import Rule
from lifeapp.engines.assembler import run_circuit
from lifeapp.engines.jit import inline
from lifeapp.engines.logic import CONWAY, Program, conway, program_for
from lifeapp.engines.vectors import LANES, Rows, load, store, words_at
from lifeapp.rules.lifelike import counting
from lifeapp.rules.marked.history import BOUNDARY

PLANES = 3


class HistoryProgram(NamedTuple):
    base: Program
    #: The address of a circuit that finds the cells with any neighbour, if one is needed.
    touching: int = 0

    def starting_at(self, generation: int) -> "HistoryProgram":
        return self._replace(base=self.base.starting_at(generation))


def has_walls(rule: Rule, cells: Cells) -> bool:
    """Whether there are walls: cells in History's state 6. They never come or go."""
    return rule.unmarked != rule and bool(cells.in_state(BOUNDARY))


def history_program(base: Rule) -> HistoryProgram:
    some = range(1, base.neighbourhood.size + 1)
    touching = program_for(counting(some, some, base.neighbourhood))
    return HistoryProgram(program_for(base), touching.even)


@inline
def find_touching(program: HistoryProgram, walls: Any, spacing: int, length: int) -> None:
    """Given a strip of the cells in state 6, fill the next with those beside one, a row on."""
    for y in range(0, length + 2, LANES):
        store(walls, spacing + y, load(walls, y))
    run_circuit(program.touching, walls, spacing, spacing + length)


@inline
def next_strip(program: Program, generation: int, strip: Any, spacing: int, length: int) -> None:
    """Fill `length` words of the next strip with the next generation under the base rule."""
    if program.even == CONWAY:
        for y in range(0, length, LANES):
            rows = conway(load(strip, y), load(strip, y + 1), load(strip, y + 2))
            store(strip, spacing + y, rows)
        return
    for y in range(0, length + 2, LANES):
        store(strip, spacing + y, load(strip, y))
    run_circuit(program.odd if generation & 1 else program.even, strip, spacing, spacing + length)


@inline
def apply_walls(strips: Any, done: int, walls: Any, spacing: int, length: int) -> None:
    """After `next_strip` on strip `done`: state 6 is never born, and kills live neighbours."""
    before = words_at(strips, done * spacing)
    for y in range(0, length, LANES):
        killed = load(walls, y + done + 1) | load(before, y + 1) & load(walls, spacing + y + done)
        store(before, spacing + y, load(before, spacing + y) & ~killed)


@inline
def live_cells(
    strips: Any, spacing: int, y: int, generations: int
) -> tuple[Rows, Rows, Rows, Rows]:
    """For eight rows: the cells alive at first, at last, at any time, and all the time."""
    first = last = ever = always = load(strips, y)
    for generation in range(1, generations + 1):
        last = load(strips, generation * spacing + y - generation)
        ever, always = ever | last, always & last
    return first, last, ever, always


@inline
def marks_after(
    first: Rows, last: Rows, ever: Rows, always: Rows, twos: Rows, fours: Rows
) -> tuple[Rows, Rows]:
    """The two higher planes, from what they were and what `live_cells` says.

    States 3 to 5 are marked: they become 4 when dead and 3 when alive, but 5 lasts until it
    first dies. Any other cell that has lived becomes 2 when dead. State 6 stays.
    """
    marked, walls = fours ^ twos & (first | fours), twos & fours
    unbroken = fours & always
    return (
        marked & last & ~unbroken | ~marked & ~last & (ever | twos),
        marked & ~last | unbroken | walls,
    )
