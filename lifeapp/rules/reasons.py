"""Explains in words why a cell will be born, survive, die or change in the next generation."""

import math
from collections.abc import Sequence
from itertools import product

import numpy as np

from lifeapp.core.cells import Cell, Cells
from lifeapp.core.edges import Surface
from lifeapp.core.grid import TRIANGULAR
from lifeapp.core.raster import Viewport, rasterise
from lifeapp.core.rule import Rule
from lifeapp.core.words import counted, listed
from lifeapp.rules.birth_on_zero import BirthOnZero
from lifeapp.rules.isotropic import arrangements
from lifeapp.rules.larger_than_life import LargerThanLife, as_written
from lifeapp.rules.letters import LetterChoices, letters_of
from lifeapp.rules.marked import Investigator, Marked, base_of
from lifeapp.rules.state_kinds import state_name, state_title
from lifeapp.rules.tables import counts
from lifeapp.rules.tabulated import Tabulated
from lifeapp.rules.wolfram import Wolfram

#: More neighbours than these are read as a block.
_MOST_LOOKED_UP = 500
_LONGEST_LINE, _MOST_SPANS = 120, 6


def reason(cells: Cells, rule: Rule, generation: int, cell: Cell) -> str:
    state, plain = cells.state_at(*cell), rule.unbounded
    around, phase = _neighbours(cells, rule, cell), rule.phase(cell, generation)
    if isinstance(plain, Tabulated):
        return _by_table(plain, state, around)
    if isinstance(plain, Marked):
        return _with_marks(plain, state, around, phase, cell[1])
    return _by_birth_and_survival(plain, state, around, phase, cell[1])


def _neighbours(cells: Cells, rule: Rule, cell: Cell) -> list[int]:
    larger, edges, (x, y, _) = as_written(base_of(rule)), rule.edges, cell
    if not larger or rule.neighbourhood.size <= _MOST_LOOKED_UP:
        return [cells.state_at(*neighbour) for neighbour in rule.neighbours(cell)]
    is_neighbour = larger.shape.weights != 0
    height, width = is_neighbour.shape
    is_neighbour[height // 2, width // 2] = False
    wraps = edges and edges.surface is Surface.TORUS
    sides = (edges.width, edges.height) if edges and wraps else (0, 0)
    block = np.zeros((height, width), np.uint8)
    for dx, dy in product(*({-side, 0, side} for side in sides)):
        block |= rasterise(
            cells, Viewport(x + dx - width // 2, y + dy - height // 2, width, height)
        )
    points_up = rule.grid is TRIANGULAR and (x + y) % 2
    states: list[int] = (block[::-1] if points_up else block)[is_neighbour].tolist()
    return states


def _by_table(rule: Tabulated, state: int, around: Sequence[int]) -> str:
    opening = (
        f"{state_title(rule, state)}. {_outcome(rule, state, rule.next_state(state, around, 0))}"
    )
    if not (found := rule.transition(state, around)):
        angles = (math.atan2(dx, -dy) % math.tau for dx, dy, _ in rule.neighbourhood.offsets)
        states = ", ".join(str(each) for _, each in sorted(zip(angles, around, strict=True)))
        return f"{opening}, as its neighbours, clockwise from the top, are {states}."
    line = " ".join(found[1].split())
    line = line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…"
    return f"{opening}, by line {found[0]:,} of the table:\n{line}"


def _outcome(rule: Rule, state: int, following: int) -> str:
    if following == state:
        return "It stays as it is"
    name = state_name(rule, following)
    return f"It becomes state {following}" + f" ({name})" * bool(name)


def _with_marks(rule: Marked, state: int, around: Sequence[int], phase: int, y: int) -> str:
    following = rule.next_state(state, around, phase)
    outcome = _outcome(rule, state, following)
    live = [rule.counts_as_live(each, state) for each in around]
    if isinstance(rule, Investigator) and state > 1:
        return f"{state_title(rule, state)}. {outcome}, whatever is around it."
    if rule.base.next_state(state & 1, live, phase) != following & 1:
        return (
            f"{state_title(rule, state)}. {outcome}, as a mark here or nearby overrules the count."
        )
    usual = _by_birth_and_survival(rule.base, state & 1, live, phase, y)
    return f"{usual} {outcome}." if following > 1 and following != state else usual


def _by_birth_and_survival(rule: Rule, state: int, around: list[int], phase: int, y: int) -> str:
    if state > 1:
        return f"A dying cell, in state {state}: it fades whatever is around it."
    count, lives = around.count(1), rule.next_state(state, around, phase) == 1
    if isinstance(rule, Wolfram):
        return _in_a_line(rule, state, around, lives, y)
    if larger := as_written(rule):
        inverts = isinstance(rule, BirthOnZero) and rule.backgrounds[phase]
        return _at_long_range(larger, state, around, bool(inverts))
    kind, fate = _kind_and_fate(state, lives)
    opening = f"{kind}, with {counted(count, 'live neighbour')}: {fate}"
    by_phase = counts(rule)
    if by_phase is None and (letters := letters_of(rule)):
        return _by_letter(rule, letters, opening, state, around, phase)
    if by_phase is None:
        return f"{opening}, given where they stand."
    needed = by_phase[phase][state]
    if state and needed and count < min(needed):
        opening += " of loneliness"
    elif state and needed and count > max(needed):
        opening += " of overcrowding"
    return f"{opening}. {_needs(state, list(map(str, sorted(needed))))}"


def _by_letter(
    rule: Rule, letters: LetterChoices, opening: str, state: int, around: list[int], phase: int
) -> str:
    inverts = rule.backgrounds[phase] if isinstance(rule, BirthOnZero) else 0
    true_states = tuple(int(each == 1) ^ inverts for each in around)
    count, letter = arrangement = arrangements(rule.neighbourhood)[true_states]
    side, listed = ("S", letters.survival) if state ^ inverts else ("B", letters.birth)
    verb = "has" if arrangement in listed else "lacks"
    subject, name = "In true states, the" if inverts else "The", f"{count}{letter}"
    return f"{opening}. {subject} arrangement is {name}, and the rule {verb} {side}{name}."


def _at_long_range(rule: LargerThanLife, state: int, around: list[int], inverts: bool) -> str:
    """With `inverts`, cells are stored in negative, and the sentence is of their true states."""
    if inverts:
        state, around = 1 - state, [1 - each for each in around]
    kind, fate = _kind_and_fate(state, rule.next_state(state, around, 0) == 1)
    count = f"{'weighted ' * rule.shape.is_weighted}count of {rule.count(state, around):,}"
    itself = ", itself included" * bool(state and rule.middle_weight)
    spans = rule.survival if state else rule.birth
    choices = [f"{span[0]:,}" + f" to {span[-1]:,}" * (len(span) > 1) for span in spans]
    if len(choices) > _MOST_SPANS:
        choices[_MOST_SPANS - 1 :] = ["other counts"]
    kind += " (shown in negative)" * inverts
    return f"{kind}, with a {count}{itself}: {fate}. {_needs(state, choices)}"


def _kind_and_fate(state: int, lives: bool) -> tuple[str, str]:
    if state:
        return "Live", "survives" if lives else "dies"
    return "Empty", "a cell is born" if lives else "stays empty"


def _needs(state: int, choices: list[str]) -> str:
    if not choices:
        return f"In this rule nothing {'survives' if state else 'is born'}."
    return f"{'Survival' if state else 'Birth'} needs {listed(choices, 'or')}."


def _in_a_line(rule: Wolfram, state: int, above: list[int], lives: bool, y: int) -> str:
    words = "dead", "live"
    if rule.area and y <= 0:
        return "Time starts at row 0, so nothing above decides this cell."
    if state:
        return f"This cell is {words[1 - rule.background(y)]}, and its row will not change."
    seen = ", ".join(words[each ^ rule.background(y - 1)] for each in above)
    outcome = words[lives ^ rule.background(y)]
    return f"The three cells above are {seen}: {rule} makes this one {outcome}."
