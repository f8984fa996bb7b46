"""Which package of kernels each engine uses for a rule. Imports no numba."""

from collections.abc import Callable

from lifeapp.core.grid import CUBIC
from lifeapp.core.rule import Rule
from lifeapp.rules.larger_than_life import as_written
from lifeapp.rules.marked import History
from lifeapp.rules.tables import is_binary, is_flat, is_uniform

TILES, HASHLIFE, CUBES = "tiles", "hashlife", "cubes"
TILES_DIAGRAMS = "tiles.diagrams"
#: No engine, but the kernel of the census, for rules that `tiles` runs on the open plane.
ASH = "ash"


def _is_plain(rule: Rule) -> bool:
    return is_flat(rule) and is_uniform(rule)


def _is_plain_history(rule: Rule) -> bool:
    return isinstance(rule, History) and _is_plain(rule.base)


def _under_history(rule: Rule) -> Rule:
    """The rule that History's live cells follow. Any other rule as it is."""
    return rule.unmarked if isinstance(rule.unbounded, History) else rule


#: A package's name starts with its engine's. An engine uses the first that accepts the rule.
PACKAGES: dict[str, Callable[[Rule], bool]] = {
    TILES: _is_plain,
    "tiles.history": _is_plain_history,
    "tiles.general": lambda rule: is_flat(rule) and is_binary(_under_history(rule)),
    "tiles.ranges": lambda rule: as_written(_under_history(rule)) is not None,
    TILES_DIAGRAMS: lambda rule: is_flat(rule) and bool(rule.diagram),
    HASHLIFE: _is_plain,
    "hashlife.history": _is_plain_history,
    "hashlife.diagrams": lambda rule: is_flat(rule) and not rule.area and bool(rule.diagram),
    CUBES: lambda rule: rule.grid is CUBIC and rule.states == 2,
}


def package_for(engine: str, rule: Rule) -> str | None:
    """None if the engine cannot run the rule."""
    own = (name for name in PACKAGES if name.partition(".")[0] == engine)
    return next((name for name in own if PACKAGES[name](rule)), None)


def engines_for(rule: Rule) -> tuple[str, ...]:
    """The compiled engines that run rules of this kind."""
    return tuple(name for name in (TILES, HASHLIFE, CUBES) if package_for(name, rule))
