"""Taking a gun or a spaceship to the next lane and timing at which it meets something cleanly."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from math import gcd
from typing import NamedTuple

from lifeapp.analysis.circuits.guns import Gun, as_gun
from lifeapp.analysis.circuits.local_run import BoardArea, LocalRun, Overflow
from lifeapp.analysis.circuits.parts import Part
from lifeapp.analysis.circuits.paths import Path, generations_to, kind_of, wait_for_fixed_phase
from lifeapp.analysis.circuits.placement import NoPlacement, Placement, best_of
from lifeapp.analysis.circuits.reactions import keeps_up, reactions
from lifeapp.analysis.circuits.shapes import apart, joined, middle
from lifeapp.analysis.circuits.survey import Survey
from lifeapp.analysis.circuits.trials import lanes
from lifeapp.analysis.objects import LifeObject
from lifeapp.analysis.orbit import Orbit
from lifeapp.core.progress import check_cancelled
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule

#: The furthest that the held object is moved, in cells, and the furthest ahead that it meets.
_FURTHEST, _LONGEST_FLIGHT = 32, 1600
#: Its spaceships fly for at least this many generations, to be clear of a gun.
_SHORTEST_FLIGHT = 24
#: Two spaceships are tried from this many generations before they are level, until so many after.
_BEFORE, _AFTER = 32, 40
_MARGIN = 12
#: Meetings are tried at so many places along a stream. Offsets of a few lanes count as equal.
_PLACES, _LANES_ALIKE = 24, 4


class _Meeting(NamedTuple):
    """Where a spaceship must be at an age, or at any multiple of `period` from that."""

    ship: LifeObject
    age: int
    period: int


class _Change(NamedTuple):
    dx: int
    dy: int
    generations: int

    @property
    def effort(self) -> int:
        return 4 * (abs(self.dx) + abs(self.dy)) + abs(self.generations)


def snap_source(held: LifeObject, survey: Survey) -> Placement:
    """So that its spaceships and those of a stream vanish, or so that a part takes them."""
    first, ship, period = 0, held, 0
    if isinstance(held, Gun):
        first, ship = held.emissions[0]
        ship, period = replace(ship, x=ship.x + held.x, y=ship.y + held.y), held.period or 0
    meetings = [each for path in survey.paths for each in _with_stream(ship, path)]
    meetings += [each for part in survey.circuit.parts for each in _with_part(ship, part, period)]
    changes = {change for each in meetings if (change := _change(ship, first, period, each))}
    if (none := _Change(0, 0, 0)) in changes:
        # Going one way only, so that pressing again does not come straight back.
        changes = {each for each in changes if each > none} or changes - {none}
    ordered = sorted(changes, key=lambda change: (change.effort, change))
    placements = (Placement(changed) for each in ordered if (changed := _changed(held, each)))
    if not (best := best_of(placements, survey.circuit, strictly=True)):
        raise NoPlacement(
            f"On no lane nearby does this {held.label} meet a stream or a part cleanly. "
            "Point it at one."
        )
    return best


def _change(ship: LifeObject, age: int, period: int, meeting: _Meeting) -> _Change | None:
    """What brings a spaceship that is there at that age, and again every period, to the meeting."""
    flown = generations_to(ship, *middle(meeting.ship), like=meeting.ship)
    there = ship.after(flown)
    dx, dy = meeting.ship.x - there.x, meeting.ship.y - there.y
    if not _SHORTEST_FLIGHT * bool(period) <= flown <= _LONGEST_FLIGHT:
        return None
    generations = flown + age - meeting.age
    if cycle := gcd(period, meeting.period):
        generations = (generations + cycle // 2) % cycle - cycle // 2
    return _Change(dx, dy, generations) if max(abs(dx), abs(dy)) <= _FURTHEST else None


def _changed(held: LifeObject, change: _Change) -> LifeObject | None:
    later = held.after(change.generations)
    later = replace(later, x=later.x + change.dx, y=later.y + change.dy)
    assert held.orbit
    return as_gun(later.bitmap, held.orbit.logic.rule, 0) if isinstance(held, Gun) else later


def _with_part(ship: LifeObject, part: Part, period: int) -> Iterator[_Meeting]:
    body, (x, y) = part.body, middle(part.body)
    ahead = generations_to(ship, x, y)
    near_x, near_y = middle(ship.after(ahead))
    off = max(abs(near_x - x), abs(near_y - y)) - max(body.bounds[2:])
    if part.is_gun or not 0 < ahead <= _LONGEST_FLIGHT or off > _FURTHEST:
        return
    for way in reactions(body, ship):
        for age in range(body.period or 1):
            then = body.after(age)
            is_alike = then.shape.tobytes() == way.part.shape.tobytes()
            if is_alike and (not period or keeps_up(way, [period])):
                x, y = way.ship.x + then.x - way.part.x, way.ship.y + then.y - way.part.y
                yield _Meeting(replace(way.ship, x=x, y=y), age, body.period or 1)


def _with_stream(ship: LifeObject, path: Path) -> Iterator[_Meeting]:
    if ship.displacement == path.ship.displacement:
        return
    wait = wait_for_fixed_phase(path.ship)
    kinds = kind_of(ship), kind_of(path.ship)
    last = _LONGEST_FLIGHT if path.length is None else path.length

    def remoteness(flown: int) -> tuple[int, int]:
        other = path.ship.after(flown)
        mine = generations_to(ship, other.x, other.y)
        return int(apart(ship.after(mine), other)) // _LANES_ALIKE, abs(mine - flown)

    # Where the paths cross or, if they are opposed, half way between their starts.
    flights = sorted(range(wait, last + 1, path.ship.period or 1), key=remoteness)
    for flown in flights[:_PLACES]:
        check_cancelled()
        other = path.ship.after(flown)
        for mine in (
            _annihilations(*kinds) if remoteness(flown)[0] * _LANES_ALIKE <= _FURTHEST else ()
        ):
            there = replace(mine, x=mine.x + other.x, y=mine.y + other.y)
            yield _Meeting(there, path.times[0] + flown, path.period or 0)


@lru_cache(maxsize=16)
def _annihilations(mine: Orbit, theirs: Orbit) -> Sequence[LifeObject]:
    """The first spaceship wherever it and the second, at the origin, would leave nothing."""
    ship, other = (LifeObject(0, 0, each.points(), each) for each in (mine, theirs))
    found, slack = [], 3 * max(mine.period, theirs.period)
    for level in lanes(ship, Rect(0, 0, 1, 1).grown(max(other.bounds[2:]) // 2)):
        for ahead in range(-slack, slack + 1):
            check_cancelled()
            if _vanish(
                joined([level.after(ahead - _BEFORE), other.after(-_BEFORE)]), mine.logic.rule
            ):
                found.append(level.after(ahead))
    return found


def _vanish(both: LifeObject, rule: Rule) -> bool:
    """Whether two spaceships that are heading for the origin leave nothing."""
    layout = BoardArea(both.bounds.union(Rect(0, 0, 1, 1)).grown(_MARGIN), rule)
    run = LocalRun(layout, layout.bits_of(both), 0)
    with suppress(Overflow):
        while run.bits and run.age < _BEFORE + _AFTER:
            run.step()
    return not run.bits and not run.exits
