"""Joining one of the library's conduits to the Herschel that another part gives."""

from collections.abc import Sequence
from dataclasses import replace

from lifeapp.analysis.budget import Clock
from lifeapp.analysis.circuits.known_parts import Ports, name_of, ports_of
from lifeapp.analysis.circuits.paths import REACH, Path, nearest_path
from lifeapp.analysis.circuits.placement import NoPlacement, Placement, too_fast
from lifeapp.analysis.circuits.shapes import apart, is_same, joined, turned
from lifeapp.analysis.circuits.survey import Survey
from lifeapp.analysis.objects import LifeObject
from lifeapp.analysis.run import Run
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import check_cancelled
from lifeapp.rules import LIFE

#: Long enough for the last part of a track to recover.
_RECOVERY = 300
#: A Herschel runs into the first glider of the one before, if it follows sooner than this.
_CLOSEST_HERSCHELS = 69

_Track = Sequence[tuple[LifeObject, Ports]]


def snap_conduit(held: LifeObject, survey: Survey) -> Placement:
    """To the nearest Herschel that no other part takes."""
    track, name = _track(survey), name_of(held)
    if not (source := open_end_near(held, survey)):
        raise NoPlacement(
            f"This {name} takes a Herschel, and none comes out near here. "
            "Move it to the end of a syringe or of another conduit."
        )
    body, ports = source
    assert held.orbit and ports.output
    for turn in held.orbit.logic.symmetries:
        part = turned(replace(held, x=0, y=0), turn)
        own = ports_of(part)
        if own and own.input.shape.tobytes() == ports.output.shape.tobytes():
            dx, dy = ports.output.x - own.input.x, ports.output.y - own.input.y
            part = replace(part, x=part.x + dx, y=part.y + dy)
            break
    if is_same(part, held):
        raise NoPlacement(f"This is the only way in which this {name} works here.")
    assert own
    stream, least = _feeding(source, track, survey.paths), max(own.repeat_time, _CLOSEST_HERSCHELS)
    if stream and stream.gaps and min(stream.gaps) < least:
        raise too_fast(name, min(stream.gaps), least)
    if not _passes(ports, part, [each.body for each in survey.circuit.parts if not each.is_gun]):
        raise NoPlacement(f"This {name} does not fit after the {name_of(body)}.")
    return Placement(part)


def open_end_near(held: LifeObject, survey: Survey) -> tuple[LifeObject, Ports] | None:
    track = _track(survey)
    ends = [
        (apart(held, ports.output), place)
        for place, (_, ports) in enumerate(track)
        if ports.output and not any(is_same(ports.output, other.input) for _, other in track)
    ]
    gap, place = min(ends, default=(None, 0))
    return track[place] if gap is not None and gap <= REACH + max(held.bounds[2:]) / 2 else None


def _track(survey: Survey) -> _Track:
    return [(each.body, ports) for each in survey.circuit.parts if (ports := ports_of(each.body))]


def _feeding(end: tuple[LifeObject, Ports], track: _Track, paths: Sequence[Path]) -> Path | None:
    """The path that leads into the first part of a track."""
    for _ in track:
        before = (
            each for each in track if each[1].output and is_same(each[1].output, end[1].input)
        )
        end = next(before, end)
    heading_in = [path for path in paths if path.length is not None]
    return None if end[1].takes_herschel else nearest_path(end[1].input, heading_in)


def _passes(before: Ports, part: LifeObject, others: Sequence[LifeObject]) -> bool:
    """Whether one signal, sent into the part before, gets through this one."""
    own = ports_of(part)
    assert own
    start = Pattern(Cells.flat(joined([*others, part, before.input]).bitmap), LIFE)
    run = Run(start, Clock(lambda _: check_cancelled()))
    if own.output:
        return not own.output.bitmap - run.cells(before.delay + own.delay).occupied()
    return not part.bitmap - run.cells(before.delay + _RECOVERY).occupied()
