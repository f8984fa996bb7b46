"""Where Snap puts the held object, and the check that the whole circuit then works."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from lifeapp.analysis.budget import Clock
from lifeapp.analysis.circuits.circuit import Assembly
from lifeapp.analysis.circuits.report import report_on
from lifeapp.analysis.objects import LifeObject
from lifeapp.core.errors import LifeError
from lifeapp.core.progress import check_cancelled

#: The most placements that are tried in the whole circuit, and the seconds for each.
MOST_CHECKED, _SECONDS = 6, 1.0


class NoPlacement(LifeError):
    """With a sentence that says why."""


class Placement(NamedTuple):
    held: LifeObject
    #: The spaceships that have to go, because they are flying just where the part is put.
    cleared: tuple[LifeObject, ...] = ()


def best_of(
    placements: Iterable[Placement], circuit: Assembly, *, strictly: bool = False
) -> Placement | None:
    """The first with which every part lasts or, unless `strictly`, with which the held one does."""
    second_best = None
    for placement in islice(placements, MOST_CHECKED):
        objects = [each for each in circuit.objects if each not in placement.cleared]
        clock = Clock(lambda _: check_cancelled(), _SECONDS)
        report = report_on(placement.held, circuit._replace(objects=objects), clock)
        # A large circuit may not come to repeat in the time, wherever the object is.
        if report.works or (not strictly and report.contact and not report.destroyed):
            return placement
        if not strictly and report.contact and placement.held.bounds not in report.destroyed:
            second_best = second_best or placement
    return second_best


def too_fast(name: str, gap: int, least: int) -> NoPlacement:
    return NoPlacement(
        f"The stream is too fast for this {name}, which needs {least} generations and gets {gap}."
    )
