"""Recognising the library's parts, and where their Herschels come in and go out."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from lifeapp import formats, library
from lifeapp.analysis.census import Group, GroupLayout, groups_in, layouts_of
from lifeapp.analysis.circuits.shapes import object_of
from lifeapp.analysis.objects import LifeObject, as_one_object
from lifeapp.analysis.pieces import points_of
from lifeapp.engines.light.board import Points, shape_key, shifted
from lifeapp.rules import LIFE

_HERSCHEL_CELLS = 7


class Ports(NamedTuple):
    """The signals of a part that takes or gives a Herschel, as the part is placed."""

    input: LifeObject
    #: The Herschel that comes out, if one does, and how many generations after the input.
    output: LifeObject | None
    delay: int
    repeat_time: int

    @property
    def takes_herschel(self) -> bool:
        return self.input.population == _HERSCHEL_CELLS


class _Known(NamedTuple):
    name: str
    body: LifeObject
    claim: Mapping[str, Any]


def known_groups(objects: Sequence[LifeObject]) -> Sequence[Group]:
    """The library's parts among the objects, the largest first. They must be at rest."""
    standing = [each for each in objects if each.orbit and each.orbit.logic.rule == LIFE]
    return groups_in(standing, _layouts()) if standing[1:] else ()


def name_of(body: LifeObject) -> str:
    """As it is written within a sentence."""
    found = _recognised(body)
    return body.name or (found[0].name if found else "part")


def ports_of(body: LifeObject) -> Ports | None:
    """None unless it is one of the library's parts, and takes or gives a Herschel."""
    if not (found := _recognised(body)) or body.period != 1:
        return None
    (_, original, claim), turn = found
    left, top = (shifted(original.shape, original.x, original.y) @ turn).min(axis=0).tolist()

    def placed(signal: Mapping[str, Any]) -> LifeObject:
        cells = formats.parse(signal["cells"]).pattern.cells.occupied().moved(*signal["at"])
        return object_of(points_of(cells, (0, 0)) @ turn, body.x - left, body.y - top)

    output = claim.get("herschel")
    delay = output["generation"] if output else 0
    ports = Ports(
        placed(claim["input"]), output and placed(output), delay, claim.get("repeat_time", 0)
    )
    return ports if ports.takes_herschel or output else None


def _recognised(body: LifeObject) -> tuple[_Known, Points] | None:
    """The library's part, and the turn that takes it to this one."""
    if not body.orbit or body.orbit.logic.rule != LIFE:
        return None
    return _by_shape().get(body.shape.tobytes())


@cache
def _known() -> list[_Known]:
    known = []
    for entry in library.entries():
        if claim := entry.claims.get("converts") or entry.claims.get("sets_a_boat"):
            body = as_one_object(entry.pattern().cells.occupied(), LIFE, 0)
            assert body
            name = re.sub(
                r"^(?!Snark)[A-Z](?=[a-z]+\b)", lambda first: first[0].lower(), entry.name
            )
            known.append(_Known(name, body, claim))
    return known


@cache
def _by_shape() -> dict[bytes, tuple[_Known, Points]]:
    return {
        shape_key(orbit.points(age) @ turn): (each, turn)
        for each in _known()
        if (orbit := each.body.orbit)
        for age in range(orbit.period)
        for turn in orbit.logic.symmetries
    }


@cache
def _layouts() -> list[tuple[str, GroupLayout]]:
    largest_first = sorted(_known(), key=lambda each: -each.body.population)
    return [
        (each.name, layout)
        for each in largest_first
        if each.body.orbit
        for layout in layouts_of(each.body.orbit)
        if layout[1:]
    ]
