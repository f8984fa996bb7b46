"""Isotropic non-totalistic rules, such as B2-a/S12: Hensel's letters say where neighbours stand."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from lifeapp.core.neighbourhood import MOORE
from lifeapp.core.rule import Rule
from lifeapp.rules.errors import BadRule
from lifeapp.rules.lifelike import Totalistic, counting

#: The offsets of the eight neighbours, clockwise from north.
_RING = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
#: One example of each arrangement, as indices into _RING. Counts 5 to 8 are the complements.
_EXAMPLES = {
    0: {"": ""},
    1: {"c": "1", "e": "0"},
    2: {"a": "01", "c": "13", "e": "02", "i": "04", "k": "03", "n": "15"},
    3: {"a": "012", "c": "135", "e": "024", "i": "123", "j": "023"}
    | {"k": "025", "n": "013", "q": "015", "r": "014", "y": "035"},
    4: {"a": "0123", "c": "1357", "e": "0246", "i": "0134", "j": "0245", "k": "0235", "n": "1235"}
    | {"q": "0125", "r": "0124", "t": "0345", "w": "1245", "y": "0135", "z": "0145"},
}
_LETTERS = [frozenset(_EXAMPLES[min(count, 8 - count)]) for count in range(9)]
_TERM = re.compile(r"(\d)(-?)([a-z]*)")

#: A count of neighbours, and a letter.
Arrangement = tuple[int, str]


def _arrangements() -> dict[tuple[int, ...], Arrangement]:
    """The count and letter for each of the 256 combinations of the neighbours' states."""
    found: dict[tuple[int, ...], Arrangement] = {}
    for count, examples in _EXAMPLES.items():
        for letter, places in examples.items():
            for turn, sense in ((turn, sense) for turn in (0, 2, 4, 6) for sense in (1, -1)):
                live = {_RING[(turn + sense * int(place)) % 8] for place in places}
                states = tuple(int(offset[:2] in live) for offset in MOORE.offsets)
                found[states] = count, letter
                if count < 4:
                    found[tuple(1 - state for state in states)] = 8 - count, letter
    return found


_ARRANGEMENTS = _arrangements()


@dataclass(frozen=True, repr=False)
class Isotropic(Rule):
    birth: frozenset[Arrangement]
    survival: frozenset[Arrangement]

    def next_state(self, state: int, neighbours: Sequence[int], phase: int) -> int:
        return int(_ARRANGEMENTS[tuple(neighbours)] in (self.survival if state else self.birth))

    @property
    def sides(self) -> tuple[str, str]:
        """The birth and survival parts of the rule's spelling."""
        return _spelt(self.birth), _spelt(self.survival)

    def __str__(self) -> str:
        return "B{}/S{}".format(*self.sides)


def from_sides(birth: str, survival: str) -> Isotropic | Totalistic:
    """The rule with parts such as "2-a" and "12". It is Totalistic if no letter is needed."""
    rule = Isotropic(_read(birth), _read(survival))
    if re.search("[a-z]", "".join(rule.sides)):
        return rule
    return counting({count for count, _ in rule.birth}, {count for count, _ in rule.survival})


def _read(side: str) -> frozenset[Arrangement]:
    chosen = set()
    for digit, minus, letters in _TERM.findall(side):
        count = int(digit)
        if count > MOORE.size:
            raise BadRule(f"has the digit {count}, but a cell has {MOORE.size} neighbours")
        known = _LETTERS[count]
        if stray := sorted(set(letters) - known):
            choice = f"the letters {''.join(sorted(known))}" if len(known) > 1 else "no letter"
            raise BadRule(f"has “{stray[0]}” after {count}, which takes {choice}")
        if minus and not letters:
            raise BadRule(f"has no letters after “{count}-”")
        wanted = known - set(letters) if minus or not letters else letters
        chosen |= {(count, letter) for letter in wanted}
    return frozenset(chosen)


def _spelt(side: frozenset[Arrangement]) -> str:
    terms = []
    for count, known in enumerate(_LETTERS):
        present = {letter for letter in known if (count, letter) in side}
        if present == known:
            terms.append(str(count))
        elif present:
            forms = "".join(sorted(present)), "-" + "".join(sorted(known - present))
            terms.append(f"{count}{min(forms, key=len)}")
    return "".join(terms)
