"""As in two states, 64×64 cells are advanced up to 16 generations, but a leaf has three planes."""

from typing import Any

from lifeapp.core.rule import Rule
from lifeapp.engines import history
from lifeapp.engines.hashlife.base_case import NODES_PER_CALL, middles, unpack
from lifeapp.engines.hashlife.leaves import LARGE_LEVEL, LARGE_WORDS, LeafForm
from lifeapp.engines.hashlife.step import (
    NodeStepper,
    Step,
    begin,
    carry_on,
    new_keys,
    replace_by_leaves,
)
from lifeapp.engines.hashlife.table import Table, new_table
from lifeapp.engines.history import HistoryProgram, history_program
from lifeapp.engines.jit import inline, kernel, subroutine
from lifeapp.engines.vectors import LANES, Rows, load, occupied, repeated, scratch, store, words_at
from lifeapp.rules.lifelike import LIFE

_WIDTH = history.PLANES * LARGE_WORDS
_FORM = LeafForm(LARGE_LEVEL, history.PLANES, _WIDTH)
_ROWS = 64
_SPACING = _ROWS + 2 * LANES
#: Room for the first generation and sixteen more, and for two planes.
_STRIPS, _PAIR = 17 * _SPACING, 2 * _SPACING


def stepper(rule: Rule) -> NodeStepper:
    program, keys = history_program(rule.unmarked), new_keys(_FORM)
    work = int(NODES_PER_CALL / (program.base.cost + 1))

    def run(step: Step, nodes: Table, leaves: Table, generation: int) -> int:
        return _run(step, nodes, leaves, program.starting_at(generation), keys, work)

    return NodeStepper(_FORM, run, program.base.alternates)


@inline
def _evolve(
    program: HistoryProgram, fields: Any, leaves: Any, node: int, generations: int, leaf: Any
) -> None:
    strips, marks, walls = scratch(_STRIPS), scratch(_PAIR), scratch(_PAIR)
    unpack(fields, leaves, _WIDTH, node, strips, 0)
    unpack(fields, words_at(leaves, LARGE_WORDS), _WIDTH, node, marks, 0)
    unpack(fields, words_at(leaves, 2 * LARGE_WORDS), _WIDTH, node, marks, _SPACING)
    any_live = any_walls = repeated(0)
    for y in range(0, _ROWS, LANES):
        store(walls, y, load(marks, y) & load(marks, _SPACING + y))
        any_live, any_walls = any_live | load(strips, y), any_walls | load(walls, y)
    generations = generations if occupied(any_live) else 0  # Most of an envelope is still.
    if generations and occupied(any_walls):
        history.find_touching(program, walls, _SPACING, _ROWS)
    for done in range(generations):
        length = _ROWS - 2 - 2 * done
        history.next_strip(program.base, done, words_at(strips, done * _SPACING), _SPACING, length)
        if occupied(any_walls):
            history.apply_walls(strips, done, walls, _SPACING, length)
    for y in range(0, LARGE_WORDS, LANES):
        upper = _planes(strips, marks, 16 + y, generations)
        lower = _planes(strips, marks, 32 + y, generations)
        for plane in range(history.PLANES):
            store(leaf, plane * LARGE_WORDS + y, middles(upper[plane], lower[plane]))


@inline
def _planes(strips: Any, marks: Any, y: int, generations: int) -> tuple[Rows, Rows, Rows]:
    first, last, ever, always = history.live_cells(strips, _SPACING, y, generations)
    twos, fours = history.marks_after(
        first, last, ever, always, load(marks, y), load(marks, _SPACING + y)
    )
    return last, twos, fours


@subroutine
def _base_case(
    fields: Any, leaves: Table, program: Any, keys: Any, stack: Any, count: int, span: int
) -> None:
    replace_by_leaves(_evolve, _WIDTH, fields, leaves, program, keys, stack, count, span)


@kernel(
    begin(0, 8, 1, _FORM), new_table(1), new_table(1), history_program(LIFE), new_keys(_FORM), 0
)
def _run(step: Step, nodes: Table, leaves: Table, program: Any, keys: Any, work: int) -> int:
    return carry_on(_base_case, LARGE_LEVEL, step, nodes, leaves, program, keys, work)
