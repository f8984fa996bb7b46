"""Larger than Life: rules that add up the cells as far as 500 away."""

from lifeapp.rules.larger_than_life.named import NAMED
from lifeapp.rules.larger_than_life.rule import LargerThanLife, as_written
from lifeapp.rules.larger_than_life.spelling import is_spelling, parse

__all__ = ["NAMED", "LargerThanLife", "as_written", "is_spelling", "parse"]
