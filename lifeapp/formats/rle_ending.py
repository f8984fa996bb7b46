"""Tells where RLE data ends if words follow it with no ! between. Many words are also cells."""

import re

from lifeapp.core.regex import regex
from lifeapp.formats.messages import quoted

_SAMPLE = 2**12
_WORD = regex(rb"(?<=\s)\S++")
_PLAIN_WORD = regex(rb"(?:[A-Za-z']|\xe2\x80\x99)++[.,:;?]*+")
_CELLS = regex(rb"[boxyz.]++|(?:[p-y]?[A-X]|[.YZ])++")
#: No program writes dead cells last, or a tag twice in place of a count.
_UNLIKELY_CELLS = regex(rb"[bo]*?(?:b|(?:oo|bb)[bo]*+)")


def without_words(data: bytes, is_closed: bool) -> tuple[bytes, bytes, tuple[str, ...]]:
    """The data, the words after it, and a notice if there is a doubt. `is_closed` if ! follows."""
    words: list[re.Match[bytes]] = []
    for word in reversed(list(_WORD.finditer(data, max(len(data) - _SAMPLE, 0)))):
        if not _PLAIN_WORD.fullmatch(word[0]):
            break
        words.insert(0, word)
    first = words[0].start() if words else 0
    before = data[max(first - _SAMPLE, 0) : first].rstrip()
    # The words are all the data that there is, or a count is waiting for its tag.
    if not before or before[-1:].isdigit():
        return data, b"", ()
    starts_row = before.endswith(b"$")
    for word in words:
        is_cells = _CELLS.fullmatch(word[0]) or all(letter in before for letter in word[0])
        gap = data[max(word.start() - _SAMPLE, 0) : word.start()]
        is_apart = gap[len(gap.rstrip()) :].count(b"\n") > 1 or _UNLIKELY_CELLS.fullmatch(word[0])
        if len(word[0]) > 1 and (not is_cells or (is_apart and not is_closed and not starts_row)):
            start = first if not is_closed and not starts_row else word.start()
            notice = (
                f"The data has no closing !, and was taken to end before {quoted(data[start:])}."
            )
            return data[:start], data[start:], (notice,)
    if is_closed or starts_row:
        return data, b"", ()
    rest = quoted(data[first:])
    return data, b"", (f"The data has no closing !, and {rest} at its end was read as cells.",)
