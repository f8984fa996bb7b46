"""apgcodes, Catagolue's names for objects: xq4_153 is the glider.

After the _ comes the extended Wechsler form: strips of five rows, a character for each column.
"""

import re
import string
from collections import defaultdict
from collections.abc import Iterable, Sequence

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.errors import FormatError, LimitError
from lifeapp.core.limits import MAX_APGCODE_LENGTH
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.core.regex import regex
from lifeapp.formats.file_rule import rule_named
from lifeapp.formats.format import Format, Reading
from lifeapp.formats.messages import quoted
from lifeapp.rules import Surroundings

_STRIP = 5
_DIGITS = string.digits + string.ascii_lowercase
#: The spelling of each number of empty columns.
_GAPS = ["", "0", "w", "x", *("y" + digit for digit in _DIGITS)]
_LONGEST_GAP = len(_GAPS) - 1
_CODE = regex(r"x(?:s(?P<population>[0-9]{1,9})|[pq][0-9]+)_(?P<data>(?:y?+[0-9a-z])++)")
#: A code, alone or in the address of its page, which ends in the rule.
_PASTED = regex(
    rb"\s*+(?:\S*?/object/)?(?P<code>(?:x[spq]\d++|yl\d++|zz|ov)_\w*+)(?:/(?P<rule>[\w-]*+)/?)?\s*+",
    re.IGNORECASE,
)
_TOO_LONG = f"An apgcode may have at most {MAX_APGCODE_LENGTH:,} characters."


def decode(code: str) -> Bitmap:
    """The cells of a whole code, such as xs4_33, with the first strip starting at the origin."""
    if len(code) > MAX_APGCODE_LENGTH:
        raise LimitError(_TOO_LONG)
    shown = quoted(code.encode(errors="replace"))
    parts = _CODE.fullmatch(code)
    if not parts:
        raise FormatError(f"{shown} is not an apgcode that holds cells, as xs4_33 or xq4_153 do.")
    cells = []
    x = top = 0
    for item in re.findall("y?.", parts["data"]):
        if item == "z":
            x, top = 0, top + _STRIP
        elif item[0] in "wxy":
            x += _GAPS.index(item)
        else:
            cells += [(x, top + row) for row in range(_STRIP) if int(item, 32) >> row & 1]
            x += 1
    if parts["population"] and int(parts["population"]) != len(cells):
        raise FormatError(f"{shown} should hold {parts['population']} cells, not {len(cells)}.")
    return Bitmap.of(cells)


def wechsler(cells: Iterable[Sequence[int]]) -> str:
    """What follows the _, for (x, y) counted from the corner of their bounds."""
    columns: dict[tuple[int, int], int] = defaultdict(int)
    for x, y in cells:
        strip, row = divmod(y, _STRIP)
        columns[strip, x] |= 1 << row
    parts, length = [], 0
    last_strip = next_x = 0
    for (strip, x), column in sorted(columns.items()):
        longest, rest = divmod(x - next_x if strip == last_strip else x, _LONGEST_GAP)
        length += strip - last_strip + 2 * longest + len(_GAPS[rest]) + 1
        if length > MAX_APGCODE_LENGTH:
            raise LimitError(_TOO_LONG)
        parts += ["z" * (strip - last_strip), _GAPS[-1] * longest, _GAPS[rest], _DIGITS[column]]
        last_strip, next_x = strip, x + 1
    return "".join(parts)


def _read(text: bytes, near: Surroundings, progress: Progress) -> Reading:
    pasted = _PASTED.fullmatch(text)
    assert pasted
    rule = rule_named(pasted["rule"] or b"", near)
    return Reading(Pattern(Cells.flat(decode(pasted["code"].decode().lower())), rule))


FORMAT = Format("apgcode", (".txt",), _PASTED.fullmatch, _read)
