"""The spellings of rules by birth and survival on the plane: B3/S23, 23/3, B2-a/S12, 345/2/4H."""

import re

from lifeapp.core.neighbourhood import HEXAGON, MOORE, OF_TRIANGLES, VON_NEUMANN
from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.rules import isotropic, maps
from lifeapp.rules.errors import BadRule
from lifeapp.rules.generations import runnable
from lifeapp.rules.lifelike import DIGITS, counting

_BY_SUFFIX = {each.suffix.lower(): each for each in (MOORE, VON_NEUMANN, HEXAGON, *OF_TRIANGLES)}


def _spellings(side: str, suffix: str) -> list[re.Pattern[str]]:
    birth, survival = f"(?P<birth>{side})", f"(?P<survival>{side})"
    orders = (f"b{birth}(?:/s?|_?s){survival}", f"s?{survival}/b?{birth}", f"s{survival}_?b{birth}")
    whole = [
        f"{before}{order}{after}"
        for order in orders
        for before, after in (
            ("", r"(?:(?:/[cg]?|g)(?P<states>\d+))?"),
            (r"g(?P<states>\d+)/?", ""),
        )
    ]
    # As in Golly, B3 and S23 leave the other half empty.
    half = rf"(?=[bs]\d)(?:b{birth}|s{survival})(?P<states>)"
    return [regex(rf"{form}(?P<suffix>{suffix})", re.ASCII) for form in (*whole, half)]


_SPELLINGS = [
    *_spellings(r"(?:\d-?[aceijkmnopqrtwyz]*+)*+", "[hv]?"),
    *_spellings(r"[\dxyz]*+", "l[eviobr]?"),
]


def parse(text: str) -> Rule | None:
    """The rule, or None if the text is not in one of these notations."""
    if found := maps.parse(text):
        return runnable(found[0], 2 if found[1] is None else found[1])
    parts = next(filter(None, (form.fullmatch(text.lower()) for form in _SPELLINGS)), None)
    if not parts:
        return None
    birth, survival = parts["birth"] or "", parts["survival"] or ""
    neighbourhood, states = _BY_SUFFIX[parts["suffix"]], int(parts["states"] or 2)
    if neighbourhood in isotropic.LETTERED:
        return runnable(isotropic.from_sides(birth, survival, neighbourhood), states)
    if neighbourhood not in OF_TRIANGLES and re.search(r"\D", birth + survival):
        raise BadRule("has letters, which need a hexagon, or all eight neighbours of a square")
    base = counting(map(DIGITS.index, birth), map(DIGITS.index, survival), neighbourhood)
    return runnable(base, states)
