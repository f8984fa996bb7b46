"""Larger than Life: rules that add up the cells as far as 500 away."""

from lifeapp.rules.larger_than_life.named import NAMED
from lifeapp.rules.larger_than_life.rule import LargerThanLife, as_written
from lifeapp.rules.larger_than_life.spelling import MAX_LENGTH, is_spelling, parse

__all__ = ["MAX_LENGTH", "NAMED", "LargerThanLife", "as_written", "is_spelling", "parse"]
