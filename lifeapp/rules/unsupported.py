"""The spellings of the families that lifeapp does not run, so that each is refused by name."""

import re

#: The first regex that matches a whole spelling (without spaces or grid) names its family.
_FAMILIES = {
    r"busyboxesw?": "is a 3D rule that swaps cells",
    r"m\d+(?:,\d+){15}|ms,d[\d;]+": "is a Margolus rule",
}


def family_of(text: str) -> str | None:
    """What the rule is, as the words that follow its spelling in a sentence."""
    matches = (words for form, words in _FAMILIES.items() if re.fullmatch(form, text, re.I))
    return next(matches, None)
