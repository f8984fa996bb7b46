"""The first contact of a held object on a bounded grid, where paths wrap round or hit a wall."""

from typing import NamedTuple

from lifeapp.analysis.circuits.contact_watch import ContactWatch
from lifeapp.analysis.circuits.local_run import BoardArea
from lifeapp.analysis.circuits.paths import Path, paths_in
from lifeapp.analysis.circuits.recording import Recording
from lifeapp.analysis.contact import Contact, NoContact
from lifeapp.analysis.objects import LifeObject
from lifeapp.analysis.pieces import points_of
from lifeapp.core.pattern import Pattern
from lifeapp.engines.evolution import Tick

#: Generations are kept closely, so as not to miss a short stretch between two seams.
_SPACING = 2


class Approach(NamedTuple):
    contact: Contact | NoContact
    #: Of all the spaceships, until the contact.
    paths: tuple[Path, ...]


def approach_on_grid(held: LifeObject, rest: Pattern, horizon: int, tick: Tick) -> Approach:
    """Raises LimitError for a grid that is too large."""
    layout = BoardArea(held.bounds, rest.rule)
    corner = layout.area[:2]
    others = layout.bits(points_of(rest.cells.occupied(), corner), *corner)
    watch = ContactWatch(held, others, layout, rest.generation)
    run = Recording(layout, others | layout.bits_of(held), rest.generation, _SPACING)
    while not (watch.contact or run.cycle or run.age > horizon):
        tick()
        watch.look(run.bits)
        run.step()
    paths = paths_in(run, range(run.age), None, tick)
    missed = NoContact.NEVER if run.cycle else NoContact.NOT_YET
    return Approach(watch.contact or missed, tuple(paths))
