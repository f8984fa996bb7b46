"""Running a circuit until it repeats, to learn which parts last and where spaceships go."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from typing import NamedTuple

from lifeapp.analysis.budget import Clock, OutOfTime
from lifeapp.analysis.circuits.contact_watch import ContactWatch
from lifeapp.analysis.circuits.local_run import BoardArea, Overflow
from lifeapp.analysis.circuits.parts import Part, PartWatch
from lifeapp.analysis.circuits.paths import Path, paths_in
from lifeapp.analysis.circuits.recording import Recording
from lifeapp.analysis.contact import Contact
from lifeapp.analysis.objects import LifeObject, is_moving
from lifeapp.core.errors import LimitError
from lifeapp.core.progress import check_cancelled
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule

#: The room that is left round the circuit. If a reaction needs more, the run starts again.
_MARGINS = (28, 80, 200)
#: Without a cycle, a part that has been damaged for this long is taken to be destroyed.
PATIENCE = 640
HORIZON = 8192


class Assembly(NamedTuple):
    objects: Sequence[LifeObject]
    parts: Sequence[Part]
    rule: Rule
    generation: int


class Future(NamedTuple):
    """What a circuit does. Generations are the pattern's own."""

    contact: Contact | None
    paths: list[Path]
    #: For each part that is lost, the generation at which it was hit and never recovered.
    destroyed: dict[Part, int]
    #: Whether the run came to repeat, which proves that the other parts last for ever.
    repeats: bool
    #: The last generation that was run.
    last: int
    #: Every spaceship that has left the board.
    leaving: list[LifeObject]


def future_of(circuit: Assembly, held: LifeObject | None, clock: Clock) -> Future:
    """`held` is added to the objects. Raises LimitError if they are spread too widely."""
    objects = [*circuit.objects, *([held] if held else [])]
    area, margins = _area(objects, held), list(_MARGINS)
    while True:
        layout = BoardArea(area.grown(margins[0]), circuit.rule)
        future, has_room = _run(circuit, held, layout, area, clock)
        if not has_room and margins[1:] and not future.destroyed:
            margins.pop(0)
        elif (
            future.repeats
            and not future.destroyed
            and (crossing := _crossing(future.leaving, layout.area))
        ):
            area = area.union(crossing)
        else:
            return future
        try:
            BoardArea(area.grown(margins[0]), circuit.rule)
        except LimitError:
            return future._replace(repeats=False)


def _run(
    circuit: Assembly, held: LifeObject | None, layout: BoardArea, area: Rect, clock: Clock
) -> tuple[Future, bool]:
    """The future as far as it can be followed, and whether the layout was large enough."""
    start, rest, has_room = circuit.generation, 0, True
    inside = [each for each in circuit.objects if layout.edges or each.bounds.intersection(area)]
    for each in inside:
        clock.tick()
        rest |= layout.bits_of(each)
    run = Recording(layout, rest | layout.bits_of(held) if held else rest, start)
    meeting = ContactWatch(held, rest, layout, start) if held else None
    watches = [PartWatch(part, layout) for part in circuit.parts]
    try:
        while not run.cycle and run.age < HORIZON and not _is_wrecked(run, watches):
            clock.tick()
            if meeting:
                meeting.look(run.bits)
            run.step()
            for watch in watches:
                watch.look(run.bits, run.age)
    except Overflow:
        has_room = False
    except OutOfTime:
        pass
    since = run.cycle.start + 1 if run.cycle else run.age - PATIENCE
    lost = {w.part: start + w.last_whole + 1 for w in watches if w.missing_since <= since}
    paths = []
    if run.cycle and not lost:
        paths = paths_in(run, run.cycle, len(run.cycle), check_cancelled)
    if not paths:
        end = min(lost.values()) - start if lost else run.cycle.start if run.cycle else run.age
        paths = paths_in(run, range(end + 1), None, check_cancelled)
    contact = meeting.contact if meeting else None
    leaving = [ship for _, ship in run.exits]
    return Future(contact, paths, lost, bool(run.cycle), start + run.age, leaving), has_room


def _is_wrecked(run: Recording, watches: list[PartWatch]) -> bool:
    """Whether a part has been missing long enough for the damage to have reached the others."""
    return not run.age % 64 and any(run.age - w.missing_since > 2 * PATIENCE for w in watches)


def _area(objects: Sequence[LifeObject], held: LifeObject | None) -> Rect:
    """The bounds of all but the spaceships that are flying away."""
    standing = [each.bounds for each in objects if each is held or not is_moving(each)]
    core = reduce(Rect.union, standing or [each.bounds for each in objects])
    coming = [each.bounds for each in objects if is_moving(each) and not _is_leaving(each, core)]
    return reduce(Rect.union, coming, core)


def _is_leaving(ship: LifeObject, area: Rect) -> bool:
    (dx, dy), bounds, near = ship.heading, ship.bounds, area.grown(8)
    return (
        (dx >= 0 and bounds.x >= near.right)
        or (dx <= 0 and bounds.right <= near.x)
        or (dy >= 0 and bounds.y >= near.bottom)
        or (dy <= 0 and bounds.bottom <= near.y)
    )


def _crossing(ships: Sequence[LifeObject], area: Rect) -> Rect | None:
    """A place outside the area where the paths of two spaceships that have left it cross."""
    one_a_lane = {(ship.bounds, ship.heading): ship for ship in ships}.values()
    for first, second in combinations(one_a_lane, 2):
        (ax, ay), (bx, by) = first.heading, second.heading
        if not (turn := ax * by - ay * bx):
            continue
        dx, dy = second.x - first.x, second.y - first.y
        mine, theirs = (dx * by - dy * bx) // turn, (dx * ay - dy * ax) // turn
        place = first.bounds.moved(mine * ax, mine * ay)
        if mine > 0 and theirs > 0 and not area.grown(-12).covers(place):
            return place
    return None
