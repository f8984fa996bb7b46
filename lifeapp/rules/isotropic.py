"""Isotropic non-totalistic rules, such as B2-a/S12: letters say where the neighbours stand.

Squares use Hensel's letters. Hexagons use Callahan's, as in B2o/S2m34H.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from lifeapp.core.neighbourhood import HEXAGON, MOORE, Neighbourhood
from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.rules.errors import BadRule
from lifeapp.rules.lifelike import Totalistic, counting

#: The offsets of the neighbours, clockwise from north, and how many of them one turn passes.
_RINGS = {
    MOORE: ([(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)], 2),
    HEXAGON: ([(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)], 1),
}
#: The neighbourhoods that have letters.
LETTERED = tuple(_RINGS)
#: One example of each arrangement, as indices into the ring. Higher counts are the complements.
_EXAMPLES = {
    MOORE: [
        {"": ""},
        {"c": "1", "e": "0"},
        {"a": "01", "c": "13", "e": "02", "i": "04", "k": "03", "n": "15"},
        {"a": "012", "c": "135", "e": "024", "i": "123", "j": "023"}
        | {"k": "025", "n": "013", "q": "015", "r": "014", "y": "035"},
        {"a": "0123", "c": "1357", "e": "0246", "i": "0134", "j": "0245", "k": "0235", "n": "1235"}
        | {"q": "0125", "r": "0124", "t": "0345", "w": "1245", "y": "0135", "z": "0145"},
    ],
    HEXAGON: [
        {"": ""},
        {"": "0"},
        {"o": "01", "m": "02", "p": "03"},
        {"o": "012", "m": "013", "p": "024"},
    ],
}
_TERM = regex(r"(\d)(-?)([a-z]*)")

#: A count of neighbours, and a letter. The letter is "" if the count has only one arrangement.
Arrangement = tuple[int, str]


@cache
def arrangements(neighbourhood: Neighbourhood) -> dict[tuple[int, ...], Arrangement]:
    """The arrangement of every combination of the neighbours' states."""
    (ring, step), size = _RINGS[neighbourhood], neighbourhood.size
    moves = [(turn, sense) for turn in range(0, size, step) for sense in (1, -1)]
    found: dict[tuple[int, ...], Arrangement] = {}
    for count, examples in enumerate(_EXAMPLES[neighbourhood]):
        for letter, places in examples.items():
            for turn, sense in moves:
                live = {ring[(turn + sense * int(place)) % size] for place in places}
                states = tuple(int(offset[:2] in live) for offset in neighbourhood.offsets)
                found[states] = count, letter
                if 2 * count < size:
                    found[tuple(1 - state for state in states)] = size - count, letter
    return found


def letters_for(count: int, neighbourhood: Neighbourhood) -> frozenset[str]:
    return frozenset(_EXAMPLES[neighbourhood][min(count, neighbourhood.size - count)])


@dataclass(frozen=True, repr=False)
class Isotropic(Rule):
    birth: frozenset[Arrangement]
    survival: frozenset[Arrangement]
    neighbourhood: Neighbourhood = MOORE

    def next_state(self, state: int, neighbours: Sequence[int], phase: int) -> int:
        arrangement = arrangements(self.neighbourhood)[tuple(neighbours)]
        return int(arrangement in (self.survival if state else self.birth))

    @property
    def sides(self) -> tuple[str, str]:
        """The birth and survival parts of the rule's spelling."""
        return _spelt(self.birth, self.neighbourhood), _spelt(self.survival, self.neighbourhood)

    def __str__(self) -> str:
        return "B{}/S{}".format(*self.sides) + self.neighbourhood.suffix


def from_sides(
    birth: str, survival: str, neighbourhood: Neighbourhood = MOORE
) -> Isotropic | Totalistic:
    """The rule with parts such as "2-a" and "12". It is Totalistic if no letter is needed."""
    rule = Isotropic(_read(birth, neighbourhood), _read(survival, neighbourhood), neighbourhood)
    if re.search("[a-z]", "".join(rule.sides)):
        return rule
    births, survivals = ({count for count, _ in side} for side in (rule.birth, rule.survival))
    return counting(births, survivals, neighbourhood)


def _read(side: str, neighbourhood: Neighbourhood) -> frozenset[Arrangement]:
    chosen = set()
    for digit, minus, letters in _TERM.findall(side):
        count = int(digit)
        if count > neighbourhood.size:
            raise BadRule(f"has the digit {count}, but a cell has {neighbourhood.size} neighbours")
        known = letters_for(count, neighbourhood)
        if stray := sorted(set(letters) - known):
            choice = f"the letters {''.join(sorted(known))}" if len(known) > 1 else "no letter"
            raise BadRule(f"has “{stray[0]}” after {count}, which takes {choice}")
        # As in Golly, a minus with no letters after it leaves nothing out.
        wanted = known - set(letters) if minus or not letters else letters
        chosen |= {(count, letter) for letter in wanted}
    return frozenset(chosen)


def _spelt(side: frozenset[Arrangement], neighbourhood: Neighbourhood) -> str:
    terms = []
    for count in range(neighbourhood.size + 1):
        known = letters_for(count, neighbourhood)
        present = {letter for letter in known if (count, letter) in side}
        if present == known:
            terms.append(str(count))
        elif present:
            forms = ["".join(sorted(present)), "-" + "".join(sorted(known - present))]
            # On a tie Golly writes the plain form, and LifeViewer for hexagons the other.
            shortest = min(forms if neighbourhood == MOORE else forms[::-1], key=len)
            terms.append(f"{count}{shortest}")
    return "".join(terms)
