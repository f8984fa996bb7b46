"""Counting objects, and finding the familiar groups among them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from lifeapp.analysis.codes import name_of
from lifeapp.analysis.names import GROUPS
from lifeapp.analysis.objects import LifeObject
from lifeapp.analysis.orbit import Orbit, orbit_of
from lifeapp.core.words import counted
from lifeapp.engines.evolution import Tick, untimed
from lifeapp.engines.light.board import shape_key, shifted
from lifeapp.engines.light.logic import Logic
from lifeapp.formats.apgcode import decode

#: For each object of a group: its offset from the first object, and its shape.
GroupLayout = tuple[tuple[int, int, bytes], ...]


class Tally(NamedTuple):
    """The objects that share an apgcode."""

    apgcode: str
    objects: tuple[LifeObject, ...]

    @property
    def name(self) -> str | None:
        return self.objects[0].name

    @property
    def label(self) -> str:
        return self.objects[0].label

    def __str__(self) -> str:
        return counted(len(self.objects), self.label)

    def as_dict(self) -> dict[str, object]:
        return {"apgcode": self.apgcode, "name": self.name, "count": len(self.objects)}


class Group(NamedTuple):
    name: str
    objects: tuple[LifeObject, ...]


def census_of(objects: Iterable[LifeObject], tick: Tick = untimed) -> tuple[Tally, ...]:
    """The objects by apgcode, the most numerous first. Active objects are left out."""
    alike = defaultdict(list)
    for each in objects:
        tick()
        if code := each.apgcode:
            alike[code].append(each)
    tallies = [Tally(code, tuple(found)) for code, found in alike.items()]
    return tuple(sorted(tallies, key=lambda t: (-len(t.objects), len(t.apgcode), t.apgcode)))


def groups_in(
    objects: Sequence[LifeObject], layouts: Sequence[tuple[str, GroupLayout]] | None = None
) -> tuple[Group, ...]:
    """The familiar groups among the objects, or else those given by name. No object is in two."""
    free = {(each.x, each.y, each.shape.tobytes()): each for each in objects if each.orbit}
    places = defaultdict(list)
    for x, y, shape in free:
        places[shape].append((x, y))
    logic = next((each.orbit.logic for each in objects if each.orbit), None)
    groups = []
    for name, layout in (layouts or _layouts(logic)) if logic and len(free) > 1 else ():
        for x, y in places.get(layout[0][2], ()):
            keys = [(x + dx, y + dy, shape) for dx, dy, shape in layout]
            if all(key in free for key in keys):
                groups.append(Group(name, tuple(map(free.pop, keys))))
    return tuple(groups)


@cache
def _layouts(logic: Logic) -> list[tuple[str, GroupLayout]]:
    """The groups that exist under this rule, the largest first."""
    layouts: dict[GroupLayout, str] = {}
    for code, name in GROUPS.items():
        points = np.array(list(decode(code)))
        whole = orbit_of(points - points.min(axis=0), logic, 0)
        if whole and name_of(whole) == name:
            layouts |= dict.fromkeys(layouts_of(whole), name)
    return [(layouts[each], each) for each in sorted(layouts, key=len, reverse=True)]


def layouts_of(whole: Orbit) -> Iterator[GroupLayout]:
    """Every phase and orientation of a group."""
    for age in range(whole.period):
        parts = [shifted(orbit.points(age), x, y) for x, y, orbit in whole.parts()]
        for symmetry in whole.logic.symmetries:
            turned = [each @ symmetry for each in parts]
            placed: list[Any] = sorted((*each.min(0).tolist(), shape_key(each)) for each in turned)
            left, top, _ = placed[0]
            yield tuple((x - left, y - top, shape) for x, y, shape in placed)
