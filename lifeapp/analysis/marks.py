"""A pattern in History, Super or Investigator as analysis sees it: live cells and obstacles.

An obstacle is a cell that is never born and acts on its neighbours, such as History's state 6.
Under any other rule all the cells are live, and there are no obstacles.
"""

from dataclasses import replace

from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.core.rule import Rule
from lifeapp.core.words import listed
from lifeapp.rules.marked import Investigator, Marked, base_of

#: A sentence lists at most this many states.
_LISTED = 3


def base_rule(rule: Rule) -> Rule:
    """The rule that the live cells follow away from obstacles, on the same grid."""
    return rule.on_same_grid(base_of(rule))


def live_cells(cells: Cells, rule: Rule) -> Cells:
    marked = rule.unbounded
    return marked.plain(cells) if isinstance(marked, Marked) else cells


def live_part(pattern: Pattern) -> Pattern:
    cells, rule = pattern.cells, pattern.rule
    return replace(pattern, cells=live_cells(cells, rule), rule=base_rule(rule))


def obstacles_in(cells: Cells, rule: Rule) -> Cells:
    marked = rule.unbounded
    return marked.obstacles(cells) if isinstance(marked, Marked) else Cells()


def without_trails(pattern: Pattern) -> Pattern:
    """The live cells and obstacles under Investigator, where they act alike but leave no trail."""
    rule = pattern.rule.on_same_grid(Investigator(base_of(pattern.rule)))
    cells, _ = rule.unbounded.converted(pattern.cells, pattern.rule.unbounded)
    return replace(pattern, cells=cells, rule=rule)


def obstacles_named(pattern: Pattern) -> str | None:
    """Such as “cells in state 6”, or None if there are no obstacles."""
    layers = obstacles_in(pattern.cells, pattern.rule).layers
    if not (states := sorted({layer.state for layer in layers})):
        return None
    if len(states) > _LISTED:
        return "cells in states above 1"
    return f"cells in {'states' if states[1:] else 'state'} {listed(map(str, states))}"
