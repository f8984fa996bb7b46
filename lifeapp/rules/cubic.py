"""Rules in three dimensions, as Golly's 3D.lua spells them: 3D5..7/6 is survival, then birth."""

from itertools import groupby

from lifeapp.core.neighbourhood import OF_CUBES
from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.rules.errors import BadRule
from lifeapp.rules.generations import runnable
from lifeapp.rules.lifelike import Totalistic

_BY_SUFFIX = {each.suffix: each for each in OF_CUBES}
_SPELLING = regex(r"3D([0-9,.-]*)/([0-9,.-]*)([FVCEH]?)")
_RANGE = regex(r"([0-9]{1,2})(?:(?:\.\.|-)([0-9]{1,2}))?")


class Cubic(Totalistic):
    def __str__(self) -> str:
        return f"3D{_spelt(self.survival)}/{_spelt(self.birth)}{self.neighbourhood.suffix}"


def parse(text: str) -> Rule | None:
    """The rule, or None if the text is not in this family's notation."""
    if parts := _SPELLING.fullmatch(text.upper()):
        neighbourhood = _BY_SUFFIX[parts[3].replace("V", "F")]
        return runnable(Cubic(counts_in(parts[2]), counts_in(parts[1]), neighbourhood))
    if text.upper().startswith("3D"):
        raise BadRule("should list survival, then birth, like 3D4,5/5, 3D5..7/6 or 3D0..6/1,3F")
    return None


def counts_in(text: str) -> frozenset[int]:
    """The neighbour counts in a list such as 4,6..8 or 4,6-8."""
    counts: set[int] = set()
    for item in filter(None, text.split(",")):
        ends = _RANGE.fullmatch(item)
        if not ends or not (span := range(int(ends[1]), int(ends[2] or ends[1]) + 1)):
            raise BadRule(f"has “{item}” where a count or a rising range such as 5..7 belongs")
        counts.update(span)
    return frozenset(counts)


def _spelt(counts: frozenset[int]) -> str:
    items = []
    for _, members in groupby(enumerate(sorted(counts)), lambda pair: pair[1] - pair[0]):
        run = [str(count) for _, count in members]
        items += [f"{run[0]}..{run[-1]}"] if len(run) > 2 else run
    return ",".join(items)
