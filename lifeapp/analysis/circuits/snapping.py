"""Taking a still life or an oscillator to the next place nearby where it does its job."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import hypot
from typing import NamedTuple

from lifeapp.analysis.budget import Clock
from lifeapp.analysis.circuits.circuit import Circuit
from lifeapp.analysis.circuits.parts import name_of
from lifeapp.analysis.circuits.paths import Path, generations_to, middle
from lifeapp.analysis.circuits.reactions import Reaction, keeps_up, reactions, repeat_time
from lifeapp.analysis.circuits.report import Report, report_on
from lifeapp.analysis.circuits.survey import Survey
from lifeapp.analysis.circuits.trials import is_same
from lifeapp.analysis.contact import is_moving
from lifeapp.analysis.objects import LifeObject
from lifeapp.core.errors import LifeError
from lifeapp.core.progress import check_cancelled

#: How far from the part a path is looked for, in cells.
REACH = 48
#: How many periods of the spaceship the part may slide along the path: to fit between two
#: spaceships, and to get clear of other things.
_SHORT_SLIDE, _LONG_SLIDE = 8, 40
#: The most placements that are tried in the whole circuit, and the seconds for each.
_MOST_CHECKED, _SECONDS = 6, 0.5


class NoPlacement(LifeError):
    """With a sentence that says why."""


class Placement(NamedTuple):
    held: LifeObject
    #: The spaceships that have to go, because they are flying just where the part is put.
    cleared: tuple[LifeObject, ...] = ()


def snap_part(held: LifeObject, survey: Survey) -> Placement:
    """The nearest placement that works or, for a part that is in one, the next."""
    name, path = name_of(held), nearest_path(held, survey.paths)
    if not path:
        raise NoPlacement("No spaceship passes near here. Move the part close to a stream.")
    ways = reactions(held, path.ship)
    if not ways:
        raise NoPlacement(f"This {name} survives a {path.ship.label} on no lane.")
    ways = _fast_enough(ways, path, name)
    here = [n for n, way in enumerate(ways) if is_same(_placed(way, path, held, 0), held)]
    if here:
        ways = [*ways[here[0] + 1 :], *ways[: here[0]]]
        if not ways:
            raise NoPlacement(f"This is the only way in which this {name} works here.")
    else:
        ways = sorted(ways, key=lambda way: _effort(held, _placed(way, path, held, 0)))
    options = [_placements(way, path, held, survey.circuit) for way in ways]
    in_turn = (each for _ in range(_MOST_CHECKED) for one in options for each in islice(one, 1))
    if not (best := best_of(in_turn, survey.circuit)):
        raise NoPlacement(f"There is no room for this {name} here. Move it along the stream.")
    return best


def best_of(placements: Iterable[Placement], circuit: Circuit, strictly: bool = False) -> Placement | None:
    """The first with which the whole circuit works. Unless `strictly`, it is enough that it lasts."""
    second_best = None
    for placement in islice(placements, _MOST_CHECKED):
        report = _report(placement, circuit)
        if report.works:
            return placement
        if not strictly and report.contact and placement.held.bounds not in report.destroyed:
            second_best = second_best or placement
    return second_best


def nearest_path(held: LifeObject, paths: Sequence[Path]) -> Path | None:
    def gap(path: Path) -> float:
        flown = max(0, generations_to(path.ship, *middle(held)))
        return _apart(held, path.ship.after(flown if path.length is None else min(flown, path.length)))

    path = min(paths, key=gap, default=None)
    return path if path and gap(path) <= REACH + max(held.bounds[2:]) / 2 else None


def _fast_enough(ways: Sequence[Reaction], path: Path, name: str) -> Sequence[Reaction]:
    if not (gaps := path.gaps):
        return ways
    if working := [way for way in ways if keeps_up(way, gaps)]:
        return working
    period, ship, gap = ways[0].part.period or 1, path.ship.label, min(gaps)
    step = next((each for each in gaps if each % period), None)
    least = repeat_time(ways[0], 0 if step else gap)
    if least and gap < least:
        raise NoPlacement(
            f"The stream is too fast for this {name}: a {ship} comes after {gap} generations, "
            f"and it needs {least}."
        )
    if step:
        raise NoPlacement(
            f"The stream is out of step with this {name}: a {ship} comes after {step} "
            f"generations, which is no multiple of its period, {period}."
        )
    raise NoPlacement(f"This {name} survives one {ship}, but not this stream.")


def _placed(way: Reaction, path: Path, near: LifeObject, slide: int) -> LifeObject:
    """The part at age 0, level with `near` and then so many of the spaceship's periods further."""
    return _placed_at(way, path, _flight(way, path, near, slide))


def _flight(way: Reaction, path: Path, near: LifeObject, slide: int) -> int:
    """The generations from the start of the path until a spaceship reaches the part."""
    period = path.ship.period or 1
    (x, y), (from_x, from_y) = middle(near), middle(way.part)
    level = replace(way.ship, x=way.ship.x + x - from_x, y=way.ship.y + y - from_y)
    flown = generations_to(path.ship, *middle(level), like=way.ship)
    return flown + slide * period


def _placed_at(way: Reaction, path: Path, flown: int) -> LifeObject:
    ship, part = path.ship.after(flown), way.part.after(-path.times[0] - flown)
    return replace(part, x=part.x + ship.x - way.ship.x, y=part.y + ship.y - way.ship.y)


def _placements(way: Reaction, path: Path, held: LifeObject, circuit: Circuit) -> Iterator[Placement]:
    """Places along the path that are clear of other things, each some way from those before."""
    period, level = path.ship.period or 1, _flight(way, path, held, 0)
    last = path.length if path.length is not None else max(level, 0) + _LONG_SLIDE * period
    level -= (level - min(max(level, 0), last)) // period * period
    options = []
    for slide in range(-_LONG_SLIDE, _LONG_SLIDE + 1):
        check_cancelled()
        if not 0 <= (flown := level + slide * period) <= last:
            continue
        part = _placed_at(way, path, flown)
        if (cleared := _in_the_way(part, path, flown, circuit)) is not None:
            cost = abs(slide) + (_SHORT_SLIDE + 0.5) * bool(cleared)
            options.append((cost, slide, Placement(part, cleared)))
    taken: list[int] = []
    for _, slide, placement in sorted(options, key=lambda option: option[:2]):
        if all(abs(slide - each) > _SHORT_SLIDE // 2 for each in taken):
            taken.append(slide)
            yield placement


def _in_the_way(
    part: LifeObject, path: Path, flown: int, circuit: Circuit
) -> tuple[LifeObject, ...] | None:
    """The stream's spaceships that are past the part's input. None if anything else is there."""
    cleared, around = [], part.bounds.grown(3)
    for each in circuit.objects:
        if not each.bounds.intersection(around):
            continue
        if is_moving(each) and each.displacement == path.ship.displacement:
            if generations_to(path.ship, *middle(each), like=each) > flown:
                cleared.append(each)
        elif part.bitmap.cropped(each.bounds.grown(2)):
            return None
    return tuple(cleared) if path.is_stream or not cleared else None


def _report(placement: Placement, circuit: Circuit) -> Report:
    objects = [each for each in circuit.objects if each not in placement.cleared]
    clock = Clock(lambda _: check_cancelled(), _SECONDS)
    return report_on(placement.held, circuit._replace(objects=objects), clock)


def _effort(held: LifeObject, placed: LifeObject) -> float:
    """How far the part has to go. Turning it counts too, so the way it is held is preferred."""
    phases = (held.after(age).shape.tobytes() for age in range(held.period or 1))
    return _apart(held, placed) + (0 if placed.shape.tobytes() in phases else max(held.bounds[2:]))


def _apart(first: LifeObject, second: LifeObject) -> float:
    (x, y), (other_x, other_y) = middle(first), middle(second)
    return hypot(x - other_x, y - other_y)
