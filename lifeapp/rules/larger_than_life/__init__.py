"""Larger than Life: totalistic rules whose neighbours lie up to 500 cells away."""

import re

from lifeapp.core.rule import Rule
from lifeapp.rules.errors import BadRule


def parse(text: str) -> Rule | None:
    if re.fullmatch(r"r\d+,c\d+,.*|\d+(?:,\d+){4}", text, re.I):
        raise BadRule("is a Larger than Life rule, which lifeapp does not run")
    return None
