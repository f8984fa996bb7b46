"""John von Neumann's rule of 29 states, and two rules of 32 that extend it.

JvN29 is from his Theory of Self-Reproducing Automata (1966). Renato Nobili (1994) let confluent
cells cross two signals and remember one. Tim Hutton (2008) let a wire build relative to its own
direction, and withdraw as it writes. States are numbered as in Golly.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from lifeapp.core.appearance import Appearance, Icon
from lifeapp.core.diagram import Diagram
from lifeapp.rules import icons

#: Directions are numbered anticlockwise.
_DIRECTIONS = ("east", "north", "west", "south")
_OFFSETS = ((1, 0), (0, -1), (-1, 0), (0, 1))
#: The order in which neighbours are read. Of several that could steer a new cell, the last does.
_SIDES = (1, 0, 3, 2)

# The sensitised states, 1 to 8, are named after the bits that they have received.
_GROUND, _S, _S0, _S1, _S00, _S01, _S10, _S11, _S000 = range(9)
# An arrow's state is its kind, plus its direction, plus _EXCITED if it is.
_ORDINARY, _SPECIAL, _EXCITED = 9, 17, 4
# A confluent state is _CONFLUENT plus either or both of the next two.
_CONFLUENT, _FIRES_NEXT, _FIRES = 25, 1, 2
_CROSSING_ROW, _CROSSING_COLUMN, _CROSSING_BOTH = 29, 30, 31

# What a cell sees, as bits. A pair of bits is for its row and its column.
_ON, _INPUT, _OUTPUT = 0b11, 0b11 << 2, 0b11 << 4  # Excited ordinary inputs, any, and outputs.
_OFF = 1 << 6  # A quiet ordinary arrow points at it.
_SPECIAL_ON = 1 << 7
_FED_BY_ARROW = 1 << 8  # By one of its own kind, and not from ahead.
_FED_BY_CONFLUENT = 1 << 9
_IN_LINE = (0b010101, 0b101010)

#: What each sensitised state becomes after a 0 and after a 1. In Hutton32, east means straight on.
_BUILDS = {
    _GROUND: (_GROUND, _S),
    _S: (_S0, _S1),
    _S0: (_S00, _S01),
    _S1: (_S10, _S11),
    _S00: (_S000, _ORDINARY + 2),
    _S01: (_ORDINARY + 3, _SPECIAL),
    _S10: (_SPECIAL + 1, _SPECIAL + 2),
    _S11: (_SPECIAL + 3, _CONFLUENT),
    _S000: (_ORDINARY, _ORDINARY + 1),
}
#: Hutton does not say what is built when no arrow steers it. These are Golly's results.
_UNSTEERED = {_S01: _S11, _S10: _SPECIAL, _S11: _ORDINARY + _EXCITED + 2, _S000: _S000}


class _Arrow(NamedTuple):
    kind: int
    direction: int
    excited: bool


@cache
def _arrow(state: int) -> _Arrow | None:
    if not _ORDINARY <= state < _CONFLUENT:
        return None
    kind = _SPECIAL if state >= _SPECIAL else _ORDINARY
    return _Arrow(kind, (state - kind) % 4, state - kind >= _EXCITED)


#: The cell's state, the bits for what it sees, and what Hutton32 needs besides: see `_noted`.
Summary = tuple[int, int, int]


@dataclass(frozen=True)
class Variant:
    name: str

    @property
    def states(self) -> int:
        return 29 if self.name == "JvN29" else 32

    def diagram(self) -> Diagram:
        states, is_hutton = range(self.states), self.name == "Hutton32"

        @cache
        def views(state: int, side: int) -> list[int]:
            return [_seen(state, side, neighbour) for neighbour in states]

        @cache
        def notes(state: int, side: int, note: int) -> list[int]:
            return [_noted(state, side, each, note) if is_hutton else 0 for each in states]

        def successors(summary: Summary, index: int) -> list[Summary]:
            if not index:
                return [(state, 0, 0) for state in states]
            (state, seen, note), side = summary, _SIDES[index - 1]
            both = zip(views(state, side), notes(state, side, note), strict=True)
            return [(state, seen | view, following) for view, following in both]

        def outcome(summary: Summary) -> int:
            if is_hutton:
                return _hutton(*summary)
            return _von_neumann(*summary[:2], is_nobili=self.name == "Nobili32")

        inputs = [(0, 0), *(_OFFSETS[side] for side in _SIDES)]
        return Diagram.explored(inputs, (0, 0, 0), successors, outcome)

    def appearance(self) -> Appearance:
        colours, names, pictures = zip(*map(_look, range(self.states)), strict=True)
        return Appearance(colours, names, pictures)


def _seen(state: int, side: int, neighbour: int) -> int:
    """The bits that the neighbour on this side sets, of those that matter in this state."""
    own, other, line = _arrow(state), _arrow(neighbour), _IN_LINE[side % 2]
    can_be_fed = own is not None and own.direction != side
    if not other:
        firing = (_CONFLUENT + _FIRES, _CONFLUENT + _FIRES + _FIRES_NEXT, _CROSSING_BOTH)
        fires = neighbour in (*firing, _CROSSING_ROW + side % 2)
        return _FED_BY_CONFLUENT if fires and can_be_fed else 0
    if other.direction != (side + 2) % 4:
        seen = _OUTPUT & line
    elif other.kind == _SPECIAL:
        seen = _SPECIAL_ON if other.excited else 0
    else:
        seen = _INPUT & line | (_ON & line if other.excited else _OFF)
    if state >= _CONFLUENT:
        return seen
    if own and can_be_fed and other.kind == own.kind and seen & (_ON | _SPECIAL_ON):
        seen |= _FED_BY_ARROW
    return seen & ~(_INPUT | _OUTPUT) | (_ON if seen & _ON else 0)


def _von_neumann(state: int, seen: int, is_nobili: bool) -> int:
    if state in _BUILDS:
        return _BUILDS[state][bool(seen & (_ON | _SPECIAL_ON))]
    if arrow := _arrow(state):
        return _passed_on(arrow, seen)
    if seen & _SPECIAL_ON:
        return _GROUND
    if is_nobili and seen & _INPUT == _INPUT and seen & _OUTPUT == _OUTPUT:
        return _crossed(seen)
    state = _CONFLUENT if state >= _CROSSING_ROW else state
    remembers = is_nobili and not seen & _OUTPUT and not _all_on(seen)
    return state if remembers else _delayed(state, seen)


def _passed_on(arrow: _Arrow, seen: int) -> int:
    """An arrow is destroyed by the other kind's signal, and else passes on what it is fed."""
    if seen & (_SPECIAL_ON if arrow.kind == _ORDINARY else _ON):
        return _GROUND
    fed = seen & (_FED_BY_ARROW | _FED_BY_CONFLUENT)
    return arrow.kind + arrow.direction + (_EXCITED if fed else 0)


def _all_on(seen: int) -> bool:
    return bool(seen & _ON) and not seen & _OFF


def _delayed(state: int, seen: int) -> int:
    """A confluent cell fires two generations after all its inputs did."""
    fires = (state - _CONFLUENT) & _FIRES_NEXT
    return _CONFLUENT + _FIRES * fires + _FIRES_NEXT * _all_on(seen)


def _crossed(seen: int) -> int:
    return (_CONFLUENT, _CROSSING_ROW, _CROSSING_COLUMN, _CROSSING_BOTH)[seen & _ON]


# Notes on the cell ahead of an arrow, beside the ground and sensitised states themselves.
_QUIET_SPECIAL, _OTHER = _SPECIAL, _CONFLUENT
#: A quiet confluent cell notes 1 for each arrow that points at it, and this for each other arrow.
_AN_OUTPUT = 5


def _noted(state: int, side: int, neighbour: int, note: int) -> int:
    """A cell being built notes the excited arrow that steers it, and an arrow the cell ahead."""
    own, other = _arrow(state), _arrow(neighbour)
    points_here = other is not None and other.direction == (side + 2) % 4
    if state in _BUILDS and other and points_here and other.excited:
        return neighbour
    if own and own.direction == side:
        if other and other.kind == _SPECIAL and not other.excited:
            return _QUIET_SPECIAL
        return neighbour if neighbour in _BUILDS else _OTHER
    if state == _CONFLUENT and other:
        return note + (1 if points_here else _AN_OUTPUT)
    return note


def _hutton(state: int, seen: int, note: int) -> int:
    if state in _BUILDS:
        return _built_by_wire(state, bool(seen & _ON), _arrow(note))
    if arrow := _arrow(state):
        step = _ordinary_writing if arrow.kind == _ORDINARY else _special_writing
        return step(arrow, seen, note)
    if seen & _SPECIAL_ON:
        return _GROUND
    crosses = state >= _CROSSING_ROW or note == 2 + 2 * _AN_OUTPUT
    return _crossed(seen) if crosses else _delayed(state, seen)


def _built_by_wire(state: int, bit: bool, source: _Arrow | None) -> int:
    if state == _GROUND and source and not bit:
        return _ORDINARY + source.direction
    result = _BUILDS[state][bit]
    arrow = _arrow(result)
    if not arrow:
        return result
    if not source:
        return _UNSTEERED[state]
    if result == _SPECIAL and source.kind == _SPECIAL:  # With two rival sources, as in Golly.
        return _CONFLUENT + source.direction
    return arrow.kind + (arrow.direction + source.direction) % 4


def _ordinary_writing(arrow: _Arrow, seen: int, ahead: int) -> int:
    """The end of a wire withdraws when a signal follows the last bit that it writes."""
    usual = _passed_on(arrow, seen)
    if usual == _GROUND:
        return _GROUND
    fed = seen & (_FED_BY_ARROW | _FED_BY_CONFLUENT)
    if arrow.excited and ahead == _S11:
        return _S if fed else _GROUND
    if fed:
        ends = ahead in (_S000, _QUIET_SPECIAL, _S00 if arrow.excited else _S01)
        return _GROUND if ends else usual
    # A 0 is written as an excited special arrow, so that the new cell can tell its direction.
    writes_zero = arrow.excited and ahead in (_GROUND, _S, _S0, _S1)
    return _SPECIAL + _EXCITED + arrow.direction if writes_zero else usual


def _special_writing(arrow: _Arrow, seen: int, ahead: int) -> int:
    quiet = _SPECIAL + arrow.direction
    if arrow.excited and ahead == _GROUND:
        return quiet + (_EXCITED if seen & _FED_BY_ARROW else 0)
    if not (arrow.excited and ahead in _BUILDS and seen & (_ON | _OFF)):
        return _passed_on(arrow, seen)
    # It is the end of an ordinary wire, and is writing a 0.
    if ahead in (_S, _S0, _S1, _S00):
        return (_ORDINARY + arrow.direction if seen & _ON else quiet) + _EXCITED
    return _GROUND if seen & _ON else _ORDINARY + arrow.direction


def _look(state: int) -> tuple[str, str, tuple[Icon, ...]]:
    """The state's colour, name and icon."""
    if state == _GROUND:
        return "", "ground", ()
    if state in _BUILDS:
        bits = ("", "0", "1", "00", "01", "10", "11", "000")[state - _S]
        return f"#f0{0x60 + 12 * state:02x}30", f"sensitised S{bits}", icons.grey(icons.circle)
    if arrow := _arrow(state):
        is_special = arrow.kind == _SPECIAL
        colour = (("#5b74d6", "#2fbf71"), ("#c9504f", "#e86fe0"))[is_special][arrow.excited]
        words = ["excited"] * arrow.excited + ["special" if is_special else "ordinary"]
        name = f"{' '.join(words)} arrow {_DIRECTIONS[arrow.direction]}"
        return colour, name, icons.grey(icons.arrow, 1 - arrow.direction)
    colour, name = (
        ("#9a8f7a", "confluent"),
        ("#b9a23c", "confluent, about to fire"),
        ("#d9b310", "confluent, firing"),
        ("#f2c94c", "confluent, firing twice"),
        ("#2aa9b8", "crossing, firing along the row"),
        ("#3d9be0", "crossing, firing along the column"),
        ("#55cfd9", "crossing, firing both ways"),
    )[state - _CONFLUENT]
    return colour, name, icons.grey(icons.cross if state >= _CROSSING_ROW else icons.diamond)
