"""When the forecast for a held object is that of a circuit."""

from lifeapp.analysis.budget import Clock
from lifeapp.analysis.circuits.conduits import open_end_near
from lifeapp.analysis.circuits.guns import Gun
from lifeapp.analysis.circuits.paths import nearest_path
from lifeapp.analysis.circuits.report import Report, report_on
from lifeapp.analysis.circuits.survey import survey_of
from lifeapp.analysis.objects import LifeObject, is_moving
from lifeapp.core.errors import LimitError
from lifeapp.core.pattern import Pattern


def circuit_report(held: LifeObject, rest: Pattern, clock: Clock) -> tuple[Report | None, bool]:
    """A report if there is anything to tell, and whether streams make it the whole forecast."""
    if not (survey := survey_of(rest.cells.occupied(), rest.rule, rest.generation)):
        return None, False
    try:
        has_gun = isinstance(held, Gun) or survey.has_gun
        if is_moving(held) and not has_gun:
            return None, False
        has_stream = has_gun or any(path.period for path in survey.paths)
        is_near = (
            any(held.heading) or nearest_path(held, survey.paths) or open_end_near(held, survey)
        )
        if not (has_stream or is_near):
            return None, False
        report = report_on(held, survey.circuit, clock)
    except LimitError:
        return None, False
    if is_moving(held) and not report.contact:
        return None, False  # It may yet meet a stream beyond the area that was run.
    return report if report.contact or is_near else None, has_stream
