"""A rule in the form that engines use: one weighted sum of the stored cells, called a total.

A total is not quite the rule's count. It leaves out what empty space adds, and weighs the middle
cell as `Shape.weights` does, so the limits of birth and survival are moved to match.
"""

from typing import NamedTuple

from lifeapp.core.rule import Rule
from lifeapp.rules.birth_on_zero import BirthOnZero
from lifeapp.rules.larger_than_life.rule import LargerThanLife, as_written


class LivingTotals(NamedTuple):
    """A cell is next stored in state 1 if its total is in a span; or, if inverted, in none."""

    spans: tuple[range, ...]
    is_inverted: bool


class Totals(NamedTuple):
    #: [state] = what a cell adds, times the weight of its place.
    values: tuple[int, ...]
    possible: range
    #: [phase][state], for states 0 and 1.
    outcomes: tuple[tuple[LivingTotals, ...], ...]


def totals_of(rule: Rule) -> Totals:
    written, plain = as_written(rule), rule.unbounded
    assert written
    weights, by_state = written.shape.weights, written.state_weights
    # With two states, the limits make up for the states' weights too.
    values = (0, 1) if rule.states == 2 else tuple(weight - by_state[0] for weight in by_state)
    gains, losses = int(weights.sum(where=weights > 0)), int(weights.sum(where=weights < 0))
    least, most = min(values), max(values)
    possible = range(gains * least + losses * most, gains * most + losses * least + 1)
    backgrounds = plain.backgrounds if isinstance(plain, BirthOnZero) else (0, 0)
    outcomes = tuple(
        tuple(
            LivingTotals(_spans(written, state ^ now, now, possible), bool(then))
            for state in (0, 1)
        )
        for now, then in (backgrounds, backgrounds[::-1])
    )
    return Totals(values, possible, outcomes)


def _spans(
    written: LargerThanLife, state: int, background: int, possible: range
) -> tuple[range, ...]:
    """The totals at which a cell in that true state is next live, given empty space's state."""
    shape, weights = written.shape, written.state_weights
    extra_middle = written.middle_weight - shape.middle_weight
    # The rule's count is base + slope · total.
    base = int(shape.weights.sum()) * weights[background] + extra_middle * weights[state]
    slope = weights[1 - background] - weights[background] if written.states == 2 else 1
    counts = written.survival if state else written.birth
    if not slope:
        return tuple(possible for span in counts if base in span)
    ends = ((span[0], span[-1]) if slope > 0 else (span[-1], span[0]) for span in counts)
    spans = (
        range(
            max(-((base - low) // slope), possible[0]),
            min((high - base) // slope, possible[-1]) + 1,
        )
        for low, high in ends
    )
    return tuple(filter(None, spans))
