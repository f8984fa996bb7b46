"""Takes LifeViewer's LABEL and ARROW commands out of comments. A faulty one stays as it is."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote

from lifeapp.core import label_moves
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.errors import LifeError
from lifeapp.core.labels import SIDES, Flight, Label, Labels, Switch
from lifeapp.core.motion import Motion
from lifeapp.core.rect import Rect
from lifeapp.core.regex import regex
from lifeapp.formats.label_styles import DEFAULTS, flight_of, start_of
from lifeapp.formats.scripts import Script, number, scripts_in, without

_NOTE = regex(r" \(lifeapp:((?: [a-z]++=[-\w%.,~]++)++)\)")
_KINDS = {command: kind for kind, commands in DEFAULTS.items() for command in commands}
_STYLE_WORDS = ("ALL", "FIXED", "OFF", "LEFT", "RIGHT", "CENTER")
#: In cells. An input or output is read in every frame, so it must be small.
_LARGEST_PART = 1000


def split_labels(comments: str) -> tuple[str, Labels]:
    """The comments without the labels and their styles, and those labels."""
    scripts, labels = list(scripts_in(comments)), list[Label]()
    styles = {kind: dict[str, str]() for kind in DEFAULTS}
    # Where words start: those that are taken, and styles that no label has used yet.
    taken, waiting = set[int](), {kind: list[int]() for kind in DEFAULTS}
    ends = {}
    for script in scripts:
        words, index = [word[0] for word in script.words], 0
        while index < len(words):
            ahead, length = words[index : index + 8], 1
            if style := _style(ahead):
                command, arguments, length = style
                styles[_KINDS[command]][command] = arguments
                waiting[_KINDS[command]] += (
                    w.start() for w in script.words[index : index + length]
                )
            elif ahead[0] in DEFAULTS and (found := _label(ahead, styles[ahead[0]])):
                label, length = found
                note = index + length == len(words) and _NOTE.match(comments, script.end)
                if note:
                    with suppress(ValueError, TypeError, LifeError):
                        label, ends[script.start] = _noted(label, note[1]), note.end()
                dx, dy = start_of(label.flight)
                labels += label_moves.moved((label,), -dx, -dy)
                taken.update(waiting[ahead[0]])
                taken.update(word.start() for word in script.words[index : index + length])
                waiting[ahead[0]].clear()
            index += length
    spans = (span for each in scripts for span in _cuts(each, taken, ends.get(each.start)))
    return without(comments, spans), tuple(labels)


def unquoted(string: str) -> str:
    return " ".join(string[1:-1].split()).replace("\\n", "\n").replace("##", "#")


def _cuts(script: Script, taken: set[int], note_end: int | None) -> Iterator[tuple[int, int]]:
    spans = [word.span() for word in script.words if word.start() in taken]
    yield from [script[:2]] if spans and len(spans) == len(script.words) else spans
    if note_end:
        yield script.end, note_end


def _style(words: list[str]) -> tuple[str, str, int] | None:
    """The command that the words start with, its arguments, and the number of words in both."""
    if words[0] in ("COLOR", "COLOUR") and len(words) > 2 and words[1] in DEFAULTS:
        length = 3 if number(words[2]) is None else 5
        is_whole = length == 3 or [number(w) is not None for w in words[2:5]] == [True] * 3
        return (f"COLOR {words[1]}", " ".join(words[2:length]), length) if is_whole else None
    if words[0] not in _KINDS:
        return None
    others = (n for n, w in enumerate(words) if n and number(w) is None and w not in _STYLE_WORDS)
    length = next(others, len(words))
    return words[0], " ".join(words[1:length]), length


def _label(words: list[str], style: dict[str, str]) -> tuple[Label, int] | None:
    """The label that the words start with, and the number of its words."""
    kind = words[0]
    zoom = 5 if kind == "ARROW" else 3
    values = [value for value in map(number, words[1 : zoom + 1]) if value is not None]
    if len(values) < zoom:
        return None
    *start, x, y = (math.floor(2 * value + 1) // 2 for value in values[:-1])
    length = zoom + 1 + (words[zoom + 1 : zoom + 2] == ["FIXED"])
    label = Label(
        "",
        Rect(x, y, 1, 1),
        flight=flight_of(kind, style),
        viewer_zoom=" ".join(words[zoom:length]) if values[-1] else "",
        viewer_style=tuple(each for each in style.items() if each[1] != DEFAULTS[kind][each[0]]),
    )
    if start:
        return replace(label, tail=(start[0] - x, start[1] - y)), length
    string = "".join(words[length : length + 1])
    if len(string) < 2 or not string[0] == string[-1] == '"':
        return None
    return replace(label, text=unquoted(string)), length + 1


def _noted(label: Label, note: str) -> Label:
    """With what lifeapp wrote after the command. Raises ValueError or TypeError if that is bad."""
    fields = dict(field.split("=") for field in note.split())

    def numbers(key: str, default: str = "") -> list[int]:
        values = [number(digits) for digits in fields.get(key, default).split(",")]
        if None in values:
            raise ValueError(note)
        return [int(value or 0) for value in values]

    area, (reach,) = Rect(*numbers("area", "0,0,1,1")), numbers("reach", "0")
    side, switch, flight, sizes = fields.get("side", ""), None, label.flight, [1]
    if "switch" in fields:
        period, *places = numbers("switch")
        sizes += [period, *(abs(place) + 1 for place in places)]
        switch = Switch(Bitmap.of(zip(places[::2], places[1::2], strict=True)), period)
    if "flight" in fields:
        period, dx, dy, *times = numbers("flight")
        sizes.append(min(period, 1))
        flight = Flight(Motion(period, (dx, dy)), *times)
    if switch or "probe" in fields:
        sizes += area[2:]
    if min(*sizes, *area[2:], reach + 1) < 1 or max(*sizes, reach // 1000) > _LARGEST_PART:
        raise ValueError(note)
    if side and side not in SIDES:
        raise ValueError(note)
    text = unquote(fields["text"], errors="surrogatepass") if "text" in fields else label.text
    noted = replace(label, text=text, area=area, switch=switch, probe="probe" in fields)
    noted = replace(noted, flight=flight, side=side, reach=reach)
    return label_moves.moved((noted,), label.area.x, label.area.y)[0]
