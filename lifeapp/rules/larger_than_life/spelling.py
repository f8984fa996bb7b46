"""The three notations: R5,C0,M1,S34..58,B34..45,NM, 5,34,45,34,58 and R5,C0,S33-57,B34-45."""

import re
from itertools import chain

from lifeapp.core.cells import MAX_STATES
from lifeapp.core.neighbourhood import OF_TRIANGLES
from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.rules.birth_on_zero import has_birth_on_zero
from lifeapp.rules.errors import BadRule
from lifeapp.rules.larger_than_life.rule import LargerBirthOnZero, LargerThanLife, Spans
from lifeapp.rules.larger_than_life.shapes import CUSTOM, KINDS, TRIANGLES, WEIGHTED, Shape
from lifeapp.rules.lifelike import counting

#: Characters in a spelling, as in Golly. That is room for a custom neighbourhood of range 500.
MAX_LENGTH = 500_000

_NUMBER = "([0-9]{1,12})"
_OPENING, _LIMITS = f"R{_NUMBER},C{_NUMBER}", rf"{_NUMBER}\.\.{_NUMBER}"
_WITH_LIMITS = regex(f"{_OPENING},M{_NUMBER},S{_LIMITS},B{_LIMITS},N(.*)")
_WITH_LISTS = regex(f"{_OPENING},S([0-9,-]*),B([0-9,-]*)(?:,N(.*))?")
_FIVE_NUMBERS = regex(",".join([_NUMBER] * 5))


def is_spelling(text: str) -> bool:
    """Whether the text starts as only a rule of this family does."""
    return bool(re.match(r"(?:[Rr][0-9]+|[0-9]+,[0-9]+),", text[:40].replace(" ", "")))


def parse(text: str) -> Rule | None:
    """The rule, or None if the text is not in one of these notations."""
    if not is_spelling(text):
        return None
    rule = _written(text.upper())
    _check_counts(rule)
    if has_birth_on_zero(rule):
        if rule.states > 2:
            raise BadRule("has birth in empty space, which needs a rule of two states")
        return LargerBirthOnZero(rule)
    if rule.shape == Shape(TRIANGLES, 1) and rule.states == 2 and rule.middle is None:
        # This is Golly's way to write B456/S34L and its like.
        return counting(chain(*rule.birth), chain(*rule.survival), OF_TRIANGLES[0])
    return rule


def _written(text: str) -> LargerThanLife:
    if parts := _FIVE_NUMBERS.fullmatch(text):
        text = "R{0},C0,M1,S{3}..{4},B{1}..{2},NM".format(*parts.groups())
    middle = None
    if parts := _WITH_LIMITS.fullmatch(text):
        middle, shape = int(parts[3]), parts[8]
        survival, birth = f"{parts[4]}-{parts[5]}", f"{parts[6]}-{parts[7]}"
        if middle > 1:
            raise BadRule("needs M1 if a cell counts itself, or else M0")
    elif parts := _WITH_LISTS.fullmatch(text):
        survival, birth, shape = parts[3], parts[4], "M" if parts[5] is None else parts[5]
    else:
        raise BadRule(
            "is not spelt as Larger than Life is: write it like R5,C0,M1,S34..58,B34..45,NM, "
            "R2,C0,S6-9,12,B7-8 or 5,34,45,34,58"
        )
    states = max(int(parts[2]), 2)
    if states > MAX_STATES:
        raise BadRule(f"needs from 2 to {MAX_STATES} states")
    around = _shape(shape, int(parts[1]), states)
    return LargerThanLife(around, _spans(birth), _spans(survival), states, middle)


def _spans(text: str) -> Spans:
    listed = []
    for item in filter(None, text.split(",")):
        ends = re.fullmatch(f"{_NUMBER}(?:-{_NUMBER})?", item)
        if not ends or not (span := range(int(ends[1]), int(ends[2] or ends[1]) + 1)):
            raise BadRule(f"has “{item[:30]}” where a count or a rising range of counts belongs")
        listed.append(span)
    spans: list[range] = []
    for span in sorted(listed, key=lambda span: span.start):
        if spans and span.start <= spans[-1].stop:
            spans[-1] = range(spans[-1].start, max(span.stop, spans[-1].stop))
        else:
            spans.append(span)
    return tuple(spans)


def _shape(text: str, distance: int, states: int) -> Shape:
    letter, rest = text[:1], text[1:]
    kind = KINDS.get(letter)
    if not kind or (rest and kind.formula):
        known = ", ".join(f"N{each}" for each in KINDS)
        raise BadRule(f"has the neighbourhood “N{text[:20]}”, which is none of {known}")
    if not 1 <= distance <= kind.max_range:
        raise BadRule(f"needs a range from 1 to {kind.max_range}")
    if kind.formula:
        return Shape(letter, distance)
    cells = (2 * distance + 1) ** 2
    lengths = (cells // 4,) if letter == CUSTOM else (cells, 2 * cells)
    parts = re.fullmatch("([0-9A-F]*)(?:,([0-9A-F]+))?([HL]?)", rest)
    if not parts or len(parts[1]) not in lengths or (parts[2] and letter != WEIGHTED):
        wanted = " or ".join(f"{length:,}" for length in lengths)
        raise BadRule(f"needs {wanted} hexadecimal digits after N{letter}, for range {distance}")
    if parts[2] and len(parts[2]) != states:
        raise BadRule(f"needs a weight for each of its {states} states")
    return Shape(letter, distance, *parts.groups(""))


def _check_counts(rule: LargerThanLife) -> None:
    shape, weights = rule.shape, rule.shape.weights
    size = int(weights.sum(where=weights > 0)) if shape.is_weighted else shape.neighbourhood.size
    # Golly 3 lets limits include the middle cell even after M0.
    most = size * max(rule.state_weights) + (rule.middle is not None)
    highest = max((span[-1] for span in rule.birth + rule.survival), default=0)
    if highest > most:
        raise BadRule(f"has the count {highest}, but counts go up to {most} in its neighbourhood")
