"""The ways in which a part can take a spaceship and recover, found by trying them all."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, cycle, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.analysis.circuits.paths import wait_for_fixed_phase
from lifeapp.analysis.circuits.shapes import repeating, turned
from lifeapp.analysis.circuits.trials import Result, Trials, lanes
from lifeapp.analysis.objects import LifeObject
from lifeapp.engines.light.board import shape_key
from lifeapp.engines.light.logic import Logic

_Symmetry = NDArray[np.int64]
#: A stream is tried for this many reactions in a row.
_ROUNDS = 4
#: A gap counts as the repeat time if so many longer ones work too. Some shorter ones work by luck.
_CONFIRMATIONS = 5
_LONGEST_REPEAT_TIME = 1000


class Reaction(NamedTuple):
    """A part and a spaceship, in the generation in which they come within reach of each other."""

    part: LifeObject
    ship: LifeObject
    result: Result


def reactions(part: LifeObject, ship: LifeObject) -> Sequence[Reaction]:
    """The part's best reactions, in any orientation, with a spaceship of that kind and heading.

    Those that send something out are better than those that eat, as most reflectors have an eater
    among their pieces. After that, fewer inputs are better.
    """
    assert part.orbit
    logic, phases = part.orbit.logic, map(part.orbit.points, range(part.orbit.period))
    shape = min(shape_key(each @ turn) for each in phases for turn in logic.symmetries)
    return _reactions(shape, ship.after(wait_for_fixed_phase(ship)).shape.tobytes(), logic)


def keeps_up(reaction: Reaction, gaps: Sequence[int]) -> bool:
    """Whether the reaction still works when spaceships follow each other at these gaps."""
    part, ship, (inputs, outputs) = reaction
    trials = Trials(part, ship)
    approach = trials.approach(ship)
    assert approach
    rounds = max(_ROUNDS, min(len(gaps) + 1, 3 * _ROUNDS))
    following = islice(cycle(gaps), rounds * inputs - 1)
    return trials.stream(ship.after(approach[0]), approach[0], following) == rounds * outputs


def repeat_time(reaction: Reaction, above: int) -> int | None:
    """The least gap, longer than the given one, from which on the reaction works."""
    period, working = reaction.part.period or 1, 0
    for gap in count(above - above % period + period, period):
        working = working + 1 if keeps_up(reaction, [gap]) else 0
        if working > _CONFIRMATIONS // period:
            return gap - (working - 1) * period
        if gap > _LONGEST_REPEAT_TIME:
            break
    return None


@lru_cache(maxsize=32)
def _reactions(part_shape: bytes, ship_shape: bytes, logic: Logic) -> Sequence[Reaction]:
    part, ship = (
        repeating(np.frombuffer(each, np.int64).reshape(-1, 2), logic)
        for each in (part_shape, ship_shape)
    )
    mirror = next((turn for turn in logic.symmetries if _glides(ship, turn)), None)
    found: list[Reaction] = []
    tried: set[bytes] = set()
    for turn in logic.symmetries:
        candidate = turned(part, turn)
        if _form(candidate) in tried:
            continue
        tried.add(_form(candidate))
        new = list(_on_every_lane(candidate, ship))
        found += new
        # A glider is its own mirror image two generations on, which saves half of the trials.
        if mirror is not None and (form := _form(turned(candidate, mirror))) not in tried:
            tried.add(form)
            found += [Reaction(turned(p, mirror), turned(s, mirror), r) for p, s, r in new]
    best = max(map(_rank, found), default=None)
    return [each for each in found if _rank(each) == best]


def _on_every_lane(part: LifeObject, kind: LifeObject) -> Iterator[Reaction]:
    trials = Trials(part, kind)
    for level in lanes(kind, trials.box):
        if approach := trials.approach(level):
            ship = level.after(approach[1])
            for phase in range(part.period or 1):
                if result := trials.single(ship, phase, approach[1] - approach[0]):
                    yield Reaction(part.after(phase), ship, result)


def _rank(reaction: Reaction) -> tuple[bool, int]:
    return reaction.result.outputs > 0, -reaction.result.inputs


def _glides(ship: LifeObject, turn: _Symmetry) -> bool:
    """Whether it is a reflection that leaves the spaceship's kind and heading as they are."""
    return round(np.linalg.det(turn)) < 0 and _form(turned(ship, turn)) == _form(ship)


def _form(found: LifeObject) -> bytes:
    return found.after(wait_for_fixed_phase(found)).shape.tobytes()
