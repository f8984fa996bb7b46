"""What saving a pattern in a format loses, here or for Golly."""

from pathlib import Path

from lifeapp.core.pattern import Pattern
from lifeapp.formats import inline_tables, life106, macrocell, rle, table
from lifeapp.formats.format import Format
from lifeapp.formats.source import FilePath
from lifeapp.rules import LIFE
from lifeapp.rules.birth_on_zero import is_flashing
from lifeapp.rules.wolfram import Wolfram

#: Golly reads a listed cell's coordinates as 32-bit numbers.
_GOLLYS_REACH = 2**31


def losses(pattern: Pattern, path: FilePath) -> list[str]:
    """What saving in this path's format would lose, each in words that follow "the pattern's"."""
    obstacle = _obstacle_for_golly(pattern, table.saved_as(path, pattern.rule))
    return dropped(pattern, path) + [f"compatibility with Golly ({obstacle})"] * bool(obstacle)


def dropped(pattern: Pattern, path: FilePath) -> list[str]:
    """The features that lifeapp would not find again in the file."""
    chosen, rule = table.saved_as(path, pattern.rule), pattern.rule
    bounds = pattern.bounds if "position" in chosen.lacks else None
    has = {
        "rule": rule != LIFE,
        "position": bounds and (bounds.x or bounds.y),
        "generation": pattern.generation,
        "states": pattern.cells.state_bits > 1 and rule.unmarked == rule,
        "marks": pattern.cells.state_bits > 1 and rule.unmarked != rule,
        "name": pattern.name,
        "author": pattern.author,
        "comments": pattern.description,
    }
    lost = [feature for feature in chosen.lacks if has[feature]]
    folder = Path(path).absolute().parent
    if "rule" not in lost and inline_tables.is_lost(rule, folder, chosen is rle.FORMAT):
        lost.append("rule table")
    return lost


def _obstacle_for_golly(pattern: Pattern, chosen: Format) -> str | None:
    plain = pattern.rule.unbounded
    if "rule" not in chosen.lacks and isinstance(plain, Wolfram) and plain.number % 2:
        return "which runs no odd Wolfram rule"
    if chosen is macrocell.FORMAT and is_flashing(plain):
        return "which opens B0 without S8 from RLE only"
    box = pattern.bounds if chosen in (rle.FORMAT, life106.FORMAT) else None
    if box and max(-box.x, -box.y, box.right, box.bottom) > _GOLLYS_REACH:
        return "which opens coordinates past 2^31 from macrocell only"
    return None
