"""Writes labels as LifeViewer's commands, each on a line with a note of what those cannot say."""

import math
from collections.abc import Iterable
from fractions import Fraction
from urllib.parse import quote

from lifeapp.core.labels import SIDES, Label, Labels
from lifeapp.core.numbers import exact
from lifeapp.core.pattern import Pattern
from lifeapp.formats.label_reader import unquoted
from lifeapp.formats.label_styles import DEFAULTS, flight_commands, flight_of, start_of
from lifeapp.formats.scripts import words_in
from lifeapp.formats.viewer_settings import viewer_settings

#: LifeViewer fits a pattern in about this many pixels, at a zoom within these limits.
_VIEWER_SIZE, _FURTHEST, _CLOSEST = 400, 16, 32
#: Cells between an area and the middle of its text.
_GAP = 3


def with_labels(pattern: Pattern) -> str:
    """The description, and the labels' commands."""
    if not pattern.labels:
        return pattern.description
    parts = [pattern.description, label_lines(pattern.labels, _zoom(pattern))]
    # A style that was left over after a post's last label must not come to apply to the labels.
    if any(word.startswith(tuple(DEFAULTS)) for word in words_in(pattern.description)):
        parts.reverse()
    return "\n".join(filter(None, parts))


def label_lines(labels: Labels, zoom: str = "0") -> str:
    """`zoom` is for those that have none. 0 reads back as none, and is not for LifeViewer."""
    lines, in_force = [], {kind: dict(defaults) for kind, defaults in DEFAULTS.items()}
    for label in labels:
        kind = "ARROW" if label.tail else "LABEL"
        style = flight_commands(kind, label.flight, dict(label.viewer_style))
        wanted = DEFAULTS[kind] | style
        words = [
            f"{key} {new}".strip() for key, new in wanted.items() if new != in_force[kind][key]
        ]
        in_force[kind] = wanted
        x, y = _text_cell(label)
        note = _note(label, x, y, is_flight_exact=flight_of(kind, style) == label.flight)
        dx, dy = start_of(label.flight)
        x, y = x + dx, y + dy
        place = (x + label.tail[0], y + label.tail[1], x, y) if label.tail else (x, y)
        words += [kind, *map(exact, place), label.viewer_zoom or zoom]
        if not label.tail:
            words.append(_quoted(label.text))
        lines.append(f"[[ {' '.join(words)} ]]{note}")
    return "\n".join(lines)


def _zoom(pattern: Pattern) -> str:
    """LifeViewer shows a label only near its zoom, so this is the one that the post opens at."""
    if asked := viewer_settings(pattern.description).zoom:
        return f"{max(float(min(asked, Fraction(_CLOSEST))), 1 / _FURTHEST):.4g}"
    side = max(pattern.bounds[2:]) if pattern.bounds else 1
    if side <= _VIEWER_SIZE:
        return str(min(_VIEWER_SIZE // side, _CLOSEST))
    return str(-min(-(-side // _VIEWER_SIZE), _FURTHEST))


def _text_cell(label: Label) -> tuple[int, int]:
    x, y, width, height = label.area
    if not label.side:
        return x, y
    dx, dy = SIDES[label.side]
    gap = _GAP + label.reach
    return x + width // 2 + dx * (width // 2 + gap), y + height // 2 + dy * (height // 2 + gap)


def _quoted(text: str) -> str:
    """LifeViewer has no way to write a quote within a string, and # starts a variable."""
    spelt = text.replace('"', "”").replace("#", "##").replace("\n", "\\n")
    return f'"{" ".join(spelt.split())}"'


def _note(label: Label, x: int, y: int, is_flight_exact: bool) -> str:
    """It stands outside the brackets, where LifeViewer ignores it. Places count from (x, y)."""
    fields = {}
    if unquoted(_quoted(label.text)) != label.text:
        fields["text"] = quote(label.text, safe="", errors="surrogatepass")
    if label.side or not label.is_point:
        fields["area"] = _listed(label.area.moved(-x, -y))
    if label.side:
        fields["side"] = label.side
    if label.reach:
        fields["reach"] = exact(label.reach)
    if label.probe:
        fields["probe"] = "1"
    if switch := label.switch:
        cells = sorted(switch.stopper.moved(-x, -y))
        fields["switch"] = _listed([switch.period, *(n for cell in cells for n in cell)])
    if (flight := label.flight) and not is_flight_exact:
        until = [] if flight.until == math.inf else [int(flight.until)]
        period, displacement, _ = flight.motion
        fields["flight"] = _listed([period, *displacement, flight.since, *until])
    listed = " ".join(f"{key}={value}" for key, value in fields.items())
    return f" (lifeapp: {listed})" if fields else ""


def _listed(numbers: Iterable[int]) -> str:
    return ",".join(map(exact, numbers))
