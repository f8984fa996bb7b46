"""Search over library entries."""

import re
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from itertools import chain

from lifeapp.core.errors import LifeError
from lifeapp.core.regex import regex
from lifeapp.library.entry import Entry
from lifeapp.rules import parse_rule

#: A period (p30, period 30) or a velocity (c/4, 2c/5, (2,1)c/6).
_MOTION = regex(r"\b(?:p|period[ -]*)0*(\d+)\b|((?:\(\d+,\d+\)|\b\d*)c/\d+)\b")


def search(query: str, entries: Iterable[Entry]) -> list[Entry]:
    """The entries that match, best first, and otherwise in their given order.

    Every word must begin a word of the entry, or the whole query must be its rule. When nothing
    matches so, misspelt names are tried. A period or a velocity must match as a whole.
    """
    motions, words = _motions(query), _words(_MOTION.sub(" ", query.casefold()))
    entries = [entry for entry in entries if not motions or motions <= _motions_of(entry)]
    if not words:
        return entries if motions or not query.strip() else []
    rule = None
    with suppress(LifeError):
        rule = str(parse_rule(query))
    if "/" in query and (in_rule := [entry for entry in entries if entry.rule == rule]):
        return in_rule
    ranks = {entry: _rank(entry, words, rule) for entry in entries}
    if found := [entry for entry in entries if any(ranks[entry])]:
        return sorted(found, key=ranks.__getitem__, reverse=True)
    return [entry for entry in entries if _nearly_named(entry, words)]


def _rank(entry: Entry, words: list[str], rule: str | None) -> tuple[bool, ...]:
    names = _names(entry)
    named = list(chain(*names))
    facts = (entry.category, entry.kind, *entry.tags, entry.discoverer, entry.year)
    listed = named + _words(" ".join(str(fact) for fact in facts if fact))
    exact = "".join(words) in map("".join, names)
    if " ".join(words).removesuffix("s") in (entry.kind, *entry.tags):
        # All entries of the named kind rank equally, so they keep the library's order: best first.
        return (exact, True)
    return (
        exact,
        False,
        "".join(names[0]).startswith("".join(words)),
        set(words) <= set(named),
        _all_begin(words, named),
        _all_begin(words, listed),
        entry.rule == rule,
        _all_begin(words, listed + _words(f"{entry.description} {entry.rule} {entry.rule_name}")),
    )


def _nearly_named(entry: Entry, words: list[str]) -> bool:
    named = list(chain(*_names(entry)))
    return all(get_close_matches(word, named, cutoff=0.75) for word in words)


def _names(entry: Entry) -> list[list[str]]:
    """The words of the entry's name, of its file's name, and of each of its other names."""
    stem = entry.path.name.partition(".")[0]
    return [_words(name) for name in (entry.name, stem, *entry.other_names)]


def _motions(text: str) -> set[str]:
    return {period or velocity for period, velocity in _MOTION.findall(text.casefold())}


def _motions_of(entry: Entry) -> set[str]:
    """The entry's period and velocity. For a user's file they are looked for in its text."""
    if entry.claims:
        return {str(entry.period), str(entry.velocity)}
    return _motions(f"{entry.name} {entry.path.name.replace('_', ' ')} {entry.description}")


def _all_begin(words: list[str], text: list[str]) -> bool:
    return all(any(candidate.startswith(word) for candidate in text) for word in words)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold().replace("×", "x"))
