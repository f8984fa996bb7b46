"""What comes of a collision, and what to call it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from lifeapp.analysis.budget import USUAL_MEMORY, Budget, Clock, OutOfTime
from lifeapp.analysis.census import census_of
from lifeapp.analysis.contact import Contact, NoContact, contact_among, first_contact
from lifeapp.analysis.identification import identify
from lifeapp.analysis.marks import live_part, obstacles_named
from lifeapp.analysis.objects import LifeObject, bitmap_after, find_objects, has_objects, is_moving
from lifeapp.analysis.run import Run
from lifeapp.core.cells import Cells
from lifeapp.core.edges import Surface
from lifeapp.core.errors import LimitError
from lifeapp.core.motion import SOURCES
from lifeapp.core.numbers import readable
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress, reporting, unwatched
from lifeapp.core.rule import Rule

if TYPE_CHECKING:
    from lifeapp.analysis.circuits.paths import Path
    from lifeapp.analysis.circuits.report import Report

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
    #: For a gun, or anything else that is held in a circuit: what becomes of the parts.
    report: Report | None = None
    #: Where spaceships fly, if straight lines from where they are now would not show that.
    paths: tuple[Path, ...] | None = None

    @property
    def ghost(self) -> Cells:
        return Cells.flat(bitmap_after(self.products, 0))


_MISSES, _TOO_MUCH = Outcome("misses"), Outcome("too much here to look ahead")


class Prospect(NamedTuple):
    """What is known so far of a held object's future."""

    #: The other spaceships that are nearest to it.
    ships: tuple[LifeObject, ...] = ()
    contact: Contact | None = None
    outcome: Outcome | None = None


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
    with reporting(lambda _: progress(0)):
        from lifeapp.analysis.circuits.forecast import circuit_report

        report, has_stream = circuit_report(held, rest, clock)
    if has_stream or (report and not report.contact):
        outcome = Outcome(report.headline, None, (), report, report.paths) if report else _MISSES
        yield Prospect(contact=report.contact if report else None, outcome=outcome)
        return
    if any(held.heading) and not is_moving(held):
        yield Prospect(outcome=_TOO_MUCH)
        return
    for prospect in _collision(held, rest, progress, memory_budget):
        if report and (alone := prospect.outcome):
            name, detail = _two_lines(held, report, alone)
            told = report._replace(detail=detail)
            yield prospect._replace(
                outcome=alone._replace(name=name, report=told, paths=report.paths)
            )
        else:
            yield prospect


def _two_lines(held: LifeObject, report: Report, collision: Outcome) -> tuple[str, str]:
    """The heading and the detail, from what becomes of the parts and what the collision makes."""
    if report.works:
        return report.headline, report.detail
    if is_moving(held) or held.bounds not in report.destroyed:
        return collision.name, report.headline
    if held.name:  # A single object is hit for what it turns into.
        return collision.name, f"the {held.name} {report.headline}"
    return report.headline, f"leaves {collision.name}" if collision.products else collision.name


def _collision(
    held: LifeObject, rest: Pattern, progress: Progress, memory_budget: int
) -> Iterator[Prospect]:
    prospect, clock, paths = Prospect(), Clock(progress, _BUDGET.seconds), None
    try:
        others = find_objects(rest.cells.occupied(), rest.rule, rest.generation, clock.tick)
        ships = sorted(
            filter(is_moving, others), key=lambda ship: abs(ship.x - held.x) + abs(ship.y - held.y)
        )
        yield (prospect := Prospect(tuple(ships[:_MOST_SHIPS])))
        if rest.rule.edges:
            from lifeapp.analysis.circuits.bounded import approach_on_grid

            contact, paths = approach_on_grid(held, rest, _HORIZON, clock.tick)
        else:
            contact = first_contact(held, Run(rest, clock, memory_budget), _HORIZON)
    except (OutOfTime, LimitError):
        yield prospect._replace(outcome=_TOO_MUCH)
        return
    if contact is NoContact.NEVER:
        outcome = _MISSES
    elif contact is NoContact.NOT_YET:
        outcome = Outcome(f"no contact by generation {readable(rest.generation + _HORIZON)}")
    else:
        yield (prospect := prospect._replace(contact=contact))
        parts = [held, *others]
        outcome = outcome_of(contact, parts, rest.rule, rest.generation, progress, memory_budget)
    yield prospect._replace(outcome=outcome._replace(paths=paths))


def next_contact(
    pattern: Pattern, progress: Progress = unwatched, memory_budget: int = USUAL_MEMORY
) -> Contact | None:
    """The first contact between a spaceship and anything else in the pattern, if one is found."""
    if not has_objects(pattern.rule) or pattern.rule.edges or obstacles_named(pattern):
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
    unmoved = {_key(each.after(settled - generation), rule): each for each in parts if each.orbit}
    products = tuple(each for each in ending if not unmoved.pop(_key(each, rule), None))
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


def _key(found: LifeObject, rule: Rule) -> tuple[int, int, bytes]:
    is_torus = rule.edges and rule.edges.surface is Surface.TORUS
    wrapped = rule.edges.inside((found.x, found.y, 0)) if rule.edges and is_torus else None
    x, y, *_ = wrapped or (found.x, found.y)
    return x, y, found.shape.tobytes()
