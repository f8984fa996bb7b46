"""The .colors and .icons files that go with a .table or .tree file, as sections of a .rule file."""

import re

from lifeapp.core.progress import checked


def _colours(text: str) -> str:
    lines = re.findall(r"^[ \t]*(?:color|gradient)[ \t]*=?(.*)", text, re.MULTILINE)
    return "\n".join(line.strip() for line in lines)


def _icons(text: str) -> str:
    """The file is one XPM picture: a row of 15×15 icons, with 7×7 ones below their left edges."""
    header, *strings = re.findall(r'"(.*?)"', text) or [""]
    numbers = re.match(r"\s*([0-9]{1,4}) +([0-9]{1,4}) +([0-9]{1,6}) +([12])", header)
    if not numbers:
        return ""
    width, _, count, letters = map(int, numbers.groups())
    colours, rows = strings[:count], strings[count:]
    lines = []
    for side, band in ((15, rows[:15]), (7, rows[15:22])):
        starts = range(0, width // 15 * 15 * letters, 15 * letters)
        pixels = [row[start : start + side * letters] for start in checked(starts) for row in band]
        stacked = [f"{side} {len(pixels)} {count} {letters}", *colours, *pixels]
        lines += ["XPM", *(f'"{string}"' for string in stacked)]
    return "\n".join(lines)


#: Each extension, the section that it becomes, and the function that rewrites its text.
KINDS = ((".colors", "COLORS", _colours), (".icons", "ICONS", _icons))
