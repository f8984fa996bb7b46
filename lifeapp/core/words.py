"""Plurals and lists for messages."""

from collections.abc import Iterable

from lifeapp.core.numbers import readable


def counted(count: int, noun: str) -> str:
    """Such as “1 loaf”, “5 loaves” or, to keep two numbers apart, “3 × 2c/5 spaceship”."""
    if not noun[0].isalpha():
        return f"{readable(count)} × {noun}"
    return f"{readable(count)} {noun if count == 1 else plural_of(noun)}"


def plural_of(noun: str) -> str:
    head, link, rest = next(
        (noun.partition(word) for word in (" on ", " with ", " of ", " at ") if word in noun),
        (noun, "", ""),
    )
    if head.endswith("loaf"):
        head = head[:-1] + "ves"
    elif head.endswith("ry"):
        head = head[:-1] + "ies"
    elif head.endswith(("ss", "x", "sh", "ch")):
        head += "es"
    elif not head.endswith("s"):
        head += "s"
    return head + link + rest


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """Such as “a”, “a and b” or “a, b and c”."""
    *others, last = [*items] or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last
