"""What comes of a collision, and what to call it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from lifeapp.analysis.budget import USUAL_MEMORY, Budget, Clock, OutOfTime
from lifeapp.analysis.census import census_of
from lifeapp.analysis.contact import (
    Contact,
    NoContact,
    bitmap_after,
    contact_among,
    first_contact,
    is_moving,
)
from lifeapp.analysis.identification import identify
from lifeapp.analysis.marks import live_part, obstacles_named
from lifeapp.analysis.objects import LifeObject, find_objects, has_objects
from lifeapp.analysis.run import Run
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LimitError
from lifeapp.core.motion import SOURCES
from lifeapp.core.numbers import readable
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress, unwatched
from lifeapp.core.rule import Rule

#: The budget for finding the contact, and again for following what comes of it.
_BUDGET = Budget(generations=2**14, seconds=3)
#: How many generations a spaceship is followed through surroundings that keep changing.
_HORIZON = 2048
#: The horizon when no spaceship is held, and each has to be followed.
_SHORT_HORIZON = 512
_MOST_SHIPS = 8


class Outcome(NamedTuple):
    #: Such as "block at generation 23", "both vanish" or "misses".
    name: str
    #: The generation from which it is settled, if it is known to settle.
    settled: int | None = None
    #: What the collision has made by then. Objects that it left as they were are not among them.
    products: tuple[LifeObject, ...] = ()

    @property
    def ghost(self) -> Cells:
        return Cells.flat(bitmap_after(self.products, 0))


class Prospect(NamedTuple):
    """What is known so far of a held object's future."""

    #: The other spaceships that are nearest to it.
    ships: tuple[LifeObject, ...] = ()
    contact: Contact | None = None
    outcome: Outcome | None = None


def can_foresee(rule: Rule) -> bool:
    """Whether collisions can be predicted. That needs objects, and a grid without edges."""
    return has_objects(rule) and not rule.edges


def prospects(
    held: LifeObject,
    rest: Pattern,
    progress: Progress = unwatched,
    memory_budget: int = USUAL_MEMORY,
) -> Iterator[Prospect]:
    """Yield the held object's future as more of it is found. The last result has an outcome."""
    if obstacles := obstacles_named(rest):
        yield Prospect(outcome=Outcome(f"no forecast among {obstacles}"))
        return
    clock, rest = Clock(progress, _BUDGET.seconds), live_part(rest)
    prospect, run = Prospect(), Run(rest, clock, memory_budget)
    try:
        others = find_objects(rest.cells.occupied(), rest.rule, rest.generation, clock.tick)
        ships = sorted(
            filter(is_moving, others), key=lambda ship: abs(ship.x - held.x) + abs(ship.y - held.y)
        )
        yield (prospect := Prospect(tuple(ships[:_MOST_SHIPS])))
        contact = first_contact(held, run, _HORIZON)
    except (OutOfTime, LimitError):
        yield prospect._replace(outcome=Outcome("too much here to look ahead"))
        return
    if contact is NoContact.NEVER:
        outcome = Outcome("misses")
    elif contact is NoContact.NOT_YET:
        outcome = Outcome(f"no contact by generation {readable(rest.generation + _HORIZON)}")
    else:
        yield (prospect := prospect._replace(contact=contact))
        del run  # The search for the outcome takes the whole memory budget.
        parts = [held, *others]
        outcome = outcome_of(contact, parts, rest.rule, rest.generation, progress, memory_budget)
    yield prospect._replace(outcome=outcome)


def next_contact(
    pattern: Pattern, progress: Progress = unwatched, memory_budget: int = USUAL_MEMORY
) -> Contact | None:
    """The first contact between a spaceship and anything else in the pattern, if one is found."""
    if not can_foresee(pattern.rule) or obstacles_named(pattern):
        return None
    pattern = live_part(pattern)
    clock, live = Clock(progress, _BUDGET.seconds), pattern.cells.occupied()
    try:
        objects = find_objects(live, pattern.rule, pattern.generation, clock.tick)
        if all(each.orbit for each in objects):
            return contact_among(objects, pattern.generation, clock.tick)
        return _contact_amid_change(list(filter(is_moving, objects)), pattern, clock, memory_budget)
    except (OutOfTime, LimitError):
        return None


def _contact_amid_change(
    ships: list[LifeObject], pattern: Pattern, clock: Clock, memory_budget: int
) -> Contact | None:
    """The first contact in a changing pattern. That takes a run for each spaceship, so only few."""
    first, horizon = None, _SHORT_HORIZON
    for ship in ships if len(ships) <= _MOST_SHIPS else ():
        rest = replace(pattern, cells=pattern.cells - Cells.flat(ship.bitmap))
        contact = first_contact(ship, Run(rest, clock, memory_budget), horizon)
        if isinstance(contact, Contact) and (not first or contact.generation < first.generation):
            first, horizon = contact, min(horizon, contact.generation - pattern.generation)
    return first


def outcome_of(
    contact: Contact,
    parts: Sequence[LifeObject],
    rule: Rule,
    generation: int,
    progress: Progress,
    memory_budget: int = USUAL_MEMORY,
) -> Outcome:
    """What comes of a contact. `parts` are the objects at `generation`, the held one first."""
    start = Pattern(Cells.flat(contact.before), rule, contact.generation - 1)
    verdict = identify(start, progress, _BUDGET._replace(memory_budget=memory_budget))
    if verdict.kind in SOURCES:
        return Outcome(f"never settles: a {verdict.kind}")
    if verdict.lifespan is None:
        seen = start.generation + (verdict.generations or 0)
        return Outcome(f"not settled by generation {readable(seen)}")
    settled = max(verdict.lifespan, contact.generation)
    when = f"at generation {readable(settled)}"
    if verdict.final_population and not verdict.census:
        return Outcome(f"settles {when}", settled)
    ending = [each.after(settled - verdict.lifespan) for each in verdict.objects]
    unmoved = {_key(each.after(settled - generation)): each for each in parts if each.orbit}
    products = tuple(each for each in ending if not unmoved.pop(_key(each), None))
    if products:
        made = replace(verdict, census=census_of(products)).outcome
        return Outcome(f"{made} {when}", settled, products)
    lost = [*unmoved.values(), *(each for each in parts if not each.orbit)]
    return Outcome(_vanishing(lost), settled)


def _vanishing(lost: Sequence[LifeObject]) -> str:
    if len(lost) == 1 and lost[0].orbit:
        return f"the {lost[0].label} vanishes"
    if not lost:
        return "touches, and changes nothing"
    return "both vanish" if len(lost) == 2 else "all vanish"


def _key(found: LifeObject) -> tuple[int, int, bytes]:
    return found.x, found.y, found.shape.tobytes()
