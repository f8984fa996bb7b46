"""MAP rules: the next state for every possible neighbourhood, in base64."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lifeapp.core.neighbourhood import HEXAGON, MOORE, VON_NEUMANN, Neighbourhood
from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.rules.errors import BadRule

_BY_LENGTH = {86: MOORE, 22: HEXAGON, 6: VON_NEUMANN}
_SPELLING = regex(
    r"(?i:map)(?P<digits>[A-Za-z0-9+/]{86}|[A-Za-z0-9+/]{22}|[A-Za-z0-9+/]{6})(?:==)?"
    r"(?:/[cCgG]?(?P<states>[0-9]+))?"
)
#: With two states Golly reads a hexagon's rows from the bottom up: S SE, W C E, NW N.
_BOTTOM_UP = (5, 6, 2, 3, 4, 0, 1)


@dataclass(frozen=True, repr=False)
class Map(Rule):
    #: A byte for each neighbourhood, numbered by its cells in reading order, highest bit first.
    outcomes: bytes
    neighbourhood: Neighbourhood = MOORE

    def next_state(self, state: int, neighbours: Sequence[int], phase: int) -> int:
        half, number = len(neighbours) // 2, 0
        for bit in (*neighbours[:half], state, *neighbours[half:]):
            number = 2 * number + bit
        return self.outcomes[number]

    def spelt(self, states: int) -> str:
        outcomes = _as_golly_orders(self.outcomes, self.neighbourhood, states)
        packed = np.packbits(np.frombuffer(outcomes, np.uint8)).tobytes()
        return "MAP" + b64encode(packed).decode().rstrip("=")

    def __str__(self) -> str:
        return self.spelt(2)


def parse(text: str) -> tuple[Map, int | None] | None:
    """The map and the number of states after it, or None if the text is not in this notation."""
    if parts := _SPELLING.fullmatch(text):
        neighbourhood = _BY_LENGTH[len(parts["digits"])]
        bits = np.unpackbits(np.frombuffer(b64decode(parts["digits"] + "=="), np.uint8)).tobytes()
        outcomes = _as_golly_orders(bits, neighbourhood, 3 if parts["states"] else 2)
        return Map(outcomes, neighbourhood), int(parts["states"]) if parts["states"] else None
    if text.startswith("MAP"):
        raise BadRule("needs 86, 22 or 6 characters of base64 after MAP")
    return None


def _as_golly_orders(outcomes: bytes, neighbourhood: Neighbourhood, states: int) -> bytes:
    """Converts a table of outcomes from our order of neighbours to Golly's, or back."""
    if neighbourhood != HEXAGON or states > 2:
        return outcomes
    return np.frombuffer(outcomes, np.uint8).reshape((2,) * 7).transpose(_BOTTOM_UP).tobytes()
