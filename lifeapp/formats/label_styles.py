"""LifeViewer's commands that style every later label or arrow, such as LABELSIZE."""

import math
from collections.abc import Mapping
from fractions import Fraction

from lifeapp.core.labels import Flight
from lifeapp.core.motion import Motion
from lifeapp.core.numbers import exact
from lifeapp.formats.scripts import number

_SHARED = {
    "ALPHA": "1",
    "ANGLE": "0",
    "SHADOW": "",
    "T": "ALL",
    "TRACK": "FIXED",
    "VIEW": "OFF",
    "ZOOMRANGE": "OFF",
}
#: For LABEL and for ARROW: each command, and the arguments that undo it.
DEFAULTS = {
    kind: {kind + name: value for name, value in (_SHARED | own).items()}
    | {f"COLOR {kind}": "240 255 255"}
    for kind, own in {
        "LABEL": {"SIZE": "18", "ALIGN": "CENTER"},
        "ARROW": {"SIZE": "2 0.1"},
    }.items()
}


def flight_of(kind: str, style: Mapping[str, str]) -> Flight | None:
    """From the commands T and TRACK. Its place is that of generation 0."""
    times, track = _numbers(style.get(f"{kind}T", "")), _numbers(style.get(f"{kind}TRACK", ""))
    if len(times) < 2 and len(track) != 2:
        return None
    dx, dy = track if len(track) == 2 else (Fraction(0), Fraction(0))
    dx, dy = dx.limit_denominator(1000), dy.limit_denominator(1000)
    period = math.lcm(dx.denominator, dy.denominator)
    motion = Motion(period, (int(dx * period), int(dy * period)))
    return Flight(motion, int(times[0]), int(times[1]) + 1) if len(times) > 1 else Flight(motion)


def start_of(flight: Flight | None) -> tuple[int, int]:
    """LifeViewer places a label where it first appears. This is how far it has flown by then."""
    return flight.offset_at(max(flight.since, 0)) if flight else (0, 0)


def flight_commands(kind: str, flight: Flight | None, style: Mapping[str, str]) -> dict[str, str]:
    """The style with the T and TRACK of that flight. They keep their spelling if they are right."""
    if flight == flight_of(kind, style):
        return dict(style)
    commands = {
        key: value for key, value in style.items() if key[len(kind) :] not in ("T", "TRACK")
    }
    if flight:
        period, steps, _ = flight.motion
        if any(steps):
            commands[f"{kind}TRACK"] = " ".join(f"{exact(step)}/{exact(period)}" for step in steps)
        if flight.since > 0 or flight.until != math.inf:
            last = 2**31 - 1 if flight.until == math.inf else int(flight.until) - 1
            commands[f"{kind}T"] = f"{exact(max(flight.since, 0))} {exact(max(last, 0))} 0"
    return commands


def _numbers(arguments: str) -> list[Fraction]:
    return [value for value in map(number, arguments.split()) if value is not None]
