"""Taking a still life or an oscillator to the next place nearby where it does its job."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from lifeapp.analysis.circuits.circuit import Assembly
from lifeapp.analysis.circuits.known_parts import Ports, name_of, ports_of
from lifeapp.analysis.circuits.paths import Path, generations_to, nearest_path
from lifeapp.analysis.circuits.placement import (
    MOST_CHECKED,
    NoPlacement,
    Placement,
    best_of,
    too_fast,
)
from lifeapp.analysis.circuits.reactions import Reaction, keeps_up, reactions, repeat_time
from lifeapp.analysis.circuits.shapes import apart, is_same, middle, turned
from lifeapp.analysis.circuits.survey import Survey
from lifeapp.analysis.circuits.trials import Result
from lifeapp.analysis.objects import LifeObject, is_moving
from lifeapp.core.progress import check_cancelled

#: How many periods of the spaceship the part may slide along the path: to fit between two
#: spaceships, and to get clear of other things.
_SHORT_SLIDE, _LONG_SLIDE = 8, 40


def snap_part(held: LifeObject, survey: Survey) -> Placement:
    """The nearest placement that works or, for a part that is in one, the next."""
    name, path = name_of(held), nearest_path(held, survey.paths)
    if not path:
        raise NoPlacement("No spaceship passes near here. Move the part close to a stream.")
    ports = ports_of(held)
    ways = _into_herschel(held, ports, path) if ports else reactions(held, path.ship)
    if not ways:
        raise NoPlacement(f"On no lane does this {name} survive a {path.ship.label}.")
    if not ports:
        ways = _fast_enough(ways, path, name)
    here = [n for n, way in enumerate(ways) if is_same(_placed(way, path, held, 0), held)]
    if here:
        ways = [*ways[here[0] + 1 :], *ways[: here[0]]]
        if not ways:
            raise NoPlacement(f"This is the only way in which this {name} works here.")
    else:
        ways = sorted(ways, key=lambda way: _effort(held, _placed(way, path, held, 0)))
    options = [_placements(way, path, held, survey.circuit) for way in ways]
    in_turn = (each for _ in range(MOST_CHECKED) for one in options for each in islice(one, 1))
    # A Herschel wrecks the part that made it, until a conduit is there to take it.
    best = next(in_turn, None) if ports else best_of(in_turn, survey.circuit)
    if not best:
        raise NoPlacement(
            f"This {name} can take the stream, but near here it has no room, "
            "or wrecks the circuit with what it sends out."
        )
    return best


def _into_herschel(held: LifeObject, ports: Ports, path: Path) -> list[Reaction]:
    """The library says where the glider goes in, for trials would only see the Herschel's mess."""
    assert held.orbit
    if path.gaps and min(path.gaps) < ports.repeat_time:
        raise too_fast(name_of(held), min(path.gaps), ports.repeat_time)
    phases = map(path.ship.after, range(path.ship.period or 1))
    ships, ways = {each.shape.tobytes(): each for each in phases}, []
    for turn in held.orbit.logic.symmetries:
        part = turned(replace(held, x=0, y=0), turn)
        own = ports_of(part)
        if own and (ship := ships.get(own.input.shape.tobytes())):
            ways.append(Reaction(part, replace(ship, x=own.input.x, y=own.input.y), Result(1, 0)))
    return ways


def _fast_enough(ways: Sequence[Reaction], path: Path, name: str) -> Sequence[Reaction]:
    if not (gaps := path.gaps):
        return ways
    if working := [way for way in ways if keeps_up(way, gaps)]:
        return working
    period, ship, gap = ways[0].part.period or 1, path.ship.label, min(gaps)
    step = next((each for each in gaps if each % period), None)
    least = repeat_time(ways[0], 0 if step else gap)
    if least and gap < least:
        raise too_fast(name, gap, least)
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


def _placements(
    way: Reaction, path: Path, held: LifeObject, circuit: Assembly
) -> Iterator[Placement]:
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
    part: LifeObject, path: Path, flown: int, circuit: Assembly
) -> tuple[LifeObject, ...] | None:
    """The stream's spaceships that are past the part's input. None if anything else is there."""
    cleared, around, edges = [], part.bounds.grown(3), circuit.rule.edges
    if edges and not edges.area.covers(around):
        return None
    for each in circuit.objects:
        if not each.bounds.intersection(around):
            continue
        if is_moving(each) and each.displacement == path.ship.displacement:
            if generations_to(path.ship, *middle(each), like=each) > flown:
                cleared.append(each)
        elif part.bitmap.cropped(each.bounds.grown(2)):
            return None
    return tuple(cleared) if path.is_stream or not cleared else None


def _effort(held: LifeObject, placed: LifeObject) -> float:
    """How far the part has to go. Turning it counts too, so the way it is held is preferred."""
    phases = (held.after(age).shape.tobytes() for age in range(held.period or 1))
    return apart(held, placed) + (0 if placed.shape.tobytes() in phases else max(held.bounds[2:]))
