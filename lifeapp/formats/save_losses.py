"""What saving a pattern in a format loses, here or for Golly."""

from pathlib import Path

from lifeapp.core.pattern import Pattern
from lifeapp.formats import golly_limits, inline_tables, registry, rle
from lifeapp.formats.source import FilePath
from lifeapp.rules import LIFE


def losses(pattern: Pattern, path: FilePath) -> list[str]:
    """What saving in this path's format would lose, each in words that follow "the pattern's"."""
    obstacle = golly_limits.obstacle(pattern, registry.saved_as(path, pattern.rule))
    return dropped(pattern, path) + [f"compatibility with Golly ({obstacle})"] * bool(obstacle)


def dropped(pattern: Pattern, path: FilePath) -> list[str]:
    """The features that lifeapp would not find again in the file."""
    chosen, rule = registry.saved_as(path, pattern.rule), pattern.rule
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
        "labels": pattern.labels,
    }
    lost = [feature for feature in chosen.lacks if has[feature]]
    folder = Path(path).absolute().parent
    if "rule" not in lost and inline_tables.is_lost(rule, folder, chosen is rle.FORMAT):
        lost.append("rule table")
    return lost
