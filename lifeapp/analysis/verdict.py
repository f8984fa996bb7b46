"""The answer to “What is this?”, as data and as a sentence."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lifeapp.analysis.census import Group, Tally, counted, groups_in
from lifeapp.analysis.objects import LifeObject
from lifeapp.analysis.rule_range import RuleRange
from lifeapp.core.motion import SOURCES, Kind, Motion
from lifeapp.core.numbers import readable

#: A sentence names at most this many kinds of object.
_LISTED = 3


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a pattern is or becomes. Generations count on from the pattern's own."""

    kind: Kind
    #: The motion of the pattern, or of the repeating part of a gun, puffer or rake.
    motion: Motion | None = None
    apgcode: str | None = None
    name: str | None = None
    #: The generation at which it is gone or has settled, escaping spaceships aside.
    lifespan: int | None = None
    final_population: int | None = None
    #: What it ends as. The objects stand where they are at `lifespan`.
    census: tuple[Tally, ...] = ()
    #: The motion of what the pattern settles into, if that repeats as a whole.
    ending: Motion | None = None
    #: What a gun, puffer or rake adds in each period, where that is separate objects.
    output: tuple[Tally, ...] = ()
    #: Whether the pattern only later turns into the gun, puffer or rake.
    is_predecessor: bool = False
    #: For "growing" and "unknown": how many generations were run, and what was seen in them.
    generations: int | None = None
    observation: str | None = None
    #: What was judged, where that is not all the live cells.
    basis: str | None = None
    #: For what repeats as a whole, under a non-totalistic rule.
    rule_range: RuleRange | None = None

    @property
    def period(self) -> int | None:
        return self.motion.period if self.motion else None

    @property
    def displacement(self) -> tuple[int, ...] | None:
        return self.motion.displacement if self.motion else None

    @property
    def objects(self) -> list[LifeObject]:
        return [each for tally in self.census for each in tally.objects]

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        return groups_in(self.objects)

    @property
    def outcome(self) -> str:
        """The census in words, with groups by their names: “traffic light and glider”."""
        grouped = {each for group in self.groups for each in group.objects}
        labels = [group.name for group in self.groups]
        labels += [each.label for each in self.objects if each not in grouped]
        counts = Counter(labels).most_common()
        if len(counts) > _LISTED:
            return counted(len(self.objects), "object")
        return listed(label if count == 1 else counted(count, label) for label, count in counts)

    @property
    def summary(self) -> str:
        """The verdict as one sentence."""
        sentence = self._predicate() + (f" (judged by {self.basis})" if self.basis else "")
        return f"{sentence[0].upper()}{sentence[1:]}."

    def as_dict(self) -> dict[str, Any]:
        """Plain values, as `lifeapp identify --json` prints them."""
        groups = Counter(group.name for group in self.groups)
        return {
            "kind": str(self.kind),
            "period": self.period,
            "displacement": list(self.motion.displacement) if self.motion else None,
            "apgcode": self.apgcode,
            "lifespan": self.lifespan,
            "final_population": self.final_population,
            "census": [tally.as_dict() for tally in self.census],
            "name": self.name,
            "speed": self.motion.speed if self.motion else None,
            "direction": self.motion.direction if self.motion else None,
            "groups": [{"name": name, "count": count} for name, count in groups.most_common()],
            "output": [tally.as_dict() for tally in self.output],
            "generations": self.generations,
            "min_rule": str(self.rule_range.least) if self.rule_range else None,
            "max_rule": str(self.rule_range.greatest) if self.rule_range else None,
            "summary": self.summary,
        }

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<Verdict: {self.summary}>"

    def _predicate(self) -> str:
        if self.motion and self.kind in SOURCES:
            is_puffer = self.kind is Kind.PUFFER
            verb, uncounted = ("leaves", "a trail") if is_puffer else ("emits", "spaceships")
            output = listed(map(str, self.output))
            if len(self.output) > _LISTED:
                output = counted(sum(len(tally.objects) for tally in self.output), "object")
            made = f"{output} each period" if output else uncounted
            pause = "," if self.motion.moves else ""
            start = "becomes " if self.is_predecessor else ""
            return f"{start}{_described(self.motion, self.kind)}{pause} that {verb} {made}"
        if self.motion:
            what = _described(self.motion, self.kind)
            if self.kind is Kind.STILL_LIFE:
                what += f" of {_cells(self.final_population or 0)}"
            if self.name:
                return f"{self.name}: {what}"
            return f"{what}, made of {self.outcome}" if len(self.objects) > 1 else what
        if self.kind is Kind.EMPTY:
            return "there are no live cells"
        if self.lifespan is None:
            span = f"{readable(self.generations or 0)} generation{'s' * (self.generations != 1)}"
            start = f"growing over {span}" if self.kind is Kind.GROWING else f"unknown after {span}"
            return f"{start}: {self.observation}"
        when = f"at generation {readable(self.lifespan)}"
        if self.kind is Kind.DIES:
            return f"dies {when}"
        settles = f"settles {when}, with {_cells(self.final_population or 0)}"
        if self.ending and not self.census:
            return f"{settles}, as {_described(self.ending, self.ending.kind)}"
        return f"{settles}: {self.outcome}"


def _described(motion: Motion, kind: Kind) -> str:
    if kind is Kind.STILL_LIFE:
        return "a still life"
    what = f"{'an' if kind is Kind.OSCILLATOR else 'a'} {kind} of period {motion.period:,}"
    return f"{what}, moving {motion.travel}" if motion.moves else what


def _cells(population: int) -> str:
    return f"{readable(population)} cell{'s' * (population != 1)}"


def listed(items: Iterable[str]) -> str:
    return " and ".join(", ".join(items).rsplit(", ", 1))
