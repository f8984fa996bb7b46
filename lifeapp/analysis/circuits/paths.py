"""The straight stretches that spaceships fly along in a recorded run."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import pairwise
from operator import and_
from typing import NamedTuple

from lifeapp.analysis import geometry
from lifeapp.analysis.circuits.recording import SPACING, Recording
from lifeapp.analysis.circuits.shapes import apart, middle
from lifeapp.analysis.objects import LifeObject
from lifeapp.analysis.orbit import Orbit, orbit_of
from lifeapp.engines.evolution import Tick

#: How many cells from the edge of a part a signal counts as nearby.
REACH = 40
#: The most generations that are searched for spaceships, and the most cells in all of them.
_MOST_SAMPLES, _MOST_SAMPLED_CELLS = 80, 60_000
#: Larger clusters are not tried as spaceships.
_MOST_CELLS = 80
#: A spaceship that lasts for fewer generations is part of a reaction.
_SHORTEST_FLIGHT = 16
#: In a run that does not repeat, a spaceship that has flown for this long is taken to go on.
_THINNED_BY = 80


class Path(NamedTuple):
    #: A spaceship at the start of the path.
    ship: LifeObject
    #: How many generations it flies for, or None if it leaves for good.
    length: int | None
    #: The ages at which spaceships are at the start, in order.
    times: tuple[int, ...]
    #: After this many generations the times come round again. None if they are not known to.
    period: int | None

    @property
    def direction(self) -> str:
        assert self.ship.motion
        return self.ship.motion.direction or ""

    @property
    def is_stream(self) -> bool:
        return self.period is not None or len(self.times) > 2

    @property
    def gaps(self) -> list[int]:
        """The generations from each spaceship to the next."""
        wrapped = [self.times[0] + self.period] if self.period else []
        return [later - earlier for earlier, later in pairwise([*self.times, *wrapped])]


class _Sighting(NamedTuple):
    #: The generations since the spaceship was at its lane's reference point, and the age then.
    flown: int
    passed: int
    leaves: bool


def paths_in(run: Recording, ages: range, period: int | None, tick: Tick) -> list[Path]:
    """The paths that are in use at those ages, which are one cycle if a period is given."""
    frames = [(age, bits) for bits, age in run.kept.items() if age in ages]
    samples = min(_MOST_SAMPLES, _MOST_SAMPLED_CELLS // (run.bits.bit_count() + 1) + 1)
    skip = -(-len(frames) // samples) or 1
    spacing = skip * (frames[1][0] - frames[0][0] if len(frames) > 1 else SPACING)
    lanes: dict[tuple[bytes, int, int], list[_Sighting]] = defaultdict(list)
    references: dict[tuple[bytes, int, int], LifeObject] = {}
    seen = [(age, ship, False) for age, ship in _ships(run, frames[::skip], tick)]
    seen += [(age, ship, True) for age, ship in run.exits if age - 1 in ages]
    for age, ship, leaves in seen:
        fixed = ship.after(wait_for_fixed_phase(ship))
        flown = -generations_to(ship, *run.layout.area[:2], like=fixed)
        reference = ship.after(-flown)
        lane = reference.shape.tobytes(), reference.x, reference.y
        references[lane] = reference
        lanes[lane].append(_Sighting(flown, age - flown, leaves))
    widest = 2 * spacing + SPACING
    # The seams of a bounded grid cut a flight into stretches of any length.
    return [
        _path(references[lane], stretch, period, widest)
        for lane, sightings in lanes.items()
        for stretch in _stretches(sorted(sightings), widest)
        if _is_flight(stretch, period) or (run.layout.edges and not period)
    ]


def wait_for_fixed_phase(ship: LifeObject) -> int:
    """The generations until it has the one phase by which objects of its kind are compared."""
    return min(range(ship.period or 1), key=lambda age: ship.after(age).shape.tobytes())


def _ships(
    run: Recording, frames: list[tuple[int, int]], tick: Tick
) -> Iterator[tuple[int, LifeObject]]:
    layout = run.layout
    unchanging = reduce(and_, (bits for _, bits in frames)) if len(frames) > 2 else 0
    for age, bits in frames:
        if not (changing := bits & ~unchanging):
            continue
        for points in geometry.clusters(layout.board(changing).points, tick, layout.logic.reach):
            if 2 < len(points) <= _MOST_CELLS and (
                ship := layout.spaceship(points, run.start + age)
            ):
                yield age, ship


def _stretches(sightings: Iterable[_Sighting], widest: int) -> list[list[_Sighting]]:
    stretches: list[list[_Sighting]] = []
    for each in sightings:
        if not stretches or each.flown - stretches[-1][-1].flown > widest:
            stretches.append([])
        stretches[-1].append(each)
    return stretches


def _is_flight(stretch: list[_Sighting], period: int | None) -> bool:
    first, last = stretch[0], stretch[-1]
    is_there_at_first = not period and first.passed + first.flown == 0
    is_long = last.flown - first.flown >= _SHORTEST_FLIGHT
    return is_long or is_there_at_first or any(each.leaves for each in stretch)


def _path(reference: LifeObject, stretch: list[_Sighting], period: int | None, widest: int) -> Path:
    start, length = stretch[0].flown, stretch[-1].flown - stretch[0].flown
    leaves = any(each.leaves for each in stretch)
    # Only those count that go all the way, as a gun may thin out a stream of its own.
    least = length - widest if period else min(length - widest, _THINNED_BY)
    passings = (each.passed + start for each in stretch if each.flown - start >= least)
    times = {time % period if period else time for time in passings}
    return Path(reference.after(start), None if leaves else length, tuple(sorted(times)), period)


def generations_to(ship: LifeObject, x: int, y: int, like: LifeObject | None = None) -> int:
    """The generations until the spaceship is level with (x, y), in its own phase or another's."""
    assert ship.orbit
    orbit, shape = ship.orbit, (like or ship).shape.tobytes()
    wait = next((n for n in range(orbit.period) if ship.after(n).shape.tobytes() == shape), 0)
    from_x, from_y = middle(ship.after(wait))
    along, length = (x - from_x) * orbit.dx + (y - from_y) * orbit.dy, orbit.dx**2 + orbit.dy**2
    return wait + (2 * along + length) // (2 * length) * orbit.period


def nearest_path(held: LifeObject, paths: Iterable[Path]) -> Path | None:
    """Of those that pass within reach."""

    def gap(path: Path) -> float:
        flown = max(0, generations_to(path.ship, *middle(held)))
        flown = flown if path.length is None else min(flown, path.length)
        return apart(held, path.ship.after(flown))

    path = min(paths, key=gap, default=None)
    return path if path and gap(path) <= REACH + max(held.bounds[2:]) / 2 else None


def kind_of(ship: LifeObject) -> Orbit:
    """One orbit for all small spaceships of a kind and heading, which makes it a key for caches."""
    fixed = ship.after(wait_for_fixed_phase(ship))
    assert fixed.orbit
    return orbit_of(fixed.shape, fixed.orbit.logic, fixed.orbit.parity) or fixed.orbit
