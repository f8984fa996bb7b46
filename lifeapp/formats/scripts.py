"""Finds LifeViewer's scripts, which stand between [[ and ]] in comments, and their words."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from lifeapp.core.limits import MAX_DIGITS
from lifeapp.core.numbers import parse_integer
from lifeapp.core.regex import regex

_OPENING = regex(r"\[\[(?=\s)")
#: A string is one word, whatever it holds. One that is never closed does not hide a later script.
_WORD = regex(r'"(?:[^"\n]|\n(?!\[\[\s)|(?<=\S)"(?=\S))*+"(?!\S)|\]\]|\S++')
_WHOLE = regex(rf"[-+]?[0-9]{{1,{MAX_DIGITS}}}")
_FRACTION = regex(r"[-+]?(?:[0-9]{0,20}\.[0-9]{1,20}|[0-9]{1,20}/[1-9][0-9]{0,20})")
_ADD_CELLS = ("PASTE", "RANDOMIZE", "RANDOMISE")


class Script(NamedTuple):
    #: Its place in the text, brackets included.
    start: int
    end: int
    words: list[re.Match[str]]


def scripts_in(text: str) -> Iterator[Script]:
    position = 0
    while opening := _OPENING.search(text, position):
        start, words = opening.start(), list[re.Match[str]]()
        for word in _WORD.finditer(text, opening.end()):
            if word[0] == "]]":
                position = word.end()
                yield Script(start, position, words)
                break
            if word[0] == "[[":
                start, words = word.start(), []
            else:
                words.append(word)
        else:
            return


def words_in(text: str) -> list[str]:
    return [word[0] for script in scripts_in(text) for word in script.words]


def only_scripts(text: str) -> str:
    return "\n".join(text[start:end] for start, end, _ in scripts_in(text))


def without_scripts(text: str) -> str:
    return without(text, (script[:2] for script in scripts_in(text)))


def without(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """The text without those parts, which are in order, and without the lines that they empty."""
    lines, position = [""], 0

    def keep(piece: str, is_after_cut: bool) -> None:
        first, *rest = piece.split("\n")
        if is_after_cut:
            lines[-1] = f"{lines[-1].rstrip()} {first.lstrip()}".lstrip()
            if rest:
                lines[-1:] = filter(None, [lines[-1].rstrip()])
        else:
            lines[-1] = first
        lines.extend(rest)

    for start, end in spans:
        keep(text[position:start], position > 0)
        position = end
    keep(text[position:] + "\n", position > 0)
    return "\n".join(lines[:-1])


def number(word: str) -> Fraction | None:
    """LifeViewer takes 3, 0.25 and 1/4."""
    if _WHOLE.fullmatch(word):
        return Fraction(parse_integer(word))
    return Fraction(word) if _FRACTION.fullmatch(word) else None


def notices(comments: str, has_cells: bool) -> tuple[str, ...]:
    command = next((word for word in words_in(comments) if word in _ADD_CELLS), None)
    if not command:
        return ()
    missing = "those cells are missing" if has_cells else "the pattern is empty: it has no others"
    return (
        f"A LifeViewer script in the comments adds cells with {command}; lifeapp does "
        f"not run that command, so {missing}.",
    )
