"""The answer to “What is this?”, as data and as a sentence."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, partial
from typing import Any, NamedTuple

from lifeapp.analysis.census import Group, Tally, groups_in
from lifeapp.analysis.objects import LifeObject
from lifeapp.analysis.rule_range import RuleRange
from lifeapp.core.motion import SOURCES, Kind, Motion
from lifeapp.core.numbers import readable
from lifeapp.core.words import counted, listed

#: A sentence names at most this many kinds of object.
_LISTED = 3
USED_UP = "another part uses up some of the output"


class Law(StrEnum):
    """How the population grows with time."""

    LINEAR = "linear"
    QUADRATIC = "quadratic"
    CUBIC = "cubic"


class Emitter(NamedTuple):
    """A gun, puffer or rake. Those that move alike count as one, with a joint period."""

    kind: Kind
    motion: Motion
    #: What it adds in each period, where that is separate objects.
    output: tuple[Tally, ...] = ()

    def __str__(self) -> str:
        pause = "," if self.motion.moves else ""
        return f"{_described(self.motion, self.kind)}{pause} that {self.verb} {self.made}"

    @property
    def verb(self) -> str:
        return "leaves" if self.kind is Kind.PUFFER else "emits"

    @property
    def made(self) -> str:
        if len(self.output) > _LISTED:
            return f"{counted(sum(len(t.objects) for t in self.output), 'object')} each period"
        if self.output:
            return f"{listed(map(str, self.output))} each period"
        return "a trail" if self.kind is Kind.PUFFER else "spaceships"

    def as_dict(self) -> dict[str, Any]:
        return {
            "kind": str(self.kind),
            "period": self.motion.period,
            "displacement": list(self.motion.displacement),
            "speed": self.motion.speed,
            "direction": self.motion.direction,
            "output": [tally.as_dict() for tally in self.output],
        }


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
    #: The guns, puffers and rakes, if they move in several ways. There is then no `motion`.
    several: tuple[Emitter, ...] = ()
    #: Whether a part that moves differently, such as a burning fuse, uses up some of the output.
    is_output_used: bool = False
    #: For "growing": the law that the population follows, or seems to.
    law: Law | None = None
    is_law_proved: bool = False
    #: For "growing" and "unknown": how many generations were run, and what was seen in them.
    generations: int | None = None
    observation: str | None = None
    #: What was judged, where that is not all the live cells.
    basis: str | None = None
    #: For what repeats as a whole, under a non-totalistic rule.
    rule_range: RuleRange | None = None

    @classmethod
    def of_sources(
        cls, sources: Sequence[Emitter], is_predecessor: bool, is_output_used: bool
    ) -> "Verdict":
        """Several make a puffer if any leaves a trail, and otherwise a rake."""
        made = partial(cls, is_predecessor=is_predecessor, is_output_used=is_output_used)
        if len(sources) == 1:
            kind, motion, output = sources[0]
            return made(kind, motion, output=output)
        leaves_trail = any(each.kind is Kind.PUFFER for each in sources)
        return made(Kind.PUFFER if leaves_trail else Kind.RAKE, several=tuple(sources))

    @property
    def sources(self) -> tuple[Emitter, ...]:
        if self.motion and self.kind in SOURCES:
            return (Emitter(self.kind, self.motion, self.output),)
        return self.several

    @property
    def growth(self) -> Law | None:
        return Law.LINEAR if self.kind in SOURCES else self.law

    @property
    def proved(self) -> bool:
        """Whether the verdict holds for all time. If not, it reports what was seen."""
        return self.is_law_proved or self.kind not in (Kind.GROWING, Kind.UNKNOWN)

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
        """The verdict in a sentence or two."""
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
            "sources": [source.as_dict() for source in self.sources],
            "growth": str(self.growth) if self.growth else None,
            "proved": self.proved,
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
        if self.sources:
            start = "becomes " if self.is_predecessor else ""
            what = _together(self.several) if self.several else self.sources[0]
            return f"{start}{what}{f'; {USED_UP}' if self.is_output_used else ''}"
        if self.motion:
            what = _described(self.motion, self.kind)
            if self.kind is Kind.STILL_LIFE:
                what += f" of {counted(self.final_population or 0, 'cell')}"
            if self.name:
                return f"{self.name}: {what}"
            return f"{what}, made of {self.outcome}" if len(self.objects) > 1 else what
        if self.kind is Kind.EMPTY:
            return "there are no live cells"
        if self.is_law_proved:
            return f"grows for ever, {self.observation}"
        if self.lifespan is None:
            span = counted(self.generations or 0, "generation")
            if self.kind is Kind.UNKNOWN:
                return f"unknown after {span}: {self.observation}"
            law = f"It looks {self.law}, but that" if self.law else "That it goes on"
            return f"growing over {span}: {self.observation}. {law} is not proved"
        when = f"at generation {readable(self.lifespan)}"
        if self.kind is Kind.DIES:
            return f"dies {when}"
        settles = f"settles {when}, with {counted(self.final_population or 0, 'cell')}"
        if self.ending and not self.census:
            return f"{settles}, as {_described(self.ending, self.ending.kind)}"
        return f"{settles}: {self.outcome}"


def _described(motion: Motion, kind: Kind) -> str:
    if kind is Kind.STILL_LIFE:
        return "a still life"
    what = f"{'an' if kind is Kind.OSCILLATOR else 'a'} {kind} of period {motion.period:,}"
    return f"{what}, moving {motion.travel}" if motion.moves else what


def _together(sources: Sequence[Emitter]) -> str:
    """Such as “2 puffers of period 288, moving north-west and south-east at c/12”."""
    alike = defaultdict(list)
    for kind, motion, _ in sources:
        alike[kind, motion.period, motion.speed].append(motion)
    phrases = []
    for (kind, period, speed), motions in alike.items():
        ways = listed(str(motion.direction) for motion in motions)
        many = f"{counted(len(motions), kind)} of period {period:,}, moving {ways} at {speed}"
        phrases.append(many if len(motions) > 1 else _described(motions[0], kind))
    return ", and ".join(phrases)


def pace(gain: int, period: int) -> str:
    """Such as “by 32 cells every 144 generations”."""
    how_often = f"every {period:,} generations" if period > 1 else "a generation"
    return f"by {counted(gain, 'cell')} {how_often}"
