"""Snap: choosing the search that suits the held object."""

from lifeapp.analysis.circuits.conduits import snap_conduit
from lifeapp.analysis.circuits.known_parts import ports_of
from lifeapp.analysis.circuits.meetings import snap_source
from lifeapp.analysis.circuits.placement import NoPlacement, Placement
from lifeapp.analysis.circuits.snapping import snap_part
from lifeapp.analysis.circuits.survey import survey_of
from lifeapp.analysis.marks import live_part, obstacles_named
from lifeapp.analysis.objects import LifeObject
from lifeapp.core.pattern import Pattern


def snap(held: LifeObject, rest: Pattern) -> Placement:
    """The next placement nearby in which the object does its job. Raises NoPlacement."""
    assert held.orbit
    if obstacles := obstacles_named(rest):
        raise NoPlacement(f"Snap does not work among {obstacles}.")
    if held.orbit.logic.background_period > 1:
        raise NoPlacement("Snap does not work against a background that flashes.")
    rest = live_part(rest)
    if not (survey := survey_of(rest.cells.occupied(), rest.rule, rest.generation)):
        raise NoPlacement("There is too much here for Snap. Build this piece in a tab of its own.")
    if any(held.heading):
        return snap_source(held, survey)
    ports = ports_of(held)
    return (snap_conduit if ports and ports.takes_herschel else snap_part)(held, survey)
