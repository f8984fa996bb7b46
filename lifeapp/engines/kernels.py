"""Which package of kernels each engine uses for a rule. Imports no numba."""

from collections.abc import Callable

from lifeapp.core.grid import CUBIC
from lifeapp.core.rule import Rule
from lifeapp.rules.larger_than_life import as_written
from lifeapp.rules.tables import is_binary, is_flat, is_uniform

TILES, HASHLIFE, CUBES = "tiles", "hashlife", "cubes"

#: A package's name starts with its engine's. An engine uses the first that accepts the rule.
_PACKAGES: dict[str, Callable[[Rule], bool]] = {
    TILES: lambda rule: is_flat(rule) and is_uniform(rule),
    "tiles.general": lambda rule: is_flat(rule) and is_binary(rule),
    "tiles.ranges": lambda rule: as_written(rule) is not None,
    HASHLIFE: lambda rule: is_flat(rule) and is_uniform(rule),
    CUBES: lambda rule: rule.grid is CUBIC and rule.states == 2,
}


def package_for(engine: str, rule: Rule) -> str | None:
    """None if the engine cannot run the rule."""
    own = (name for name in _PACKAGES if name.partition(".")[0] == engine)
    return next((name for name in own if _PACKAGES[name](rule)), None)
