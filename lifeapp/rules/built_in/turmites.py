"""Turmites: machines that walk over a grid of colours. A name spells out the whole machine.

Langton's ant is from Physica D 22 (1986). Greg Turk and Jim Propp gave it more colours.
The notation, and turmites that split and that destroy each other on meeting, are Ed Pegg Jr's.
States are numbered as in Golly: the bare colours, then by colour, inner state and heading.
"""

import colorsys
import re
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from lifeapp.core.appearance import Appearance
from lifeapp.core.diagram import Diagram
from lifeapp.rules import icons
from lifeapp.rules.errors import BadRule

_HEADINGS = ("north", "east", "south", "west")
#: The neighbour from which a turmite with each heading arrives, and last the cell itself.
_INPUTS = ((0, 1), (-1, 0), (0, -1), (1, 0), (0, 0))
#: The inner state and heading of an arriving turmite, or else one of these.
NOBODY, _SEVERAL = -1, -2


class _Action(NamedTuple):
    colour: int
    #: Quarter turns to the right: from its heading if it has one, else from north.
    turns: tuple[int, ...]
    inner_state: int


@dataclass(frozen=True)
class Turmite:
    name: str
    colours: int
    #: 4 on squares, 3 on triangles, or 1 for a turmite that moves by the compass.
    headings: int
    #: By inner state, then colour.
    actions: tuple[_Action, ...]

    @property
    def _kinds(self) -> int:
        return len(self.actions) // self.colours * self.headings

    @property
    def states(self) -> int:
        return self.colours * (1 + self._kinds)

    def _occupied(self) -> list[tuple[int, ...]]:
        """The colour, inner state and heading of each state after the bare colours."""
        sizes = self.colours, len(self.actions) // self.colours, self.headings
        return list(product(*map(range, sizes)))

    def moves(self) -> tuple[list[int], list[list[int]]]:
        """By state, the colour left behind; and by way out and state, who leaves that way."""
        left_behind = list(range(self.colours))
        leaving = [[NOBODY] * self.states for _ in range(3 if self.headings == 3 else 4)]
        for state, (colour, inner_state, heading) in enumerate(self._occupied(), self.colours):
            action = self.actions[inner_state * self.colours + colour]
            left_behind.append(action.colour)
            for way in ((heading + turn) % len(leaving) for turn in action.turns):
                leaving[way][state] = action.inner_state * self.headings + way % self.headings
        return left_behind, leaving

    def state_with(self, colour: int, arrival: int) -> int:
        if arrival in (NOBODY, _SEVERAL):
            return colour
        return self.colours + colour * self._kinds + arrival

    def diagram(self) -> Diagram:
        left_behind, leaving = self.moves()

        def successors(arrival: int, index: int) -> list[int]:
            if index < len(leaving):
                return [together(arrival, other) for other in leaving[index]]
            return [self.state_with(colour, arrival) for colour in left_behind]

        return Diagram.explored(_INPUTS, NOBODY, successors, int)

    def appearance(self) -> Appearance:
        ground = ["", *(_hue(0.55 + 0.382 * n, 0.5, 0.7) for n in range(self.colours - 1))]
        colours, names = list(ground), [f"colour {n}" for n in range(self.colours)]
        pictures = [(), *[icons.grey(icons.square)] * (self.colours - 1)]
        shape = icons.arrowhead if self.headings > 1 else icons.circle
        for colour, inner_state, heading in self._occupied():
            colours.append(_hue(0.13 * inner_state, 0.85, 1))
            words = ["turmite" if len(self.actions) > self.colours else "ant"]
            words += [f"in state {inner_state}"] * (len(self.actions) > self.colours)
            words += [f"facing {_HEADINGS[heading]}"] * (self.headings == 4)
            words += [f"from side {heading}"] * (self.headings == 3)
            names.append(f"{' '.join(words)} on colour {colour}")
            pictures.append(icons.coloured(shape, heading, colours[-1], ground[colour]))
        return Appearance(tuple(colours), tuple(names), tuple(pictures))


def together(first: int, second: int) -> int:
    return second if first == NOBODY else first if second == NOBODY else _SEVERAL


def _hue(hue: float, saturation: float, value: float) -> str:
    channels = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


def parse(name: str) -> Turmite:
    family, _, code = name.lower().partition("_")
    if family == "langtons-ant":
        return _ant("Langtons-Ant", "RL")
    if family == "langtonsant":
        return _ant(f"LangtonsAnt_{code.upper()}", code.upper())
    if family == "turmite":
        return _relative("Turmite", code, (0, 1, 2, 3))
    if family == "triturmite":  # Left, right and back, as changes in the number of the side.
        return _relative("TriTurmite", code, (1, 2, 0))
    return _absolute(code.upper())


def _ant(name: str, letters: str) -> Turmite:
    actions = [
        _Action((colour + 1) % len(letters), (1 if letter == "R" else 3,), 0)
        for colour, letter in enumerate(letters)
    ]
    return Turmite(name, len(letters), 4, tuple(actions))


def _relative(family: str, code: str, turns: tuple[int, ...]) -> Turmite:
    """`turns` are what the bits of each action's middle digit stand for, from the lowest."""
    if len(code) % 3:
        raise BadRule("needs three digits for each action: a colour, a turn and an inner state")
    digits = [int(digit, 16) for digit in code]
    actions = [
        _Action(colour, tuple(turn for n, turn in enumerate(turns) if bits >> n & 1), inner_state)
        for colour, bits, inner_state in zip(digits[0::3], digits[1::3], digits[2::3], strict=True)
    ]
    return Turmite(f"{family}_{code}", _colours_for(actions), len(turns), tuple(actions))


def _absolute(code: str) -> Turmite:
    if not re.fullmatch(r"(?:\d[NESW]*\d)+", code):
        raise BadRule("needs a colour, a direction and an inner state for each action, like 1N0")
    actions = [
        _Action(int(colour), tuple(map("NESW".index, ways)), int(inner_state))
        for colour, ways, inner_state in re.findall(r"(\d)(\D*)(\d)", code)
    ]
    return Turmite(f"AbsoluteTurmite_{code}", _colours_for(actions), 1, tuple(actions))


def _colours_for(actions: list[_Action]) -> int:
    """A name does not give the shape of its table, so it has as few inner states as will fit."""
    fewest = max(action.inner_state for action in actions) + 1
    for inner_states in range(fewest, len(actions) + 1):
        colours, spare = divmod(len(actions), inner_states)
        if not spare and all(action.colour < colours for action in actions):
            return colours
    raise BadRule("needs one action for each colour in each inner state")
