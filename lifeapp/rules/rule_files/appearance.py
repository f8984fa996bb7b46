"""The @COLORS, @NAMES and @ICONS sections. A line that makes no sense is passed over."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from lifeapp.core.appearance import Appearance, Icon
from lifeapp.core.limits import MAX_APPEARANCE_BYTES
from lifeapp.core.progress import checked
from lifeapp.rules import icons
from lifeapp.rules.rule_files.sections import Section

KEYWORDS = ("COLORS", "NAMES", "ICONS")

#: Golly's colours for the live states that a rule leaves out: from red to yellow.
_DEFAULT_GRADIENT = (255, 0, 0, 255, 255, 0)
_MAX_NAME_LENGTH = 80


def parse_appearance(sections: Mapping[str, Section], states: int) -> Appearance:
    cut = {k: each._replace(body=each.body[:MAX_APPEARANCE_BYTES]) for k, each in sections.items()}
    colours, names, pictures = map(cut.get, KEYWORDS)
    return Appearance(
        _colours(colours, states) if colours else (),
        _names(names, states) if names else (),
        _icons(pictures, states) if pictures else (),
    )


def _colours(section: Section, states: int) -> tuple[str, ...]:
    given: dict[int, str] = {}
    gradient: Sequence[int] = ()
    for _, line in section.lines():
        start = re.match(r"(?:[0-9]{1,9}\b[\s,]*){4,6}", line)
        numbers = [int(digits) for digits in re.findall("[0-9]+", start[0])] if start else []
        if len(numbers) == 6:
            gradient, given = numbers, {0: given.get(0, "")}
        elif numbers and numbers[0] < states:
            given[numbers[0]] = _hexadecimal(numbers[1:4])
    if not given:
        return ()
    ends = gradient or _DEFAULT_GRADIENT
    steps = np.linspace(ends[:3], ends[3:], states - 1).round().astype(int).tolist()
    colours = ["", *map(_hexadecimal, steps)]
    return tuple(given.get(state, colour) for state, colour in enumerate(colours))


def _hexadecimal(channels: Sequence[int]) -> str:
    return "#" + bytes(channel % 256 for channel in channels).hex()


def _names(section: Section, states: int) -> tuple[str, ...]:
    lines = (re.match(r"([0-9]{1,3})\s+(.+)", line) for _, line in section.lines())
    given = {int(line[1]): line[2][:_MAX_NAME_LENGTH] for line in lines if line}
    return tuple(given.get(state, "") for state in range(states)) if given else ()


def _icons(section: Section, states: int) -> tuple[tuple[Icon, ...], ...]:
    by_side: dict[int, Sequence[Icon]] = {}
    blocks: list[list[str]] = []
    for line in checked(section.body.split("\n")):
        word = line.strip()
        if word == "XPM":
            blocks.append([])
        elif word.startswith('"') and blocks:
            blocks[-1].append(word.split('"')[1])
        elif word in icons.NAMED and (word != "triangles" or states == 4):
            sizes = zip(*map(icons.grey, icons.NAMED[word]), strict=True)
            by_side = dict(zip(icons.SIDES, sizes, strict=True))
    for strings in checked(blocks):
        if found := _xpm(strings, states - 1):
            by_side[found[0].side] = found
    series = [by_side[side] for side in sorted(by_side)]
    # The last icon serves for all the states after it.
    live = [tuple(each[min(n, len(each) - 1)] for each in series) for n in range(states - 1)]
    return ((), *live) if series else ()


def _xpm(strings: list[str], most: int) -> list[Icon]:
    """The icons that are stacked in one picture, or none if it is damaged."""
    try:
        side, height, count, letters = map(int, strings[0].split()[:4])
        if side not in icons.SIDES or letters not in (1, 2) or count < 1:
            return []
        palette = {line[:letters]: _rgb(line.split()[-1]) for line in strings[1 : 1 + count]}
        rows = strings[1 + count :][: min(max(height, 0) // side, most) * side]
        starts = range(0, side * letters, letters)
        pixels = b"".join(palette[row[x : x + letters]] for row in rows for x in starts)
    except (IndexError, KeyError, ValueError):
        return []
    is_grey = all(len(set(colour)) == 1 for colour in palette.values())
    size = 3 * side * side
    ends = range(size, len(pixels) + 1, size)
    return [Icon(side, pixels[end - size : end], is_grey) for end in ends]


def _rgb(word: str) -> bytes:
    if word.lower() == "none":
        return bytes(3)
    if len(word) not in (7, 13):
        raise ValueError(word)
    return bytes.fromhex(word[1:])[:: len(word) // 6]
