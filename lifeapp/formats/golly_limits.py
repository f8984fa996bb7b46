"""What lifeapp can write but Golly 5 cannot open."""

from lifeapp.core.grid import HEXAGONAL, SQUARE, TRIANGULAR
from lifeapp.core.pattern import Pattern
from lifeapp.core.rule import Rule
from lifeapp.formats import life106, macrocell, rle
from lifeapp.formats.format import Format
from lifeapp.rules.birth_on_zero import BirthOnZero, is_flashing
from lifeapp.rules.generations import Generations
from lifeapp.rules.isotropic import Isotropic
from lifeapp.rules.larger_than_life import as_written
from lifeapp.rules.marked import Marked, base_of
from lifeapp.rules.tabulated import Tabulated
from lifeapp.rules.wolfram import Wolfram

#: Golly reads a listed cell's coordinates as 32-bit numbers.
_REACH = 2**31


def obstacle(pattern: Pattern, chosen: Format) -> str | None:
    """Words that follow "Golly", or None if it opens the pattern in that format."""
    if "rule" not in chosen.lacks and (refusal := _of_rule(pattern.rule)):
        return refusal
    if chosen is macrocell.FORMAT and is_flashing(pattern.rule):
        return "which opens B0 without S8 from RLE only"
    box = pattern.bounds if chosen in (rle.FORMAT, life106.FORMAT) else None
    if box and max(-box.x, -box.y, box.right, box.bottom) > _REACH:
        return "which opens coordinates past 2^31 from macrocell only"
    return None


def _of_rule(rule: Rule) -> str | None:
    base = base_of(rule)
    written = base.base if isinstance(base, BirthOnZero | Generations) else base
    if isinstance(base, Wolfram) and base.number % 2:
        return "which runs no odd Wolfram rule"
    if isinstance(written, Isotropic) and base.grid is HEXAGONAL:
        return "which reads no letters in a hexagonal rule"
    if base.grid is TRIANGULAR and not as_written(base):
        return "which does not read this spelling of a triangular rule"
    if isinstance(rule.unbounded, Marked) and not _takes_marks(base):
        return f"which cannot add {type(rule.unbounded).__name__} to this rule"
    return None


def _takes_marks(base: Rule) -> bool:
    is_usual = base.grid in (SQUARE, HEXAGONAL) and not isinstance(base, Tabulated)
    return is_usual and not as_written(base) and not is_flashing(base)
