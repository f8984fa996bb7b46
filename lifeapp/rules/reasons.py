"""Explains in words why a cell will be born, survive or die in the next generation."""

from lifeapp.core.cells import Cell, Cells
from lifeapp.core.rule import Rule
from lifeapp.rules.tables import counts
from lifeapp.rules.wolfram import Wolfram


def reason(cells: Cells, rule: Rule, generation: int, cell: Cell) -> str:
    state = cells.state_at(*cell)
    if state > 1:
        return f"A dying cell, in state {state}: it fades whatever is around it."
    around = [cells.state_at(*neighbour) for neighbour in rule.neighbours(cell)]
    count, phase = around.count(1), rule.phase(cell, generation)
    lives = rule.next_state(state, around, phase) == 1
    if isinstance(line := rule.unbounded, Wolfram):
        return _in_a_line(line, state, around, lives, cell[1])
    kind, fate = (
        ("Live", "survives" if lives else "dies")
        if state
        else ("Empty", "a cell is born" if lives else "stays empty")
    )
    opening = f"{kind}, with {count} live neighbour{'' if count == 1 else 's'}: {fate}"
    by_phase = counts(rule)
    if by_phase is None:
        return f"{opening}, given where they stand."
    needed = by_phase[phase][state]
    if not needed:
        return f"{opening}. In this rule nothing {'survives' if state else 'is born'}."
    if state and count < min(needed):
        opening += " of loneliness"
    elif state and count > max(needed):
        opening += " of overcrowding"
    *others, last = map(str, sorted(needed))
    choices = f"{', '.join(others)} or {last}" if others else last
    return f"{opening}. {'Survival' if state else 'Birth'} needs {choices}."


def _in_a_line(rule: Wolfram, state: int, above: list[int], lives: bool, y: int) -> str:
    words = "dead", "live"
    if rule.area and y <= 0:
        return "Time starts at row 0, so nothing above decides this cell."
    if state:
        return f"This cell is {words[1 - rule.background(y)]}, and its row will not change."
    seen = ", ".join(words[each ^ rule.background(y - 1)] for each in above)
    outcome = words[lives ^ rule.background(y)]
    return f"The three cells above are {seen}: {rule} makes this one {outcome}."
