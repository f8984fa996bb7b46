"""A census as the window shows it: a row for each kind of group and each kind of object."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lifeapp.analysis.budget import Clock
from lifeapp.analysis.census import census_of, groups_in
from lifeapp.analysis.marks import live_part, obstacles_named
from lifeapp.analysis.objects import LifeObject, bitmap_after, has_objects, objects_in
from lifeapp.analysis.spots import Spots, spots_of
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.core.rule import Rule
from lifeapp.core.words import counted

MOST_COUNTED = 100_000
#: At most this many of a row's objects or groups are drawn as a translucent preview.
_MOST_GHOSTS = 500


@dataclass(frozen=True, eq=False)
class Row:
    #: An apgcode, or the name of a group.
    key: str
    name: str
    about: str
    #: Each item is one object, or the objects of one group.
    things: Sequence[Sequence[LifeObject]]
    spots: tuple[Spots, ...]
    rule: Rule
    generation: int

    @property
    def moves(self) -> bool:
        return self.spots[0].motion.moves

    def specimen(self) -> Pattern:
        return Pattern(_cells(self.things[:1]), self.rule)

    @cached_property
    def ghosts(self) -> Cells:
        return _cells(self.things[:_MOST_GHOSTS])


class Census(NamedTuple):
    rows: Sequence[Row] = ()
    #: A sentence on the census's totals, or on why there is no census.
    note: str = ""


def census_now(pattern: Pattern, progress: Progress) -> Census:
    if not has_objects(pattern.rule):
        return Census(note="Objects are told apart only with two states, on squares or hexagons.")
    objects = objects_in(pattern.cells, pattern.rule, pattern.generation, progress)
    changing = sum(each.population for each in objects if not each.orbit)
    obstacles = obstacles_named(pattern)
    or_near = f", or too near {obstacles} to be told apart" if obstacles else ""
    parts = []
    if changing < live_part(pattern).population:
        parts.append(counted(sum(bool(each.orbit) for each in objects), "object"))
    if changing:
        parts.append(f"{counted(changing, 'cell')} still changing{or_near}")
    rows = rows_of(objects, pattern.rule, pattern.generation, progress)
    return Census(rows, ", and ".join(parts))


def rows_of(
    objects: Sequence[LifeObject],
    rule: Rule,
    generation: int,
    progress: Progress,
    *,
    members: bool = True,
) -> list[Row]:
    """Objects, then groups. Without `members`, an object in a group is only in the group's row."""
    tick = Clock(progress).tick

    def row(key: str, name: str, about: str, things: Sequence[Sequence[LifeObject]]) -> Row:
        tick()
        return Row(key, name, about, things, spots_of(things, generation), rule, generation)

    groups = defaultdict(list)
    for group in groups_in(objects):
        groups[group.name].append(group.objects)
    if not members:
        grouped = {each for things in groups.values() for thing in things for each in thing}
        objects = [each for each in objects if each not in grouped]
    rows = [
        row(each.apgcode, each.label, _about(each.objects[0]), [(one,) for one in each.objects])
        for each in census_of(objects, tick)
    ]
    for name, things in groups.items():
        rows.append(
            row(name, name, f"group of {', '.join(map(str, census_of(things[0])))}", things)
        )
    return rows


def _about(found: LifeObject) -> str:
    assert found.motion
    if not found.name:
        return found.apgcode or ""
    if found.period == 1 and not found.motion.speed:
        return str(found.kind)
    return f"{found.motion.speed or f'period {found.period}'} {found.kind}"


def _cells(things: Sequence[Sequence[LifeObject]]) -> Cells:
    return Cells.flat(bitmap_after([each for thing in things for each in thing], 0))
