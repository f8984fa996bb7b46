"""LifeViewer's scripts, which stand between [[ and ]] in comments. They are kept, but not run."""

import re

from lifeapp.core.regex import regex

#: A script, which may span lines. Its brackets are words by themselves.
SCRIPT = regex(r"\[\[\s(?:(?!\[\[\s).)*?\s\]\]", re.DOTALL)

_QUOTED = regex(r'"[^"]*+"')
_ADDS_CELLS = regex(r"\s(PASTE|RANDOMI[SZ]E)\s")


def notices(comments: str) -> tuple[str, ...]:
    for script in SCRIPT.findall(comments):
        if command := _ADDS_CELLS.search(_QUOTED.sub(" ", script)):
            return (
                f"A LifeViewer script in the comments adds cells with {command[1]}; lifeapp does "
                "not run scripts, so those cells are missing.",
            )
    return ()
