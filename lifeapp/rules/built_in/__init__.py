"""The many-state rules that need no file. Each is worked out when it is first used."""

import re
from functools import cached_property, partial
from typing import Protocol

from lifeapp.core.appearance import Appearance
from lifeapp.core.cells import MAX_STATES
from lifeapp.core.diagram import Diagram
from lifeapp.core.neighbourhood import MOORE, VON_NEUMANN
from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.rules.errors import BadRule
from lifeapp.rules.tabulated import Tabulated

_VON_NEUMANN_RULES = ("JvN29", "Nobili32", "Hutton32")
_TURMITE = regex(
    r"LangtonsAnt_[LR]+|(?:Tri)?Turmite_[0-9a-f]+|AbsoluteTurmite_[0-9NESW]+", re.I | re.A
)


class _Definition(Protocol):
    def diagram(self) -> Diagram: ...

    def appearance(self) -> Appearance: ...


class BuiltIn(Tabulated):
    def __init__(self, name: str) -> None:
        assign = partial(object.__setattr__, self)
        assign("name", name)
        assign("text", "")
        assign("neighbourhood", MOORE if name == "WireWorld" else VON_NEUMANN)

    @cached_property
    def diagram(self) -> Diagram:
        return self._definition.diagram()

    @cached_property
    def appearance(self) -> Appearance:
        return self._definition.appearance()

    @property
    def _definition(self) -> _Definition:
        # Imported on demand, to keep start-up quick.
        from lifeapp.rules.built_in import loops, von_neumann, wireworld

        if self.name in _VON_NEUMANN_RULES:
            return von_neumann.Variant(self.name)
        if self.name == "WireWorld":
            return wireworld
        return loops if self.name == "Langtons-Loops" else _turmite(self.name)[1]


#: Name, spelling and description.
NAMED = (
    ("WireWorld", "WireWorld", "Circuits: electrons run along wires that you draw."),
    ("Langton's Ant", "Langtons-Ant", "A turmite: it turns by the colour under it, and flips it."),
    ("Langton's Loops", "Langtons-Loops", "Machines: a loop of signals builds copies of itself."),
    ("JvN29", "JvN29", "Machines: von Neumann's own rule, in which signals build new cells."),
    ("Nobili32", "Nobili32", "Machines: von Neumann's rule, with wires that can cross."),
    ("Hutton32", "Hutton32", "Machines: like Nobili32, but a wire can write and withdraw."),
)

_BY_SPELLING = {spelling.lower(): BuiltIn(spelling) for _, spelling, _ in NAMED}
#: Spellings in old files.
_FORMERLY = {"jvn-29": "jvn29", "jvn-32": "nobili32", "modjvn-32": "hutton32"}


def parse(spelling: str) -> Rule | None:
    if _TURMITE.fullmatch(spelling):
        return BuiltIn(_turmite(spelling)[0])
    return _BY_SPELLING.get(_FORMERLY.get(spelling.lower(), spelling.lower()))


def _turmite(spelling: str) -> tuple[str, _Definition]:
    """Its name as Golly spells it, and its definition."""
    from lifeapp.rules.built_in import triangular_turmites, turmites

    turmite = turmites.parse(spelling)
    whole = triangular_turmites.TriangularTurmite(turmite) if turmite.headings == 3 else turmite
    if whole.states > MAX_STATES:
        raise BadRule(f"needs {whole.states:,} states, but a rule may have at most {MAX_STATES}")
    return turmite.name, whole
