"""What a search's soups have left."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from lifeapp.search.soups.search import SoupSearch

MOST_SAMPLES = 5
MOST_LONGEST = 10


class Sighting(NamedTuple):
    """One kind of object."""

    name: str | None
    total: int
    #: The numbers of the first soups that left it.
    samples: tuple[int, ...]


class Lifespan(NamedTuple):
    generations: int
    #: The soup's number.
    soup: int


@dataclass(frozen=True)
class SoupCounts:
    """Counts of different soups add up to the same in any order and any grouping."""

    soups: int = 0
    #: By apgcode.
    objects: Mapping[str, Sighting] = field(default_factory=dict)
    longest: tuple[Lifespan, ...] = ()

    def __add__(self, other: "SoupCounts") -> "SoupCounts":
        objects = dict(self.objects)
        for code, new in other.objects.items():
            if old := objects.get(code):
                samples = tuple(sorted(old.samples + new.samples)[:MOST_SAMPLES])
                new = Sighting(old.name, old.total + new.total, samples)
            objects[code] = new
        longest = longest_of(self.longest + other.longest)
        return SoupCounts(self.soups + other.soups, objects, longest)

    @property
    def lifespan_to_enter(self) -> int:
        """No soup with a shorter life can become one of the longest-lived."""
        return self.longest[-1].generations if len(self.longest) == MOST_LONGEST else 0


def longest_of(lifespans: Iterable[Lifespan]) -> tuple[Lifespan, ...]:
    return tuple(sorted(lifespans, key=lambda each: (-each.generations, each.soup))[:MOST_LONGEST])


@dataclass(frozen=True)
class SoupObject:
    apgcode: str
    name: str | None
    count: int
    #: The seeds of the first soups that left it.
    samples: tuple[str, ...]


@dataclass(frozen=True)
class LongLivedSoup:
    seed: str
    lifespan: int


@dataclass(frozen=True, repr=False)
class SoupTally:
    """The census of a search's first `soups` soups."""

    search: SoupSearch
    counts: SoupCounts = field(default_factory=SoupCounts)

    @property
    def soups(self) -> int:
        return self.counts.soups

    @property
    def seed(self) -> str:
        return self.search.seed

    @cached_property
    def census(self) -> list[SoupObject]:
        """Commonest first."""
        rows = sorted(self.counts.objects.items(), key=lambda row: (-row[1].total, row[0]))
        return [
            SoupObject(code, name, total, tuple(map(self.search.seed_of, samples)))
            for code, (name, total, samples) in rows
        ]

    @property
    def longest(self) -> list[LongLivedSoup]:
        """Of the soups that settled, longest-lived first."""
        seed_of = self.search.seed_of
        return [LongLivedSoup(seed_of(soup), lifespan) for lifespan, soup in self.counts.longest]

    def as_dict(self) -> dict[str, Any]:
        """Plain values, as `lifeapp soups --json` prints them."""
        return {
            "soups": self.soups,
            "seed": self.seed,
            "rule": str(self.search.rule),
            "symmetry": self.search.symmetry,
            "census": [vars(row) | {"samples": list(row.samples)} for row in self.census],
            "longest": [dict(vars(soup)) for soup in self.longest],
        }

    def __repr__(self) -> str:
        kinds = len(self.counts.objects)
        return f"<SoupTally: {kinds:,} kinds of object from {self.soups:,} soups of {self.search}>"
