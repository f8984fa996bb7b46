"""One history of a universe: where it began, and every change made along the way."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from lifeapp.core.cells import Cells
from lifeapp.core.rule import Rule
from lifeapp.document.populations import PopulationLog
from lifeapp.document.sizes import size_of

#: (generation, label), in order.
Bookmarks = tuple[tuple[int, str], ...]


@dataclass(frozen=True, eq=False)
class Era:
    """Undisturbed evolution from a known start. Timelines that share a past share its eras."""

    start: int
    cells: Cells
    rule: Rule
    #: What began it, such as "Draw".
    cause: str
    populations: PopulationLog = field(default_factory=PopulationLog)
    #: Contacts and ends that a forecast has found. The window's thread adds them; none is stored.
    events: set[Mark] = field(default_factory=set)

    @property
    def size(self) -> int:
        """In bytes."""
        return self._cells_size + self.populations.size

    @cached_property
    def _cells_size(self) -> int:
        return size_of(self.cells)


class Revision(NamedTuple):
    """Equal for as long as the cells and the rule on screen are the same."""

    era: Era
    generation: int


class Mark(NamedTuple):
    generation: int
    kind: Literal["edit", "rule", "bookmark", "contact", "settled"]
    text: str


@dataclass(frozen=True)
class Timeline:
    """Each era lasts until the next one starts."""

    eras: tuple[Era, ...]
    bookmarks: Bookmarks = ()

    @property
    def start(self) -> int:
        return self.eras[0].start

    @property
    def end(self) -> int:
        """The furthest generation that has been reached."""
        return self.eras[-1].start + self.eras[-1].populations.furthest

    def era_at(self, generation: int) -> Era:
        return self.eras[bisect_right(self.eras, generation, key=lambda era: era.start) - 1]

    def branched(self, era: Era) -> Timeline:
        """The same past, and then the new era in place of the old future."""
        past = tuple(earlier for earlier in self.eras if earlier.start < era.start)
        return replace(self, eras=(*past, era))

    def without(self, era: Era) -> Timeline:
        """The edit that began the era then takes effect together with the next one."""
        return replace(self, eras=tuple(other for other in self.eras if other is not era))

    def bookmarked(self, generation: int, label: str | None) -> Timeline:
        """With that generation's bookmark set or, for None, removed."""
        others = [mark for mark in self.bookmarks if mark[0] != generation]
        added = [] if label is None else [(generation, label)]
        return replace(self, bookmarks=tuple(sorted(others + added)))

    def marks(self) -> list[Mark]:
        """In order: edits, rule changes, bookmarks, and the events that no edit forestalls."""
        reachable = (bookmark for bookmark in self.bookmarks if bookmark[0] >= self.start)
        marks = [Mark(at, "bookmark", f"Bookmark: {label}") for at, label in reachable]
        for before, era in pairwise(self.eras):
            if era.rule == before.rule:
                marks.append(Mark(era.start, "edit", f"Edit: {era.cause}"))
            else:
                marks.append(Mark(era.start, "rule", f"Rule: {era.rule}"))
        for era in self.eras:
            marks += [each for each in era.events.copy() if self.era_at(each.generation) is era]
        return sorted(marks)

    def populations(self) -> list[tuple[int, int]]:
        """(generation, population) for the generations that were sampled, in order."""
        limits = [era.start for era in self.eras[1:]] + [self.end + 1]
        return [
            (era.start + age, population)
            for era, limit in zip(self.eras, limits, strict=True)
            for age, population in era.populations.samples()
            if era.start + age < limit
        ]
