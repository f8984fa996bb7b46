"""The parts of a circuit, their names, and whether each outlasts a run."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lifeapp.analysis.circuits.guns import Gun, gun_around
from lifeapp.analysis.circuits.known_parts import known_groups, name_of
from lifeapp.analysis.circuits.local_run import BoardArea
from lifeapp.analysis.circuits.shapes import groups, joined, middle
from lifeapp.analysis.objects import LifeObject, as_one_object, is_moving
from lifeapp.core.rule import Rule
from lifeapp.engines.evolution import Tick
from lifeapp.engines.light.board import lowest_bit

#: Still lifes and oscillators that are this close are taken as one part.
_GAP = 9
#: Among more than this many changing objects, no gun is looked for.
_MOST_ACTIVE = 24


class Part(NamedTuple):
    #: It stays in place, and has an orbit.
    body: LifeObject
    #: Such as "Snark", "gun" or, failing all else, "part".
    name: str
    #: Whether it is a gun or one of the library's parts, and so surely no passing debris.
    is_machine: bool = False

    @property
    def is_gun(self) -> bool:
        return isinstance(self.body, Gun)


def parts_among(
    objects: Sequence[LifeObject], rule: Rule, generation: int, tick: Tick
) -> list[Part]:
    """The guns, the library's parts, and the groups of other objects that repeat in place."""
    left, parts = list(objects), []
    active = [each for each in objects if not each.orbit]
    for seed in active if len(active) <= _MOST_ACTIVE else ():
        tick()
        if seed in left and (found := gun_around(seed, left, rule, generation)):
            parts.append(Part(found[0], "gun", is_machine=True))
            left = [each for each in left if each not in found[1]]
    for name, members in known_groups(left):
        if whole := as_one_object(joined(members).bitmap, rule, generation):
            parts.append(Part(whole, name, is_machine=True))
            left = [each for each in left if each not in members]
    for group in groups([each for each in left if each.orbit and not is_moving(each)], _GAP):
        tick()
        whole = as_one_object(joined(group).bitmap, rule, generation) if group[1:] else None
        parts += [Part(each, name_of(each)) for each in ([whole] if whole else group)]
    return parts


def machine_at(
    piece: LifeObject, objects: Sequence[LifeObject], rule: Rule, generation: int
) -> LifeObject | None:
    """The gun, or the part from the library, that has the piece's cells among its own."""
    near = (each for each in objects if each.bounds.intersection(piece.bounds))
    if not (seed := next((each for each in near if each.bitmap & piece.bitmap), None)):
        return None
    for _, members in known_groups(objects):
        if seed in members:
            return as_one_object(joined(members).bitmap, rule, generation)
    found = gun_around(seed, objects, rule, generation)
    return found[0] if found else None


def distance(part: Part, ship: LifeObject) -> int:
    """From the middle of a spaceship to the nearest cell that the part ever has."""
    body, (x, y) = part.body, middle(ship)
    assert body.orbit
    phases = range(0, body.orbit.period, max(1, body.orbit.period // 8))
    cells = np.concatenate([body.orbit.points(age) for age in phases])
    return int(np.abs(cells - (x - body.x, y - body.y)).max(axis=1).min())


class PartWatch:
    """Notes when a part is as it would be alone: as a whole, and island by island.

    A busy part may never be whole, as one end is at work before the other has recovered.
    """

    def __init__(self, part: Part, layout: BoardArea) -> None:
        assert part.body.orbit
        self.part, self._layout, self._period = part, layout, part.body.orbit.period
        first = self._bits(0)
        # Comparing is quicker with the empty rows above the part left out.
        rows = part.body.y + int(part.body.orbit.box[1]) - layout.area.y - layout.logic.reach
        self._shift = max(0, min(rows * layout.stride, lowest_bit(layout.spread(first))))
        self._phases: dict[int, tuple[int, int]] = {}
        self._islands = [self._with_surroundings(each) for each in layout.islands(first)]
        self._last_seen = [0] * len(self._islands)
        #: The last age at which all of it was as it would be alone.
        self.last_whole = 0

    def look(self, bits: int, age: int) -> None:
        phase = age % self._period
        if phase not in self._phases:
            self._phases[phase] = self._with_surroundings(self._bits(phase))
        (cells, surroundings), bits = self._phases[phase], bits >> self._shift
        if (near := bits & surroundings) == cells:
            self.last_whole = age
        elif not phase:
            for place, (cells, surroundings) in enumerate(self._islands):
                if near & surroundings == cells:
                    self._last_seen[place] = age

    @property
    def missing_since(self) -> int:
        """The first age since which some island has not been seen."""
        return max(self.last_whole, min(self._last_seen)) + 1

    def _bits(self, age: int) -> int:
        body = self.part.body
        assert body.orbit
        return self._layout.bits(body.orbit.points(age), body.x, body.y)

    def _with_surroundings(self, bits: int) -> tuple[int, int]:
        return bits >> self._shift, self._layout.spread(bits) >> self._shift
